#include "wrangle/transducer.h"

#include <assert.h>
#include <math.h>

#include "base/ascii.h"
#include "repair/slip.h"
#include "sketch/shingle.h"
#include "term/term.h"

const LavTuples *lav_input(const LavFiring *f, const char *name) {
    assert(!f->transducer || lav_texts_have(f->transducer->reads, lav_str(name)));
    return lav_known(f->in, name);
}

LavSymbol lav_figure(const LavFiring *f, double number) {
    const double scale = 1e4;
    return lav_symbol_of_number(f->in->symbols, round(number * scale) / scale);
}

const char *lav_in_quotes(const LavFiring *f, LavStr text) {
    LavBuf quoted = {0};
    lav_write_quoted(&quoted, text);
    return lav_or_empty(lav_buf_finish(&quoted, f->arena));
}

/* As in A+ and A-, C#, 5% and 1.5 kg. */
static bool is_meaningful(LavStr text, size_t at) {
    char c = text.data[at], after = text.data[at + 1];
    if (c == '-') return at + 1 == text.length || (!at && lav_ascii_is_digit(after));
    if (c == '.') return at && lav_ascii_is_digit(text.data[at - 1]) && lav_ascii_is_digit(after);
    return lav_ascii_is_one_of(c, "+#%<>*");
}

LavSymbol lav_folded(const LavFiring *f, LavSymbol symbol) {
    LavBuf text = {0};
    LavStr whole = lav_str_of(f, symbol);
    lav_normalise(&text, whole);
    size_t kept = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] != ' ') text.data[kept++] = text.data[i];
    text.length = kept;
    bool is_number = !isnan(lav_figure_of(f, symbol)); /* which keeps its sign and its point anyway */
    for (size_t at = 0; !is_number && at < whole.length; at++)
        if (is_meaningful(whole, at)) lav_buf_putc(&text, whole.data[at]);
    if (text.failed) lav_arena_fail(f->arena);
    if (kept) symbol = lav_symbol(f->in->symbols, lav_buf_str(&text));
    lav_buf_free(&text);
    return symbol;
}

bool lav_says_nothing(const LavFiring *f, LavSymbol value) {
    return isnan(lav_figure_of(f, value)) && lav_is_placeholder(lav_str_of(f, value));
}

void lav_tell_warning(const LavFiring *f, const char *advice, const char *format, ...) {
    LavBuf message = {0};
    va_list args;
    va_start(args, format);
    lav_buf_vprintf(&message, format, args);
    va_end(args);
    LAV_TELL(f->out, "warning", lav_word(f, lav_buf_finish(&message, f->arena)), lav_word(f, advice));
}

LavStatus lav_firing_status(const LavFiring *f) {
    LAV_TRY(lav_arena_status(f->arena, f->err));
    return lav_arena_status(f->in->arena, f->err);
}

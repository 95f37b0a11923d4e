#include "wrangle/transducer.h"

#include <assert.h>
#include <math.h>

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

LavSymbol lav_folded(const LavFiring *f, LavSymbol symbol) {
    LavBuf text = {0};
    lav_normalise(&text, lav_str_of(f, symbol));
    size_t kept = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] != ' ') text.data[kept++] = text.data[i];
    if (text.failed) lav_arena_fail(f->arena);
    if (kept) symbol = lav_symbol(f->in->symbols, (LavStr){text.data, kept});
    lav_buf_free(&text);
    return symbol;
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

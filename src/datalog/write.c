/* Facts as text. */
#include "datalog/datalog.h"
#include "datalog/lexer.h"
#include "source/text/utf8.h"

static void write_ascii(LavBuf *out, char c) {
    static const char escaped[] = LAV_DATALOG_ESCAPED;
    if (lav_ascii_is_one_of(c, escaped))
        lav_buf_printf(out, "\\%c", LAV_DATALOG_ESCAPES[strchr(escaped, c) - escaped]);
    else if (c < ' ' || c == 0x7F)
        lav_buf_printf(out, "\\u%04X", (unsigned)c);
    else
        lav_buf_putc(out, c);
}

/* No program can hold a byte that is not UTF-8, so it becomes the replacement character. */
static void write_quoted(LavBuf *out, LavStr rest) {
    lav_buf_putc(out, '"');
    while (rest.length) {
        size_t length = lav_utf8_sequence(rest);
        LavStr character = lav_take(&rest, length ? length : 1);
        if (character.data[0] & 0x80)
            lav_buf_add(out, length ? character : LAV_STR("\\uFFFD"));
        else
            write_ascii(out, character.data[0]);
    }
    lav_buf_putc(out, '"');
}

void lav_write_fact(LavBuf *out, const LavSymbols *symbols, const char *name, const LavSymbol *tuple, size_t arity) {
    lav_buf_puts(out, name);
    for (size_t i = 0; i < arity; i++) {
        LavStr text = lav_symbol_text(symbols, tuple[i]);
        lav_buf_puts(out, i ? ", " : "(");
        if (text.length && lav_datalog_number_span(text) == text.length)
            lav_buf_add(out, text);
        else
            write_quoted(out, text);
    }
    lav_buf_puts(out, arity ? ")." : ".");
}

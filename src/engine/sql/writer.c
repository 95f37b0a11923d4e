#include "engine/sql/writer.h"

bool lav_sql_stopped(LavSqlWriter *w) {
    enum { SLOW_TO_COPY = 1 << 16 };
    LavBuilder *b = w->builder;
    if (w->text.length > b->heap_size) b->heap_size = w->text.length;
    return w->text.failed |= w->text.length > SLOW_TO_COPY ? lav_builder_stopped(b) : lav_builder_step_stopped(b);
}

const char *lav_sql_cut(LavSqlWriter *w, size_t start) {
    if (lav_sql_stopped(w)) return "";
    const char *piece =
        lav_str_copy(w->arena, (LavStr){lav_buf_str(&w->text).data + start, w->text.length - start}).data;
    w->text.length = start;
    return piece ? piece : "";
}

/* A parser makes a chain into a tree as deep as the chain is long, and limits that depth. So a long one is halved. */
void lav_sql_connect(LavSqlWriter *w, LavTexts texts, const char *separator) {
    enum { LONGEST_CHAIN = 100 };
    if (texts.count <= LONGEST_CHAIN) {
        LAV_EACH (text, texts) {
            if (text_index) lav_buf_puts(&w->text, separator);
            lav_buf_puts(&w->text, text);
        }
        return;
    }
    size_t half = texts.count / 2;
    lav_buf_putc(&w->text, '(');
    lav_sql_connect(w, (LavTexts){.items = texts.items, .count = half}, separator);
    lav_buf_printf(&w->text, ")%s(", separator);
    lav_sql_connect(w, (LavTexts){.items = texts.items + half, .count = texts.count - half}, separator);
    lav_buf_putc(&w->text, ')');
}

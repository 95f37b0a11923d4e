/* SPARQL 1.1 Query Results CSV and TSV Formats, section 3. A report differs only in ending its lines with LF. */
#include "engine/format/writer.h"

static inline bool has_special(const char *bytes, size_t count) {
    unsigned char found = 0;
    for (size_t i = 0; i < count; i++)
        found |= (bytes[i] == '"') | (bytes[i] == ',') | (bytes[i] == '\n') | (bytes[i] == '\r');
    return found;
}

/* A compiler makes a few vector instructions of a block of fixed size. The last one may overlap the one before. */
static bool needs_quotes(LavStr text) {
    enum { BLOCK = 16 };
    if (text.length < BLOCK) return has_special(text.data, text.length);
    bool found = has_special(text.data + text.length - BLOCK, BLOCK);
    for (size_t at = 0; at + BLOCK < text.length; at += BLOCK) found |= has_special(text.data + at, BLOCK);
    return found;
}

static inline void add_field(LavBuf *out, LavStr text) {
    if (needs_quotes(text)) {
        lav_buf_quote(out, text, '"');
    } else {
        lav_buf_add(out, text);
    }
}

static void end_line(LavOutput *output) {
    if (output->rows->kind != LAV_ROWS_REPORT) lav_buf_putc(&output->text, '\r');
    lav_buf_putc(&output->text, '\n');
}

static void begin(LavOutput *output) {
    for (size_t i = 0; i < output->rows->width; i++) {
        if (i) lav_buf_putc(&output->text, ',');
        add_field(&output->text, lav_str(output->rows->names[i]));
    }
    end_line(output);
}

static LavStatus row(LavOutput *output, LavError **err) {
    (void)err;
    LavBuf *out = &output->text;
    size_t width = output->rows->width, start = out->length;
    for (size_t i = 0; i < width; i++) {
        const LavTerm *cell = &output->rows->cells[i];
        if (i) lav_buf_putc(out, ',');
        if (cell->type == LAV_TYPE_BLANK) lav_buf_puts(out, "_:");
        if (cell->type != LAV_TYPE_NONE) add_field(out, cell->text);
    }
    /* Readers skip a blank line, and would lose the row. */
    if (width && out->length == start) lav_buf_puts(out, "\"\"");
    end_line(output);
    return LAV_OK;
}

const LavWriter lav_writer_csv = {.begin = begin, .row = row};

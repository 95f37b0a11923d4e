/* SPARQL 1.1 Query Results CSV and TSV Formats, section 3. A report differs only in ending its lines with LF. */
#include "base/block.h"
#include "engine/format/writer.h"

static inline LavMarks needs_quotes(LavBlock block) {
    return (block == '"') | (block == ',') | (block == '\n') | (block == '\r');
}

static inline void add_field(LavBuf *out, LavStr text) {
    if (lav_unmarked_span(text, needs_quotes) < text.length) {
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

const LavWriter lav_writer_csv = {.begin = begin, .row = row, .has_independent_rows = true};

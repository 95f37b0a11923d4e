/* SPARQL 1.1 Query Results CSV and TSV Formats, section 4, and plain text between tabs for reports. */
#include "engine/format/writer.h"

static LavEscapes escapes = {['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r", ['\\'] = "\\\\"};

static void add_header(LavOutput *output, const char *sigil) {
    for (size_t i = 0; i < output->rows->width; i++) {
        lav_buf_printf(&output->text, "%s%s", i ? "\t" : "", sigil);
        lav_add_escaped(&output->text, lav_str(output->rows->names[i]), escapes);
    }
    lav_buf_putc(&output->text, '\n');
}

static LavStatus add_row(LavOutput *output, void (*add_term)(LavBuf *out, LavTerm term)) {
    for (size_t i = 0; i < output->rows->width; i++) {
        if (i) lav_buf_putc(&output->text, '\t');
        if (output->rows->cells[i].type != LAV_TYPE_NONE) add_term(&output->text, output->rows->cells[i]);
    }
    lav_buf_putc(&output->text, '\n');
    return LAV_OK;
}

static void add_turtle(LavBuf *out, LavTerm term) {
    lav_term_write_short(out, NULL, term);
}

static void begin_solutions(LavOutput *output) {
    add_header(output, "?");
}

static LavStatus solution(LavOutput *output, LavError **err) {
    (void)err;
    return add_row(output, add_turtle);
}

const LavWriter lav_writer_tsv = {.begin = begin_solutions, .row = solution, .has_independent_rows = true};

static void add_plain(LavBuf *out, LavTerm term) {
    if (term.type == LAV_TYPE_BLANK) lav_buf_puts(out, "_:");
    lav_add_escaped(out, term.text, escapes);
}

static void begin_plain(LavOutput *output) {
    add_header(output, "");
}

static LavStatus plain_row(LavOutput *output, LavError **err) {
    (void)err;
    return add_row(output, add_plain);
}

const LavWriter lav_writer_plain_tsv = {.begin = begin_plain, .row = plain_row};

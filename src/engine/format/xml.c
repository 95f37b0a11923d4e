/* The SPARQL Query Results XML Format. */
#include <inttypes.h>

#include "engine/format/writer.h"

#define PROLOGUE "<?xml version=\"1.0\"?>\n<sparql xmlns=\"http://www.w3.org/2005/sparql-results#\">\n"

/* White space too, which a parser would otherwise normalise. */
static LavEscapes escapes = {['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",  ['"'] = "&quot;",
                             ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;"};

static inline void add_between(LavBuf *out, const char *before, LavStr text, const char *after) {
    lav_buf_puts(out, before);
    lav_add_escaped(out, text, escapes);
    lav_buf_puts(out, after);
}

/* The first character that XML 1.0 has no way to write, or -1. */
static int forbidden_character(LavStr text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    for (size_t i = 0; i < text.length; i++) {
        if (bytes[i] < ' ' && !escapes[bytes[i]]) return bytes[i];
        if (bytes[i] == 0xEF && i + 2 < text.length && bytes[i + 1] == 0xBF && bytes[i + 2] >= 0xBE)
            return bytes[i + 2] == 0xBE ? 0xFFFE : 0xFFFF;
    }
    return -1;
}

static void add_literal(LavBuf *out, LavTerm term) {
    lav_buf_puts(out, "<literal");
    if (term.type == LAV_TYPE_LANG_STRING) {
        add_between(out, " xml:lang=\"", lav_str(term.language), "\"");
    } else if (term.type != LAV_TYPE_STRING) {
        add_between(out, " datatype=\"", lav_str(term.datatype), "\"");
    }
    add_between(out, ">", term.text, "</literal>");
}

static void add_binding(LavBuf *out, const char *name, LavTerm term) {
    add_between(out, "      <binding name=\"", lav_str(name), "\">");
    switch (term.type) {
    case LAV_TYPE_IRI: add_between(out, "<uri>", term.text, "</uri>"); break;
    case LAV_TYPE_BLANK: add_between(out, "<bnode>", term.text, "</bnode>"); break;
    default: add_literal(out, term);
    }
    lav_buf_puts(out, "</binding>\n");
}

static void begin(LavOutput *output) {
    lav_buf_puts(&output->text, PROLOGUE "  <head>\n");
    for (size_t i = 0; i < output->rows->width; i++)
        add_between(&output->text, "    <variable name=\"", lav_str(output->rows->names[i]), "\"/>\n");
    lav_buf_puts(&output->text, "  </head>\n  <results>\n");
}

static LavStatus solution(LavOutput *output, LavError **err) {
    const LavRows *rows = output->rows;
    lav_buf_puts(&output->text, "    <result>\n");
    for (size_t i = 0; i < rows->width; i++) {
        if (rows->cells[i].type == LAV_TYPE_NONE) continue;
        int forbidden = forbidden_character(rows->cells[i].text);
        if (forbidden >= 0)
            return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Use --format json, which can carry any text.",
                            "XML cannot carry the character U+%04X, which ?%s has in row %" PRIu64, (unsigned)forbidden,
                            rows->names[i], output->count + 1);
        add_binding(&output->text, rows->names[i], rows->cells[i]);
    }
    lav_buf_puts(&output->text, "    </result>\n");
    return LAV_OK;
}

static void end(LavOutput *output) {
    lav_buf_puts(&output->text, "  </results>\n</sparql>\n");
}

const LavWriter lav_writer_xml = {.begin = begin, .row = solution, .end = end};

static LavStatus boolean(LavOutput *output, LavError **err) {
    (void)err;
    add_between(&output->text, PROLOGUE "  <head/>\n  <boolean>", output->rows->cells[0].text,
                "</boolean>\n</sparql>\n");
    return LAV_OK;
}

const LavWriter lav_writer_xml_boolean = {.row = boolean};

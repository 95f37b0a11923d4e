/* The SPARQL Query Results XML Format, and RDF/XML. */
#include <inttypes.h>

#include "base/ascii.h"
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

static LavStatus check_characters(const LavOutput *output, LavError **err) {
    const LavRows *rows = output->rows;
    for (size_t i = 0; i < rows->width; i++) {
        int forbidden = rows->cells[i].type == LAV_TYPE_NONE ? -1 : forbidden_character(rows->cells[i].text);
        if (forbidden >= 0)
            return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Use --format json, which can carry any text.",
                            "XML cannot carry the character U+%04X, which ?%s has in row %" PRIu64, (unsigned)forbidden,
                            rows->names[i], output->count + 1);
    }
    return LAV_OK;
}

/* The rest of a start tag, and then the text. `typing` begins the attribute that gives a datatype. */
static void add_literal(LavBuf *out, LavTerm term, const char *typing) {
    if (term.type == LAV_TYPE_LANG_STRING) {
        add_between(out, " xml:lang=\"", lav_str(term.language), "\"");
    } else if (term.type != LAV_TYPE_STRING) {
        add_between(out, typing, lav_str(term.datatype), "\"");
    }
    add_between(out, ">", term.text, "");
}

/* Results */

static void add_binding(LavBuf *out, const char *name, LavTerm term) {
    add_between(out, "      <binding name=\"", lav_str(name), "\">");
    switch (term.type) {
    case LAV_TYPE_IRI: add_between(out, "<uri>", term.text, "</uri>"); break;
    case LAV_TYPE_BLANK: add_between(out, "<bnode>", term.text, "</bnode>"); break;
    default:
        lav_buf_puts(out, "<literal");
        add_literal(out, term, " datatype=\"");
        lav_buf_puts(out, "</literal>");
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
    LAV_TRY(check_characters(output, err));
    lav_buf_puts(&output->text, "    <result>\n");
    for (size_t i = 0; i < rows->width; i++)
        if (rows->cells[i].type != LAV_TYPE_NONE) add_binding(&output->text, rows->names[i], rows->cells[i]);
    lav_buf_puts(&output->text, "    </result>\n");
    return LAV_OK;
}

static void end(LavOutput *output) {
    lav_buf_puts(&output->text, "  </results>\n</sparql>\n");
}

const LavWriter lav_writer_xml = {.begin = begin, .row = solution, .end = end, .has_independent_rows = true};

static LavStatus boolean(LavOutput *output, LavError **err) {
    (void)err;
    add_between(&output->text, PROLOGUE "  <head/>\n  <boolean>", output->rows->cells[0].text,
                "</boolean>\n</sparql>\n");
    return LAV_OK;
}

const LavWriter lav_writer_xml_boolean = {.row = boolean};

/* RDF/XML: a description for each triple, so that nothing is held */

/* The longest end of the IRI that can name an element; ASCII is safe with every parser. */
static LavStr element_name(LavStr iri) {
    size_t start = iri.length;
    for (size_t at = iri.length; at > 0; at--) {
        char c = iri.data[at - 1];
        if (!lav_ascii_is_alphanumeric(c) && !lav_ascii_is_one_of(c, "_-.")) break;
        if (lav_ascii_is_letter(c) || c == '_') start = at - 1;
    }
    return (LavStr){iri.data + start, iri.length - start};
}

/* Section 7.2.5 of its grammar; rdf:li would be read back as rdf:_1. */
static bool is_syntax(LavStr space, LavStr name) {
    static const char *const names[] = {"RDF",      "ID",          "about", "parseType", "resource",        "nodeID",
                                        "datatype", "Description", "li",    "aboutEach", "aboutEachPrefix", "bagID",
                                        NULL};
    return lav_str_is(space, LAV_RDF) && lav_ascii_is_any_of(name, names);
}

/* A blank node's label need not be an XML name. */
static void add_node(LavBuf *out, LavTerm node, const char *naming) {
    if (node.type == LAV_TYPE_IRI) {
        add_between(out, naming, node.text, "\"");
        return;
    }
    lav_buf_puts(out, " rdf:nodeID=\"b");
    lav_write_in_label(out, node.text);
    lav_buf_putc(out, '"');
}

static LavStatus description(LavOutput *output, LavError **err) {
    LAV_TRY(lav_check_statement(output, err));
    LAV_TRY(check_characters(output, err));
    LavBuf *out = &output->text;
    LavTerm subject = output->rows->cells[0], predicate = output->rows->cells[1], object = output->rows->cells[2];
    LavStr name = element_name(predicate.text), space = {predicate.text.data, predicate.text.length - name.length};
    if (!name.length || is_syntax(space, name))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Use Turtle or N-Triples.",
                        "RDF/XML cannot have the predicate <%.*s>", LAV_STR_ARGS(predicate.text));
    lav_buf_puts(out, "  <rdf:Description");
    add_node(out, subject, " rdf:about=\"");
    add_between(out, "><p:", name, "");
    add_between(out, " xmlns:p=\"", space, "\"");
    if (lav_type_is_literal(object.type)) {
        add_literal(out, object, " rdf:datatype=\"");
        add_between(out, "</p:", name, ">");
    } else {
        add_node(out, object, " rdf:resource=\"");
        lav_buf_puts(out, "/>");
    }
    lav_buf_puts(out, "</rdf:Description>\n");
    return LAV_OK;
}

static void begin_graph(LavOutput *output) {
    lav_buf_puts(&output->text, "<?xml version=\"1.0\"?>\n<rdf:RDF xmlns:rdf=\"" LAV_RDF "\">\n");
}

static void end_graph(LavOutput *output) {
    lav_buf_puts(&output->text, "</rdf:RDF>\n");
}

const LavWriter lav_writer_rdfxml = {.begin = begin_graph, .row = description, .end = end_graph};

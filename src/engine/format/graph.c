/* N-Triples, N-Quads, Turtle and TriG, from the rows of a graph. */
#include <inttypes.h>

#include "catalog/rdf/pen.h"
#include "engine/format/writer.h"
#include "term/cursor.h"
#include "term/iri.h"

enum { SUBJECT, PREDICATE, OBJECT, GRAPH };

static bool is_node(LavTerm term) {
    return term.type == LAV_TYPE_IRI || term.type == LAV_TYPE_BLANK;
}

static bool is_triple(const LavTerm terms[static 3]) {
    return is_node(terms[SUBJECT]) && terms[PREDICATE].type == LAV_TYPE_IRI && terms[OBJECT].type != LAV_TYPE_NONE;
}

static LavStatus check_iri(LavStr iri, LavError **err) {
    if (lav_iri_has_scheme(iri)) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE,
                    "Give the query a BASE, or start the IRI with a scheme such as http:.",
                    "the relative IRI <%.*s> cannot be written as RDF", LAV_STR_ARGS(iri));
}

/* Refuses what would be read back as another term, or not at all. */
static LavStatus check_term(LavTerm term, LavError **err) {
    if (term.type == LAV_TYPE_IRI) return check_iri(term.text, err);
    if (term.type == LAV_TYPE_OTHER) return check_iri(lav_str(term.datatype), err);
    if (term.type != LAV_TYPE_LANG_STRING || lav_is_language_tag(lav_str(term.language))) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "A language tag looks like en or pt-BR.",
                    "the language tag \"%s\" cannot be written as RDF", term.language);
}

static LavTerm graph_of(const LavRows *rows) {
    return rows->width > GRAPH ? rows->cells[GRAPH] : (LavTerm){0};
}

LavStatus lav_check_statement(const LavOutput *output, LavError **err) {
    const LavTerm *cells = output->rows->cells;
    if (!is_triple(cells) || lav_type_is_literal(graph_of(output->rows).type))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Only an object can be a literal, and a predicate is an IRI.",
                        "row %" PRIu64 " is not an RDF statement", output->count + 1);
    for (size_t i = 0; i < output->rows->width; i++) LAV_TRY(check_term(cells[i], err));
    return LAV_OK;
}

static LavStatus row(LavOutput *output, LavError **err) {
    const LavTerm *cells = output->rows->cells;
    LAV_TRY(lav_check_statement(output, err));
    lav_pen_start(output->state, graph_of(output->rows), cells[SUBJECT], cells[PREDICATE]);
    lav_pen_term(output->state, cells[OBJECT]);
    return LAV_OK;
}

/* Ending each line at once leaves whole statements in the file, however the rows stop. */
static LavStatus line(LavOutput *output, LavError **err) {
    LAV_TRY(row(output, err));
    lav_pen_lift(output->state);
    return LAV_OK;
}

static void end(LavOutput *output) {
    lav_pen_lift(output->state);
}

static void begin(LavOutput *output, LavSyntax syntax) {
    output->state = lav_pen_new(output->arena, &output->text, syntax, output->rows->prefixes);
}

static void begin_ntriples(LavOutput *output) {
    begin(output, LAV_SYNTAX_NTRIPLES);
}

static void begin_nquads(LavOutput *output) {
    begin(output, LAV_SYNTAX_NQUADS);
}

static void begin_turtle(LavOutput *output) {
    begin(output, LAV_SYNTAX_TURTLE);
}

static void begin_trig(LavOutput *output) {
    begin(output, LAV_SYNTAX_TRIG);
}

const LavWriter lav_writer_ntriples = {.begin = begin_ntriples, .row = line, .has_independent_rows = true};
const LavWriter lav_writer_nquads = {.begin = begin_nquads, .row = line, .has_independent_rows = true};
const LavWriter lav_writer_turtle = {.begin = begin_turtle, .row = row, .end = end};
const LavWriter lav_writer_trig = {.begin = begin_trig, .row = row, .end = end};

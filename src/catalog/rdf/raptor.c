#include "catalog/rdf/raptor.h"

#include <inttypes.h>
#include <stdio.h>
#include <utf8proc.h>

#include "base/ascii.h"
#include "base/file.h"
#include "catalog/rdf/redland.h"
#include "catalog/rdf/turtle.h"
#include "source/xml/library.h"
#include "term/cursor.h"

/* Turns */

static unsigned line_of(const LavRaptorParse *p, const raptor_locator *locator) {
    return locator && locator->line > 0 ? p->lines_before + (unsigned)locator->line : 0;
}

/* Keeps the first error that has a line; the others follow from it. */
static void on_message(void *context, raptor_log_message *message) {
    LavRaptorParse *p = context;
    unsigned line = line_of(p, message->locator);
    /* Raptor only warns of an XML element that it can't name, but it leaves its statements out. */
    bool is_fault = message->level >= RAPTOR_LOG_LEVEL_ERROR || strstr(message->text, "is forbidden");
    if (!is_fault || p->complaint_line || (p->complaint && !line)) return;
    p->complaint = lav_strdup(p->arena, message->text);
    p->complaint_line = line;
}

static unsigned char *label_blank_node(void *context, unsigned char *given) {
    enum { SIZE = sizeof " 18446744073709551615" };
    LavRaptorParse *p = context;
    if (given) return given;
    char *label = lav_raptor.alloc_memory(SIZE);
    if (label) (void)snprintf(label, SIZE, " %" PRIu64, ++p->made_up_labels); /* no file can spell one that begins so */
    return (unsigned char *)label;
}

/* These handlers are the whole world's, so they are set for each turn. */
static void take_turn(LavRaptorParse *p) {
    lav_redland_resume();
    lav_raptor.world_set_generate_bnodeid_handler(p->world, p, label_blank_node);
    lav_raptor.world_set_log_handler(p->world, p, on_message);
}

static void end_turn(const LavRaptorParse *p) {
    lav_raptor.world_set_generate_bnodeid_handler(p->world, NULL, NULL);
    lav_raptor.world_set_log_handler(p->world, NULL, NULL);
    lav_redland_release();
}

/* Statements */

static const char *iri_of(const LavRaptorParse *p, raptor_uri *uri) {
    const char *iri = (const char *)lav_raptor.uri_as_string(uri);
    char *copy = p->syntax == LAV_RDF_TRIG && strstr(iri, LAV_DOT_GUARD) ? lav_strdup(p->arena, iri) : NULL;
    for (char *guard = copy; guard && (guard = strstr(guard, LAV_DOT_GUARD "."));) {
        const char *rest = guard + strlen(LAV_DOT_GUARD);
        memmove(guard, rest, strlen(rest) + 1);
    }
    return copy ? copy : iri;
}

static LavTerm term_of(const LavRaptorParse *p, const raptor_term *term) {
    if (!term) return (LavTerm){0};
    if (term->type == RAPTOR_TERM_TYPE_URI) return lav_iri(lav_str(iri_of(p, term->value.uri)));
    if (term->type == RAPTOR_TERM_TYPE_BLANK)
        return (LavTerm){.type = LAV_TYPE_BLANK, .text = lav_str((const char *)term->value.blank.string)};
    const raptor_term_literal_value *value = &term->value.literal;
    LavStr text = {(const char *)value->string, value->string_len};
    if (value->datatype) return lav_literal(text, lav_datatype(iri_of(p, value->datatype)));
    return value->language && *value->language ? lav_lang_string(text, (const char *)value->language)
                                               : lav_string(text);
}

static LavTerm graph_of(const LavRaptorParse *p, const raptor_term *term) {
    LavTerm graph = term_of(p, term);
    if (lav_take_text(&graph.text, LAV_STR(LAV_BLANK_GRAPH))) graph.type = LAV_TYPE_BLANK;
    return graph;
}

static void on_statement(void *context, raptor_statement *parsed) {
    LavRaptorParse *p = context;
    LavRdfQuad quad = {term_of(p, parsed->subject), term_of(p, parsed->predicate), term_of(p, parsed->object),
                       graph_of(p, parsed->graph), line_of(p, lav_raptor.parser_get_locator(p->parser))};
    if (p->xml_pass) quad.object = lav_xml_pass_restore_language(p->xml_pass, quad.predicate.text, quad.object);
    end_turn(p); /* the receiver may wait for a thread that needs a turn */
    p->on_quad(p, &quad);
    take_turn(p);
}

static void on_namespace(void *context, raptor_namespace *declared) {
    LavRaptorParse *p = context;
    const char *name = (const char *)lav_raptor.namespace_get_prefix(declared);
    raptor_uri *uri = lav_raptor.namespace_get_uri(declared);
    if (p->on_prefix && uri && (name || p->syntax != LAV_RDF_XML))
        p->on_prefix(p, (LavPrefix){name ? name : "", iri_of(p, uri)});
}

/* Parsing */

static LavStatus fail_syntax(const LavRaptorParse *p, LavError **err) {
    static const char undeclared[] = "Failed to convert qname ";
    bool past_end = p->last_line && p->complaint_line > p->last_line;
    LavWhere where = {.file = p->path, .line = past_end ? p->last_line : p->complaint_line};
    const char *cause = p->complaint ? p->complaint : "syntax error";
    int length = (int)strcspn(cause, "\n");
    if (p->syntax == LAV_RDF_XML)
        return lav_fail(err, LAV_ERR_SYNTAX, where, "Save it as RDF/XML or as Turtle.", "broken RDF/XML: %.*s", length,
                        cause);
    if (strstr(cause, "unexpected $end"))
        return lav_fail(err, LAV_ERR_SYNTAX, where,
                        "Look for a missing \".\" or bracket, unless the file was cut short.",
                        "broken Turtle: the file ends in the middle of a statement or a graph");
    if (p->complaint && lav_starts_with(p->complaint, undeclared)) {
        const char *name = p->complaint + strlen(undeclared);
        return lav_fail(err, LAV_ERR_SYNTAX, where, "Declare it with @prefix at the top of the file.",
                        "the prefix %.*s: is not declared", (int)strcspn(name, ":"), name);
    }
    return lav_fail(err, LAV_ERR_SYNTAX, where,
                    "Look here and just before for a missing or stray \".\", \";\", \",\", quote or bracket.",
                    "broken Turtle: %.*s", length, cause);
}

static bool start_parser(LavRaptorParse *p) {
    raptor_uri *base = lav_raptor.new_uri(p->world, (const unsigned char *)p->base);
    if (!base) return false;
    if ((p->parser = lav_raptor.new_parser(p->world, p->syntax == LAV_RDF_XML ? "rdfxml" : "trig"))) {
        lav_raptor.parser_set_option(p->parser, RAPTOR_OPTION_NO_NET, NULL, 1);
        lav_raptor.parser_set_option(p->parser, RAPTOR_OPTION_NO_FILE, NULL, 1);
        lav_raptor.parser_set_statement_handler(p->parser, p, on_statement);
        lav_raptor.parser_set_namespace_handler(p->parser, p, on_namespace);
    }
    bool started = p->parser && lav_raptor.parser_parse_start(p->parser, base) == 0;
    lav_raptor.free_uri(base);
    return started;
}

static void free_parser(LavRaptorParse *p) {
    if (p->parser) lav_raptor.free_parser(p->parser);
    p->parser = NULL;
}

LavStatus lav_raptor_begin(LavRaptorParse *p, LavError **err) {
    librdf_world *world;
    if (p->syntax == LAV_RDF_XML) LAV_TRY(lav_xml_load(err));
    if (p->syntax == LAV_RDF_XML && !(p->xml_pass = lav_xml_pass_new(p->arena, p->path))) return lav_fail_nomem(err);
    LAV_TRY(lav_redland_acquire(&world, err));
    p->world = lav_librdf.world_get_raptor(world);
    lav_redland_release();
    return LAV_OK;
}

LavStatus lav_raptor_feed(LavRaptorParse *p, LavStr text, bool last, LavError **err) {
    if (p->xml_pass) LAV_TRY(lav_xml_pass_feed(p->xml_pass, text, err));
    take_turn(p);
    bool started = p->parser || start_parser(p);
    bool parsed =
        started && lav_raptor.parser_parse_chunk(p->parser, (const unsigned char *)text.data, text.length, last) == 0;
    if (last) free_parser(p);
    end_turn(p);
    if (!started) return lav_fail_nomem(err);
    LAV_TRY(lav_arena_status(p->arena, err));
    return parsed && !p->complaint ? LAV_OK : fail_syntax(p, err);
}

void lav_raptor_end(LavRaptorParse *p) {
    take_turn(p);
    free_parser(p);
    end_turn(p);
}

/* Files */

/* Editors save Turtle as .owl too. It may begin with an IRI, which unlike a root element has no space in it. */
LavRdfSyntax lav_rdf_syntax_of(const char *path, const char *start) {
    start += strspn(start, " \t\r\n");
    if (lav_starts_with(start, "<?xml ") || lav_starts_with(start, "<rdf:RDF")) return LAV_RDF_XML;
    if (lav_has_extension(path, ".nt") || lav_has_extension(path, ".nq")) return LAV_RDF_NQUADS;
    if (!lav_has_extension(path, ".owl") && !lav_has_extension(path, ".rdf") && !lav_has_extension(path, ".xml"))
        return LAV_RDF_TRIG;
    return *start == '<' && (start[1] == '!' || start[strcspn(start, "> \t\r\n")] != '>') ? LAV_RDF_XML : LAV_RDF_TRIG;
}

/* The line on which the first `length` bytes end. */
static unsigned line_at(LavStr text, size_t length) {
    unsigned line = 1;
    for (size_t i = 0; i < length; i++) line += lav_ends_line(text.data + i, text.data + text.length);
    return line;
}

unsigned lav_last_line(LavStr text) {
    LavStr content = lav_str_trim(text);
    return line_at(text, (size_t)(content.data - text.data) + content.length);
}

LavStatus lav_rdf_check_encoding(LavStr text, LavWhere where, LavError **err) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.data;
    for (size_t at = 0; at < text.length;) {
        utf8proc_int32_t character = bytes[at];
        utf8proc_ssize_t size =
            character < 0x80 ? 1 : utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(text.length - at), &character);
        if (size < 0 || character == 0) {
            where.line += line_at(text, at) - 1;
            return lav_fail(err, LAV_ERR_SYNTAX, where, "Save the file as UTF-8.", "this is not UTF-8 text");
        }
        at += (size_t)size;
    }
    return LAV_OK;
}

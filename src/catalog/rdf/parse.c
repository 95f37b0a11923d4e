#include "catalog/rdf/parse.h"

#include <inttypes.h>
#include <utf8proc.h>

#include "base/ascii.h"
#include "base/file.h"
#include "catalog/model.h"
#include "catalog/rdf/redland.h"
#include "catalog/rdf/turtle.h"

#define SECURE_SCHEMA "https://schema.org/"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
/* Not the file's own address, which would make its relative IRIs change when it is copied. */
#define BASE_IRI "file:///"

static const LavPrefix built_in[] = {
    {"rdf", LAV_RDF},  {"rdfs", LAV_RDFS}, {"xsd", LAV_XSD},   {"owl", LAV_OWL},
    {"G", LAV_GLOBAL}, {"S", LAV_SOURCE},  {"sc", LAV_SCHEMA}, {"lav", LAV_VOCABULARY},
};

typedef struct {
    LavArena *arena;
    LavRdfFile *file;
    raptor_parser *parser;
    uint64_t scope; /* of its blank nodes */
    const char *complaint;
    unsigned complaint_line;
} Parsing;

LavPrefixes lav_built_in_prefixes(LavArena *arena) {
    LavPrefixes prefixes = {0};
    for (size_t i = 0; i < LAV_COUNT(built_in); i++) LAV_PUSH(arena, &prefixes, built_in[i]);
    return prefixes;
}

static const char *copy_iri(LavArena *arena, raptor_uri *uri) {
    const char *iri = (const char *)lav_raptor.uri_as_string(uri);
    if (lav_starts_with(iri, SECURE_SCHEMA)) return lav_format(arena, LAV_SCHEMA "%s", iri + strlen(SECURE_SCHEMA));
    return lav_strdup(arena, iri);
}

static LavTerm copy_literal(LavArena *arena, const raptor_term_literal_value *value) {
    LavTerm term = lav_string(lav_str_copy(arena, (LavStr){(const char *)value->string, value->string_len}));
    const char *datatype = value->datatype ? copy_iri(arena, value->datatype) : NULL;
    if (datatype) return lav_literal(term.text, lav_datatype(datatype));
    if (!value->language) return term;
    return (LavTerm){LAV_TYPE_LANG_STRING, term.text, LAV_RDF "langString",
                     lav_strdup(arena, (const char *)value->language)};
}

static LavTerm copy_term(const Parsing *p, const raptor_term *term) {
    if (term->type == RAPTOR_TERM_TYPE_URI) return lav_iri(lav_str(copy_iri(p->arena, term->value.uri)));
    if (term->type == RAPTOR_TERM_TYPE_LITERAL) return copy_literal(p->arena, &term->value.literal);
    const char *label = lav_format(p->arena, "_:%" PRIx64 "%s", p->scope, (const char *)term->value.blank.string);
    return (LavTerm){.type = LAV_TYPE_BLANK, .text = lav_str(label)};
}

static unsigned line_of(const raptor_locator *locator) {
    return locator && locator->line > 0 ? (unsigned)locator->line : 0;
}

static void on_statement(void *context, raptor_statement *parsed) {
    Parsing *p = context;
    LavStatement *statement = LAV_NEW(p->arena, LavStatement);
    if (!statement) return;
    *statement = (LavStatement){
        .graph = parsed->graph ? copy_term(p, parsed->graph).text.data : NULL,
        .subject = copy_term(p, parsed->subject).text.data,
        .predicate = copy_term(p, parsed->predicate).text.data,
        .object = copy_term(p, parsed->object),
        .file = p->file,
        .where = {.file = p->file->path, .line = line_of(lav_raptor.parser_get_locator(p->parser))},
    };
    LAV_PUSH(p->arena, &p->file->statements, statement);
}

static void on_namespace(void *context, raptor_namespace *declared) {
    Parsing *p = context;
    const char *name = (const char *)lav_raptor.namespace_get_prefix(declared);
    raptor_uri *uri = lav_raptor.namespace_get_uri(declared);
    if (!uri || (!name && p->file->is_xml)) return;
    LavPrefix prefix = {lav_strdup(p->arena, name ? name : ""), copy_iri(p->arena, uri)};
    if (prefix.name && prefix.iri) LAV_PUSH(p->arena, &p->file->prefixes, prefix);
}

/* Keeps the first error that has a line; the others follow from it. */
static void on_message(void *context, raptor_log_message *message) {
    Parsing *p = context;
    unsigned line = line_of(message->locator);
    if (message->level < RAPTOR_LOG_LEVEL_ERROR || p->complaint_line || (p->complaint && !line)) return;
    p->complaint = lav_strdup(p->arena, message->text);
    p->complaint_line = line;
}

static bool run_parser(Parsing *p, raptor_world *world, LavStr text) {
    /* No label that a file can spell begins with a space. */
    char generated[] = " ";
    lav_raptor.world_set_generate_bnodeid_handler(world, NULL, NULL);
    lav_raptor.world_set_generate_bnodeid_parameters(world, generated, 1);
    raptor_uri *base = lav_raptor.new_uri(world, (const unsigned char *)BASE_IRI);
    p->parser = base ? lav_raptor.new_parser(world, p->file->is_xml ? "rdfxml" : "trig") : NULL;
    if (!p->parser) {
        lav_raptor.free_uri(base);
        lav_arena_fail(p->arena);
        return false;
    }
    lav_raptor.parser_set_option(p->parser, RAPTOR_OPTION_NO_NET, NULL, 1);
    lav_raptor.parser_set_option(p->parser, RAPTOR_OPTION_NO_FILE, NULL, 1);
    lav_raptor.parser_set_statement_handler(p->parser, p, on_statement);
    lav_raptor.parser_set_namespace_handler(p->parser, p, on_namespace);
    lav_raptor.world_set_log_handler(world, p, on_message);
    bool parsed = lav_raptor.parser_parse_start(p->parser, base) == 0 &&
                  lav_raptor.parser_parse_chunk(p->parser, (const unsigned char *)text.data, text.length, 1) == 0;
    lav_raptor.free_parser(p->parser);
    lav_raptor.free_uri(base);
    lav_raptor.world_set_log_handler(world, NULL, NULL);
    return parsed && !p->complaint;
}

/* The line on which the first `length` bytes end. */
static unsigned line_at(LavStr text, size_t length) {
    unsigned line = 1;
    for (size_t i = 0; i < length; i++) line += lav_ends_line(text.data + i, text.data + text.length);
    return line;
}

static LavStatus fail_syntax(const Parsing *p, LavError **err) {
    static const char undeclared[] = "Failed to convert qname ", generic[] = "syntax error";
    const LavRdfFile *file = p->file;
    LavStr content = lav_str_trim(file->text);
    unsigned last = line_at(file->text, (size_t)(content.data - file->text.data) + content.length);
    LavWhere where = {.file = file->path, .line = p->complaint_line < last ? p->complaint_line : last};
    const char *cause = p->complaint ? p->complaint : generic;
    if (file->is_xml)
        return lav_fail(err, LAV_ERR_SYNTAX, where, "Save it as RDF/XML or as Turtle.", "broken RDF/XML: %.*s",
                        (int)strcspn(cause, "\n"), cause);
    if (lav_starts_with(cause, undeclared)) {
        const char *name = cause + strlen(undeclared);
        return lav_fail(err, LAV_ERR_SYNTAX, where, "Declare it with @prefix at the top of the file.",
                        "the prefix %.*s: is not declared", (int)strcspn(name, ":"), name);
    }
    return lav_fail(err, LAV_ERR_SYNTAX, where,
                    "Look here and just before for a missing or stray \".\", \";\", \",\", quote or bracket.",
                    "broken Turtle: %.*s", (int)strcspn(cause, "\n"), cause);
}

static LavStatus parse_text(LavArena *arena, LavRdfFile *file, LavStr text, LavError **err) {
    Parsing p = {.arena = arena, .file = file, .scope = lav_hash(0, lav_str(file->path))};
    librdf_world *world;
    LAV_TRY(lav_redland_acquire(&world, err));
    bool parsed = run_parser(&p, lav_librdf.world_get_raptor(world), text);
    lav_redland_release();
    LAV_TRY(lav_arena_status(arena, err));
    return parsed ? LAV_OK : fail_syntax(&p, err);
}

static LavStatus check_encoding(const LavRdfFile *file, LavError **err) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)file->text.data;
    for (size_t at = 0; at < file->text.length;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(file->text.length - at), &character);
        if (size < 0 || character == 0) {
            LavWhere where = {.file = file->path, .line = line_at(file->text, at)};
            return lav_fail(err, LAV_ERR_SYNTAX, where, "Save the file as UTF-8.", "this is not UTF-8 text");
        }
        at += (size_t)size;
    }
    return LAV_OK;
}

static LavStatus parse_turtle(LavArena *arena, LavRdfFile *file, LavStr text, LavError **err) {
    LAV_TRY(check_encoding(file, err));
    LavBuf prepared = {0};
    LavSpots spots = {0};
    for (size_t i = 0; i < LAV_COUNT(built_in); i++)
        lav_buf_printf(&prepared, "@prefix %s: <%s> . ", built_in[i].name, built_in[i].iri);
    LavStatus st = lav_turtle_prepare(arena, file->path, text, &prepared, &spots, err);
    if (st == LAV_OK) st = parse_text(arena, file, (LavStr){prepared.data, prepared.length}, err);
    lav_buf_free(&prepared);
    /* Should the two ever disagree, raptor's lines are near enough. */
    if (st != LAV_OK || spots.count != file->statements.count) return st;
    LAV_EACH (spot, spots) {
        LavStatement *statement = file->statements.items[spot_index];
        statement->where.line = spot.line;
        statement->column = spot.column;
        statement->token = spot.token;
    }
    return LAV_OK;
}

bool lav_has_extension(const char *path, const char *extension) {
    return lav_ascii_equal_in_any_case(lav_str(lav_path_extension(path)), lav_str(extension));
}

bool lav_is_ontology_name(const char *path) {
    return lav_has_extension(path, ".ttl") || lav_has_extension(path, ".owl") || lav_has_extension(path, ".rdf") ||
           lav_has_extension(path, ".nt");
}

/* Editors save Turtle as .owl too. It may begin with an IRI, which unlike a root element has no space in it. */
static bool is_xml(const char *path, LavStr text) {
    const char *start = text.data + strspn(text.data, " \t\r\n");
    if (lav_starts_with(start, "<?xml ")) return true;
    if (!lav_has_extension(path, ".owl") && !lav_has_extension(path, ".rdf") && !lav_has_extension(path, ".xml"))
        return false;
    return *start == '<' && (start[1] == '!' || start[strcspn(start, "> \t\r\n")] != '>');
}

static LavStatus parse_file(LavArena *arena, LavRdfFile *file, LavError **err) {
    size_t mark = lav_starts_with(file->text.data, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    LavStr text = {file->text.data + mark, file->text.length - mark};
    file->is_xml = is_xml(file->path, text);
    if (!file->is_xml) return parse_turtle(arena, file, text, err);
    file->prefixes = lav_built_in_prefixes(arena);
    return parse_text(arena, file, text, err);
}

static void free_fault(void *fault) {
    lav_error_free(fault);
}

static void settle(LavArena *arena, LavRdfFile *file, LavStatus outcome) {
    if (outcome == LAV_ERR_NOMEM) lav_arena_fail(arena);
    if (!file->fault) return;
    file->statements.count = 0;
    lav_arena_own(arena, file->fault, free_fault);
}

LavRdfFile *lav_rdf_read(LavArena *arena, const char *path) {
    LavRdfFile *file = LAV_NEW(arena, LavRdfFile);
    if (!file) return NULL;
    file->path = path;
    settle(arena, file, lav_file_read(arena, path, &file->text, &file->fault));
    return lav_arena_failed(arena) ? NULL : file;
}

void lav_rdf_parse_all(LavArena *arena, LavRdfFiles files) {
    LAV_EACH (file, files)
        if (!lav_arena_failed(arena) && !file->fault) settle(arena, file, parse_file(arena, file, &file->fault));
}

LavRdfFile *lav_rdf_parse(LavArena *arena, const char *path) {
    LavRdfFile *file = lav_rdf_read(arena, path);
    if (file) lav_rdf_parse_all(arena, (LavRdfFiles){&file, 1, 1});
    return lav_arena_failed(arena) ? NULL : file;
}

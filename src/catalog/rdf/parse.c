#include "catalog/rdf/parse.h"

#include <inttypes.h>

#include "base/file.h"
#include "catalog/model.h"
#include "catalog/rdf/turtle.h"

static const LavPrefix built_in[] = {
    {"rdf", LAV_RDF},  {"rdfs", LAV_RDFS}, {"xsd", LAV_XSD},   {"owl", LAV_OWL},
    {"G", LAV_GLOBAL}, {"S", LAV_SOURCE},  {"sc", LAV_SCHEMA}, {"lav", LAV_VOCABULARY},
};

typedef struct {
    LavRaptorParse raptor; /* first, so that a pointer to it is one to the whole */
    LavRdfFile *file;
    uint64_t scope; /* of its blank nodes */
} Parsing;

LavPrefixes lav_built_in_prefixes(LavArena *arena) {
    LavPrefixes prefixes = {0};
    for (size_t i = 0; i < LAV_COUNT(built_in); i++) LAV_PUSH(arena, &prefixes, built_in[i]);
    return prefixes;
}

void lav_write_built_in_prefixes(LavBuf *out) {
    for (size_t i = 0; i < LAV_COUNT(built_in); i++)
        lav_buf_printf(out, "@prefix %s: <%s> . ", built_in[i].name, built_in[i].iri);
}

static const char *copy_iri(const Parsing *p, const char *iri) {
    LavArena *arena = p->raptor.arena;
    if (!p->file->is_foreign && lav_starts_with(iri, LAV_SECURE_SCHEMA))
        return lav_format(arena, LAV_SCHEMA "%s", iri + strlen(LAV_SECURE_SCHEMA));
    return lav_strdup(arena, iri);
}

static LavTerm copy_term(const Parsing *p, LavTerm term) {
    LavArena *arena = p->raptor.arena;
    if (term.type == LAV_TYPE_NONE) return term;
    if (term.type == LAV_TYPE_IRI) return lav_iri(lav_str(copy_iri(p, term.text.data)));
    if (term.type == LAV_TYPE_BLANK) {
        term.text = lav_str(lav_format(arena, "_:%" PRIx64 "%s", p->scope, term.text.data));
        return term;
    }
    term.text = lav_str_copy(arena, term.text);
    term.datatype = copy_iri(p, term.datatype);
    if (term.language) term.language = lav_strdup(arena, term.language);
    return term;
}

static void on_quad(LavRaptorParse *raptor, const LavRdfQuad *quad) {
    Parsing *p = (Parsing *)raptor;
    LavStatement *statement = LAV_NEW(raptor->arena, LavStatement);
    if (!statement) return;
    *statement = (LavStatement){
        .graph = copy_term(p, quad->graph).text.data,
        .subject = copy_term(p, quad->subject).text.data,
        .predicate = copy_term(p, quad->predicate).text.data,
        .object = copy_term(p, quad->object),
        .file = p->file,
        .where = {.file = p->file->path, .line = quad->line},
    };
    LAV_PUSH(raptor->arena, &p->file->statements, statement);
}

static void on_prefix(LavRaptorParse *raptor, LavPrefix prefix) {
    prefix = (LavPrefix){lav_strdup(raptor->arena, prefix.name), copy_iri((Parsing *)raptor, prefix.iri)};
    if (prefix.name && prefix.iri) LAV_PUSH(raptor->arena, &((Parsing *)raptor)->file->prefixes, prefix);
}

static LavStatus parse_text(LavArena *arena, LavRdfFile *file, LavStr text, LavError **err) {
    Parsing p = {.raptor = {.arena = arena,
                            .path = file->path,
                            .base = LAV_BASE_IRI,
                            .syntax = file->is_xml ? LAV_RDF_XML : LAV_RDF_TRIG,
                            .on_quad = on_quad,
                            .on_prefix = on_prefix},
                 .file = file,
                 .scope = lav_hash(0, lav_str(file->path))};
    p.raptor.last_line = lav_last_line(file->text);
    LAV_TRY(lav_raptor_begin(&p.raptor, err));
    LavStatus st = lav_raptor_feed(&p.raptor, text, true, err);
    lav_raptor_end(&p.raptor);
    return st;
}

static LavStatus parse_turtle(LavArena *arena, LavRdfFile *file, LavStr text, LavError **err) {
    LAV_TRY(lav_rdf_check_encoding(file->text, (LavWhere){file->path, 1, 0}, err));
    LavBuf prepared = {0};
    LavSpots spots = {0};
    lav_write_built_in_prefixes(&prepared);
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

bool lav_is_ontology_name(const char *path) {
    return lav_has_extension(path, ".ttl") || lav_has_extension(path, ".owl") || lav_has_extension(path, ".rdf") ||
           lav_has_extension(path, ".nt");
}

static LavStatus parse_file(LavArena *arena, LavRdfFile *file, LavError **err) {
    size_t mark = lav_starts_with(file->text.data, LAV_BYTE_ORDER_MARK) ? strlen(LAV_BYTE_ORDER_MARK) : 0;
    LavStr text = {file->text.data + mark, file->text.length - mark};
    file->is_xml = lav_rdf_syntax_of(file->path, text.data) == LAV_RDF_XML;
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

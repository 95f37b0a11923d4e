/* An RDF file as statements that know where they were written. */
#ifndef LAV_CATALOG_RDF_PARSE_H
#define LAV_CATALOG_RDF_PARSE_H

#include "catalog/rdf/raptor.h"

/* Not the file's own address, which would make its relative IRIs change when it is copied. */
#define LAV_BASE_IRI "file:///"

typedef struct LavRdfFile LavRdfFile;

/* A node is an IRI or "_:label". All text is terminated. */
typedef struct LavStatement {
    const char *graph; /* NULL for the file's default graph */
    const char *subject, *predicate;
    LavTerm object;
    const LavRdfFile *file;
    LavWhere where;  /* the line of the object */
    LavStr token;    /* the object's first token in the file's text; none in RDF/XML */
    unsigned column; /* of that token */

    /* The store sets these. */
    size_t order;                      /* by file, and for one subject as written */
    const struct LavStatement *repeat; /* the last place that says the same again */
} LavStatement;
typedef LAV_VEC(const LavStatement *) LavStatements;

struct LavRdfFile {
    const char *path; /* absolute */
    LavStr text;
    bool is_xml;
    bool is_foreign;      /* not a workspace's, so https://schema.org/ stays as it is; set before parsing */
    bool is_ontology;     /* its default graph is part of the global graph, not of the source graph */
    bool has_links;       /* of attributes: its statements are in neither of those */
    LavPrefixes prefixes; /* the built-in ones, then its own */
    LAV_VEC(LavStatement *) statements;
    LavError *fault; /* why it is broken, or NULL; the arena owns it. A broken file has no statements */
};
typedef LAV_VEC(LavRdfFile *) LavRdfFiles;

static inline bool lav_is_blank(const char *node) {
    return node[0] == '_' && node[1] == ':';
}

static inline LavTerm lav_node_term(const char *node) {
    return (LavTerm){.type = lav_is_blank(node) ? LAV_TYPE_BLANK : LAV_TYPE_IRI, .text = lav_str(node)};
}

static inline bool lav_rdf_is_empty(const LavRdfFile *file) {
    return !file->fault && !lav_str_trim(file->text).length;
}

/* Whether a file of this name in ontologies/ is read. */
bool lav_is_ontology_name(const char *path);

/* The prefixes that need no declaring. */
LavPrefixes lav_built_in_prefixes(LavArena *arena);

/* Declares them, without a line end. */
void lav_write_built_in_prefixes(LavBuf *out);

/* Reads Turtle, TriG, N-Triples or RDF/XML, with https://schema.org/ as http://schema.org/. Its blank nodes are no
 * other file's. NULL, with the arena marked, if there is no memory. */
LavRdfFile *lav_rdf_parse(LavArena *arena, const char *path);
/* The same in two steps: the text, and then the statements. */
LavRdfFile *lav_rdf_read(LavArena *arena, const char *path);
void lav_rdf_parse_all(LavArena *arena, LavRdfFiles files);

#endif

/* The statements of one context of the store, by subject. A zeroed graph is empty. */
#ifndef LAV_CATALOG_RDF_GRAPH_H
#define LAV_CATALOG_RDF_GRAPH_H

#include "base/map.h"
#include "catalog/rdf/parse.h"

#define LAV_RDF_TYPE LAV_RDF "type"

typedef struct {
    const char *name;
    LavStatements statements;
    LavMap subjects;
} LavGraph;
typedef LAV_VEC(const LavGraph *) LavGraphList;

void lav_graph_add(LavArena *arena, LavGraph *graph, const LavStatement *statement);
/* In the order added. */
LavStatements lav_graph_about(const LavGraph *graph, const char *subject);
/* The first such statement, or NULL. */
const LavStatement *lav_graph_find(const LavGraph *graph, const char *subject, const char *predicate);
const LavStatement *lav_graph_typed(const LavGraph *graph, const char *subject, const char *type);
/* The rdf:first statements of the list that is the object of `head`. False if that is no well-formed list. */
bool lav_graph_list(LavArena *arena, const LavGraph *graph, const LavStatement *head, LavStatements *members);

static inline bool lav_says(const LavStatement *statement, const char *predicate) {
    return strcmp(statement->predicate, predicate) == 0;
}

static inline bool lav_object_is(const LavStatement *statement, const char *iri) {
    return statement->object.type == LAV_TYPE_IRI && strcmp(statement->object.text.data, iri) == 0;
}

static inline bool lav_says_type(const LavStatement *statement, const char *type) {
    return lav_says(statement, LAV_RDF_TYPE) && lav_object_is(statement, type);
}

/* The object's IRI, label or lexical form. */
static inline const char *lav_object(const LavStatement *statement) {
    return statement->object.text.data;
}

#endif

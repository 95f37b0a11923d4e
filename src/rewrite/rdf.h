/* The tables into which the statements of all RDF sources are merged. Each is a set, and all its terms are tagged. */
#ifndef LAV_REWRITE_RDF_H
#define LAV_REWRITE_RDF_H

#include "rewrite/facts.h"

typedef enum {
    LAV_RDF_TABLE_TERMS,  /* predicate, and for rdf:type the class */
    LAV_RDF_TABLE_GRAPHS, /* the name of each named graph */
    LAV_RDF_TABLE_LATEST, /* the default graph: subject, predicate, object, provenance */
    LAV_RDF_TABLE_KEPT,   /* the same with every release's triples */
    LAV_RDF_TABLE_NAMED,  /* subject, predicate, object, graph, provenance */
    LAV_RDF_TABLE_COUNT
} LavRdfTable;

struct LavRdfFacts {
    LavTexts predicates, classes;
    LavMap predicate_index, class_index;
    uint64_t statements;
    uint64_t stamp; /* of their tables */
};

/* Its key is every column but the provenance. `facts` may be NULL. */
LavStoredTable lav_rdf_table(LavArena *arena, LavRdfTable which, const LavRdfFacts *facts);
const char *lav_rdf_table_name(LavRdfTable which);

/* False only if no statement of any graph has this predicate, or this class. `facts` may be NULL. */
bool lav_rdf_may_have(const LavModel *model, const LavRdfFacts *facts, LavStr iri, bool as_class);

/* Whether it is lav:source or lav:version, which a query over a workspace can ask of each wrapper. */
bool lav_describes_wrappers(const LavModel *model, LavStr predicate);
/* Those of every source. Each is a named graph if it has an IRI. */
LavWrappers lav_declared_wrappers(LavArena *arena, const LavModel *model);

#endif

/* The Redland store: a context for the global graph, one for the source graph and one for each named graph. */
#ifndef LAV_CATALOG_RDF_STORE_H
#define LAV_CATALOG_RDF_STORE_H

#include "catalog/rdf/graph.h"

#define LAV_GLOBAL_GRAPH "urn:lavish:graph:global"
#define LAV_SOURCE_GRAPH "urn:lavish:graph:source"
/* Only in an export. It was true of the data at that time, so it is not read back. */
#define LAV_PROFILE_GRAPH "urn:lavish:graph:profiles"

typedef struct {
    LavGraph global, source;
    LavGraphList named;
    LavMap named_index;
} LavGraphs;

#define LAV_NO_GRAPHS ((LavGraphs){.global.name = LAV_GLOBAL_GRAPH, .source.name = LAV_SOURCE_GRAPH})

/* To the graph that it belongs in. Links are in none. */
void lav_graphs_add(LavArena *arena, LavGraphs *graphs, const LavStatement *statement);

/* Loads the files into a store, and queries it for its graphs, whose statements keep the order of the files. */
LavStatus lav_store_read(LavArena *arena, LavRdfFiles files, LavGraphs *out, LavError **err);

/* NULL if there is none. */
static inline const LavGraph *lav_named_graph(const LavGraphs *graphs, const char *name) {
    return lav_map_get(&graphs->named_index, lav_str(name));
}

#endif

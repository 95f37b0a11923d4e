/* An RDF file that was not written for a workspace. */
#ifndef LAV_IMPORT_FOREIGN_H
#define LAV_IMPORT_FOREIGN_H

#include "catalog/rdf/graph.h"

/* Adds its statements to `graph`, with their IRIs exactly as written. */
LavStatus lav_foreign_read(LavArena *arena, const char *path, const LavRdfFile **out, LavGraph *graph, LavError **err);

#endif

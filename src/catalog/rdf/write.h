/* Writing graphs. Raptor has no writer for TriG, and its writer for Turtle loses data. */
#ifndef LAV_CATALOG_RDF_WRITE_H
#define LAV_CATALOG_RDF_WRITE_H

#include "catalog/rdf/graph.h"
#include "catalog/rdf/pen.h"

/* In the graphs' own order, with blank nodes numbered as they come. Only N-Quads and TriG have the graphs' names. */
void lav_rdf_write(LavArena *arena, LavBuf *out, LavGraphList graphs, const LavPrefixes *prefixes, LavSyntax syntax);

#endif

/* One line of N-Quads, and so of N-Triples. */
#ifndef LAV_CATALOG_RDF_NQUADS_H
#define LAV_CATALOG_RDF_NQUADS_H

#include "catalog/rdf/raptor.h"

/* NULL, or what was expected at the place where `*line` then begins. A line without a statement leaves the subject
 * unbound. The terms live in `arena`, which is marked if there is no memory. */
const char *lav_nquads_line(LavArena *arena, LavStr *line, LavRdfQuad *out);
/* Takes a string in double quotes, and undoes its escapes. False if there is none. */
bool lav_nquads_string(LavArena *arena, LavStr *rest, LavStr *out);

#endif

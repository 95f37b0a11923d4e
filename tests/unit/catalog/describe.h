/* The model as text, by local names. */
#ifndef LAV_TESTS_CATALOG_DESCRIBE_H
#define LAV_TESTS_CATALOG_DESCRIBE_H

#include "unit/catalog/catalog.h"

/* A line for each concept, "Name < Above (feature:type) IRI in space", and then for each relation. */
const char *describe_global_graph(const LavModel *model);
/* A line for each wrapper: its source, rank, version, name and signature. */
const char *describe_releases(const LavModel *model);
/* Each wrapper's table, and a line for each of its subjects. A node is "space(key columns)", or "[column]" if it is
 * always blank. "!" marks a quad that is replaced. */
const char *describe_quads(const LavModel *model);
/* All three, and the wrappers' fingerprints. */
const char *describe_model(const LavModel *model);

#endif

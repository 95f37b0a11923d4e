/* Models of RDF alone, which need no workspace. They live in `arena` and borrow nothing. */
#ifndef LAV_CATALOG_DATASET_H
#define LAV_CATALOG_DATASET_H

#include "catalog/catalog.h"
#include "catalog/rdf/graph.h"

LavStatus lav_dataset_of_files(LavArena *arena, const LavDataFile *files, size_t count, const LavModel **out,
                               LavError **err);
/* The graphs that lav_catalog_export() writes, with their union as the default graph. */
LavStatus lav_dataset_of_catalog(LavArena *arena, const LavCatalog *catalog, const LavGraph *profiles,
                                 const LavModel **out, LavError **err);

#endif

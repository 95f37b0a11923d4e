/* A workspace's files, loaded into a Redland store and read from there into the model. */
#ifndef LAV_CATALOG_CATALOG_H
#define LAV_CATALOG_CATALOG_H

#include "catalog/model.h"

typedef struct LavCatalog LavCatalog;

/* The nearest folder at or above `start` that has ontologies/, as an absolute path. */
LavStatus lav_catalog_find_root(LavArena *arena, const char *start, const char **root, LavError **err);

/* Reports every fault at once, in the order of files and lines. Paths in errors and in the model are absolute. */
LavStatus lav_catalog_open(const char *root, const LavMonitor *monitor, LavCatalog **out, LavError **err);
/* The same, but the model may come from the cache. The catalog is then *bare*: it has no files and no statements. */
LavStatus lav_catalog_open_for_model(const char *root, const LavMonitor *monitor, LavCatalog **out, LavError **err);
/* The same again, without warnings, for a virtual graph of one source's triples alone, in which no links count. */
LavStatus lav_catalog_open_source(const char *root, const char *source, LavCatalog **out, LavError **err);
void lav_catalog_free(LavCatalog *catalog);
const LavModel *lav_catalog_model(const LavCatalog *catalog);
bool lav_catalog_is_bare(const LavCatalog *catalog);

#endif

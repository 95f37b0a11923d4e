/* Queries, for the rest of the API. */
#ifndef LAV_API_QUERY_H
#define LAV_API_QUERY_H

#include "base/vec.h"
#include "catalog/model.h"

/* Finds the faults that planning would, without reading any data. Parsing it gave `*warnings`. */
LavStatus lav_query_check(LavQuery *query, size_t *warnings, LavError **err);
/* Adds the files of the workspace's saved queries, sorted. */
LavStatus lav_saved_queries(LavArena *arena, const char *root, LavTexts *paths, LavError **err);
/* The file `name`, or else that of the saved query of that name. `root` is empty without a workspace. */
LavStatus lav_find_query(LavArena *arena, const char *root, const char *name, const char **path, LavError **err);

#endif

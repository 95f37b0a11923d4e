/* Queries, for the rest of the API. */
#ifndef LAV_API_QUERY_H
#define LAV_API_QUERY_H

#include "base/suggest.h"
#include "rewrite/walk/walk.h"
#include "table/table.h"

const LavParsedQuery *lav_query_parsed(const LavQuery *query);
/* Begins a public function that runs it, with the whole timeout. */
const struct LavRequest *lav_query_begin(LavQuery *query, LavError **err);

static inline bool lav_is_query_name(const char *path) {
    return lav_ends_with(path, ".walk") || lav_ends_with(path, ".rq");
}

/* Adds the files of the workspace's saved queries, sorted. */
LavStatus lav_saved_queries(LavArena *arena, const char *root, LavTexts *paths, LavError **err);
/* The files of those that answer to `name`, which may be none. */
LavStatus lav_queries_named(LavArena *arena, const char *root, const char *name, LavTexts *paths, LavError **err);
/* The file of the only one that does. */
LavStatus lav_find_saved_query(LavArena *arena, const char *root, const char *name, const char **path, LavError **err);
LavStatus lav_suggest_query(LavArena *arena, const char *root, LavSuggestion *nearest, LavError **err);
/* The file `name`, or else that of the saved query of that name. `root` is empty without a workspace. */
LavStatus lav_find_query(LavArena *arena, const char *root, const char *name, const char **path, LavError **err);

/* Makes the table the answer to the query that lav_query_open() finds. */
LavStatus lav_table_of_query(LavTable *table, LavWorkspace *workspace, const char *name, LavError **err);

#endif

/* The cache's record of its merges. */
#ifndef LAV_ENGINE_MERGE_REGISTRY_H
#define LAV_ENGINE_MERGE_REGISTRY_H

#include "base/vec.h"
#include "engine/load/cache.h"
#include "rewrite/domain.h"

/* One property of a merge. */
typedef struct {
    const char *merge;    /* the name of its main table */
    const char *property; /* its space, its predicate, its class or objects' space, and the options of merging */
    uint64_t signature;
    const char *table;  /* the main table, or a side table */
    const char *column; /* NULL if it is part of the key */
    uint64_t rows;
    bool blank_subjects, complete;
    LavDomains subject; /* of its parts, among all the merge's wrappers */
} LavEntry;
typedef LAV_VEC(LavEntry) LavEntries;

/* Those of one merge are together. */
LavStatus lav_registry_read(LavArena *arena, sqlite3 *db, LavEntries *out, LavError **err);
LavStatus lav_registry_add(sqlite3 *db, LavEntries merge, LavError **err);
/* Drops its tables too. */
LavStatus lav_registry_drop(sqlite3 *db, LavEntries merge, LavError **err);

/* Takes the first merge off `rest`. It is empty after the last. */
LavEntries lav_next_merge(LavEntries *rest);

#endif

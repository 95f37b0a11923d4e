/* Large files go straight to DuckDB, which merges them, and not by way of the cache's snapshots and merges.
 *
 * They are read by the loader's own code into tables in memory. What lasts is an account of each wrapper, with its
 * facts, and a copy of each table that the plan scans. Whatever is amiss is left to the cache, which tells of it. */
#ifndef LAV_ENGINE_DUCKDB_FILES_OPEN_H
#define LAV_ENGINE_DUCKDB_FILES_OPEN_H

#include "engine/duckdb/session.h"

/* Looks at the documents, and needs no DuckDB. `*out` is NULL unless all that the query needs are files, and they are
 * large enough to be worth it. */
LavStatus lav_files_find(LavOpening *opening, LavFiles **out, LavError **err);
uint64_t lav_files_size(const LavFiles *files);
/* Takes all the wrappers in place, or else none, and notes why. */
LavStatus lav_files_open(LavFiles *files, LavDuckSession *session, LavError **err);
/* Makes the tables that the plan scans. */
LavStatus lav_files_provide(LavFiles *files, LavError **err);
/* Whether that was ever done with this wrapper's files. If so, the cache may not have the rows that were last read. */
bool lav_was_read_in_place(LavArena *arena, const char *root, const LavWrapper *wrapper);

#endif

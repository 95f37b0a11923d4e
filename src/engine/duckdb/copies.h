/* Columnar copies of tables, which are kept for later queries.
 *
 * Only one process may have a DuckDB file open for writing. So each copy is a file of its own that never changes: it is
 * written in a work folder, renamed into place and then attached for reading. A copy has only some of its table's
 * columns, and serves any query that wants no others. */
#ifndef LAV_ENGINE_DUCKDB_COPIES_H
#define LAV_ENGINE_DUCKDB_COPIES_H

#include "engine/duckdb/session.h"
#include "engine/merge/merge.h"

/* Of what comes from files that are read in place: how its copies' names begin, and where its accounts are. */
#define LAV_FILES_PREFIX "files--"
#define LAV_ACCOUNTS_FOLDER "duckdb/accounts"

typedef struct LavDuckCopyJob {
    const LavStoredTable *table; /* its name, its stamp and the columns that are wanted */
    /* Gives the empty table `target` its rows, inside a transaction. */
    LavStatus (*fill)(const struct LavDuckCopyJob *job, LavDuckConnection *connection, LavDuckTable target,
                      LavError **err);
    void *context;
} LavDuckCopyJob;

bool lav_duck_copies_can_last(const LavRequest *request);
/* `*spelling` is NULL if there is no sound copy. The session is connected. */
LavStatus lav_duck_copy_find(LavDuckSession *session, const LavStoredTable *table, const char **spelling,
                             LavError **err);
/* The same, but makes one if need be. That replaces those with another stamp, or with fewer columns. */
LavStatus lav_duck_copy_keep(LavDuckSession *session, const LavDuckCopyJob *job, const char **spelling, LavError **err);
/* Removes those that the session reads, for one of them may be damaged. */
void lav_duck_copies_distrust(LavDuckSession *session);

typedef struct {
    const char *cache_folder;
    LavStamps current;       /* of the cache's tables */
    bool have_files_changed; /* some may have, so all goes that was made from them in place */
    const LavMonitor *monitor;
} LavDuckSweep;

/* Removes those that are out of date, and what killed processes have left. It needs no DuckDB. */
LavStatus lav_duck_copies_sweep(LavArena *arena, const LavDuckSweep *sweep, LavError **err);

#endif

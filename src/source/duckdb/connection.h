/* A DuckDB in memory, and connections to it. It installs and loads no extension, and has no home folder. */
#ifndef LAV_SOURCE_DUCKDB_CONNECTION_H
#define LAV_SOURCE_DUCKDB_CONNECTION_H

#include "base/monitor.h"
#include "source/duckdb/api.h"

typedef struct {
    uint64_t memory_limit;    /* in bytes; 0 for DuckDB's own choice */
    const char *spill_folder; /* for this database alone; NULL if it may not work on disk */
} LavDuckSettings;

/* What DuckDB's own limit may be. It leaves out the library's code, and much that it allocates. */
static inline uint64_t lav_duck_share_of(uint64_t memory_limit) {
    return memory_limit - memory_limit / 3;
}

/* Loads the library if need be. Threads may share the database, which is closed with the arena. */
LavStatus lav_duck_open(LavArena *arena, LavDuckSettings settings, DuckDatabase **out, LavError **err);

/* For one thread, and one statement at a time. */
typedef struct {
    DuckConnection *handle;
    const LavMonitor *monitor;
    bool has_met_bad_file; /* one that it could not read or write */
    bool has_met_fault;    /* of DuckDB's own, after which the database may refuse all work */
} LavDuckConnection;

/* It ends with the arena, and so do its temporary tables and any transaction. */
LavStatus lav_duck_connect(LavArena *arena, DuckDatabase *database, const LavMonitor *monitor, LavDuckConnection **out,
                           LavError **err);
/* Makes an error of DuckDB's message, which may be NULL, and gives its status. */
LavStatus lav_duck_fail(LavDuckConnection *connection, const char *message, LavError **err);

#endif

/* Handing files to DuckDB. It gets only descriptors that we have opened, so it sees no name that it could take for a
 * glob, a URL or SQL; and it may open nothing else. */
#ifndef LAV_SOURCE_PARQUET_FILE_H
#define LAV_SOURCE_PARQUET_FILE_H

#include "source/duckdb/statement.h"
#include "source/source.h"

/* How SQL names an open file. */
#define LAV_PARQUET_PATH "'/proc/self/fd/%d'"

/* To a database of its own, which ends with the arena. `where` is named if DuckDB's library is missing. */
LavStatus lav_parquet_connect(LavArena *arena, const int *descriptors, size_t count, LavWhere where,
                              const LavMonitor *monitor, LavDuckConnection **out, LavError **err);

typedef struct {
    LavArena *arena;
    const LavMonitor *monitor;
    LavDocument document; /* its extent is a whole file */
    uint64_t footer;      /* where that starts */
    LavDuckConnection *connection;
    const char *path, *table; /* in SQL */
} LavParquet;

LavStatus lav_parquet_open(LavArena *arena, const LavDocument *document, const LavMonitor *monitor, LavParquet *out,
                           LavError **err);
/* DuckDB cuts an instant short to microseconds, but not a time without a zone. So if the file has instants in
 * nanoseconds, this goes over to a copy that calls them such times. */
LavStatus lav_parquet_keep_nanoseconds(LavParquet *file, LavError **err);
/* Passes on the outcome of a call to DuckDB, and takes its `faults`. What DuckDB can't read is the file's fault. */
LavStatus lav_parquet_outcome(const LavParquet *file, LavStatus status, LavError *faults, LavError **err);

#endif

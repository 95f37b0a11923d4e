/* A statement runs on a thread of its own, a few chunks ahead of its reader. The reader's thread is thus free to show
 * progress, and to interrupt DuckDB when its monitor says so. */
#ifndef LAV_SOURCE_DUCKDB_STATEMENT_H
#define LAV_SOURCE_DUCKDB_STATEMENT_H

#include "base/buf.h"
#include "source/duckdb/connection.h"

typedef struct LavDuckStatement LavDuckStatement;

/* It is stopped with the arena. `sql` is copied, and `task` names it in reports of progress. */
LavStatus lav_duck_start(LavArena *arena, LavDuckConnection *connection, const char *sql, const char *task,
                         LavDuckStatement **out, LavError **err);
/* The chunk lasts until the next call. It is NULL after the last. */
LavStatus lav_duck_fetch(LavDuckStatement *statement, DuckChunk **out, LavError **err);

/* Runs any number of statements to their end, and drops their rows. A NULL `sql` is taken for lack of memory. */
LavStatus lav_duck_exec(LavDuckConnection *connection, const char *sql, const char *task, LavError **err);
/* The same, and frees `sql`. */
LavStatus lav_duck_run(LavDuckConnection *connection, LavBuf *sql, const char *task, LavError **err);

#endif

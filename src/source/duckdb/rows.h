/* A statement's rows, as native values. */
#ifndef LAV_SOURCE_DUCKDB_ROWS_H
#define LAV_SOURCE_DUCKDB_ROWS_H

#include "source/duckdb/statement.h"
#include "term/native.h"

typedef struct LavDuckRows LavDuckRows;

/* Starts a statement, of which the first `width` columns are read. It is stopped with the arena. */
LavStatus lav_duck_select(LavArena *arena, LavDuckConnection *connection, const char *sql, size_t width,
                          LavDuckRows **out, LavError **err);
/* `*row` lasts until the next call. It is NULL after the last. */
LavStatus lav_duck_next(LavDuckRows *rows, const LavValue **row, LavError **err);

#endif

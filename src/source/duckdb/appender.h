/* Fills a table with native values, a chunk at a time. */
#ifndef LAV_SOURCE_DUCKDB_APPENDER_H
#define LAV_SOURCE_DUCKDB_APPENDER_H

#include "source/duckdb/connection.h"
#include "term/native.h"

typedef struct LavDuckAppender LavDuckAppender;

/* The table exists, and the names are unquoted. The appender ends with the arena. */
LavStatus lav_duck_appender(LavArena *arena, LavDuckConnection *connection, const char *catalog, const char *table,
                            LavDuckAppender **out, LavError **err);
/* Copies a value for each of the table's columns. */
LavStatus lav_duck_append(LavDuckAppender *appender, const LavValue *row, LavError **err);
/* After the last row. */
LavStatus lav_duck_flush(LavDuckAppender *appender, LavError **err);

#endif

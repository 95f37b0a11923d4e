/* Inserts an array of rows with one step of one statement, which selects from a virtual table over the array. That
 * costs less than binding the values, even many rows at a time. */
#ifndef LAV_ENGINE_LOAD_INSERTER_H
#define LAV_ENGINE_LOAD_INSERTER_H

#include "engine/load/cache.h"

typedef struct LavInserter LavInserter;

/* `table` is unquoted and has `width` columns. The inserter ends with `arena`, which must be before `db` does. */
LavStatus lav_inserter_new(LavArena *arena, sqlite3 *db, const char *table, size_t width, LavInserter **out,
                           LavError **err);
/* `values` holds whole rows, one after another. A failure may leave some of them inserted. */
LavStatus lav_inserter_add(LavInserter *inserter, const LavValue *values, size_t value_count, LavError **err);

#endif

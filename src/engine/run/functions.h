/* The calls in a plan, as functions of a SQLite connection. */
#ifndef LAV_ENGINE_RUN_FUNCTIONS_H
#define LAV_ENGINE_RUN_FUNCTIONS_H

#include "engine/load/cache.h"
#include "engine/sql/sql.h"

typedef struct LavFunctions LavFunctions;

/* They live in `arena`, which must outlast the statement. */
LavStatus lav_functions_define(LavArena *arena, LavCache *cache, const LavSql *sql, LavFunctions **out, LavError **err);
/* After the statement has failed: the fault of the function that stopped it, or LAV_OK if none did. */
LavStatus lav_functions_fault(LavFunctions *functions, LavError **err);

#endif

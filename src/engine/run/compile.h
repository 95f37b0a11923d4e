/* From SQL to a statement that is ready to run. */
#ifndef LAV_ENGINE_RUN_COMPILE_H
#define LAV_ENGINE_RUN_COMPILE_H

#include "engine/load/cache.h"
#include "engine/run/leash.h"
#include "engine/sql/sql.h"

typedef struct {
    LavArena *arena; /* until whose end the statement is the caller's */
    LavCache *cache;
    LavLeash *leash;
    LavWhere where; /* of the query */
} LavCompiling;

/* Its functions must be defined. This binds its parameters. */
LavStatus lav_compile(LavCompiling job, const LavSql *sql, sqlite3_stmt **out, LavError **err);

#endif

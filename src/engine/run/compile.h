/* From SQL to a statement that is ready to run. */
#ifndef LAV_ENGINE_RUN_COMPILE_H
#define LAV_ENGINE_RUN_COMPILE_H

#include "engine/load/cache.h"
#include "engine/sql/sql.h"

/* Its parameters are bound, and its functions must be defined. It is the caller's until `arena` ends. `where` is that
 * of the query. */
LavStatus lav_compile(LavArena *arena, LavCache *cache, const LavSql *sql, LavWhere where, sqlite3_stmt **out,
                      LavError **err);

#endif

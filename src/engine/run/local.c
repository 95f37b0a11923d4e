#include "engine/run/local.h"

#include "engine/run/compile.h"
#include "engine/run/functions.h"

typedef struct {
    LavCursor cursor;
    LavFunctions *functions;
    LavLeash leash;
    sqlite3_stmt *statement;
    LavValue *values;
    size_t width;
} Local;

static LavStatus next_row(LavCursor *cursor, const LavValue **row, LavError **err) {
    Local *local = (Local *)cursor;
    lav_leash_hold(&local->leash);
    int code = sqlite3_step(local->statement);
    lav_leash_hold(NULL);
    *row = code == SQLITE_ROW ? local->values : NULL;
    if (*row) lav_db_row(local->statement, 0, local->width, local->values);
    if (*row || code == SQLITE_DONE) return LAV_OK;
    LAV_TRY(lav_leash_fault(&local->leash, err));
    LAV_TRY(lav_functions_fault(local->functions, err));
    return lav_db_fail(sqlite3_db_handle(local->statement), err);
}

LavStatus lav_run_locally(LavArena *arena, const LavLocalJob *job, const LavRel *root, LavCursor **out,
                          LavError **err) {
    Local *local = LAV_NEW(arena, Local);
    LavValue *values = LAV_NEW_ARRAY(arena, LavValue, root->defs.count + 1);
    if (!local || !values) return lav_fail_nomem(err);
    *local = (Local){.cursor.next = next_row,
                     .leash = lav_leash(lav_cache_monitor(job->cache), lav_cache_memory_limit(job->cache)),
                     .values = values,
                     .width = root->defs.count};
    *out = &local->cursor;
    LavSql sql;
    LAV_TRY(lav_sql_write(job->builder, root, &lav_dialect_sqlite, LAV_SQL_TO_RUN, &sql, err));
    LAV_TRY(lav_functions_define(arena, job->cache, &sql, &local->functions, err));
    return lav_compile((LavCompiling){arena, job->cache, &local->leash, job->where}, &sql, &local->statement, err);
}

#include "engine/duckdb/session.h"

static void judge_instance(void *object) {
    const LavDuckSession *session = object;
    if (session->connection->has_met_fault) lav_instance_retire(session->instance);
}

LavStatus lav_session_connect(LavDuckSession *session, LavError **err) {
    if (session->connection) return LAV_OK;
    const LavRequest *request = session->request;
    LAV_TRY(lav_instance_take(session->held, request, &session->instance, err));
    LAV_TRY(lav_duck_connect(session->held, lav_instance_database(session->instance), request->monitor,
                             &session->connection, err));
    return lav_arena_own(session->held, session, judge_instance) ? LAV_OK : lav_fail_nomem(err);
}

static void write_table(LavBuf *sql, const char *before, LavDuckTable table) {
    lav_db_name(sql, before, table.catalog);
    lav_db_name(sql, ".main.", table.name);
}

const char *lav_duck_spelling(LavArena *arena, LavDuckTable table) {
    LavBuf spelling = {0};
    write_table(&spelling, "", table);
    return lav_buf_finish(&spelling, arena);
}

LavStatus lav_duck_create(LavDuckConnection *connection, LavDuckTable table, const LavStoredTable *like,
                          LavError **err) {
    LavBuf sql = {0};
    write_table(&sql, strcmp(table.catalog, "temp") == 0 ? "CREATE TEMP TABLE " : "CREATE TABLE ", table);
    LAV_EACH (column, like->columns) {
        lav_buf_puts(&sql, column_index ? ", " : " (");
        lav_dialect_duckdb.quote(&sql, column.name);
        lav_buf_putc(&sql, ' ');
        lav_dialect_type(&sql, &lav_dialect_duckdb, column.facts.domain);
    }
    lav_buf_putc(&sql, ')');
    return lav_duck_run(connection, &sql, "working", err);
}

typedef struct {
    LavDuckInstance *instance;
    DuckConnection *handle;
    const char *sql;
} Detachment;

/* Even after an interruption. */
static void detach(void *object) {
    const Detachment *detachment = object;
    if (lav_duck_exec(&(LavDuckConnection){.handle = detachment->handle}, detachment->sql, NULL, NULL) != LAV_OK)
        lav_instance_retire(detachment->instance);
}

LavStatus lav_session_attach_new(LavArena *arena, LavDuckSession *session, const char *path, const char *catalog,
                                 LavError **err) {
    LavBuf sql = {0};
    lav_db_name(&sql, "DETACH DATABASE IF EXISTS ", catalog);
    Detachment detachment = {session->instance, session->connection->handle, lav_buf_finish(&sql, arena)};
    void *kept = lav_memdup(arena, &detachment, sizeof detachment);
    if (!kept || !lav_arena_own(arena, kept, detach)) return lav_fail_nomem(err);
    lav_buf_puts(&sql, "ATTACH ");
    lav_buf_quote(&sql, lav_str(path), '\'');
    lav_db_name(&sql, " AS ", catalog);
    /* A log is of no use to what is thrown away after a crash. */
    lav_buf_puts(&sql, " (TYPE duckdb, RECOVERY_MODE no_wal_writes)");
    return lav_duck_run(session->connection, &sql, "working", err);
}

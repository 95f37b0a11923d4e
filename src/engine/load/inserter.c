#include "engine/load/inserter.h"

enum { ROWS_AHEAD = 4, VALUES_IN_A_LINE = 2 };

struct LavInserter {
    sqlite3 *db;
    const char *module_name, *declaration;
    sqlite3_stmt *insert;
    size_t width;
    const LavValue *begin, *end;
};

/* Apart from the inserter, because SQLite may let go of it later. */
typedef struct {
    sqlite3_vtab base;
    const LavInserter *inserter;
} Table;

typedef struct {
    sqlite3_vtab_cursor base;
    const LavValue *row, *end;
    size_t width;
} Cursor;

static int connect_table(sqlite3 *db, void *context, int argc, const char *const *argv, sqlite3_vtab **out,
                         char **message) {
    (void)argc, (void)argv, (void)message;
    const LavInserter *inserter = context;
    int code = sqlite3_declare_vtab(db, inserter->declaration);
    if (code != SQLITE_OK) return code;
    Table *table = lav_calloc(sizeof *table);
    if (!table) return SQLITE_NOMEM;
    table->inserter = inserter;
    *out = &table->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table) {
    free(table);
    return SQLITE_OK;
}

static int plan_scan(sqlite3_vtab *table, sqlite3_index_info *plan) {
    (void)table, (void)plan;
    return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **cursor) {
    (void)table;
    *cursor = lav_calloc(sizeof(Cursor));
    return *cursor ? SQLITE_OK : SQLITE_NOMEM;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    free(cursor);
    return SQLITE_OK;
}

static int first_row(sqlite3_vtab_cursor *base, int plan, const char *plan_text, int argc, sqlite3_value **argv) {
    (void)plan, (void)plan_text, (void)argc, (void)argv;
    const LavInserter *inserter = ((const Table *)base->pVtab)->inserter;
    *(Cursor *)base = (Cursor){*base, inserter->begin, inserter->end, inserter->width};
    return SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *base) {
    Cursor *cursor = (Cursor *)base;
    cursor->row += cursor->width;
    /* Another core wrote them. */
    for (size_t i = ROWS_AHEAD * cursor->width, end = i + cursor->width; i < end; i += VALUES_IN_A_LINE)
        if (i < (size_t)(cursor->end - cursor->row)) __builtin_prefetch(cursor->row + i);
    return SQLITE_OK;
}

static int at_end(sqlite3_vtab_cursor *base) {
    const Cursor *cursor = (const Cursor *)base;
    return cursor->row == cursor->end;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
    lav_db_result(context, ((const Cursor *)base)->row[column]);
    return SQLITE_OK;
}

/* Without xCreate, the table exists under the module's name and leaves no trace in the schema. */
static const sqlite3_module module = {.xConnect = connect_table,
                                      .xDisconnect = disconnect_table,
                                      .xBestIndex = plan_scan,
                                      .xOpen = open_cursor,
                                      .xClose = close_cursor,
                                      .xFilter = first_row,
                                      .xNext = next_row,
                                      .xEof = at_end,
                                      .xColumn = give_column};

static const char *declaration(LavArena *arena, size_t width) {
    LavBuf sql = {0};
    lav_buf_puts(&sql, "CREATE TABLE x(");
    for (size_t i = 0; i < width; i++) lav_buf_printf(&sql, "c%zu%c", i, i + 1 < width ? ',' : ')');
    return lav_buf_finish(&sql, arena);
}

/* OR FAIL spares the statement a journal of its own. */
static const char *insert_statement(LavArena *arena, const char *table, const char *module_name) {
    LavBuf sql = {0};
    lav_db_name(&sql, "INSERT OR FAIL INTO ", table);
    lav_db_name(&sql, " SELECT * FROM ", module_name);
    return lav_buf_finish(&sql, arena);
}

static void release(void *object) {
    LavInserter *inserter = object;
    sqlite3_finalize(inserter->insert);
    sqlite3_create_module(inserter->db, inserter->module_name, NULL, NULL);
}

LavStatus lav_inserter_new(LavArena *arena, sqlite3 *db, const char *table, size_t width, LavInserter **out,
                           LavError **err) {
    LavInserter *inserter = *out = LAV_NEW(arena, LavInserter);
    if (!inserter) return lav_fail_nomem(err);
    *inserter = (LavInserter){.db = db,
                              .module_name = lav_format(arena, "lavish:rows:%p", (void *)inserter),
                              .declaration = declaration(arena, width),
                              .width = width};
    if (lav_arena_failed(arena) || !lav_arena_own(arena, inserter, release)) return lav_fail_nomem(err);
    if (sqlite3_create_module(db, inserter->module_name, &module, inserter) != SQLITE_OK) return lav_db_fail(db, err);
    return lav_db_prepare(db, insert_statement(arena, table, inserter->module_name), &inserter->insert, err);
}

LavStatus lav_inserter_add(LavInserter *inserter, const LavValue *values, size_t value_count, LavError **err) {
    inserter->begin = values;
    inserter->end = values + value_count;
    LavStatus st = lav_db_step(inserter->insert, NULL, err);
    sqlite3_reset(inserter->insert);
    return st;
}

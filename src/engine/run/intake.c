#include "engine/run/intake.h"

#include "engine/load/shelf.h"

/* SQLite looks a column up through an index only if its type agrees with the key's. */
static const char *declared_type(LavDomain domain) {
    switch (domain.kind) {
    case LAV_DOMAIN_INTEGER: return lav_db_type(LAV_TYPE_INTEGER);
    case LAV_DOMAIN_EXACT: return lav_db_type(LAV_TYPE_DECIMAL);
    case LAV_DOMAIN_REAL: return lav_db_type(LAV_TYPE_DOUBLE);
    case LAV_DOMAIN_TEXT:
    case LAV_DOMAIN_DATE:
    case LAV_DOMAIN_DATE_TIME: return lav_db_type(LAV_TYPE_STRING);
    default: return lav_db_type(LAV_TYPE_NONE);
    }
}

static void write_columns(LavBuf *sql, const LavFragment *fragment) {
    const char *before = " (";
    LAV_EACH (column, fragment->table.columns) {
        if (!fragment->wanted[column_index]) continue;
        lav_db_name(sql, before, column.name);
        lav_buf_printf(sql, " %s", declared_type(column.facts.domain));
        before = ", ";
    }
    lav_buf_putc(sql, ')');
}

/* Stored rows */

LavStatus lav_intake_create(LavCache *cache, const LavFragment *fragment, LavError **err) {
    LavBuf sql = {0};
    lav_cache_retire(cache);
    lav_db_name(&sql, "DROP TABLE IF EXISTS temp.", fragment->table.name);
    lav_db_name(&sql, "; CREATE TEMP TABLE ", fragment->table.name);
    write_columns(&sql, fragment);
    return lav_db_run(lav_cache_db(cache), &sql, err);
}

static LavStatus insert_all(sqlite3_stmt *insert, LavCursor *rows, uint64_t *count, LavError **err) {
    int width = sqlite3_bind_parameter_count(insert);
    for (*count = 0;; ++*count) {
        const LavValue *row;
        bool has_row;
        LAV_TRY(rows->next(rows, &row, err));
        if (!row) return LAV_OK;
        for (int i = 0; i < width; i++) lav_db_bind(insert, i + 1, row[i]);
        LAV_TRY(lav_db_step(insert, &has_row, err));
        sqlite3_reset(insert);
    }
}

LavStatus lav_intake_fill(LavCache *cache, LavFragment *fragment, LavCursor *rows, LavError **err) {
    LavBuf sql = {0};
    sqlite3_stmt *insert = NULL;
    lav_db_name(&sql, "INSERT INTO temp.", fragment->table.name);
    for (size_t i = 0; i < fragment->root->defs.count; i++) lav_buf_puts(&sql, i ? ", ?" : " VALUES (?");
    lav_buf_putc(&sql, ')');
    LavStatus st = lav_db_prepare(lav_cache_db(cache), sql.failed ? NULL : lav_buf_str(&sql).data, &insert, err);
    lav_buf_free(&sql);
    if (st == LAV_OK) st = insert_all(insert, rows, &fragment->table.rows, err);
    sqlite3_finalize(insert);
    return st;
}

/* Streams */

struct LavStream {
    LavCursor watched;
    LavCursor *reader, *rows;
    const char *declaration;
    sqlite3_vtab_cursor scan;
    const LavValue *row;
    bool has_started;
    LavStatus status;
    LavError *fault;
};

typedef struct {
    sqlite3_vtab base;
    LavStream *stream;
} Table;

static LavStream *stream_of(const sqlite3_vtab_cursor *scan) {
    return ((Table *)scan->pVtab)->stream;
}

static int on_connect(sqlite3 *db, void *context, int count, const char *const *args, sqlite3_vtab **out, char **why) {
    (void)count, (void)args, (void)why;
    LavStream *stream = context;
    int code = sqlite3_declare_vtab(db, stream->declaration);
    Table *table = code == SQLITE_OK ? sqlite3_malloc(sizeof *table) : NULL;
    if (!table) return code == SQLITE_OK ? SQLITE_NOMEM : code;
    *table = (Table){.stream = stream};
    *out = &table->base;
    return SQLITE_OK;
}

static int on_disconnect(sqlite3_vtab *table) {
    sqlite3_free(table);
    return SQLITE_OK;
}

static int on_plan(sqlite3_vtab *table, sqlite3_index_info *plan) {
    (void)table, (void)plan;
    return SQLITE_OK;
}

static int on_open(sqlite3_vtab *table, sqlite3_vtab_cursor **out) {
    *out = &((Table *)table)->stream->scan;
    return SQLITE_OK;
}

static int on_close(sqlite3_vtab_cursor *scan) {
    (void)scan;
    return SQLITE_OK;
}

static int on_next(sqlite3_vtab_cursor *scan) {
    LavStream *stream = stream_of(scan);
    stream->status = stream->rows->next(stream->rows, &stream->row, &stream->fault);
    return stream->status == LAV_OK ? SQLITE_OK : SQLITE_ERROR;
}

/* A second reading would find no rows, and so give a short answer. */
static int on_start(sqlite3_vtab_cursor *scan, int plan, const char *name, int count, sqlite3_value **args) {
    (void)plan, (void)name, (void)count, (void)args;
    LavStream *stream = stream_of(scan);
    if (stream->has_started) return SQLITE_MISUSE;
    stream->has_started = true;
    return on_next(scan);
}

static int on_end(sqlite3_vtab_cursor *scan) {
    return !stream_of(scan)->row;
}

/* An aggregate such as max() keeps a value while the rows move on. */
static int on_column(sqlite3_vtab_cursor *scan, sqlite3_context *context, int column) {
    lav_db_result_copy(context, stream_of(scan)->row[column]);
    return SQLITE_OK;
}

static const sqlite3_module stream_module = {.xConnect = on_connect,
                                             .xBestIndex = on_plan,
                                             .xDisconnect = on_disconnect,
                                             .xOpen = on_open,
                                             .xClose = on_close,
                                             .xFilter = on_start,
                                             .xNext = on_next,
                                             .xEof = on_end,
                                             .xColumn = on_column};

static void free_fault(void *stream) {
    lav_error_free(((LavStream *)stream)->fault);
}

LavStatus lav_stream_open(LavArena *arena, LavCache *cache, const LavFragment *fragment, LavCursor *rows,
                          LavStream **out, LavError **err) {
    sqlite3 *db = lav_cache_db(cache);
    LavBuf sql = {0};
    lav_buf_puts(&sql, "CREATE TABLE stream");
    write_columns(&sql, fragment);
    LavStream stream = {.rows = rows, .declaration = lav_buf_finish(&sql, arena)};
    *out = stream.declaration ? lav_memdup(arena, &stream, sizeof stream) : NULL;
    if (!*out || !lav_arena_own(arena, *out, free_fault)) return lav_fail_nomem(err);
    lav_cache_retire(cache);
    sqlite3_create_module(db, fragment->table.name, NULL, NULL); /* an earlier stream, which DROP would refuse */
    lav_db_name(&sql, "DROP TABLE IF EXISTS temp.", fragment->table.name);
    LAV_TRY(lav_db_run(db, &sql, err));
    int code = sqlite3_create_module(db, fragment->table.name, &stream_module, *out);
    return code == SQLITE_OK ? LAV_OK : lav_db_fail(db, err);
}

static LavStatus next_watched(LavCursor *cursor, const LavValue **row, LavError **err) {
    LavStream *stream = (LavStream *)cursor;
    LavError *fault = NULL;
    LavStatus st = stream->reader->next(stream->reader, row, &fault);
    if (st == LAV_OK) return LAV_OK;
    if (stream->status != LAV_OK) {
        lav_error_free(fault);
        st = stream->status;
        fault = stream->fault;
        stream->fault = NULL;
    }
    lav_error_append(err, fault);
    return st;
}

LavCursor *lav_stream_watch(LavStream *stream, LavCursor *reader) {
    stream->watched.next = next_watched;
    stream->reader = reader;
    return &stream->watched;
}

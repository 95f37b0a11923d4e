/* SQLite with our errors and our values. */
#include "engine/load/cache.h"

static LavWhere file_of(sqlite3 *db) {
    const char *path = sqlite3_db_filename(db, "main");
    return LAV_IN_FILE(path && *path ? path : NULL);
}

LavStatus lav_db_damaged(sqlite3 *db, const char *cause, LavError **err) {
    return lav_fail(err, LAV_ERR_ENGINE, file_of(db), "Delete the folder that holds this file. It will be made again.",
                    "the cache is damaged: %s", cause);
}

LavStatus lav_db_fail(sqlite3 *db, LavError **err) {
    int code = sqlite3_errcode(db);
    if (code == SQLITE_NOMEM) return lav_fail_nomem(err);
    if (code == SQLITE_INTERRUPT) return lav_fail(err, LAV_ERR_INTERRUPTED, LAV_NOWHERE, NULL, "interrupted");
    const char *cause = sqlite3_errmsg(db);
    LavWhere file = file_of(db);
    switch (code) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: return lav_db_damaged(db, cause, err);
    case SQLITE_IOERR:
        if (sqlite3_system_errno(db)) cause = strerror(sqlite3_system_errno(db));
        /* fall through */
    case SQLITE_FULL:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
        return lav_fail(err, LAV_ERR_IO, file, "Check the free space and the permissions, here and in $TMPDIR.",
                        "cannot use the cache: %s", cause);
    case SQLITE_BUSY:
        return lav_fail(err, LAV_ERR_ENGINE, file, "Close the program that has it open, and try again.",
                        "cannot use the cache: %s", cause);
    default: return lav_fail(err, LAV_ERR_ENGINE, LAV_NOWHERE, NULL, "SQLite failed: %s", cause);
    }
}

void lav_db_name(LavBuf *sql, const char *before, const char *name) {
    lav_buf_puts(sql, before);
    lav_buf_quote(sql, lav_str(name), '"');
}

LavStatus lav_db_exec(sqlite3 *db, const char *sql, LavError **err) {
    if (!sql) return lav_fail_nomem(err);
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK ? LAV_OK : lav_db_fail(db, err);
}

LavStatus lav_db_run(sqlite3 *db, LavBuf *sql, LavError **err) {
    const char *text = lav_buf_str(sql).data;
    LavStatus st = lav_db_exec(db, sql->failed ? NULL : text, err);
    lav_buf_free(sql);
    return st;
}

LavStatus lav_db_analyze(sqlite3 *db, const char *table, LavError **err) {
    LavBuf sql = {0};
    lav_db_name(&sql, "PRAGMA analysis_limit = 10000; ANALYZE main.", table);
    return lav_db_run(db, &sql, err);
}

LavStatus lav_db_number(sqlite3 *db, const char *sql, int64_t *out, LavError **err) {
    sqlite3_stmt *statement;
    LAV_TRY(lav_db_prepare(db, sql, &statement, err));
    LavStatus st = lav_db_step(statement, NULL, err);
    *out = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    return st;
}

LavStatus lav_db_prepare(sqlite3 *db, const char *sql, sqlite3_stmt **out, LavError **err) {
    *out = NULL;
    if (!sql) return lav_fail_nomem(err);
    return sqlite3_prepare_v2(db, sql, -1, out, NULL) == SQLITE_OK ? LAV_OK : lav_db_fail(db, err);
}

LavStatus lav_db_step(sqlite3_stmt *statement, bool *has_row, LavError **err) {
    int code = sqlite3_step(statement);
    if (has_row) *has_row = code == SQLITE_ROW;
    return code == SQLITE_ROW || code == SQLITE_DONE ? LAV_OK : lav_db_fail(sqlite3_db_handle(statement), err);
}

/* SQLite and we both take a null pointer for no value at all, so empty text needs some address. */
static const char *address(const void *bytes) {
    return bytes ? bytes : "";
}

/* In place, since copying a value that was just written field by field stalls the processor. */
static inline void read_value(sqlite3_value *value, LavValue *out) {
    int type = sqlite3_value_type(value);
    switch (type) {
    case SQLITE_INTEGER: *out = (LavValue){.kind = LAV_VALUE_INTEGER, .integer = sqlite3_value_int64(value)}; break;
    case SQLITE_FLOAT: *out = (LavValue){.kind = LAV_VALUE_REAL, .real = sqlite3_value_double(value)}; break;
    case SQLITE_TEXT:
    case SQLITE_BLOB:
        out->kind = type == SQLITE_TEXT ? LAV_VALUE_TEXT : LAV_VALUE_BLOB;
        /* Asking for text would copy it, only to add a terminator. */
        out->bytes.data = address(sqlite3_value_blob(value));
        out->bytes.length = (size_t)sqlite3_value_bytes(value);
        break;
    default: *out = (LavValue){.kind = LAV_VALUE_NULL};
    }
}

LavValue lav_db_value(sqlite3_value *value) {
    LavValue result;
    read_value(value, &result);
    return result;
}

void lav_db_row(sqlite3_stmt *statement, size_t first, size_t count, LavValue *out) {
    for (size_t i = 0; i < count; i++) read_value(sqlite3_column_value(statement, (int)(first + i)), &out[i]);
}

void lav_db_bind(sqlite3_stmt *statement, int parameter, LavValue value) {
    switch (value.kind) {
    case LAV_VALUE_NULL: sqlite3_bind_null(statement, parameter); break;
    case LAV_VALUE_INTEGER: sqlite3_bind_int64(statement, parameter, value.integer); break;
    case LAV_VALUE_REAL: sqlite3_bind_double(statement, parameter, value.real); break;
    case LAV_VALUE_TEXT:
        sqlite3_bind_text64(statement, parameter, address(value.bytes.data), value.bytes.length, SQLITE_STATIC,
                            SQLITE_UTF8);
        break;
    case LAV_VALUE_BLOB:
        sqlite3_bind_blob64(statement, parameter, address(value.bytes.data), value.bytes.length, SQLITE_STATIC);
        break;
    }
}

static void give_result(sqlite3_context *context, LavValue value, sqlite3_destructor_type lifetime) {
    switch (value.kind) {
    case LAV_VALUE_NULL: sqlite3_result_null(context); break;
    case LAV_VALUE_INTEGER: sqlite3_result_int64(context, value.integer); break;
    case LAV_VALUE_REAL: sqlite3_result_double(context, value.real); break;
    case LAV_VALUE_TEXT:
        sqlite3_result_text64(context, address(value.bytes.data), value.bytes.length, lifetime, SQLITE_UTF8);
        break;
    case LAV_VALUE_BLOB: sqlite3_result_blob64(context, address(value.bytes.data), value.bytes.length, lifetime); break;
    }
}

void lav_db_result(sqlite3_context *context, LavValue value) {
    give_result(context, value, SQLITE_STATIC);
}

void lav_db_result_copy(sqlite3_context *context, LavValue value) {
    give_result(context, value, SQLITE_TRANSIENT);
}

const char *lav_db_type(LavType type) {
    switch (type) {
    case LAV_TYPE_NONE: return "BLOB";
    case LAV_TYPE_BOOLEAN:
    case LAV_TYPE_INTEGER: return "INTEGER";
    case LAV_TYPE_DECIMAL: return "NUMERIC";
    case LAV_TYPE_FLOAT:
    case LAV_TYPE_DOUBLE: return "REAL";
    default: return "TEXT";
    }
}

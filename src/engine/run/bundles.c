/* A bundle has each value as a LavValue, followed by its bytes if it has any. */
#include "engine/run/bundles.h"

#include "engine/sql/sql.h"
#include "term/cursor.h"

static bool has_bytes(LavValue value) {
    return value.kind == LAV_VALUE_TEXT || value.kind == LAV_VALUE_BLOB;
}

static void on_bundle(sqlite3_context *context, int count, sqlite3_value **args) {
    LavBuf bundle = {0};
    for (int i = 0; i < count; i++) {
        LavValue value = lav_db_value(args[i]);
        lav_buf_add(&bundle, (LavStr){(const char *)&value, sizeof value});
        if (!has_bytes(value)) continue;
        lav_buf_add(&bundle, value.bytes);
        lav_buf_putc(&bundle, '\0');
    }
    if (bundle.failed) {
        sqlite3_result_error_nomem(context);
    } else {
        sqlite3_result_blob64(context, bundle.data, bundle.length, SQLITE_TRANSIENT);
    }
    lav_buf_free(&bundle);
}

/* It is busy only where a running statement has the function already. */
LavStatus lav_bundles_define(sqlite3 *db, LavError **err) {
    int code = sqlite3_create_function(db, LAV_SQL_BUNDLE, -1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, on_bundle,
                                       NULL, NULL);
    return code == SQLITE_OK || code == SQLITE_BUSY ? LAV_OK : lav_db_fail(db, err);
}

LavValue lav_unbundle(LavArgumentReader *reader) {
    LavValue value;
    if (!reader->bundle.length) reader->bundle = lav_db_value(*reader->rest++).bytes;
    memcpy(&value, lav_take(&reader->bundle, sizeof value).data, sizeof value);
    if (has_bytes(value)) value.bytes.data = lav_take(&reader->bundle, value.bytes.length + 1).data;
    return value;
}

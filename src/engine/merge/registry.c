#include "engine/merge/registry.h"

#define REGISTRY "lavish:merges"

static const char schema[] =
    "CREATE TABLE IF NOT EXISTS [" REGISTRY "] (merge, property, signature, table_name,"
    " column_name, row_count, blank_subjects, complete, domains, PRIMARY KEY (merge, property)) WITHOUT ROWID";

static const char *text_at(LavArena *arena, sqlite3_stmt *row, int column) {
    LavValue value = lav_db_value(sqlite3_column_value(row, column));
    return value.kind == LAV_VALUE_TEXT ? lav_str_copy(arena, value.bytes).data : NULL;
}

static LavDomains domains_at(LavArena *arena, sqlite3_stmt *row, int column) {
    LavValue value = lav_db_value(sqlite3_column_value(row, column));
    LavDomain *items = value.kind == LAV_VALUE_BLOB ? lav_memdup(arena, value.bytes.data, value.bytes.length) : NULL;
    return (LavDomains){.items = items, .count = items ? value.bytes.length / sizeof *items : 0};
}

LavStatus lav_registry_read(LavArena *arena, sqlite3 *db, LavEntries *out, LavError **err) {
    int64_t exists;
    sqlite3_stmt *row;
    *out = (LavEntries){0};
    LAV_TRY(lav_db_number(db, "SELECT count(*) FROM sqlite_schema WHERE name = '" REGISTRY "'", &exists, err));
    if (!exists) return LAV_OK;
    LAV_TRY(lav_db_prepare(db, "SELECT * FROM [" REGISTRY "] ORDER BY merge", &row, err));
    LavStatus st;
    for (bool found; (st = lav_db_step(row, &found, err)) == LAV_OK && found;) {
        LavEntry entry = {.merge = text_at(arena, row, 0),
                          .property = text_at(arena, row, 1),
                          .signature = (uint64_t)sqlite3_column_int64(row, 2),
                          .table = text_at(arena, row, 3),
                          .column = text_at(arena, row, 4),
                          .rows = (uint64_t)sqlite3_column_int64(row, 5),
                          .blank_subjects = sqlite3_column_int(row, 6),
                          .complete = sqlite3_column_int(row, 7),
                          .subject = domains_at(arena, row, 8)};
        LAV_PUSH(arena, out, entry);
    }
    sqlite3_finalize(row);
    return st == LAV_OK ? lav_arena_status(arena, err) : st;
}

static LavStatus insert(sqlite3_stmt *row, const LavEntry *entry, LavError **err) {
    sqlite3_reset(row);
    sqlite3_bind_text(row, 1, entry->merge, -1, SQLITE_STATIC);
    sqlite3_bind_text(row, 2, entry->property, -1, SQLITE_STATIC);
    sqlite3_bind_int64(row, 3, (int64_t)entry->signature);
    sqlite3_bind_text(row, 4, entry->table, -1, SQLITE_STATIC);
    sqlite3_bind_text(row, 5, entry->column, -1, SQLITE_STATIC);
    sqlite3_bind_int64(row, 6, (int64_t)entry->rows);
    sqlite3_bind_int(row, 7, entry->blank_subjects);
    sqlite3_bind_int(row, 8, entry->complete);
    sqlite3_bind_blob64(row, 9, entry->subject.items, entry->subject.count * sizeof(LavDomain), SQLITE_STATIC);
    return lav_db_step(row, NULL, err);
}

LavStatus lav_registry_add(sqlite3 *db, LavEntries merge, LavError **err) {
    sqlite3_stmt *row;
    LAV_TRY(lav_db_exec(db, schema, err));
    LAV_TRY(lav_db_prepare(db, "INSERT INTO [" REGISTRY "] VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", &row, err));
    LavStatus st = LAV_OK;
    for (size_t i = 0; i < merge.count && st == LAV_OK; i++) st = insert(row, &merge.items[i], err);
    sqlite3_finalize(row);
    return st;
}

static void write_drop(LavBuf *sql, const char *table) {
    lav_db_name(sql, "DROP TABLE IF EXISTS ", table);
    lav_buf_putc(sql, ';');
}

LavStatus lav_registry_drop(sqlite3 *db, LavEntries merge, LavError **err) {
    LavBuf sql = {0};
    LAV_EACH (entry, merge) write_drop(&sql, entry.table);
    write_drop(&sql, merge.items[0].merge);
    lav_buf_puts(&sql, "DELETE FROM [" REGISTRY "] WHERE merge = ");
    lav_buf_quote(&sql, lav_str(merge.items[0].merge), '\'');
    return lav_db_run(db, &sql, err);
}

LavEntries lav_next_merge(LavEntries *rest) {
    LavEntries merge = {.items = rest->items};
    while (merge.count < rest->count && lav_same_text(rest->items[merge.count].merge, merge.items[0].merge))
        merge.count++;
    if (merge.count) *rest = (LavEntries){.items = rest->items + merge.count, .count = rest->count - merge.count};
    return merge;
}

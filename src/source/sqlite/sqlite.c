/* The rows of a table or query in a SQLite file, with each value in R2RML's natural lexical form. */
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "source/column.h"
#include "source/hexadecimal.h"
#include "source/sqlite/database.h"
#include "term/real.h"

typedef struct {
    size_t index; /* in the result, or LAV_NO_COLUMN */
    LavNatural declared;
    LavStr value;
} Column;

typedef struct {
    LavScan *scan;
    sqlite3_stmt *statement;
    Column *columns; /* for each field */
    LavArena *scratch;
    unsigned row; /* from 1; it stands for the line */
} Table;

/* Values. Any column may hold any kind, so the declared type only settles the spelling. */

static LavStr timestamp(LavArena *arena, LavStr text) {
    const size_t gap = strlen("2000-01-01");
    if (text.length <= gap || text.data[gap] != ' ' || text.data[strlen("2000")] != '-') return text;
    char *copy = lav_memdup(arena, text.data, text.length);
    if (copy) copy[gap] = 'T';
    return (LavStr){copy, text.length};
}

/* `data` is NULL if there is no memory. */
static LavStr lexical_form(const Table *table, const Column *column, int storage) {
    int at = (int)column->index;
    if (storage == SQLITE_FLOAT) {
        double real = sqlite3_column_double(table->statement, at);
        bool plain = column->declared == LAV_NATURAL_DECIMAL && isfinite(real);
        return (plain ? lav_real_plain : lav_real_text)(table->scratch, real, LAV_TYPE_DOUBLE);
    }
    const void *bytes = storage == SQLITE_BLOB ? sqlite3_column_blob(table->statement, at)
                                               : (const void *)sqlite3_column_text(table->statement, at);
    LavStr text = {bytes, (size_t)sqlite3_column_bytes(table->statement, at)};
    if (storage == SQLITE_BLOB) return lav_hexadecimal(table->scratch, text);
    if (column->declared == LAV_NATURAL_DATE_TIME) return timestamp(table->scratch, text);
    if (column->declared == LAV_NATURAL_BOOLEAN && lav_str_is(text, "0")) return LAV_STR("false");
    if (column->declared == LAV_NATURAL_BOOLEAN && lav_str_is(text, "1")) return LAV_STR("true");
    return text;
}

static LavNatural natural_of_storage(int storage) {
    switch (storage) {
    case SQLITE_INTEGER: return LAV_NATURAL_INTEGER;
    case SQLITE_FLOAT: return LAV_NATURAL_DOUBLE;
    case SQLITE_BLOB: return LAV_NATURAL_BINARY;
    default: return LAV_NATURAL_STRING;
    }
}

static LavStatus take_value(const Table *table, Column *column, LavField *field) {
    int storage = sqlite3_column_type(table->statement, (int)column->index);
    column->value = (LavStr){0};
    if (storage == SQLITE_NULL) return LAV_OK;
    LavStr text = lexical_form(table, column, storage);
    if (!text.data) return lav_fail_nomem(table->scan->err);
    if (!text.length && !table->scan->selection->verbatim) return LAV_OK;
    if (text.length > LAV_LONGEST_TEXT)
        return lav_scan_fail(table->scan, table->row, NULL, "a value is longer than %d MB", LAV_LONGEST_TEXT_MB);
    if (!column->declared) field->naturals = natural_of_storage(storage);
    column->value = text;
    return storage == SQLITE_TEXT ? lav_scan_require_utf8(table->scan, text, table->row) : LAV_OK;
}

/* Rows */

static LavStatus emit_row(Table *table) {
    LavScan *scan = table->scan;
    lav_arena_reset(table->scratch);
    table->row++;
    LAV_EACH (field, scan->selection->fields) {
        Column *column = &table->columns[field_index];
        if (column->index != LAV_NO_COLUMN) {
            LAV_TRY(take_value(table, column, &scan->fields[field_index]));
        } else if (!field.optional && scan->purpose == LAV_SCAN_READ) {
            return lav_scan_fail(scan, 0, NULL, "the records have no column \"%s\"", field.path);
        }
    }
    return lav_scan_emit(scan, table->row);
}

static LavStr column_name(const Table *table, size_t index) {
    const char *name = sqlite3_column_name(table->statement, (int)index);
    if (!name) lav_arena_fail(table->scan->arena);
    return lav_str(name);
}

static LavStatus select_column(const Table *table, size_t field, size_t width) {
    LavScan *scan = table->scan;
    LavFieldPath wanted = scan->selection->fields.items[field];
    LavColumnSearch search = lav_column_search(wanted.path);
    for (size_t i = 0; i < width; i++) lav_column_consider(&search, column_name(table, i), i);
    if (search.count > 1)
        return lav_fail(scan->err, LAV_ERR_MAPPING, wanted.where, "Give them different names, with AS.",
                        "%zu columns are named \"%s\"", search.count, wanted.path);
    Column *column = &table->columns[field];
    column->index = search.column;
    if (!search.count) return LAV_OK;
    column->declared = lav_natural_of_sql(sqlite3_column_decltype(table->statement, (int)column->index));
    scan->fields[field] = (LavField){.values = &column->value,
                                     .count = 1,
                                     .naturals = column->declared,
                                     .is_declared = column->declared != LAV_NATURAL_UNKNOWN};
    scan->fit.found[field] = true;
    lav_scan_note(scan, &scan->in_records, column_name(table, column->index), true);
    return LAV_OK;
}

static LavStatus select_columns(Table *table) {
    LavScan *scan = table->scan;
    size_t width = (size_t)sqlite3_column_count(table->statement);
    table->columns = LAV_NEW_ARRAY(scan->arena, Column, scan->selection->fields.count);
    table->scratch = lav_inner_arena(scan->arena);
    if (!table->columns || !table->scratch) return lav_fail_nomem(scan->err);
    for (size_t i = 0; i < width; i++) lav_scan_note(scan, &scan->in_records, column_name(table, i), false);
    for (size_t i = 0; i < scan->selection->fields.count; i++) LAV_TRY(select_column(table, i, width));
    return lav_arena_status(scan->arena, scan->err);
}

static bool needs_rows(const Table *table) {
    const LavScan *scan = table->scan;
    if (scan->purpose != LAV_SCAN_DESCRIBE) return scan->purpose == LAV_SCAN_READ;
    for (size_t i = 0; i < scan->selection->fields.count; i++)
        if (scan->fit.found[i] && !table->columns[i].declared) return true;
    return false;
}

/* A database may change between a probe and the reading, and must not then seem empty. */
static LavStatus lack_records(const LavScan *scan) {
    if (scan->purpose != LAV_SCAN_READ) return LAV_OK;
    return lav_scan_fail(scan, 0, NULL, "the database has no %s \"%s\"", scan->fit.lacks_column ? "column" : "table",
                         scan->fit.lacks);
}

static LavStatus scan_database(LavScan *scan) {
    Table table = {.scan = scan};
    uint64_t seal;
    LAV_TRY(lav_sqlite_records(scan, &table.statement, &seal));
    if (!table.statement) return lack_records(scan);
    LAV_TRY(lav_sqlite_step(scan, table.statement, &scan->fit.has_records));
    LAV_TRY(select_columns(&table));
    scan->fit.has_records_path = true;
    scan->fit.header = LAV_HEADER_WHOLE;
    for (bool found = scan->fit.has_records && needs_rows(&table); found;) {
        LAV_TRY(emit_row(&table));
        LAV_TRY(lav_sqlite_step(scan, table.statement, &found));
    }
    return lav_sqlite_check_seal(scan, table.statement, seal);
}

static const char magic[] = "SQLite format 3";

static bool recognises(LavStr start) {
    return start.length >= sizeof magic && memcmp(start.data, magic, sizeof magic) == 0;
}

bool lav_is_sqlite_file(const char *path) {
    char start[sizeof magic];
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return false;
    ssize_t length = pread(file, start, sizeof start, 0);
    close(file);
    return length > 0 && recognises((LavStr){start, (size_t)length});
}

const LavReader lav_reader_sqlite = {.names = {"sqlite", "sqlite3"},
                                     .has_columns = true,
                                     .opens_itself = true,
                                     .is_database = true,
                                     .recognises = recognises,
                                     .scan = scan_database};

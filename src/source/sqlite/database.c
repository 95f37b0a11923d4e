#include "source/sqlite/database.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/buf.h"
#include "base/map.h"
#include "source/local.h"
#include "source/relations.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { BUSY_MILLISECONDS = 5000, STEPS_BETWEEN_CHECKS = 10000 };

static LavStatus fail(const LavScan *scan, sqlite3 *db) {
    const char *cause = sqlite3_errmsg(db);
    switch (sqlite3_errcode(db)) {
    case SQLITE_NOMEM: return lav_fail_nomem(scan->err);
    case SQLITE_INTERRUPT: return lav_check_interrupt(scan->monitor, scan->err);
    case SQLITE_ERROR:
        return lav_fail(scan->err, LAV_ERR_SYNTAX, scan->selection->where, "Write one SELECT, in SQLite's dialect.",
                        "the query fails on %s: %s", scan->document->file, cause);
    case SQLITE_BUSY:
        return lav_fail(scan->err, LAV_ERR_IO, LAV_IN_FILE(scan->document->location),
                        "Try again when it is no longer being written.", "cannot read the database: %s", cause);
    case SQLITE_CORRUPT: return lav_scan_fail(scan, 0, LAV_TRUNCATED_HINT, "the database is damaged: %s", cause);
    default: return lav_scan_fail(scan, 0, NULL, "cannot read it as a SQLite database: %s", cause);
    }
}

LavStatus lav_sqlite_step(const LavScan *scan, sqlite3_stmt *statement, bool *found) {
    int code = sqlite3_step(statement);
    *found = code == SQLITE_ROW;
    return *found || code == SQLITE_DONE ? LAV_OK : fail(scan, sqlite3_db_handle(statement));
}

/* Opening */

static void close_database(void *db) {
    sqlite3_close(db);
}

static void finalize(void *statement) {
    sqlite3_finalize(statement);
}

static int is_interrupted(void *scan) {
    return lav_interrupted(((const LavScan *)scan)->monitor);
}

typedef struct {
    void *start;
    size_t length;
} Mapping;

static void unmap(void *mapping) {
    munmap(((Mapping *)mapping)->start, ((Mapping *)mapping)->length);
}

/* SQLite opens only a whole file with a name, so it is given any other database as memory. */
static LavStatus map_extent(LavScan *scan, unsigned char **out) {
    enum { HEADER = 100, WRITE_VERSION = 18, READ_VERSION, WITHOUT_LOG = 1, WITH_LOG };
    const LavDocument *document = scan->document;
    if (document->size < HEADER) return lav_scan_fail(scan, 0, LAV_TRUNCATED_HINT, "it is too short for a database");
    Mapping *mapping = LAV_NEW(scan->arena, Mapping);
    if (!mapping || document->size > SIZE_MAX / 2) return lav_fail_nomem(scan->err);
    size_t before = document->extent->offset % (uint64_t)sysconf(_SC_PAGESIZE);
    mapping->length = before + document->size;
    mapping->start = mmap(NULL, mapping->length, PROT_READ, MAP_PRIVATE, document->extent->descriptor,
                          (off_t)(document->extent->offset - before));
    if (mapping->start == MAP_FAILED) return lav_fail_errno(scan->err, "read it", document->location);
    if (!lav_arena_own(scan->arena, mapping, unmap)) return lav_fail_nomem(scan->err);
    unsigned char *image = *out = (unsigned char *)mapping->start + before;
    if (image[READ_VERSION] != WITH_LOG) return LAV_OK;
    /* In memory it can have no write-ahead log. The mapping is private, so the file stays as it is. */
    if (mprotect(mapping->start, before + HEADER, PROT_READ | PROT_WRITE) != 0) return lav_fail_nomem(scan->err);
    image[WRITE_VERSION] = image[READ_VERSION] = WITHOUT_LOG;
    return LAV_OK;
}

static LavStatus open_database(LavScan *scan, sqlite3 **out) {
    unsigned char *image = NULL;
    sqlite3_int64 size = (sqlite3_int64)scan->document->size;
    if (scan->document->extent) LAV_TRY(map_extent(scan, &image));
    int code = sqlite3_open_v2(image ? ":memory:" : scan->document->location, out,
                               SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL);
    if (!*out || !lav_arena_own(scan->arena, *out, close_database)) return lav_fail_nomem(scan->err);
    if (code == SQLITE_OK && image)
        code = sqlite3_deserialize(*out, "main", image, size, size, SQLITE_DESERIALIZE_READONLY);
    if (code != SQLITE_OK) return fail(scan, *out);
    /* Otherwise "nmae", which is no column, would be the text nmae in every row. */
    sqlite3_db_config(*out, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_db_config(*out, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(*out, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, NULL);
    sqlite3_db_config(*out, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, NULL);
    sqlite3_busy_timeout(*out, BUSY_MILLISECONDS);
    sqlite3_progress_handler(*out, STEPS_BETWEEN_CHECKS, is_interrupted, scan);
    return sqlite3_exec(*out, "BEGIN", NULL, NULL, NULL) == SQLITE_OK ? LAV_OK : fail(scan, *out);
}

/* What no writer changes while it heeds our lock: the file, or if that has a write-ahead log, which file the log is. */
static uint64_t seal_of(sqlite3 *db) {
    const char *path = sqlite3_db_filename(db, "main");
    struct stat info;
    if (stat(sqlite3_filename_wal(path), &info) == 0) return info.st_ino;
    if (stat(path, &info) != 0) return 0;
    return lav_hash_number(lav_hash_number((uint64_t)info.st_size, (uint64_t)info.st_mtim.tv_sec),
                           (uint64_t)info.st_mtim.tv_nsec);
}

LavStatus lav_sqlite_check_seal(const LavScan *scan, sqlite3_stmt *statement, uint64_t seal) {
    sqlite3 *db = sqlite3_db_handle(statement);
    int was_replaced = false; /* by a rename, which leaves the file that we read as it is */
    if (scan->document->extent || seal_of(db) == seal) return LAV_OK;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_HAS_MOVED, &was_replaced);
    return was_replaced ? LAV_OK : lav_fail_changed(scan->document, scan->err);
}

static LavStatus keep(LavScan *scan, sqlite3_stmt *statement) {
    return lav_arena_own(scan->arena, statement, finalize) ? LAV_OK : lav_fail_nomem(scan->err);
}

static LavStatus prepare_own(LavScan *scan, sqlite3 *db, const char *sql, sqlite3_stmt **out) {
    return sqlite3_prepare_v2(db, sql, -1, out, NULL) == SQLITE_OK ? keep(scan, *out) : fail(scan, db);
}

/* SQLite notices missing pages, but reads the missing end of its last one as zeros. */
static LavStatus refuse_partial_page(LavScan *scan, sqlite3 *db) {
    sqlite3_stmt *statement = NULL;
    bool found;
    LAV_TRY(prepare_own(scan, db, "PRAGMA page_size", &statement));
    LAV_TRY(lav_sqlite_step(scan, statement, &found));
    sqlite3_int64 page = found ? sqlite3_column_int64(statement, 0) : 0;
    if (page <= 0 || scan->document->size % (uint64_t)page == 0) return LAV_OK;
    return lav_scan_fail(scan, 0, LAV_TRUNCATED_HINT, "the database ends in the middle of a page");
}

/* Tables and views. They are what a survey finds outside the records. */
static LavStatus list_tables(LavScan *scan, sqlite3 *db, LavTexts *tables) {
    static const char sql[] = "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') "
                              "AND substr(name, 1, 7) <> 'sqlite_' ORDER BY name";
    sqlite3_stmt *statement = NULL;
    LAV_TRY(prepare_own(scan, db, sql, &statement));
    for (bool found;;) {
        LAV_TRY(lav_sqlite_step(scan, statement, &found));
        if (!found) return LAV_OK;
        const char *name = lav_strdup(scan->arena, (const char *)sqlite3_column_text(statement, 0));
        if (!name || !LAV_PUSH(scan->arena, tables, name)) return lav_fail_nomem(scan->err);
        lav_scan_note(scan, &scan->outermost, lav_str(name), false);
    }
}

/* Preparing */

/* Notes the table or column that a statement names in vain, if that is its fault. SQLite says so only in words. */
static LavStatus note_lack(LavScan *scan, sqlite3 *db) {
    const char *cause = sqlite3_errmsg(db);
    scan->fit.lacks_column = lav_starts_with(cause, "no such column: ");
    if (!scan->fit.lacks_column && !lav_starts_with(cause, "no such table: ")) return fail(scan, db);
    LavStr name = lav_str(strchr(cause, ':') + strlen(": "));
    const char *advice = strstr(name.data, "\" - should this be");
    if (advice) name = (LavStr){name.data + 1, (size_t)(advice - name.data) - 1};
    scan->fit.lacks = lav_str_copy(scan->arena, name).data;
    return lav_arena_status(scan->arena, scan->err);
}

LavStr lav_sqlite_statement(LavArena *arena, const char *sql) {
    char *copy = lav_format(arena, "%s", sql);
    for (char *end = copy; end && (end = strchr(end, ';')); end++) {
        char next = end[1];
        end[1] = '\0';
        if (sqlite3_complete(copy)) return lav_str_trim((LavStr){sql, (size_t)(end - copy)});
        end[1] = next;
    }
    return lav_str_trim(lav_str(sql));
}

static LavStatus prepare_query(LavScan *scan, sqlite3 *db, const char *sql, sqlite3_stmt **out) {
    const char *rest = "";
    if (sqlite3_prepare_v2(db, sql, -1, out, &rest) != SQLITE_OK) return note_lack(scan, db);
    LAV_TRY(keep(scan, *out));
    const char *fault = *lav_sql_skip_blank(rest, ";")       ? "has more than one statement"
                        : !sqlite3_stmt_readonly(*out)       ? "would change the database"
                        : sqlite3_bind_parameter_count(*out) ? "has a parameter"
                                                             : NULL;
    if (!fault) return LAV_OK;
    return lav_fail(scan->err, LAV_ERR_SYNTAX, scan->selection->where, "Give a table's name, or one SELECT.",
                    "the query %s", fault);
}

static LavStatus prepare_table(LavScan *scan, sqlite3 *db, const char *table, sqlite3_stmt **out) {
    LavBuf text = {0};
    lav_buf_puts(&text, "SELECT * FROM ");
    lav_buf_quote(&text, lav_str(table), '"');
    const char *sql = lav_buf_finish(&text, scan->arena);
    return sql ? prepare_query(scan, db, sql, out) : lav_fail_nomem(scan->err);
}

static LavStatus fail_unnamed(const LavScan *scan, LavTexts tables) {
    LavBuf list = {0};
    LAV_EACH (table, tables) lav_buf_printf(&list, "%s%s", table_index ? ", " : ": ", table);
    const char *names = lav_buf_finish(&list, scan->arena);
    if (!names) return lav_fail_nomem(scan->err);
    return lav_fail(scan->err, LAV_ERR_MAPPING, scan->selection->where,
                    "Name a table, or give a SELECT, with lav:records.", "%s has %zu tables%s", scan->document->file,
                    tables.count, names);
}

LavStatus lav_sqlite_records(LavScan *scan, sqlite3_stmt **out, uint64_t *seal) {
    const char *records = scan->selection->records;
    sqlite3 *db = NULL;
    LavTexts tables = {0};
    *out = NULL;
    LAV_TRY(open_database(scan, &db));
    LAV_TRY(list_tables(scan, db, &tables)); /* which takes the lock */
    *seal = scan->document->extent ? 0 : seal_of(db);
    LAV_TRY(refuse_partial_page(scan, db));
    if (!records && tables.count != 1) return fail_unnamed(scan, tables);
    LAV_EACH (table, tables)
        if (!records || lav_ascii_equal_in_any_case(lav_str(table), lav_str(records)))
            return prepare_table(scan, db, table, out);
    /* Nothing else is handed to SQLite, which carries out some pragmas as soon as it parses them. */
    if (lav_is_sql_query(records)) return prepare_query(scan, db, records, out);
    scan->fit.lacks = records;
    return LAV_OK;
}

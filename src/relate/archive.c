#include "relate/archive.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "catalog/folder.h"
#include "engine/load/cache.h"

#define FILE_NAME "relations.db"

/* Raise it when digests or scores change. A new schema needs a new name for the file. */
enum { FORMAT = 2 };
enum { DAYS_KEPT = 30, PATIENCE = 30 * LAV_SECOND };

static const char schema[] =
    "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
    "CREATE TABLE IF NOT EXISTS digests (settings INTEGER, place TEXT, stamp INTEGER, file_stamp INTEGER,"
    " hash INTEGER, day INTEGER, bytes BLOB, PRIMARY KEY (settings, place));"
    "CREATE TABLE IF NOT EXISTS comparisons (settings INTEGER, one INTEGER, other INTEGER, mean REAL, best REAL,"
    " pairs BLOB, PRIMARY KEY (one, other, settings)) WITHOUT ROWID";

typedef enum {
    FIND_DIGEST,
    USE_DIGEST,
    KEEP_DIGEST,
    LIST_FILES,
    FIND_COMPARISON,
    KEEP_COMPARISON,
    DROP_OLD_DIGESTS,
    DROP_ORPHANS,
    BEGIN,
    COMMIT,
    STATEMENT_COUNT
} Statement;

static const char *const sql[STATEMENT_COUNT] = {
    [FIND_DIGEST] = "SELECT hash, day, bytes FROM digests WHERE settings = ? AND place = ? AND stamp = ?",
    [USE_DIGEST] = "UPDATE digests SET day = ?4 WHERE settings = ?1 AND place = ?2 AND stamp = ?3",
    [KEEP_DIGEST] = "REPLACE INTO digests VALUES (?, ?, ?, ?, ?, ?, ?)",
    [LIST_FILES] = "SELECT place, stamp, file_stamp FROM digests WHERE settings = ? AND file_stamp ORDER BY place",
    [FIND_COMPARISON] = "SELECT mean, best, pairs FROM comparisons WHERE settings = ? AND one = ? AND other = ?",
    [KEEP_COMPARISON] = "REPLACE INTO comparisons VALUES (?, ?, ?, ?, ?, ?)",
    [DROP_OLD_DIGESTS] = "DELETE FROM digests WHERE day < ?",
    [DROP_ORPHANS] = ("DELETE FROM comparisons"
                      " WHERE one NOT IN (SELECT hash FROM digests) OR other NOT IN (SELECT hash FROM digests)"),
    [BEGIN] = "BEGIN",
    [COMMIT] = "COMMIT",
};

struct LavArchive {
    const LavMonitor *monitor;
    const char *path;
    sqlite3 *db;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    uint64_t sampling, comparing; /* the hashes of the settings */
    int64_t today;
    bool is_broken, has_grown;
};

/* Faults */

static void warn(const LavArchive *archive, LavError *fault) {
    if (!lav_interrupted(archive->monitor))
        lav_warn(archive->monitor, LAV_ERR_IO, lav_error_where(fault), "The result is whole all the same.",
                 "profiles are not stored: %s", lav_error_message(fault));
    lav_error_free(fault);
}

static void give_up(LavArchive *archive) {
    LavError *fault = NULL;
    int code = sqlite3_errcode(archive->db);
    lav_db_fail(archive->db, &fault);
    warn(archive, fault);
    archive->is_broken = true;
    /* So that the next run starts afresh. SQLite discards a log whose database is empty. */
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) unlink(archive->path);
}

static int on_busy(void *context, int pauses) {
    const LavArchive *archive = context;
    if (lav_interrupted(archive->monitor) || pauses >= PATIENCE / LAV_GLANCE) return false;
    sqlite3_sleep(LAV_GLANCE);
    return true;
}

/* Statements */

static bool works(const LavArchive *archive) {
    return archive && !archive->is_broken;
}

static void bind_hash(sqlite3_stmt *statement, int parameter, uint64_t hash) {
    sqlite3_bind_int64(statement, parameter, (sqlite3_int64)hash);
}

static uint64_t column_hash(sqlite3_stmt *statement, int column) {
    return (uint64_t)sqlite3_column_int64(statement, column);
}

static LavStr column_bytes(sqlite3_stmt *statement, int column) {
    const char *data = sqlite3_column_blob(statement, column);
    return (LavStr){data, data ? (size_t)sqlite3_column_bytes(statement, column) : 0};
}

/* Whether there is a row. If so, the caller resets the statement when it has read enough. */
static bool step(LavArchive *archive, sqlite3_stmt *statement) {
    int code = archive->is_broken ? SQLITE_DONE : sqlite3_step(statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE) give_up(archive);
    if (code != SQLITE_ROW) sqlite3_reset(statement);
    return code == SQLITE_ROW;
}

void lav_archive_begin(LavArchive *archive) {
    if (works(archive)) step(archive, archive->statements[BEGIN]);
}

void lav_archive_end(LavArchive *archive) {
    if (works(archive)) step(archive, archive->statements[COMMIT]);
}

/* Opening */

static void close_archive(void *object) {
    LavArchive *archive = object;
    if (works(archive) && archive->has_grown) {
        sqlite3_bind_int64(archive->statements[DROP_OLD_DIGESTS], 1, archive->today - DAYS_KEPT);
        step(archive, archive->statements[DROP_OLD_DIGESTS]);
        step(archive, archive->statements[DROP_ORPHANS]);
    }
    for (size_t i = 0; i < STATEMENT_COUNT; i++) sqlite3_finalize(archive->statements[i]);
    sqlite3_close_v2(archive->db);
}

static bool connect_to(LavArchive *archive) {
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, code;
    if (sqlite3_open_v2(archive->path, &archive->db, flags, NULL) != SQLITE_OK) return false;
    sqlite3_busy_handler(archive->db, on_busy, archive);
    /* SQLite doesn't wait for another process that is starting the log. */
    for (int pauses = 0; (code = sqlite3_exec(archive->db, schema, NULL, NULL, NULL)) == SQLITE_BUSY; pauses++)
        if (!on_busy(archive, pauses)) break;
    for (size_t i = 0; i < STATEMENT_COUNT && code == SQLITE_OK; i++)
        code = sqlite3_prepare_v2(archive->db, sql[i], -1, &archive->statements[i], NULL);
    return code == SQLITE_OK;
}

/* It covers the order of a number's bytes too. */
static uint64_t format_hash(void) {
    const uint64_t format[] = {FORMAT, sizeof(LavSummary)};
    return lav_hash(lav_hash(0, lav_str(lav_version())), (LavStr){(const char *)format, sizeof format});
}

LavArchive *lav_archive_open(LavArena *arena, const char *root, LavSampling sampling, const LavComparing *how,
                             const LavMonitor *monitor) {
    const char *folder;
    LavError *fault = NULL;
    LavArchive *archive = LAV_NEW(arena, LavArchive);
    if (!archive) return NULL;
    *archive = (LavArchive){.monitor = monitor,
                            .sampling = lav_hash_number(lav_hash_number(format_hash(), sampling.rows), sampling.seed),
                            .comparing = lav_hash_number(format_hash(), lav_comparing_hash(how)),
                            .today = lav_wall_time() / LAV_DAY};
    if (lav_cache_folder(arena, root, &folder, &fault) != LAV_OK) {
        warn(archive, fault);
        return NULL;
    }
    archive->path = lav_path_join(arena, folder, FILE_NAME);
    if (!archive->path || !lav_arena_own(arena, archive, close_archive)) return NULL;
    if (!connect_to(archive)) give_up(archive);
    return archive;
}

/* Digests */

static sqlite3_stmt *about_table(const LavArchive *archive, Statement which, LavShelfMark mark) {
    sqlite3_stmt *statement = archive->statements[which];
    bind_hash(statement, 1, archive->sampling);
    sqlite3_bind_text(statement, 2, mark.place, -1, SQLITE_STATIC);
    bind_hash(statement, 3, mark.stamp);
    return statement;
}

bool lav_archive_find_digest(LavArchive *archive, LavArena *arena, LavShelfMark mark, LavDigest *out) {
    if (!works(archive) || !mark.stamp) return false;
    sqlite3_stmt *find = about_table(archive, FIND_DIGEST, mark), *use = about_table(archive, USE_DIGEST, mark);
    if (!step(archive, find)) return false;
    LavStr bytes = column_bytes(find, 2);
    bool found = bytes.data && lav_hash(0, bytes) == column_hash(find, 0) && lav_digest_decode(arena, bytes, out);
    bool was_used_today = sqlite3_column_int64(find, 1) == archive->today;
    sqlite3_reset(find);
    sqlite3_bind_int64(use, 4, archive->today);
    if (found && !was_used_today) step(archive, use);
    return found;
}

void lav_archive_keep_digest(LavArchive *archive, LavShelfMark mark, const LavDigest *digest) {
    if (!works(archive) || !mark.stamp) return;
    sqlite3_stmt *keep = about_table(archive, KEEP_DIGEST, mark);
    bind_hash(keep, 4, mark.file_stamp);
    bind_hash(keep, 5, digest->hash);
    sqlite3_bind_int64(keep, 6, archive->today);
    sqlite3_bind_blob64(keep, 7, digest->bytes.data, digest->bytes.length, SQLITE_STATIC);
    step(archive, keep);
    archive->has_grown = true;
}

LavShelfMarks lav_archive_files(LavArchive *archive, LavArena *arena) {
    LavShelfMarks marks = {0};
    if (!works(archive)) return marks;
    sqlite3_stmt *list = archive->statements[LIST_FILES];
    bind_hash(list, 1, archive->sampling);
    while (step(archive, list)) {
        const char *place = lav_str_copy(arena, column_bytes(list, 0)).data;
        if (place) LAV_PUSH(arena, &marks, (LavShelfMark){place, column_hash(list, 1), column_hash(list, 2)});
    }
    return marks;
}

/* Comparisons */

static sqlite3_stmt *about_pair(const LavArchive *archive, Statement which, const LavDigest *left,
                                const LavDigest *right) {
    sqlite3_stmt *statement = archive->statements[which];
    bind_hash(statement, 1, archive->comparing);
    bind_hash(statement, 2, left->hash);
    bind_hash(statement, 3, right->hash);
    return statement;
}

bool lav_archive_find_comparison(LavArchive *archive, LavArena *arena, const LavDigest *left, const LavDigest *right,
                                 LavTableComparison *out) {
    if (!works(archive)) return false;
    sqlite3_stmt *find = about_pair(archive, FIND_COMPARISON, left, right);
    if (!step(archive, find)) return false;
    LavStr bytes = column_bytes(find, 2);
    size_t count = bytes.length / sizeof(LavPair);
    *out = (LavTableComparison){.attributes = {lav_memdup(arena, bytes.data, bytes.length), count, count},
                                .mean = (float)sqlite3_column_double(find, 0),
                                .best = (float)sqlite3_column_double(find, 1)};
    sqlite3_reset(find);
    if (!out->attributes.items) return false;
    LAV_EACH (pair, out->attributes)
        if (pair.left >= left->names.count || pair.right >= right->names.count) return false;
    return true;
}

void lav_archive_keep_comparison(LavArchive *archive, const LavDigest *left, const LavDigest *right,
                                 const LavTableComparison *comparison) {
    if (!works(archive)) return;
    sqlite3_stmt *keep = about_pair(archive, KEEP_COMPARISON, left, right);
    LavPairs pairs = comparison->attributes;
    sqlite3_bind_double(keep, 4, comparison->mean);
    sqlite3_bind_double(keep, 5, comparison->best);
    sqlite3_bind_blob64(keep, 6, pairs.items, pairs.count * sizeof(LavPair), SQLITE_STATIC);
    step(archive, keep);
    archive->has_grown = true;
}

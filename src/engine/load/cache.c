/* Two locks order the processes, and the kernel lifts both when their holder dies. The one on the folder is shared
 * while the database is opened and exclusive while it is made anew, so nobody pairs an old file with a new log. The one
 * on a file of its own belongs to the writer, and unlike SQLite's lasts from one transaction to the next. */
#include "engine/load/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/lock.h"
#include "catalog/folder.h"
#include "engine/load/ledger.h"

/* Raise it when the tables change, or the rows that a wrapper makes of a document. */
#define FORMAT 11
#define QUOTED(number) #number
#define TEXT_OF(number) QUOTED(number)

enum { PAUSE_MS = 2, MOST_PAUSES = 15000, STEPS_BETWEEN_CHECKS = 2000 };

/* Only a log that has a limit is emptied by the last connection to close; a high one lets the transactions before that
 * reuse its space. */
static const char common_settings[] =
    "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF; PRAGMA temp_store = FILE;"
    "PRAGMA journal_size_limit = 268435456";

unsigned lav_cache_format(void) {
    return FORMAT;
}

sqlite3 *lav_cache_db(const LavCache *cache) {
    return cache->db;
}

const char *lav_cache_path(const LavCache *cache) {
    return cache->path;
}

const LavMonitor *lav_cache_monitor(const LavCache *cache) {
    return cache->monitor;
}

bool lav_cache_is_writer(const LavCache *cache) {
    return cache->writer_lock >= 0;
}

/* Locks */

LavStatus lav_cache_wait_for_lock(const LavCache *cache, int fd, LavLockKind kind, LavError **err) {
    return lav_lock(fd, kind, cache->folder, cache->monitor, "waiting for another process to finish with the cache",
                    err);
}

/* Connections */

/* SQLite's own locks are held only for a moment, such as while a log is recovered. */
static int on_busy(void *monitor, int pauses) {
    if (lav_interrupted(monitor) || pauses >= MOST_PAUSES) return false;
    sqlite3_sleep(PAUSE_MS);
    return true;
}

static int on_second_progress(void *monitor) {
    return lav_interrupted(monitor);
}

static int on_main_progress(void *context) {
    const LavCache *cache = context;
    lav_progress(cache->monitor, cache->task ? cache->task : "working", cache->done, cache->total);
    return lav_interrupted(cache->monitor);
}

void lav_cache_progress(LavCache *cache, const char *task, uint64_t done, uint64_t total) {
    cache->task = task;
    cache->done = done;
    cache->total = total;
    if (task) lav_progress(cache->monitor, task, done, total);
}

/* `*db` is set after a failure too, and tells its cause. */
static LavStatus open_connection(const LavCache *cache, int flags, LavPurpose purpose, sqlite3 **db, LavError **err) {
    flags |= SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_PRIVATECACHE;
    if (sqlite3_open_v2(cache->path, db, flags, NULL) != SQLITE_OK) return lav_db_fail(*db, err);
    sqlite3_busy_handler(*db, on_busy, (void *)cache->monitor);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_db_config(*db, SQLITE_DBCONFIG_DQS_DDL, 0, NULL);
    /* Otherwise each reader would make the log's files and delete them again. */
    sqlite3_file_control(*db, "main", SQLITE_FCNTL_PERSIST_WAL, &(int){1});
    LAV_TRY(lav_db_exec(*db, common_settings, err));
    return lav_cache_allot(cache, *db, purpose, err);
}

static void close_connection(sqlite3 **db) {
    sqlite3_close_v2(*db);
    *db = NULL;
}

void lav_cache_set_monitor(LavCache *cache, const LavMonitor *monitor) {
    cache->monitor = monitor;
    cache->task = NULL;
    sqlite3_busy_handler(cache->db, on_busy, (void *)monitor);
}

static void disconnect(LavCache *cache) {
    for (size_t i = 0; i < LAV_COUNT(cache->routine); i++) sqlite3_finalize(cache->routine[i]);
    memset((void *)cache->routine, 0, sizeof cache->routine);
    lav_notes_clear(&cache->notes);
    close_connection(&cache->db);
}

bool lav_cache_was_deleted(const LavCache *cache) {
    int moved = 0;
    sqlite3_file_control(cache->db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

LavStatus lav_cache_connect(const LavCache *cache, sqlite3 **out, LavError **err) {
    *out = NULL;
    if (lav_cache_was_deleted(cache))
        return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(cache->path), "Try again.", "the cache was deleted while in use");
    LavStatus st = open_connection(cache, 0, LAV_FOR_SORTING, out, err);
    if (st == LAV_OK) {
        sqlite3_progress_handler(*out, STEPS_BETWEEN_CHECKS, on_second_progress, (void *)cache->monitor);
    } else {
        close_connection(out);
    }
    return st;
}

/* Opening */

/* Succeeds without a connection if the database must be made anew. */
static LavStatus open_if_sound(LavCache *cache, LavError **err) {
    if (!lav_is_file(cache->path)) return LAV_OK;
    LavError *fault = NULL;
    int64_t format = 0;
    LavStatus st = open_connection(cache, 0, LAV_FOR_QUERIES, &cache->db, &fault);
    if (st == LAV_OK) st = lav_cache_begin_reading(cache, &fault);
    if (st == LAV_OK) st = lav_db_number(cache->db, "PRAGMA user_version", &format, &fault);
    if (st == LAV_OK && format == FORMAT) return LAV_OK;
    int code = sqlite3_errcode(cache->db);
    disconnect(cache);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
        lav_error_free(fault);
        return LAV_OK;
    }
    lav_error_append(err, fault);
    return st;
}

/* The database goes first: without it the others are never read. */
static LavStatus remove_database(const LavCache *cache, LavError **err) {
    static const char *const suffixes[] = {"", "-wal", "-shm", "-journal"};
    for (size_t i = 0; i < LAV_COUNT(suffixes); i++) {
        char path[PATH_MAX + sizeof "-journal"];
        snprintf(path, sizeof path, "%s%s", cache->path, suffixes[i]);
        if (unlink(path) != 0 && errno != ENOENT) return lav_fail_errno(err, "delete it", path);
    }
    return LAV_OK;
}

/* Nothing here waits for the disk, because a file that is left half made is only made again. */
static LavStatus create_database(LavCache *cache, LavError **err) {
    static const char layout[] = "PRAGMA synchronous = OFF; PRAGMA page_size = 16384; PRAGMA journal_mode = WAL;"
                                 "PRAGMA user_version = " TEXT_OF(FORMAT);
    LAV_TRY(remove_database(cache, err));
    LavStatus st = open_connection(cache, SQLITE_OPEN_CREATE, LAV_FOR_QUERIES, &cache->db, err);
    if (st == LAV_OK) st = lav_db_exec(cache->db, layout, err);
    close_connection(&cache->db);
    LAV_TRY(st);
    LAV_TRY(open_connection(cache, 0, LAV_FOR_QUERIES, &cache->db, err));
    if (cache->scratch) LAV_TRY(lav_db_exec(cache->db, "PRAGMA synchronous = OFF", err));
    return lav_cache_begin_reading(cache, err);
}

static LavStatus open_or_create(LavCache *cache, int folder_lock, LavError **err) {
    LAV_TRY(lav_cache_wait_for_lock(cache, folder_lock, LAV_LOCK_SHARED, err));
    LAV_TRY(open_if_sound(cache, err));
    if (cache->db) return LAV_OK;
    flock(folder_lock, LOCK_UN);
    LAV_TRY(lav_cache_wait_for_lock(cache, folder_lock, LAV_LOCK_EXCLUSIVE, err));
    LAV_TRY(open_if_sound(cache, err));
    return cache->db ? LAV_OK : create_database(cache, err);
}

static LavStatus open_in_folder(LavCache *cache, const char *root, LavError **err) {
    LavArena *arena = cache->arena;
    LAV_TRY(root ? lav_cache_folder(arena, root, &cache->folder, err) : lav_scratch_folder(arena, &cache->folder, err));
    cache->scratch = !root;
    cache->path = lav_path_join(arena, cache->folder, LAV_CACHE_FILE);
    cache->lock_path = lav_path_join(arena, cache->folder, "writer.lock");
    cache->served_path = lav_path_join(arena, cache->folder, "served.lock");
    LAV_TRY(lav_arena_status(arena, err));
    int folder_lock = open(cache->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder_lock < 0) return lav_fail_errno(err, "open it", cache->folder);
    LavStatus st = open_or_create(cache, folder_lock, err);
    lav_unlock(&folder_lock);
    LAV_TRY(st);
    sqlite3_progress_handler(cache->db, STEPS_BETWEEN_CHECKS, on_main_progress, cache);
    lav_checkpoint_watch(&cache->checkpoint, cache->db);
    return LAV_OK;
}

/* Without a root, it is a scratch cache. */
LavStatus lav_cache_open(const char *root, const LavMonitor *monitor, LavCache **out, LavError **err) {
    *out = NULL;
    LavArena *arena = lav_arena_new();
    LavCache *cache = arena ? LAV_NEW(arena, LavCache) : NULL;
    if (!cache) {
        lav_arena_free(arena);
        return lav_fail_nomem(err);
    }
    *cache = (LavCache){.arena = arena, .monitor = monitor, .writer_lock = -1, .served_lock = -1};
    LavStatus st = open_in_folder(cache, root, err);
    if (st == LAV_OK) {
        *out = cache;
    } else {
        lav_cache_close(cache);
    }
    return st;
}

LavStatus lav_cache_open_scratch(const LavMonitor *monitor, LavCache **out, LavError **err) {
    return lav_cache_open(NULL, monitor, out, err);
}

void lav_cache_vanish(LavCache *cache) {
    lav_checkpoint_wait(&cache->checkpoint);
    if (!cache->scratch) return;
    if (cache->path) remove_database(cache, NULL);
    if (cache->lock_path) unlink(cache->lock_path);
    rmdir(cache->folder);
    cache->scratch = false;
}

void lav_cache_close(LavCache *cache) {
    if (!cache) return;
    /* A statement that is not yet finalized would keep the transaction open. */
    if (lav_cache_is_writer(cache)) lav_db_exec(cache->db, "ROLLBACK", NULL);
    lav_unlock(&cache->writer_lock);
    lav_cache_vanish(cache);
    disconnect(cache);
    lav_unlock(&cache->served_lock);
    lav_arena_free(cache->arena);
}

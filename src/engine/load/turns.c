/* A cache's transactions, and taking turns to write.
 *
 * The writer's lock file tells those who would rather not wait what they would wait for. Its time is when the writer
 * began a piece of work, and its size says whether that is deriving tables from the snapshots. */
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "engine/load/connection.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* Work that is younger than a moment may well be over in one. */
enum { MOMENT_MS = 50, PAUSE_MS = 2 };

static LavStatus run_routine(LavCache *cache, LavRoutine which, int64_t *result, LavError **err) {
    static const char *const sql[LAV_ROUTINE_COUNT] = {"BEGIN", "PRAGMA data_version", "COMMIT"};
    if (!cache->routine[which]) LAV_TRY(lav_db_prepare(cache->db, sql[which], &cache->routine[which], err));
    LavStatus st = lav_db_step(cache->routine[which], NULL, err);
    if (st == LAV_OK && result) *result = sqlite3_column_int64(cache->routine[which], 0);
    sqlite3_reset(cache->routine[which]);
    return st;
}

/* A transaction fixes its state at its first read. */
LavStatus lav_cache_begin_reading(LavCache *cache, LavError **err) {
    LAV_TRY(run_routine(cache, LAV_ROUTINE_BEGIN, NULL, err));
    return run_routine(cache, LAV_ROUTINE_VERSION, &cache->version, err);
}

LavStatus lav_cache_end_transaction(LavCache *cache, LavError **err) {
    return run_routine(cache, LAV_ROUTINE_COMMIT, NULL, err);
}

static LavStatus return_to_reading(LavCache *cache, LavError **err) {
    LAV_TRY(lav_cache_allot(cache, cache->db, LAV_FOR_QUERIES, err));
    return lav_cache_begin_reading(cache, err);
}

static LavStatus begin_writing(LavCache *cache, LavError **err) {
    LAV_TRY(lav_cache_allot(cache, cache->db, LAV_FOR_SORTING, err));
    LAV_TRY(lav_db_exec(cache->db, "BEGIN IMMEDIATE", err));
    return run_routine(cache, LAV_ROUTINE_VERSION, &cache->version, err);
}

/* After a failure that may have ended the transaction. If this fails too, so will the next commit. */
static void resume(LavCache *cache) {
    if (sqlite3_get_autocommit(cache->db))
        (lav_cache_is_writer(cache) ? begin_writing : return_to_reading)(cache, NULL);
}

/* Servers */

void lav_cache_mark_served(LavCache *cache) {
    if (cache->served_lock >= 0) return;
    cache->served_lock = open(cache->served_path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    if (cache->served_lock >= 0 && flock(cache->served_lock, LOCK_SH | LOCK_NB) != 0) lav_unlock(&cache->served_lock);
}

static bool is_refused(const char *path, int kind) {
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    bool is_held = lock >= 0 && flock(lock, kind | LOCK_NB) != 0;
    lav_unlock(&lock);
    return is_held;
}

bool lav_cache_is_served(const LavCache *cache) {
    return is_refused(cache->served_path, LOCK_EX);
}

bool lav_cache_passes_writer(const LavCache *cache) {
    return cache->never_waits && is_refused(cache->lock_path, LOCK_SH);
}

/* SQLite starts the log afresh only if all of it was copied into the database. After a commit, a server's older readers
 * may have prevented that, and a server never closes the last connection. */
static void shorten_log(LavCache *cache) {
    enum { LONG_LOG = 16 << 20 };
    struct stat log;
    const char *path = sqlite3_filename_wal(sqlite3_db_filename(cache->db, "main"));
    if (stat(path, &log) != 0 || log.st_size < LONG_LOG || !lav_cache_is_served(cache)) return;
    sqlite3_busy_timeout(cache->db, MOMENT_MS);
    sqlite3_wal_checkpoint_v2(cache->db, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    lav_cache_set_monitor(cache, cache->monitor);
}

/* Becoming the writer */

static void announce(const LavCache *cache, bool is_deriving) {
    if (ftruncate(cache->writer_lock, is_deriving) != 0) return; /* others then only judge their wait amiss */
}

void lav_cache_announce_deriving(const LavCache *cache) {
    announce(cache, true);
}

static LavStatus open_lock(const LavCache *cache, int *lock, LavError **err) {
    *lock = open(cache->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return *lock >= 0 ? LAV_OK : lav_fail_errno(err, "lock it", cache->lock_path);
}

/* Takes over `lock`, which it may hold already. */
static LavStatus become_writer(LavCache *cache, int lock, LavError **err) {
    cache->is_retired = true;
    cache->writer_lock = lock;
    LavStatus st = lav_cache_end_transaction(cache, err);
    if (st == LAV_OK) st = lav_cache_wait_for_lock(cache, lock, LAV_LOCK_EXCLUSIVE, err);
    if (st == LAV_OK) {
        announce(cache, false);
        shorten_log(cache);
        st = begin_writing(cache, err);
    }
    if (st != LAV_OK) lav_unlock(&cache->writer_lock);
    resume(cache);
    return st;
}

bool lav_cache_decline_to_wait(LavCache *cache, bool declines) {
    bool has_declined = cache->has_declined;
    cache->declines_to_wait = declines;
    cache->has_declined = false;
    return has_declined;
}

LavStatus lav_cache_write(LavCache *cache, LavError **err) {
    int lock;
    if (lav_cache_is_writer(cache)) return LAV_OK;
    LAV_TRY(open_lock(cache, &lock, err));
    if (!cache->declines_to_wait || flock(lock, LOCK_EX | LOCK_NB) == 0) return become_writer(cache, lock, err);
    lav_unlock(&lock);
    cache->has_declined = true;
    return lav_fail(err, LAV_ERR_ENGINE, LAV_IN_FILE(cache->path), NULL, "another is writing the cache");
}

LavStatus lav_cache_write_unless_stale(LavCache *cache, bool *stale, LavError **err) {
    int64_t before = cache->version;
    LAV_TRY(lav_cache_write(cache, err));
    *stale = cache->version != before;
    return LAV_OK;
}

static bool is_worth_waiting(int lock, int64_t waited, int64_t patience) {
    struct stat info;
    if (fstat(lock, &info) != 0) return false;
    int64_t age = lav_wall_time() - ((int64_t)info.st_mtim.tv_sec * LAV_SECOND + info.st_mtim.tv_nsec / 1000000);
    return (waited < MOMENT_MS && age < MOMENT_MS) || (info.st_size && waited < patience);
}

static LavStatus look_again(LavCache *cache, bool *stale, LavError **err) {
    int64_t before = cache->version;
    LavStatus st = lav_cache_end_transaction(cache, err);
    if (st == LAV_OK) st = lav_cache_begin_reading(cache, err);
    resume(cache);
    *stale = cache->version != before;
    cache->is_retired |= *stale || st != LAV_OK;
    return st;
}

static LavStatus await_turn(LavCache *cache, int lock, int64_t patience, bool *has_turn, bool *stale, LavError **err) {
    for (int64_t start = lav_now();; sqlite3_sleep(PAUSE_MS)) {
        *has_turn = flock(lock, LOCK_EX | LOCK_NB) == 0;
        bool goes_on = !*has_turn && is_worth_waiting(lock, lav_now() - start, patience);
        LAV_TRY(look_again(cache, stale, err));
        if (*stale || !goes_on) return LAV_OK;
        LAV_TRY(lav_check_interrupt(cache->monitor, err));
    }
}

LavStatus lav_cache_try_to_write(LavCache *cache, int64_t patience, bool *stale, LavError **err) {
    if (!cache->never_waits || lav_cache_is_writer(cache)) return lav_cache_write_unless_stale(cache, stale, err);
    int lock;
    bool has_turn;
    LAV_TRY(open_lock(cache, &lock, err));
    LavStatus st = await_turn(cache, lock, patience, &has_turn, stale, err);
    if (st == LAV_OK && has_turn) return become_writer(cache, lock, err);
    lav_unlock(&lock);
    return st;
}

/* As the writer */

LavStatus lav_cache_commit(LavCache *cache, LavError **err) {
    if (!lav_cache_is_writer(cache)) return LAV_OK;
    LavStatus st = lav_cache_end_transaction(cache, err);
    if (st == LAV_OK) st = begin_writing(cache, err);
    if (st == LAV_OK) lav_checkpoint_if_due(&cache->checkpoint, cache);
    resume(cache);
    return st;
}

LavStatus lav_cache_read(LavCache *cache, LavError **err) {
    if (!lav_cache_is_writer(cache)) return LAV_OK;
    LavStatus st = lav_cache_end_transaction(cache, err);
    if (st == LAV_OK) st = return_to_reading(cache, err);
    if (st == LAV_OK) lav_unlock(&cache->writer_lock);
    if (st == LAV_OK) lav_checkpoint_if_due(&cache->checkpoint, cache);
    resume(cache);
    return st;
}

LavStatus lav_cache_begin_change(LavCache *cache, LavError **err) {
    return lav_db_exec(cache->db, "SAVEPOINT change", err);
}

LavStatus lav_cache_end_change(LavCache *cache, LavStatus outcome, LavError **err) {
    if (outcome == LAV_OK) outcome = lav_db_exec(cache->db, "RELEASE change", err);
    if (outcome != LAV_OK && lav_db_exec(cache->db, "ROLLBACK TO change; RELEASE change", NULL) != LAV_OK) {
        lav_db_exec(cache->db, "ROLLBACK", NULL);
        resume(cache);
    }
    return outcome;
}

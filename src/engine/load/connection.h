/* What the files that make up a LavCache share. */
#ifndef LAV_ENGINE_LOAD_CONNECTION_H
#define LAV_ENGINE_LOAD_CONNECTION_H

#include "base/lock.h"
#include "engine/load/checkpoint.h"
#include "engine/load/shelf.h"

typedef enum { LAV_FOR_QUERIES, LAV_FOR_SORTING } LavPurpose;

/* The statements of every query. */
typedef enum { LAV_ROUTINE_BEGIN, LAV_ROUTINE_VERSION, LAV_ROUTINE_COMMIT, LAV_ROUTINE_COUNT } LavRoutine;

struct LavCache {
    LavArena *arena;
    const LavMonitor *monitor;
    const char *folder, *path, *lock_path, *served_path;
    sqlite3 *db;
    sqlite3_stmt *routine[LAV_ROUTINE_COUNT]; /* each is prepared on first use */
    int writer_lock;                          /* -1 while reading */
    int served_lock;                          /* -1 unless a query that never waits has used it */
    int64_t version;                          /* differs whenever another connection has committed */
    uint64_t memory_limit;                    /* zero for the default */
    bool scratch, never_waits;
    bool declines_to_wait, has_declined;
    LavCheckpoint checkpoint;
    const char *task;
    uint64_t done, total;

    LavCacheShelf *shelf; /* may be NULL */
    bool was_shelved;
    bool is_roomy;   /* it keeps all its pages while it is shelved */
    bool is_retired; /* its notes may be untrue, and it is not shelved again */
    LavNotes notes;
};

/* Gives one of its connections a share of the memory. */
LavStatus lav_cache_allot(const LavCache *cache, sqlite3 *db, LavPurpose purpose, LavError **err);
bool lav_cache_was_deleted(const LavCache *cache);
LavStatus lav_cache_wait_for_lock(const LavCache *cache, int fd, LavLockKind kind, LavError **err);
LavStatus lav_cache_begin_reading(LavCache *cache, LavError **err);
LavStatus lav_cache_end_transaction(LavCache *cache, LavError **err);
/* Makes lav_cache_is_served() true until this one is closed, if it can. */
void lav_cache_mark_served(LavCache *cache);

#endif

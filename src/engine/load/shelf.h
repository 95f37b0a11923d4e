/* Where caches wait between queries, so that the next finds its schema parsed, its pages read and its notes made. */
#ifndef LAV_ENGINE_LOAD_SHELF_H
#define LAV_ENGINE_LOAD_SHELF_H

#include <pthread.h>

#include "engine/load/cache.h"
#include "engine/load/notes.h"

enum { LAV_MOST_SHELVED = 32 };

/* An engine that is dear to start, and so waits there too. It serves many queries at once. */
typedef struct LavShelfGuest {
    atomic_size_t holders;
    void (*end)(struct LavShelfGuest *guest); /* after the last of those */
} LavShelfGuest;

/* Threads may share it. */
typedef struct {
    atomic_bool has_roomy;              /* on it or in use */
    pthread_mutex_t lock;               /* guards the rest */
    LavCache *caches[LAV_MOST_SHELVED]; /* the last is taken first */
    size_t count;
    LavShelfGuest *guest; /* may be NULL */
} LavCacheShelf;
#define LAV_CACHE_SHELF_INIT                                                                                           \
    { .lock = PTHREAD_MUTEX_INITIALIZER }

/* Closes the caches that are on it, and releases its guest. */
void lav_shelf_clear(LavCacheShelf *shelf);

/* For the caller to release. NULL if there is none. */
LavShelfGuest *lav_shelf_hold_guest(LavCacheShelf *shelf);
/* Holds it in place of any other. Both of these take NULL. */
void lav_shelf_set_guest(LavCacheShelf *shelf, LavShelfGuest *guest);
void lav_guest_release(void *guest);

/* As lav_cache_open() and lav_cache_close(), by way of `shelf`, which may be NULL. */
LavStatus lav_cache_take(LavCacheShelf *shelf, const char *root, bool never_waits, const LavMonitor *monitor,
                         LavCache **out, LavError **err);
void lav_cache_put_back(LavCache *cache);
/* Has it closed when it is put back. */
void lav_cache_retire(LavCache *cache);

/* While it is set, lav_cache_write() fails rather than wait for another writer. Returns whether it has done so since
 * the last call. */
bool lav_cache_decline_to_wait(LavCache *cache, bool declines);

/* Those of the state that it reads. NULL if notes are not worth making: in its first query, and once it is retired, as
 * it is when it writes or moves on to another state. */
LavNotes *lav_cache_notes(LavCache *cache);

#endif

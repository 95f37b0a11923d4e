/* Loading and merging stream their rows, so what grows with the data is all SQLite's: its cache of pages, and its
 * sorters, each of which fills as much memory as that cache before it writes a run to disk, and twice that with a
 * second thread. A temporary table has a small cache of its own. */
#include "engine/load/allot.h"

#include <inttypes.h>

#include "engine/load/connection.h"

enum {
    MEBIBYTE = 1 << 20,
    DEFAULT_LIMIT = 256 * MEBIBYTE,
    LEAST_FOR_TWO_THREADS = 64 * MEBIBYTE,
    SHARES = 8, /* the cache, two sorters with two threads each, and the rest */
    SMALLEST_CACHE = MEBIBYTE / 2,
    LARGEST_CACHE = 1024 * MEBIBYTE,
    SORTING_CACHE = 2 * MEBIBYTE, /* runs are sorted fastest if they fit in the processor's cache */
};

static uint64_t limit_of(const LavCache *cache) {
    return cache->memory_limit ? cache->memory_limit : DEFAULT_LIMIT;
}

uint64_t lav_cache_page_bytes(const LavCache *cache) {
    uint64_t share = limit_of(cache) / SHARES;
    return share < SMALLEST_CACHE ? SMALLEST_CACHE : share < LARGEST_CACHE ? share : LARGEST_CACHE;
}

LavStatus lav_cache_allot(const LavCache *cache, sqlite3 *db, LavPurpose purpose, LavError **err) {
    uint64_t bytes = lav_cache_page_bytes(cache);
    if (purpose == LAV_FOR_SORTING && bytes > SORTING_CACHE) bytes = SORTING_CACHE;
    char settings[sizeof "PRAGMA cache_size = -18446744073709551615; PRAGMA threads = 1"];
    snprintf(settings, sizeof settings, "PRAGMA cache_size = -%" PRIu64 "; PRAGMA threads = %d", bytes >> 10,
             limit_of(cache) >= LEAST_FOR_TWO_THREADS);
    return lav_db_exec(db, settings, err);
}

LavStatus lav_cache_limit_memory(LavCache *cache, uint64_t bytes, LavError **err) {
    if (bytes == cache->memory_limit) return LAV_OK;
    cache->memory_limit = bytes;
    return lav_cache_allot(cache, cache->db, lav_cache_is_writer(cache) ? LAV_FOR_SORTING : LAV_FOR_QUERIES, err);
}

uint64_t lav_cache_memory_limit(const LavCache *cache) {
    return cache->memory_limit;
}

#include "engine/load/connection.h"

/* What a cache may hold while it is shelved. Only one keeps more pages: the others are there for look-ups, which find
 * theirs in the kernel's cache nearly as fast. */
enum { MOST_NOTED_BYTES = 512 << 10, MOST_PAGE_BYTES = 1 << 20 };

/* NULL if it is empty. */
static LavCache *take_last(LavCacheShelf *shelf) {
    pthread_mutex_lock(&shelf->lock);
    LavCache *cache = shelf->count ? shelf->caches[--shelf->count] : NULL;
    pthread_mutex_unlock(&shelf->lock);
    return cache;
}

static bool add_last(LavCacheShelf *shelf, LavCache *cache) {
    pthread_mutex_lock(&shelf->lock);
    bool has_room = shelf->count < LAV_MOST_SHELVED;
    if (has_room) shelf->caches[shelf->count++] = cache;
    pthread_mutex_unlock(&shelf->lock);
    return has_room;
}

static void discard(LavCache *cache) {
    if (cache->is_roomy) cache->shelf->has_roomy = false;
    lav_cache_close(cache);
}

void lav_guest_release(void *guest) {
    LavShelfGuest *held = guest;
    if (held && --held->holders == 0) held->end(held);
}

LavShelfGuest *lav_shelf_hold_guest(LavCacheShelf *shelf) {
    pthread_mutex_lock(&shelf->lock);
    LavShelfGuest *guest = shelf->guest;
    if (guest) guest->holders++;
    pthread_mutex_unlock(&shelf->lock);
    return guest;
}

void lav_shelf_set_guest(LavCacheShelf *shelf, LavShelfGuest *guest) {
    if (guest) guest->holders++;
    pthread_mutex_lock(&shelf->lock);
    LavShelfGuest *former = shelf->guest;
    shelf->guest = guest;
    pthread_mutex_unlock(&shelf->lock);
    lav_guest_release(former);
}

void lav_shelf_clear(LavCacheShelf *shelf) {
    lav_shelf_set_guest(shelf, NULL);
    for (LavCache *cache; (cache = take_last(shelf));) discard(cache);
}

static bool wake(LavCache *cache, const LavMonitor *monitor) {
    int64_t version = cache->version;
    if (lav_cache_was_deleted(cache)) return false;
    lav_cache_set_monitor(cache, monitor);
    if (lav_cache_begin_reading(cache, NULL) != LAV_OK) return false;
    if (cache->version != version) lav_notes_clear(&cache->notes);
    return true;
}

LavStatus lav_cache_take(LavCacheShelf *shelf, const char *root, bool never_waits, const LavMonitor *monitor,
                         LavCache **out, LavError **err) {
    if (!shelf || !root) return lav_cache_open(root, monitor, out, err);
    while ((*out = take_last(shelf)) && !wake(*out, monitor)) {
        discard(*out);
        LAV_TRY(lav_check_interrupt(monitor, err));
    }
    if (!*out) LAV_TRY(lav_cache_open(root, monitor, out, err));
    (*out)->shelf = shelf;
    (*out)->never_waits = never_waits;
    if (never_waits) lav_cache_mark_served(*out);
    return LAV_OK;
}

static void slim(LavCache *cache) {
    const LavNotes *notes = &cache->notes;
    if (notes->arena &&
        (lav_arena_failed(notes->arena) || lav_arena_size(notes->arena) + notes->weight > MOST_NOTED_BYTES))
        lav_notes_clear(&cache->notes);
    int bytes = 0, most_ever;
    sqlite3_db_status(cache->db, SQLITE_DBSTATUS_CACHE_USED, &bytes, &most_ever, false);
    if (bytes <= MOST_PAGE_BYTES || cache->is_roomy) return;
    cache->is_roomy = !atomic_exchange(&cache->shelf->has_roomy, true);
    if (!cache->is_roomy) sqlite3_db_release_memory(cache->db);
}

static bool shelve(LavCache *cache) {
    lav_cache_set_monitor(cache, NULL);
    if (lav_cache_end_transaction(cache, NULL) != LAV_OK) return false;
    slim(cache);
    cache->was_shelved = true;
    return add_last(cache->shelf, cache);
}

/* One that has written is retired, because closing lets SQLite empty the log. */
void lav_cache_put_back(LavCache *cache) {
    if (!cache || !cache->shelf) {
        lav_cache_close(cache);
    } else if (cache->is_retired || !shelve(cache)) {
        discard(cache);
    }
}

void lav_cache_retire(LavCache *cache) {
    cache->is_retired = true;
}

LavNotes *lav_cache_notes(LavCache *cache) {
    if (!cache->was_shelved || cache->is_retired) return NULL;
    if (!cache->notes.arena) cache->notes.arena = lav_arena_new();
    cache->is_retired = !cache->notes.arena;
    return cache->notes.arena ? &cache->notes : NULL;
}

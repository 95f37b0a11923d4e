#include "base/map.h"

#include <xxhash.h>

#include "base/ascii.h"
#include "base/map_slot.h"

typedef LavMapSlot Slot;

uint64_t lav_hash(uint64_t seed, LavStr bytes) {
    return XXH3_64bits_withSeed(bytes.data, bytes.length, seed);
}

uint64_t lav_hash_number(uint64_t seed, uint64_t number) {
    XXH64_canonical_t bytes;
    XXH64_canonicalFromHash(&bytes, number);
    return XXH3_64bits_withSeed(&bytes, sizeof bytes, seed);
}

/* The key's slot, or the free one where it belongs. */
static Slot *probe(const LavMap *map, uint64_t hash, LavStr key) {
    for (size_t i = hash;; i++) {
        Slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->value || (slot->hash == hash && lav_str_equal(slot->key, key))) return slot;
    }
}

static bool grow(LavArena *arena, LavMap *map) {
    LavMap larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    larger.slots = LAV_NEW_ARRAY(arena, Slot, larger.capacity);
    if (!larger.slots) return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const Slot *slot = &map->slots[i];
        if (slot->value) *probe(&larger, slot->hash, slot->key) = *slot;
    }
    *map = larger;
    return true;
}

void *lav_map_get(const LavMap *map, LavStr key) {
    return map->count ? (void *)probe(map, lav_hash(0, key), key)->value : NULL;
}

bool lav_map_put(LavArena *arena, LavMap *map, LavStr key, const void *value) {
    if (map->count * 2 >= map->capacity && !grow(arena, map)) return false;
    uint64_t hash = lav_hash(0, key);
    Slot *slot = probe(map, hash, key);
    map->count += !slot->value;
    *slot = (Slot){hash, key, value};
    return true;
}

static LavStr folded(LavArena *arena, const char *name) {
    char *copy = lav_strdup(arena, name);
    for (char *c = copy; c && *c; c++) *c = lav_ascii_lower(*c);
    return lav_str(copy);
}

const char *lav_unique_name(LavArena *arena, LavMap *taken, const char *wanted) {
    const char *name = wanted;
    for (unsigned number = 2;; number++) {
        LavStr key = folded(arena, name);
        if (!key.data) return NULL;
        if (!lav_map_get(taken, key)) return lav_map_put(arena, taken, key, name) ? name : NULL;
        name = lav_format(arena, "%s_%u", wanted, number);
    }
}

void lav_reserve_name(LavArena *arena, LavMap *taken, const char *name) {
    LavStr key = folded(arena, name);
    if (key.data) lav_map_put(arena, taken, key, name);
}

#include "sketch/hash_set.h"

/* The hash's slot, or the free one where it belongs. */
static uint64_t *probe(const LavHashSet *set, uint64_t hash) {
    for (size_t i = hash;; i++) {
        uint64_t *slot = &set->slots[i & (set->capacity - 1)];
        if (!*slot || *slot == hash) return slot;
    }
}

static bool grow(LavArena *arena, LavHashSet *set) {
    LavHashSet larger = {.count = set->count, .capacity = set->capacity ? set->capacity * 2 : 16};
    if (!(larger.slots = LAV_NEW_ARRAY(arena, uint64_t, larger.capacity))) return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i]) *probe(&larger, set->slots[i]) = set->slots[i];
    *set = larger;
    return true;
}

bool lav_hash_set_add(LavArena *arena, LavHashSet *set, uint64_t hash) {
    if (set->count >= set->capacity - set->capacity / 4 && !grow(arena, set)) return true;
    hash += !hash;
    uint64_t *slot = probe(set, hash);
    if (*slot) return false;
    *slot = hash;
    set->count++;
    return true;
}

bool lav_hash_set_has(const LavHashSet *set, uint64_t hash) {
    return set->count && *probe(set, hash + !hash);
}

/* Going round from a free slot, each hash is put back after all those that may have displaced it. */
void lav_hash_set_drop_above(LavHashSet *set, uint64_t greatest) {
    size_t start = 0;
    while (start < set->capacity && set->slots[start]) start++;
    for (size_t i = 0; i < set->capacity; i++) {
        uint64_t *slot = &set->slots[(start + i) & (set->capacity - 1)], hash = *slot;
        *slot = 0;
        if (hash > greatest) {
            set->count--;
        } else if (hash) {
            *probe(set, hash) = hash;
        }
    }
}

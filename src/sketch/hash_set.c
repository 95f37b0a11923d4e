#include "sketch/hash_set.h"

/* The hash's slot, or the free one where it belongs. */
static uint64_t *probe(const LavHashSet *set, uint64_t hash) {
    for (size_t i = hash;; i++) {
        uint64_t *slot = &set->slots[i & (set->capacity - 1)];
        if (!*slot || *slot == hash) return slot;
    }
}

static bool is_full(size_t count, size_t capacity) {
    return count >= capacity - capacity / 4;
}

static bool grow(LavArena *arena, LavHashSet *set, size_t count) {
    LavHashSet larger = {.count = set->count, .capacity = 16};
    while (is_full(count, larger.capacity)) larger.capacity *= 2;
    if (!(larger.slots = LAV_NEW_ARRAY(arena, uint64_t, larger.capacity))) return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i]) *probe(&larger, set->slots[i]) = set->slots[i];
    *set = larger;
    return true;
}

void lav_hash_set_reserve(LavArena *arena, LavHashSet *set, size_t count) {
    if (count && is_full(count, set->capacity)) grow(arena, set, count);
}

bool lav_hash_set_add(LavArena *arena, LavHashSet *set, uint64_t hash) {
    if (is_full(set->count, set->capacity) && !grow(arena, set, set->count)) return true;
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

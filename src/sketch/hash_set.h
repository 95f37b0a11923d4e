/* A set of 64-bit hashes that grows in an arena. A zeroed set is empty. */
#ifndef LAV_SKETCH_HASH_SET_H
#define LAV_SKETCH_HASH_SET_H

#include <stdint.h>

#include "base/arena.h"

typedef struct {
    uint64_t *slots; /* 0 is a free one, so the hash 0 is kept as 1 */
    size_t count, capacity;
} LavHashSet;

/* Makes room for `count` in all. Hashes that come in the order of another set's slots would crowd a growing one. */
void lav_hash_set_reserve(LavArena *arena, LavHashSet *set, size_t count);
/* False if it was there already. Without memory it is left out, and the arena is marked. */
bool lav_hash_set_add(LavArena *arena, LavHashSet *set, uint64_t hash);
bool lav_hash_set_has(const LavHashSet *set, uint64_t hash);
void lav_hash_set_drop_above(LavHashSet *set, uint64_t greatest);

#endif

/* A set of values that is searched for, in terms of one shard's lists. */
#ifndef LAV_LAKE_FIND_SOUGHT_H
#define LAV_LAKE_FIND_SOUGHT_H

#include "lake/store/shard.h"

typedef struct {
    const uint64_t *hashes; /* distinct */
    size_t count;
} LavValueSet;

static inline LavValueSet lav_values_of(const LavContentsColumn *column) {
    return (LavValueSet){column->hashes, column->count};
}

typedef struct {
    const LavShard *shard;
    LavIds lists;         /* those that have any of the values, rising */
    const uint32_t *rest; /* how many of the values are in each of those or a later one; and a last 0 */
} LavSought;

/* It has no lists if the shard has fewer of the values than are `needed`, or for lack of memory, which marks the arena.
 */
LavSought lav_seek(LavArena *arena, const LavShard *shard, LavValueSet values, double needed);

static inline uint32_t lav_sought_weight(const LavSought *sought, size_t step) {
    return sought->rest[step] - sought->rest[step + 1];
}

/* How many of the values in the lists from `step` on the set has. It gives up once that must be less than `needed`. */
uint32_t lav_sought_overlap(const LavSought *sought, size_t step, uint32_t set, uint32_t needed);
/* The overlap with each of the shard's sets. NULL if there is no memory. */
uint32_t *lav_sought_overlaps(LavArena *arena, const LavSought *sought);

#endif

/* How many different items there are. Up to a limit their hashes are kept, and the count is exact. Past it, a
 * HyperLogLog (Flajolet et al., 2007) of 16 KB takes over. Lack of memory marks the arena. */
#ifndef LAV_SKETCH_DISTINCT_H
#define LAV_SKETCH_DISTINCT_H

#include "sketch/hash_set.h"

/* Of an estimate, as a share of the count. */
#define LAV_DISTINCT_STANDARD_ERROR 0.0082

/* Set the first two, and leave the rest zero. */
typedef struct {
    LavArena *arena;
    size_t limit;
    LavHashSet seen;
    uint8_t *registers; /* NULL while it is exact */
} LavDistinct;

/* `hash` is one such as lav_hash() or lav_mix() gives. False if it is known to be a repeat. */
bool lav_distinct_add(LavDistinct *distinct, uint64_t hash);
/* The same as adding all that `other` was given. */
void lav_distinct_merge(LavDistinct *distinct, const LavDistinct *other);
uint64_t lav_distinct_count(const LavDistinct *distinct);

static inline bool lav_distinct_is_exact(const LavDistinct *distinct) {
    return !distinct->registers;
}

#endif

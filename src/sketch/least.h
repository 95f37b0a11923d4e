/* The items of a stream that have the least ranks. Where a rank is a hash of the item, that is a sample which doesn't
 * depend on the order, and which two streams choose alike as far as they share items (Cohen and Kaplan, 2007). */
#ifndef LAV_SKETCH_LEAST_H
#define LAV_SKETCH_LEAST_H

#include <stdint.h>

#include "base/vec.h"

typedef struct {
    uint64_t rank;
    const void *item;
} LavRanked;

typedef struct {
    size_t size;      /* how many to keep; not 0 */
    uint64_t ceiling; /* no item up to this rank has been dropped, but for ties with it */
    LAV_VEC(LavRanked) kept;
} LavLeast;

static inline LavLeast lav_least(size_t size) {
    return (LavLeast){.size = size, .ceiling = UINT64_MAX};
}

/* Of n items, about size × log2(n / size) are wanted as they come. */
static inline bool lav_least_wants(const LavLeast *least, uint64_t rank) {
    return rank <= least->ceiling;
}

/* Borrows an item that is wanted. Lack of memory marks the arena. */
void lav_least_add(LavArena *arena, LavLeast *least, uint64_t rank, const void *item);
/* Leaves at most `size` in `kept`, in order of rising rank. */
void lav_least_settle(LavLeast *least);

#endif

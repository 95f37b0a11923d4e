#include "sketch/least.h"

static int by_rank(const void *a, const void *b) {
    uint64_t left = ((const LavRanked *)a)->rank, right = ((const LavRanked *)b)->rank;
    return LAV_COMPARE(left, right);
}

void lav_least_settle(LavLeast *least) {
    LAV_SORT(least->kept, by_rank);
    if (least->kept.count <= least->size) return;
    least->kept.count = least->size;
    least->ceiling = least->kept.items[least->size - 1].rank;
}

void lav_least_add(LavArena *arena, LavLeast *least, uint64_t rank, const void *item) {
    LAV_PUSH(arena, &least->kept, (LavRanked){rank, item});
    if (least->kept.count / 2 >= least->size) lav_least_settle(least);
}

/* One partition of a join. It does as its batches say, and knows nothing of time, of the layout or of the others. So
 * whoever applies the same batches has the same partition. */
#ifndef LAV_STREAM_JOIN_PARTITION_H
#define LAV_STREAM_JOIN_PARTITION_H

#include "stream/join/index.h"

/* Zeroed but for the rule, it is empty. */
typedef struct {
    const LavJoinRule *rule;
    LavJoinIndex *index;
    LAV_VEC(LavJoinOrder) arrivals; /* on the heap */
    LAV_VEC(bool) is_taken;         /* by handle; likewise */
    uint64_t work[LAV_MOST_CELLS];
} LavPartition;

/* What a batch gave. */
typedef struct {
    LavJoinPairs pairs;
    uint32_t round;         /* that it reports on; 0 for none */
    LAV_VEC(uint64_t) work; /* then for each cell; on the heap */
} LavHarvest;

/* `batch` is aligned as the heap is. With `only_stores`, nothing is compared, as for one that was applied before. */
LavStatus lav_partition_apply(LavPartition *partition, LavStr batch, bool only_stores, LavHarvest *out, LavError **err);
void lav_partition_clear(LavPartition *partition);
void lav_harvest_free(LavHarvest *harvest);

#endif

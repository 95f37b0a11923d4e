/* The records that one partition stores, and the search among them. There is one kind for sets and strings, and one
 * for vectors. What returns false or NULL has run out of memory, and the index can then only be freed. */
#ifndef LAV_STREAM_JOIN_INDEX_H
#define LAV_STREAM_JOIN_INDEX_H

#include "stream/join/batch.h"
#include "stream/join/pairs.h"

/* Where a search leaves what it finds. */
typedef struct {
    LavJoinPairs *pairs;
    uint64_t *work; /* for each cell, in steps of about a nanosecond. Counted, so a busy machine does not skew them */
} LavJoinYield;

typedef struct LavJoinIndex {
    /* As if one after the other. A handle is free, and at most one past the highest so far. */
    bool (*receive)(struct LavJoinIndex *index, const LavJoinOrder *arrivals, size_t count, LavJoinYield yield);
    void (*forget)(struct LavJoinIndex *index, uint32_t handle);
    void (*free)(struct LavJoinIndex *index);
    const LavJoinRule *rule;
} LavJoinIndex;

LavJoinIndex *lav_prefix_index_new(const LavJoinRule *rule);
LavJoinIndex *lav_block_index_new(const LavJoinRule *rule);

#endif

/* The pairs that a join has found, and their rows. */
#ifndef LAV_STREAM_JOIN_PAIRS_H
#define LAV_STREAM_JOIN_PAIRS_H

#include "stream/join/rule.h"
#include "stream/outlet.h"

/* Left is the record of the earlier input, or in a self-join the one that came first. */
typedef struct {
    uint64_t later, earlier; /* serial numbers, by which rows are ordered */
    uint64_t identities[2];
    uint32_t streams[2];
    LavStr keys[2];
    double score;
} LavJoinPair;

/* Zeroed, it is empty. */
typedef struct {
    LAV_VEC(LavJoinPair) list; /* on the heap */
    LavArena *keys;
} LavJoinPairs;

/* False if there is no memory. */
bool lav_pairs_add(LavJoinPairs *pairs, const LavJoinRecord *earlier, const LavJoinRecord *later, double score);
void lav_pairs_clear(LavJoinPairs *pairs);
void lav_pairs_free(LavJoinPairs *pairs);

typedef struct {
    LavOutlet *outlet;
    LavTexts streams;  /* their names, if the rows have them */
    uint64_t job_hash; /* so that a broker takes no other job's pair for a repeat */
} LavPairWriter;

LavTexts lav_pair_columns(bool with_streams);
/* In the order in which their records came. */
LavStatus lav_pairs_write(const LavPairWriter *writer, LavJoinPair *pairs, size_t count, LavError **err);

#endif

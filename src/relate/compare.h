/* What two tables have to do with each other. It depends on no third, so it stays true as a collection grows. */
#ifndef LAV_RELATE_COMPARE_H
#define LAV_RELATE_COMPARE_H

#include "relate/digest.h"

typedef struct {
    double prefilter; /* how similar the profiles must be for the samples to be aligned */
    double least;     /* the least score of a pair of attributes that is kept */
    LavMatching matching;
    unsigned iterations;
    uint64_t seed;
} LavComparing;

/* Scores are whole thousandths. */
typedef struct {
    LavPairs attributes;
    float mean; /* over the attributes of both, each with at most one partner */
    float best; /* of any pair, kept or not */
    bool was_aligned;
} LavTableComparison;

uint64_t lav_comparing_hash(const LavComparing *how);

/* Any thread may call it. It only asks `monitor` whether to stop. */
LavStatus lav_compare_digests(LavArena *arena, const LavDigest *left, const LavDigest *right, const LavComparing *how,
                              const LavMonitor *monitor, LavTableComparison *out, LavError **err);

#endif

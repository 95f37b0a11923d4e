/* Quantiles, by a stack of compactors (Karnin, Lang and Liberty, 2016), here all of one capacity. A number on level h
 * stands for 2^h of them. A full level is sorted, and a coin sends either its odd or its even places up.
 *
 * Fewer numbers than the capacity are kept as they are. With more, a rank is off by less than 8/capacity of their
 * count, but for one chance in a million; memory grows with the count's logarithm. Lack of memory marks the arena. */
#ifndef LAV_SKETCH_QUANTILES_H
#define LAV_SKETCH_QUANTILES_H

#include <stdint.h>

#include "base/vec.h"

enum { LAV_QUANTILE_LEVELS = 64 };

/* Set the first three, and leave the rest zero. */
typedef struct {
    LavArena *arena;
    size_t capacity; /* even */
    uint64_t coin;   /* a seed */
    uint64_t count;
    double least, greatest; /* always exact */
    bool is_compacted;      /* and so no longer exact */
    uint64_t *scratch;
    LAV_VEC(uint64_t) levels[LAV_QUANTILE_LEVELS];
} LavQuantiles;

/* `value` is not NaN. */
void lav_quantiles_add(LavQuantiles *quantiles, double value, uint64_t times);
void lav_quantiles_merge(LavQuantiles *quantiles, const LavQuantiles *other);

/* The distribution as it stands, to be asked. */
typedef struct {
    struct LavStep *steps;
    size_t count;
    double least, greatest;
} LavRanks;

LavRanks lav_quantiles_rank(LavArena *arena, const LavQuantiles *quantiles);
/* The least number that this share of them, from 0 to 1, are at or below. NaN if there are none. */
double lav_ranks_quantile(const LavRanks *ranks, double share);
uint64_t lav_ranks_below(const LavRanks *ranks, double value);

#endif

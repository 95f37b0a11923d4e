/* The heaviest one-to-one matching in a sparse bipartite graph. */
#ifndef LAV_LAKE_FIND_MATCHING_H
#define LAV_LAKE_FIND_MATCHING_H

#include "base/monitor.h"
#include "base/vec.h"

/* The weight of a similarity of 1. Weights are whole, so that sums are exact; and every fraction up to sixteenths is.
 */
enum { LAV_FULL_WEIGHT = 720720 };

/* The ends are any numbers. No two edges have the same ones, and no weight is 0. */
typedef struct {
    uint32_t left, right, weight;
} LavEdge;
typedef LAV_VEC(LavEdge) LavEdges;

typedef struct {
    uint64_t weight;
    LavEdges edges; /* by their left ends */
} LavBestMatch;

/* It gives up as soon as the weight must be below `needed`, and leaves it 0. It takes much of `scratch`. */
LavStatus lav_match_best(LavArena *scratch, LavEdges edges, uint64_t needed, const LavMonitor *monitor,
                         LavBestMatch *out, LavError **err);

#endif

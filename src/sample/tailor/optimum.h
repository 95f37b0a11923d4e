/* The least cost to expect for each *state*, which is what the groups still need, if no row were ever a duplicate
 * (Nargesian, Asudeh and Jagadish, 2021). */
#ifndef LAV_SAMPLE_TAILOR_OPTIMUM_H
#define LAV_SAMPLE_TAILOR_OPTIMUM_H

#include "sample/tailor/purchase.h"

typedef struct LavOptimum {
    const LavMarket *market;
    size_t *strides; /* by group: what one more row of it adds to a state's number */
    double *costs;   /* by state. The last needs all that is wanted */
    size_t states;
} LavOptimum;

/* Whether the states are few enough. */
bool lav_optimum_is_within_reach(const LavMarket *market);
LavStatus lav_optimum_new(LavArena *arena, const LavMarket *market, const LavOptimum **out, LavError **err);
void lav_needs_of_state(const LavOptimum *optimum, size_t state, uint64_t *needs);
/* Writes how much of the whole cost goes to each seller. */
LavStatus lav_optimum_by_seller(const LavOptimum *optimum, double *out, LavError **err);

#endif

/* The cost to expect of a policy that knows the stock, from each *state*, which is what the groups still need. It is
 * found by dynamic programming, as if no row were ever a duplicate. */
#ifndef LAV_SAMPLE_TAILOR_STATES_H
#define LAV_SAMPLE_TAILOR_STATES_H

#include "sample/tailor/purchase.h"

typedef struct LavStates {
    size_t *strides; /* by group: what one more row of it adds to a state's number */
    double *costs;   /* by state. The last needs all that is wanted */
    size_t count;
} LavStates;

bool lav_states_are_few(const LavMarket *market);
/* Whether duplicates can raise such costs by a hundredth at most. */
bool lav_duplicates_are_rare(const LavMarket *market);

/* These two restart the purchase. The first sets its `states`. */
LavStatus lav_states_work_out(LavArena *arena, LavPurchase *purchase, LavError **err);
/* Writes how much of the whole cost goes to each seller. */
LavStatus lav_states_by_seller(LavPurchase *purchase, double *out, LavError **err);
void lav_needs_of_state(const LavMarket *market, size_t state, uint64_t *needs);

#endif

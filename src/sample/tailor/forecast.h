/* What a policy is expected to cost, whatever the budget. */
#ifndef LAV_SAMPLE_TAILOR_FORECAST_H
#define LAV_SAMPLE_TAILOR_FORECAST_H

#include "sample/tailor/states.h"

typedef struct {
    double total; /* NaN if simulating it would take too long */
    double *by_seller;
    double error; /* the total's standard error; NaN unless it was simulated */
} LavForecast;

/* Whether the costs of its states hold. */
static inline bool lav_forecast_is_computed(const LavPurchase *purchase) {
    return purchase->states && lav_duplicates_are_rare(purchase->market);
}

/* Restarts the purchase. `needs` is as for that. A simulation takes 1/`parts` of the usual time. */
LavStatus lav_forecast(LavArena *arena, LavPurchase *purchase, const uint64_t *needs, size_t parts, LavForecast *out,
                       LavError **err);

#endif

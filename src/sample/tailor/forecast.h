/* What a policy is expected to cost, whatever the budget. */
#ifndef LAV_SAMPLE_TAILOR_FORECAST_H
#define LAV_SAMPLE_TAILOR_FORECAST_H

#include "sample/tailor/optimum.h"

typedef struct {
    double total;
    double *by_seller;
    uint64_t runs; /* that were simulated; 0 if it was computed */
} LavForecast;

/* Whether the optimum's own figures hold: duplicates can raise them by a hundredth at most. */
bool lav_optimum_holds(const LavPurchase *purchase);
/* `needs` is as for lav_purchase_restart(). A simulation takes 1/`parts` of the usual time, and leaves its last run in
 * `purchase`. `out->by_seller` is the caller's. */
LavStatus lav_forecast(LavPurchase *purchase, const uint64_t *needs, size_t parts, LavForecast *out, LavError **err);

#endif

#include "sample/tailor/forecast.h"

#include <math.h>

/* Time is counted in steps, of a nanosecond or two, so that the result is always the same. */
enum { USUAL_STEPS = 1 << 27, MOST_STEPS = 1 << 30 };
enum { FEWEST_RUNS = 5, FEW_RUNS = 20, MANY_RUNS = 100 };

/* Until the mean's standard error is a thousandth of it, or the time is up. A few runs may take longer. */
static LavStatus simulate(LavPurchase *p, const uint64_t *needs, size_t parts, LavForecast *out, LavError **err) {
    const double precision = 1e-3;
    double runs = 0, squares = 0;
    p->random = UINT64_MAX / 3;
    for (uint64_t steps = 0, most = MOST_STEPS / parts; steps < (runs < FEW_RUNS ? most : USUAL_STEPS / parts);) {
        lav_purchase_restart(p, needs, INFINITY);
        LAV_TRY(lav_purchase_run(p, most - steps, err));
        if (p->lacking) break;
        steps += p->steps;
        double step = p->spent - out->total;
        out->total += step / ++runs;
        squares += step * (p->spent - out->total);
        LAV_EACH (seller, p->market->sellers) {
            double *mean = &out->by_seller[seller_index];
            *mean += ((double)p->receipts[seller_index].drawn * seller->cost - *mean) / runs;
        }
        out->error = runs < FEWEST_RUNS ? NAN : sqrt(squares / (runs - 1) / runs);
        if (runs >= MANY_RUNS && out->error <= precision * out->total) break;
    }
    if (runs < FEWEST_RUNS) out->total = NAN;
    return LAV_OK;
}

LavStatus lav_forecast(LavArena *arena, LavPurchase *p, const uint64_t *needs, size_t parts, LavForecast *out,
                       LavError **err) {
    *out = (LavForecast){.by_seller = LAV_NEW_ARRAY(arena, double, p->market->sellers.count), .error = NAN};
    if (!out->by_seller) return lav_fail_nomem(err);
    if (needs || !lav_forecast_is_computed(p)) return simulate(p, needs, parts, out, err);
    out->total = p->states->costs[p->states->count - 1];
    return lav_states_by_seller(p, out->by_seller, err);
}

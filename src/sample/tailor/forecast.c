#include "sample/tailor/forecast.h"

#include <math.h>

/* On average, half of what is wanted of a group has been kept, and is no longer fresh. */
bool lav_optimum_holds(const LavPurchase *purchase) {
    const double tolerance = 0.01;
    const LavMarket *market = purchase->market;
    LAV_EACH (group, market->groups) {
        double stale = ((double)group.wanted - 1) / 2 * (double)group.most_copies;
        for (size_t seller = 0; seller < market->sellers.count; seller++) {
            uint64_t stock = lav_stock_of(market, market->stock, seller)[group_index];
            if (stock && stale > tolerance * (double)stock) return false;
        }
    }
    return purchase->optimum;
}

/* Until the mean's standard error is a thousandth of it, or a few tenths of a second have passed. Time is counted in
 * steps, so that the result is always the same. */
static LavStatus simulate(LavPurchase *p, const uint64_t *needs, size_t parts, LavForecast *out, LavError **err) {
    enum { FEW_RUNS = 100, STEPS_A_DRAW = 16, MOST_STEPS = 1 << 27 };
    const double precision = 1e-3;
    const LavMarket *market = p->market;
    double squares = 0;
    bool is_precise = false;
    p->random = UINT64_MAX / 3;
    memset(out->by_seller, 0, market->sellers.count * sizeof *out->by_seller);
    for (uint64_t steps = 0; !is_precise && steps <= MOST_STEPS / parts;) {
        lav_purchase_restart(p, needs, INFINITY);
        LAV_TRY(lav_purchase_run(p, err));
        steps += p->drawn * STEPS_A_DRAW + (p->choices + 1) * market->sellers.count * market->groups.count;
        double runs = (double)++out->runs, step = p->spent - out->total;
        out->total += step / runs;
        squares += step * (p->spent - out->total);
        LAV_EACH (seller, market->sellers) {
            double *mean = &out->by_seller[seller_index];
            *mean += ((double)p->receipts[seller_index].drawn * seller->cost - *mean) / runs;
        }
        is_precise = runs >= FEW_RUNS && sqrt(squares) / runs <= precision * out->total;
    }
    return LAV_OK;
}

LavStatus lav_forecast(LavPurchase *purchase, const uint64_t *needs, size_t parts, LavForecast *out, LavError **err) {
    const LavOptimum *optimum = purchase->optimum;
    *out = (LavForecast){.by_seller = out->by_seller};
    if (needs || !lav_optimum_holds(purchase)) return simulate(purchase, needs, parts, out, err);
    out->total = optimum->costs[optimum->states - 1];
    return lav_optimum_by_seller(optimum, out->by_seller, err);
}

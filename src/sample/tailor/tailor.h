/* What is behind LavTailor, and what is said of it. */
#ifndef LAV_SAMPLE_TAILOR_TAILOR_H
#define LAV_SAMPLE_TAILOR_TAILOR_H

#include "sample/tailor/forecast.h"

struct LavTailor {
    LavMarket market;         /* whose arena owns the tailor itself */
    const char *query;        /* the walk as SPARQL; or NULL */
    LavReleasesRead releases; /* that the walk read */
    double budget;
    LavPurchase *purchase, *trial; /* the real one, and one for plans */
    LavForecast forecast;          /* for all that is wanted */
    bool has_drawn;                /* and `purchase` has the result */
};

/* Once the market is closed: works out the policy and its forecast. */
LavStatus lav_tailor_prepare(LavTailor *tailor, LavStrategy strategy, LavError **err);
LavStatus lav_tailor_buy(LavTailor *tailor, uint64_t seed, LavRows **out, LavError **err);
LavStatus lav_tailor_shortfall(const LavTailor *tailor, LavError **err);

LavStatus lav_report_policy(const LavTailor *tailor, LavRows **out, LavError **err);
LavStatus lav_report_costs(const LavTailor *tailor, LavRows **out, LavError **err);
/* NULL if there is no memory. */
const char *lav_tailor_datasheet(LavArena *arena, const LavTailor *tailor, uint64_t seed);

/* As decimals: an amount without what rounding has added to it, and a forecast with the digits that mean something.
 * NULL if that is not known, or there is no memory. */
const char *lav_amount_text(LavArena *arena, double amount);
const char *lav_forecast_text(LavArena *arena, const LavForecast *forecast, double amount);
const char *lav_forecast_error_text(LavArena *arena, const LavForecast *forecast);

#endif

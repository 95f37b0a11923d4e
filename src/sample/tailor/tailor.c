#include "sample/tailor/tailor.h"

#include <inttypes.h>
#include <math.h>

#include "base/words.h"
#include "sketch/mix.h"

static LavStatus try_policy(const LavMarket *market, const LavPolicy *policy, LavPurchase **trial,
                            LavForecast *forecast, LavError **err) {
    bool is_computed = policy->knows_stock && lav_states_are_few(market) && lav_duplicates_are_rare(market);
    if (!(*trial = lav_purchase_new(market->arena, market, policy))) return lav_fail_nomem(err);
    if (is_computed || policy == &lav_policy_optimal) LAV_TRY(lav_states_work_out(market->arena, *trial, err));
    return lav_forecast(market->arena, *trial, NULL, 1, forecast, err);
}

/* The optimum is only that without duplicates. Where they matter, the coupon collector may do better. */
static LavStatus try_best_policy(LavTailor *t, LavError **err) {
    const LavMarket *market = &t->market;
    LavPurchase *rival;
    LavForecast forecast;
    if (!lav_states_are_few(market)) return try_policy(market, &lav_policy_coupon, &t->trial, &t->forecast, err);
    LAV_TRY(try_policy(market, &lav_policy_optimal, &t->trial, &t->forecast, err));
    if (lav_duplicates_are_rare(market) || market->sellers.count == 1) return LAV_OK;
    LAV_TRY(try_policy(market, &lav_policy_coupon, &rival, &forecast, err));
    if (forecast.total + 2 * hypot(forecast.error, t->forecast.error) < t->forecast.total)
        t->trial = rival, t->forecast = forecast;
    return LAV_OK;
}

LavStatus lav_tailor_prepare(LavTailor *t, LavStrategy strategy, LavError **err) {
    static const LavPolicy *const policies[] = {[LAV_STRATEGY_OPTIMAL] = &lav_policy_optimal,
                                                [LAV_STRATEGY_COUPON] = &lav_policy_coupon,
                                                [LAV_STRATEGY_UCB] = &lav_policy_ucb,
                                                [LAV_STRATEGY_EPSILON] = &lav_policy_epsilon,
                                                [LAV_STRATEGY_RANDOM] = &lav_policy_random};
    const LavMarket *market = &t->market;
    if (strategy == LAV_STRATEGY_OPTIMAL && !lav_states_are_few(market))
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Leave out --strategy, or want fewer rows or groups.",
                        "the counts are too large to work out the optimal policy");
    lav_progress(market->monitor, "planning", 0, 0);
    LAV_TRY(strategy == LAV_STRATEGY_AUTO ? try_best_policy(t, err)
                                          : try_policy(market, policies[strategy], &t->trial, &t->forecast, err));
    if (!(t->purchase = lav_purchase_new(market->arena, market, t->trial->policy))) return lav_fail_nomem(err);
    t->purchase->states = t->trial->states;
    if (isnan(t->forecast.total))
        lav_warn(market->monitor, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, NULL,
                 "the expected cost is not known, since simulating it would take too long");
    if (t->forecast.total > t->budget)
        lav_warn(market->monitor, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the expected cost, %s, is above the budget of %s",
                 lav_or_empty(lav_forecast_text(market->arena, &t->forecast, t->forecast.total)),
                 lav_or_empty(lav_amount_text(market->arena, t->budget)));
    return lav_arena_status(market->arena, err);
}

LavStatus lav_tailor_buy(LavTailor *t, uint64_t seed, LavRows **out, LavError **err) {
    LavArena *arena;
    t->has_drawn = false;
    t->purchase->random = lav_mix(seed);
    lav_purchase_restart(t->purchase, NULL, t->budget);
    LAV_TRY(lav_purchase_run(t->purchase, UINT64_MAX, err));
    LavRows *rows = lav_cells_rows(t->market.columns, &t->market.items, t->purchase->kept, &arena);
    if (rows) rows->datasheet = lav_tailor_datasheet(arena, t, seed);
    if (!rows || lav_arena_failed(arena)) {
        lav_rows_free(rows);
        return lav_fail_nomem(err);
    }
    rows->monitor = t->market.monitor;
    t->has_drawn = true;
    *out = rows;
    return LAV_OK;
}

LavStatus lav_tailor_shortfall(const LavTailor *t, LavError **err) {
    enum { MOST_LISTED = 8 };
    if (!t->purchase->lacking) return LAV_OK;
    LavArena *arena = lav_arena_new();
    if (!arena) return lav_fail_nomem(err);
    LavTexts lacks = {0};
    LAV_EACH (group, t->market.groups) {
        uint64_t need = t->purchase->needs[group_index];
        if (need)
            LAV_PUSH(
                arena, &lacks,
                LAV_PHRASE(arena, "\"%s\" has %" PRIu64 " of %" PRIu64, group.name, group.wanted - need, group.wanted));
    }
    LavStatus st = lav_fail(
        err, LAV_ERR_SOURCE, LAV_NOWHERE, "The rows that were drawn are kept. Raise --budget for more.",
        "the budget of %s allows no more, and the set is short: %s", lav_or_empty(lav_amount_text(arena, t->budget)),
        lav_or_empty(lav_first_of(arena, lacks, MOST_LISTED)));
    lav_arena_free(arena);
    return st;
}

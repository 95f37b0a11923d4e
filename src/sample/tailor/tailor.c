#include "sample/tailor/tailor.h"

#include <inttypes.h>

#include "base/words.h"
#include "sketch/mix.h"

static LavStatus choose_policy(const LavMarket *market, LavStrategy strategy, const LavPolicy **out, LavError **err) {
    static const LavPolicy *const policies[] = {[LAV_STRATEGY_OPTIMAL] = &lav_policy_optimal,
                                                [LAV_STRATEGY_COUPON] = &lav_policy_coupon,
                                                [LAV_STRATEGY_UCB] = &lav_policy_ucb,
                                                [LAV_STRATEGY_EPSILON] = &lav_policy_epsilon,
                                                [LAV_STRATEGY_RANDOM] = &lav_policy_random};
    bool is_small = lav_optimum_is_within_reach(market);
    if (strategy == LAV_STRATEGY_OPTIMAL && !is_small)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Leave out --strategy, or want fewer rows or groups.",
                        "the counts are too large to work out the optimal policy");
    if (strategy == LAV_STRATEGY_AUTO) strategy = is_small ? LAV_STRATEGY_OPTIMAL : LAV_STRATEGY_COUPON;
    *out = policies[strategy];
    return LAV_OK;
}

LavStatus lav_tailor_prepare(LavTailor *t, LavStrategy strategy, LavError **err) {
    const LavMarket *market = &t->market;
    const LavPolicy *policy;
    const LavOptimum *optimum = NULL;
    lav_progress(market->monitor, "planning", 0, 0);
    LAV_TRY(choose_policy(market, strategy, &policy, err));
    if (policy == &lav_policy_optimal) LAV_TRY(lav_optimum_new(market->arena, market, &optimum, err));
    t->purchase = lav_purchase_new(market->arena, market, policy, optimum);
    t->forecast.by_seller = LAV_NEW_ARRAY(market->arena, double, market->sellers.count);
    LAV_TRY(lav_arena_status(market->arena, err));
    LAV_TRY(lav_forecast(t->purchase, NULL, 1, &t->forecast, err));
    if (t->forecast.total > t->budget)
        lav_warn(market->monitor, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the expected cost, %s, is above the budget of %s",
                 lav_forecast_text(market->arena, &t->forecast, t->forecast.total),
                 lav_amount_text(market->arena, t->budget));
    return lav_arena_status(market->arena, err);
}

LavStatus lav_tailor_buy(LavTailor *t, uint64_t seed, LavRows **out, LavError **err) {
    LavArena *arena;
    t->has_drawn = false;
    t->purchase->random = lav_mix(seed);
    lav_purchase_restart(t->purchase, NULL, t->budget);
    LAV_TRY(lav_purchase_run(t->purchase, err));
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
    const char *hint = LAV_PHRASE(arena, "The rows that were drawn are kept. The whole set is expected to cost %s.",
                                  lav_forecast_text(arena, &t->forecast, t->forecast.total));
    LavStatus st =
        lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, hint, "the budget of %s is spent, and the set is short: %s",
                 lav_amount_text(arena, t->budget), lav_or_empty(lav_first_of(arena, lacks, MOST_LISTED)));
    lav_arena_free(arena);
    return st;
}

#include "sample/tailor/tailor.h"

#include <math.h>

#include "api/query.h"
#include "api/timeout.h"
#include "api/workspace.h"
#include "sample/tailor/sellers.h"

enum { OPTIONS_VERSION = 1 };

/* Within these, no sum or ratio of costs overflows. */
#define LEAST_COST 1e-12
#define MOST_COST 1e12

static LavStatus fail_usage(const char *hint, const char *message, LavError **err) {
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, hint, "%s", message);
}

static LavStatus check_options(const LavTailorOptions *opts, LavError **err) {
    if (opts && (opts->version > OPTIONS_VERSION || opts->strategy > LAV_STRATEGY_RANDOM))
        return fail_usage("Start from LAV_TAILOR_OPTIONS_INIT.", "this library does not know these tailor options",
                          err);
    if (!opts || (!opts->walk && !opts->source_count))
        return fail_usage("Name tables, as in --from a.csv@2 b.csv@3, or give a walk.", "there are no sources", err);
    if (!opts->by_count) return fail_usage("Name it, as in --by sex.", "no column tells the groups apart", err);
    if (!(opts->budget >= 0)) return fail_usage(NULL, "the budget is no number above zero", err);
    bool is_wanted = false;
    for (size_t i = 0; i < opts->want_count; i++) {
        if (!opts->wants[i].group) return fail_usage(NULL, "a want has no group", err);
        is_wanted |= opts->wants[i].rows > 0;
    }
    if (!is_wanted) return fail_usage("Give counts, as in --want female=100 male=100.", "no rows are wanted", err);
    for (const LavTailorSource *source = opts->sources; source < opts->sources + opts->source_count; source++) {
        if (opts->walk ? !source->name : !source->table)
            return fail_usage(NULL, opts->walk ? "a walk's source has no name" : "a source has no table", err);
        if (source->cost && !(source->cost >= LEAST_COST && source->cost <= MOST_COST))
            return fail_usage("Choose another unit.", "a row's cost must be 0, or from 1e-12 to 1e12", err);
    }
    return LAV_OK;
}

static LavStatus fill_market(LavTailor *t, const LavTailorOptions *opts, LavError **err) {
    LavMarket *market = &t->market;
    LavTailorSources sources = {opts->sources, opts->source_count};
    for (size_t i = 0; i < opts->by_count; i++) LAV_PUSH(market->arena, &market->by, opts->by[i]);
    for (size_t i = 0; i < opts->want_count; i++) LAV_PUSH(market->arena, &market->wants, opts->wants[i]);
    LAV_TRY(lav_arena_status(market->arena, err));
    LAV_TRY(lav_market_open(market, err));
    if (!opts->walk) {
        market->monitor = sources.items[0].table->monitor;
        return lav_sell_tables(market, sources, err);
    }
    const LavRequest *request = lav_query_begin(opts->walk, err);
    const LavParsedQuery *walk = lav_query_parsed(opts->walk);
    market->monitor = request->monitor->outer;
    t->query = lav_strdup(market->arena, walk->sparql);
    return lav_timed(request->monitor, lav_sell_walk(market, request, walk, sources, &t->releases, err), err);
}

LavStatus lav_tailor_new(const LavTailorOptions *opts, LavTailor **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    LAV_TRY(check_options(opts, err));
    LavArena *arena = lav_arena_new();
    LavTailor *tailor = arena ? LAV_NEW(arena, LavTailor) : NULL;
    if (tailor) *tailor = (LavTailor){.market.arena = arena, .budget = opts->budget ? opts->budget : INFINITY};
    LavStatus st = tailor ? fill_market(tailor, opts, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_market_close(&tailor->market, err);
    if (st == LAV_OK) st = lav_tailor_prepare(tailor, opts->strategy, err);
    if (tailor) lav_progress(tailor->market.monitor, NULL, 0, 0);
    if (st == LAV_OK) {
        *out = tailor;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

LavStatus lav_tailor_plan(LavTailor *tailor, LavRows **out, LavError **err) {
    lav_api_begin(err);
    return lav_report_policy(tailor, out, err);
}

LavStatus lav_tailor_draw(LavTailor *tailor, uint64_t seed, LavRows **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    return lav_tailor_buy(tailor, seed, out, err);
}

static LavStatus begin_after_drawing(const LavTailor *tailor, LavError **err) {
    lav_api_begin(err);
    return tailor->has_drawn ? LAV_OK : fail_usage("Call lav_tailor_draw() first.", "nothing has been drawn", err);
}

LavStatus lav_tailor_costs(LavTailor *tailor, LavRows **out, LavError **err) {
    *out = NULL;
    LAV_TRY(begin_after_drawing(tailor, err));
    return lav_report_costs(tailor, out, err);
}

LavStatus lav_tailor_check(LavTailor *tailor, LavError **err) {
    LAV_TRY(begin_after_drawing(tailor, err));
    return lav_tailor_shortfall(tailor, err);
}

void lav_tailor_free(LavTailor *tailor) {
    if (tailor) lav_arena_free(tailor->market.arena);
}

/* A policy as rows: every state if those are few, and otherwise the start and each group by itself. */
#include <inttypes.h>
#include <math.h>

#include "engine/format/report.h"
#include "sample/tailor/tailor.h"

enum { MOST_STATES = 1000, MOST_GROUPS = 32 };

typedef struct {
    LavArena *arena;
    const LavTailor *tailor;
    LavReport *report;
    uint64_t *needs;
} Planning;

/* As the values of --want. */
static const char *needs_text(const Planning *plan) {
    LavBuf text = {0};
    size_t count = 0;
    LAV_EACH (group, plan->tailor->market.groups) {
        if (!plan->needs[group_index] || count++ >= MOST_GROUPS) continue;
        lav_buf_printf(&text, "%s%s=%" PRIu64, text.length ? " " : "",
                       lav_or_empty(lav_shell_word(plan->arena, group.name)), plan->needs[group_index]);
    }
    if (count > MOST_GROUPS) lav_buf_printf(&text, " and %zu more", count - MOST_GROUPS);
    return lav_buf_finish(&text, plan->arena);
}

static void report_state(const Planning *plan, const LavForecast *forecast) {
    LavPurchase *p = plan->tailor->trial;
    lav_purchase_restart(p, plan->needs, INFINITY);
    size_t seller = p->policy->knows_stock ? p->policy->choose(p) : LAV_NO_SELLER;
    lav_report_text(plan->report, p->policy->name);
    lav_report_text(plan->report, needs_text(plan));
    lav_report_text(plan->report, seller == LAV_NO_SELLER ? NULL : p->market->sellers.items[seller]->name);
    lav_report_decimal(plan->report, lav_forecast_text(plan->arena, forecast, forecast->total));
    lav_report_decimal(plan->report, lav_forecast_error_text(plan->arena, forecast));
}

static void report_smaller_states(const Planning *plan, const LavStates *states) {
    bool are_computed = lav_forecast_is_computed(plan->tailor->trial);
    for (size_t state = states->count - 1; state-- > 1;) {
        lav_needs_of_state(&plan->tailor->market, state, plan->needs);
        report_state(plan, &(LavForecast){.total = are_computed ? states->costs[state] : NAN, .error = NAN});
    }
}

typedef struct {
    size_t group;
    LavForecast forecast;
} Alone;

static int compare_dearest_first(const void *a, const void *b) {
    const Alone *x = a, *y = b;
    int order = LAV_COMPARE(y->forecast.total, x->forecast.total);
    return order ? order : LAV_COMPARE(x->group, y->group);
}

static void need_only(const Planning *plan, size_t only) {
    LAV_EACH (group, plan->tailor->market.groups) plan->needs[group_index] = group_index == only ? group.wanted : 0;
}

static LavStatus report_groups_alone(const Planning *plan, LavError **err) {
    const LavMarket *market = &plan->tailor->market;
    LAV_VEC(Alone) groups = {0};
    LAV_EACH (group, market->groups) {
        if (!group.wanted) continue;
        Alone alone = {.group = group_index};
        need_only(plan, group_index);
        LAV_TRY(
            lav_forecast(plan->arena, plan->tailor->trial, plan->needs, market->groups.count, &alone.forecast, err));
        if (!isnan(alone.forecast.total)) LAV_PUSH(plan->arena, &groups, alone);
    }
    LAV_SORT(groups, compare_dearest_first);
    for (size_t i = 0; groups.count > 1 && i < groups.count; i++) {
        need_only(plan, groups.items[i].group);
        report_state(plan, &groups.items[i].forecast);
    }
    return LAV_OK;
}

static LavStatus report_states(Planning *plan, LavError **err) {
    const LavTailor *t = plan->tailor;
    const LavStates *states = t->trial->states;
    if (!(plan->needs = LAV_NEW_ARRAY(plan->arena, uint64_t, t->market.groups.count))) return lav_fail_nomem(err);
    LAV_EACH (group, t->market.groups) plan->needs[group_index] = group.wanted;
    report_state(plan, &t->forecast);
    if (states && states->count <= MOST_STATES) {
        report_smaller_states(plan, states);
    } else if (t->trial->policy->knows_stock && t->market.groups.count <= MOST_GROUPS) {
        LAV_TRY(report_groups_alone(plan, err));
    }
    return lav_arena_status(plan->arena, err);
}

LavStatus lav_report_policy(const LavTailor *tailor, LavRows **out, LavError **err) {
    static const char *const names[] = {"strategy", "needs", "source", "expected_cost", "standard_error"};
    Planning plan = {lav_arena_new(), tailor, lav_report_new(names, LAV_COUNT(names)), NULL};
    LavStatus st =
        lav_report_finish(plan.report, plan.arena ? report_states(&plan, err) : lav_fail_nomem(err), out, err);
    lav_arena_free(plan.arena);
    return st;
}

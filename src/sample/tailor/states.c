#include "sample/tailor/states.h"

#include <math.h>

#include "base/heap.h"

bool lav_states_are_few(const LavMarket *market) {
    const double most_states = 0x1p22, most_steps = 0x1p28;
    double states = 1;
    LAV_EACH (group, market->groups) states *= (double)group.wanted + 1;
    return states <= most_states && states * (double)(market->sellers.count * market->groups.count) <= most_steps;
}

/* On average, half of what is wanted of a group has been kept, and is no longer fresh. */
bool lav_duplicates_are_rare(const LavMarket *market) {
    const double tolerance = 0.01;
    LAV_EACH (group, market->groups) {
        double stale = ((double)group.wanted - 1) / 2 * (double)group.most_copies;
        for (size_t seller = 0; seller < market->sellers.count; seller++) {
            uint64_t stock = lav_stock_of(market, market->stock, seller)[group_index];
            if (stock && stale > tolerance * (double)stock) return false;
        }
    }
    return true;
}

void lav_needs_of_state(const LavMarket *market, size_t state, uint64_t *needs) {
    LAV_EACH (group, market->groups) {
        needs[group_index] = state % (group.wanted + 1);
        state /= group.wanted + 1;
    }
}

typedef struct {
    double cost;     /* of all that is needed */
    uint64_t useful; /* of the seller's rows */
} Move;

/* To draw from the seller until it gives a useful row, which leads to a smaller state. */
static Move move_to(const LavPurchase *p, size_t state, size_t index) {
    const LavSeller *seller = p->market->sellers.items[index];
    const uint64_t *fresh = lav_stock_of(p->market, p->fresh, index);
    double sum = seller->cost * (double)seller->size;
    uint64_t useful = 0;
    for (size_t group = 0; group < p->market->groups.count; group++) {
        if (!p->needs[group]) continue;
        useful += fresh[group];
        sum += (double)fresh[group] * p->states->costs[state - p->states->strides[group]];
    }
    return (Move){useful ? sum / (double)useful : INFINITY, useful};
}

/* The optimal policy makes the cheapest move (Nargesian, Asudeh and Jagadish, 2021). As that goes by the rows that are
 * still fresh, a seller that has run out is left. */
static size_t choose(LavPurchase *p) {
    size_t state = 0, best = LAV_NO_SELLER;
    double least = INFINITY;
    for (size_t group = 0; group < p->market->groups.count; group++)
        state += p->needs[group] * p->states->strides[group];
    for (size_t seller = 0; seller < p->market->sellers.count; seller++) {
        double cost = move_to(p, state, seller).cost;
        if (cost < least && lav_can_draw(p, seller)) least = cost, best = seller;
    }
    return best;
}

const LavPolicy lav_policy_optimal = {"optimal", "the optimal policy, by dynamic programming", true, choose};

static size_t choose_in(LavPurchase *p, size_t state) {
    lav_needs_of_state(p->market, state, p->needs);
    return p->policy->choose(p);
}

LavStatus lav_states_work_out(LavArena *arena, LavPurchase *p, LavError **err) {
    enum { NOW_AND_THEN = 1 << 16 };
    const LavMarket *market = p->market;
    LavStates *states = LAV_NEW(arena, LavStates);
    size_t *strides = LAV_NEW_ARRAY(arena, size_t, market->groups.count), count = 1;
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (group, market->groups) count = (strides[group_index] = count) * (group.wanted + 1);
    *states = (LavStates){strides, LAV_LARGE_ARRAY(arena, double, count), count};
    if (!states->costs) return lav_fail_nomem(err);
    p->states = states;
    lav_purchase_restart(p, NULL, INFINITY);
    for (size_t state = 1; state < count; state++) {
        if (state % NOW_AND_THEN == 0) LAV_TRY(lav_check_interrupt(market->monitor, err));
        states->costs[state] = move_to(p, state, choose_in(p, state)).cost;
    }
    return LAV_OK;
}

/* The chance of passing through each state is handed on to the smaller ones. */
LavStatus lav_states_by_seller(LavPurchase *p, double *out, LavError **err) {
    const LavMarket *market = p->market;
    double *chances = LAV_HEAP_ARRAY(double, p->states->count);
    if (!chances) return lav_fail_nomem(err);
    lav_purchase_restart(p, NULL, INFINITY);
    chances[p->states->count - 1] = 1;
    for (size_t state = p->states->count - 1; state; state--) {
        if (!chances[state]) continue;
        size_t index = choose_in(p, state);
        const LavSeller *seller = market->sellers.items[index];
        const uint64_t *stock = lav_stock_of(market, market->stock, index);
        double each = chances[state] / (double)move_to(p, state, index).useful;
        out[index] += each * seller->cost * (double)seller->size;
        for (size_t group = 0; group < market->groups.count; group++)
            if (p->needs[group]) chances[state - p->states->strides[group]] += each * (double)stock[group];
    }
    free(chances);
    return LAV_OK;
}

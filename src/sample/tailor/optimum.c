#include "sample/tailor/optimum.h"

#include <math.h>

#include "base/heap.h"

typedef struct {
    size_t seller;
    double cost;     /* of all that is needed, if the next row comes from there */
    uint64_t useful; /* of its rows */
} Move;

typedef struct {
    const LavOptimum *optimum;
    size_t state;
    const uint64_t *needs;
    uint64_t *stock;
    const LavPurchase *purchase; /* whose budget counts; or NULL */
} Position;

/* A seller is drawn from until it gives a useful row, which leads to a smaller state. */
static Move best_move(Position at) {
    const LavMarket *market = at.optimum->market;
    Move best = {LAV_NO_SELLER, INFINITY, 0};
    LAV_EACH (seller, market->sellers) {
        const uint64_t *stock = lav_stock_of(market, at.stock, seller_index);
        double sum = seller->cost * (double)seller->size;
        uint64_t useful = 0;
        for (size_t group = 0; group < market->groups.count; group++) {
            if (!at.needs[group]) continue;
            useful += stock[group];
            sum += (double)stock[group] * at.optimum->costs[at.state - at.optimum->strides[group]];
        }
        if (useful && sum / (double)useful < best.cost && (!at.purchase || lav_can_draw(at.purchase, seller_index)))
            best = (Move){seller_index, sum / (double)useful, useful};
    }
    return best;
}

/* The next move goes by the rows that are still fresh, so a seller that has run out is left. */
static size_t choose(LavPurchase *purchase) {
    const LavOptimum *optimum = purchase->optimum;
    size_t state = 0;
    for (size_t group = 0; group < purchase->market->groups.count; group++)
        state += purchase->needs[group] * optimum->strides[group];
    return best_move((Position){optimum, state, purchase->needs, purchase->fresh, purchase}).seller;
}

const LavPolicy lav_policy_optimal = {"optimal", "the optimal policy, by dynamic programming", true, choose};

bool lav_optimum_is_within_reach(const LavMarket *market) {
    const double most_states = 0x1p22, most_steps = 0x1p28;
    double states = 1;
    LAV_EACH (group, market->groups) states *= (double)group.wanted + 1;
    return states <= most_states && states * (double)(market->sellers.count * market->groups.count) <= most_steps;
}

void lav_needs_of_state(const LavOptimum *optimum, size_t state, uint64_t *needs) {
    LAV_EACH (group, optimum->market->groups) {
        needs[group_index] = state % (group.wanted + 1);
        state /= group.wanted + 1;
    }
}

LavStatus lav_optimum_new(LavArena *arena, const LavMarket *market, const LavOptimum **out, LavError **err) {
    enum { NOW_AND_THEN = 1 << 16 };
    LavOptimum *optimum = LAV_NEW(arena, LavOptimum);
    size_t *strides = LAV_NEW_ARRAY(arena, size_t, market->groups.count), states = 1;
    uint64_t *needs = LAV_NEW_ARRAY(arena, uint64_t, market->groups.count);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_EACH (group, market->groups) states = (strides[group_index] = states) * (group.wanted + 1);
    *optimum = (LavOptimum){market, strides, LAV_LARGE_ARRAY(arena, double, states), states};
    if (!optimum->costs) return lav_fail_nomem(err);
    for (size_t state = 1; state < states; state++) {
        if (state % NOW_AND_THEN == 0) LAV_TRY(lav_check_interrupt(market->monitor, err));
        lav_needs_of_state(optimum, state, needs);
        optimum->costs[state] = best_move((Position){optimum, state, needs, market->stock, NULL}).cost;
    }
    *out = optimum;
    return LAV_OK;
}

/* Hands the chance of passing through each state on to the smaller ones. */
static void follow_policy(const LavOptimum *optimum, double *chances, uint64_t *needs, double *out) {
    const LavMarket *market = optimum->market;
    chances[optimum->states - 1] = 1;
    for (size_t state = optimum->states - 1; state; state--) {
        if (!chances[state]) continue;
        lav_needs_of_state(optimum, state, needs);
        Move move = best_move((Position){optimum, state, needs, market->stock, NULL});
        const LavSeller *seller = market->sellers.items[move.seller];
        const uint64_t *stock = lav_stock_of(market, market->stock, move.seller);
        double each = chances[state] / (double)move.useful;
        out[move.seller] += each * seller->cost * (double)seller->size;
        for (size_t group = 0; group < market->groups.count; group++)
            if (needs[group]) chances[state - optimum->strides[group]] += each * (double)stock[group];
    }
}

LavStatus lav_optimum_by_seller(const LavOptimum *optimum, double *out, LavError **err) {
    double *chances = LAV_HEAP_ARRAY(double, optimum->states);
    uint64_t *needs = LAV_HEAP_ARRAY(uint64_t, optimum->market->groups.count);
    bool has_room = chances && needs;
    memset(out, 0, optimum->market->sellers.count * sizeof *out);
    if (has_room) follow_policy(optimum, chances, needs, out);
    free(chances);
    free(needs);
    return has_room ? LAV_OK : lav_fail_nomem(err);
}

/* Policies that know only what they have drawn. A row's *reward* is the worth of its group, over its seller's cost. A
 * group is worth the draws that its need would take, at the rate at which it has come so far. */
#include <math.h>

#include "sample/chance.h"
#include "sample/tailor/purchase.h"

/* The dearest is worth 1. */
static void appraise_groups(LavPurchase *p) {
    const LavMarket *market = p->market;
    double highest = 0;
    for (size_t group = 0; group < market->groups.count; group++) {
        uint64_t found = 0;
        for (size_t seller = 0; p->needs[group] && seller < market->sellers.count; seller++)
            found += lav_stock_of(market, p->found, seller)[group];
        p->worth[group] = (double)p->needs[group] / (double)(found + 1);
        highest = fmax(highest, p->worth[group]);
    }
    for (size_t group = 0; group < market->groups.count; group++) p->worth[group] /= highest;
}

/* The seller's mean reward, raised to the most that `surprise` allows. The bound is that of a Poisson count, which
 * unlike Hoeffding's is as small as the mean where groups are rare. */
static double promise_of(const LavPurchase *p, size_t seller, double surprise) {
    const uint64_t *found = lav_stock_of(p->market, p->found, seller);
    double sum = 0, squares = 0;
    if (!p->receipts[seller].drawn) return INFINITY;
    for (size_t group = 0; group < p->market->groups.count; group++) {
        sum += p->worth[group] * (double)found[group];
        squares += p->worth[group] * p->worth[group] * (double)found[group];
    }
    double bound = sum + surprise + sqrt(surprise * (surprise + 2 * squares));
    return bound / (double)p->receipts[seller].drawn / p->market->sellers.items[seller]->cost;
}

static size_t most_promising(LavPurchase *p, double surprise) {
    size_t best = LAV_NO_SELLER;
    double most = -1;
    appraise_groups(p);
    for (size_t seller = 0; seller < p->market->sellers.count; seller++) {
        double promise = lav_can_draw(p, seller) ? promise_of(p, seller, surprise) : -1;
        if (promise > most) most = promise, best = seller;
    }
    return best;
}

static size_t choose_at_random(LavPurchase *p) {
    size_t chosen = LAV_NO_SELLER;
    for (size_t seller = 0, count = 0; seller < p->market->sellers.count; seller++)
        if (lav_can_draw(p, seller) && !lav_draw_index(&p->random, ++count)) chosen = seller;
    return chosen;
}

/* A tenth of the textbook's logarithm: sellers that are nearly as good as the best are not worth telling from it. */
static size_t choose_by_bound(LavPurchase *p) {
    const double boldness = 0.1;
    return most_promising(p, boldness * log((double)p->drawn + 2));
}

/* Some hope must be left for a seller whose first rows were of no use, or the cheapest could not win a tie. */
static size_t choose_greedily(LavPurchase *p) {
    const double epsilon = 0.1, hope = 0.1;
    return lav_draw_fraction(&p->random) < epsilon ? choose_at_random(p) : most_promising(p, hope);
}

const LavPolicy lav_policy_ucb = {"ucb", "a bandit with upper confidence bounds", false, choose_by_bound};
const LavPolicy lav_policy_epsilon = {"epsilon", "an epsilon-greedy bandit", false, choose_greedily};
const LavPolicy lav_policy_random = {"random", "a source at random for each row", false, choose_at_random};

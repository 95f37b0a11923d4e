/* Policies that know only what they have drawn. A row's *reward* is the worth of its group, over its seller's cost. A
 * group is worth the draws that its need would take, at the rate at which it has come so far. */
#include <math.h>

#include "sample/chance.h"
#include "sample/tailor/purchase.h"

static double worth_of(const LavPurchase *p, size_t group) {
    return (double)p->needs[group] / (double)(p->market->groups.items[group].wanted - p->needs[group] + 1);
}

/* On a scale where the dearest group is worth 1. */
static void appraise_sellers(LavPurchase *p) {
    const LavMarket *market = p->market;
    double highest = 0;
    for (size_t group = 0; group < market->groups.count; group++) highest = fmax(highest, worth_of(p, group));
    for (size_t seller = 0; seller < market->sellers.count; seller++) {
        const uint64_t *found = lav_stock_of(market, p->found, seller);
        LavReceipt *receipt = &p->receipts[seller];
        receipt->worth = receipt->squares = 0;
        for (size_t group = 0; group < market->groups.count; group++) {
            double worth = found[group] ? worth_of(p, group) / highest : 0;
            receipt->worth += worth * (double)found[group];
            receipt->squares += worth * worth * (double)found[group];
        }
    }
    p->appraised = p->kept.count;
}

/* The seller's mean reward, raised to the most that `surprise` allows. The bound is that of a Poisson count, which
 * unlike Hoeffding's is as small as the mean where groups are rare. */
static double promise_of(const LavPurchase *p, size_t seller, double surprise) {
    const LavReceipt *receipt = &p->receipts[seller];
    double paid = (double)receipt->drawn * p->market->sellers.items[seller]->cost;
    double bound = receipt->worth + surprise + sqrt(surprise * (surprise + 2 * receipt->squares));
    return paid > 0 ? bound / paid : INFINITY;
}

static size_t most_promising(LavPurchase *p, double surprise) {
    size_t best = LAV_NO_SELLER;
    double most = -1;
    if (p->appraised != p->kept.count) appraise_sellers(p);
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

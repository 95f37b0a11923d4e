/* The coupon collector goes after the rarest group, and takes the others as they come. The rarest is the one whose
 * need would cost most to meet, at its cheapest seller. */
#include <math.h>

#include "sample/tailor/purchase.h"

static size_t cheapest_seller(const LavPurchase *p, size_t group, double *price) {
    size_t cheapest = LAV_NO_SELLER;
    *price = INFINITY;
    LAV_EACH (seller, p->market->sellers) {
        uint64_t fresh = lav_stock_of(p->market, p->fresh, seller_index)[group];
        double own =
            fresh && lav_can_draw(p, seller_index) ? seller->cost * (double)seller->size / (double)fresh : INFINITY;
        if (own < *price) *price = own, cheapest = seller_index;
    }
    return cheapest;
}

static size_t choose(LavPurchase *p) {
    size_t chosen = LAV_NO_SELLER;
    double most = -1, price;
    for (size_t group = 0; group < p->market->groups.count; group++) {
        size_t seller = p->needs[group] ? cheapest_seller(p, group, &price) : LAV_NO_SELLER;
        double cost = seller == LAV_NO_SELLER ? -1 : price * (double)p->needs[group];
        if (cost > most) most = cost, chosen = seller;
    }
    return chosen;
}

const LavPolicy lav_policy_coupon = {"coupon", "the rarest group first, from its cheapest source", true, choose};

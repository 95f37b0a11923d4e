#include "sample/tailor/purchase.h"

#include "base/heap.h"
#include "sample/chance.h"

LavPurchase *lav_purchase_new(LavArena *arena, const LavMarket *market, const LavPolicy *policy) {
    size_t groups = market->groups.count, sellers = market->sellers.count, wanted = 0;
    LAV_EACH (group, market->groups) wanted += group.wanted;
    LavPurchase purchase = {market,
                            policy,
                            .needs = LAV_NEW_ARRAY(arena, uint64_t, groups),
                            .fresh = LAV_LARGE_ARRAY(arena, uint64_t, sellers * groups),
                            .found = LAV_LARGE_ARRAY(arena, uint64_t, sellers * groups),
                            .receipts = LAV_NEW_ARRAY(arena, LavReceipt, sellers),
                            .is_kept = LAV_LARGE_ARRAY(arena, bool, market->item_groups.count),
                            .kept.items = LAV_LARGE_ARRAY(arena, uint32_t, wanted)};
    return lav_arena_failed(arena) ? NULL : lav_memdup(arena, &purchase, sizeof purchase);
}

void lav_purchase_restart(LavPurchase *p, const uint64_t *needs, double budget) {
    const LavMarket *market = p->market;
    size_t stock_size = market->sellers.count * market->groups.count * sizeof *market->stock;
    memcpy(p->fresh, market->stock, stock_size);
    memset(p->found, 0, stock_size);
    memset(p->receipts, 0, market->sellers.count * sizeof *p->receipts);
    LAV_EACH (item, p->kept) p->is_kept[item] = false;
    p->lacking = p->drawn = p->steps = p->appraised = p->kept.count = 0;
    LAV_EACH (group, market->groups) p->lacking += p->needs[group_index] = needs ? needs[group_index] : group.wanted;
    p->spent = 0;
    p->budget = budget;
}

/* Ten draws at 0.1 are within a budget of 1, however they are rounded. */
static bool can_pay(const LavPurchase *p, const LavSeller *seller) {
    const double rounding = 1e-10;
    return p->spent + seller->cost <= p->budget * (1 + rounding);
}

/* One that doesn't know the stock gives up on a seller, however cheap, once it has almost surely seen all its rows: a
 * given one is missed once in a million. */
bool lav_can_draw(const LavPurchase *p, size_t index) {
    enum { TIMES_OVER = 14 };
    const LavSeller *seller = p->market->sellers.items[index];
    return can_pay(p, seller) && (p->policy->knows_stock || p->receipts[index].in_vain < TIMES_OVER * seller->size);
}

/* For that one time. False if it was the budget that left no seller. */
static bool forgive_sellers(LavPurchase *p) {
    LAV_EACH (seller, p->market->sellers)
        if (!can_pay(p, seller)) return false;
    for (size_t seller = 0; seller < p->market->sellers.count; seller++) p->receipts[seller].in_vain = 0;
    return true;
}

static void keep(LavPurchase *p, size_t seller, uint32_t item, uint32_t group) {
    const LavMarket *market = p->market;
    p->is_kept[item] = true;
    p->kept.items[p->kept.count++] = item;
    p->receipts[seller].kept++;
    p->receipts[seller].in_vain = 0;
    p->steps += market->sellers.count * market->groups.count;
    p->needs[group]--;
    p->lacking--;
    lav_stock_of(market, p->found, seller)[group]++;
    for (size_t copy = market->holdings[item]; copy < market->holdings[item + 1]; copy++)
        lav_stock_of(market, p->fresh, market->holders[copy])[group]--;
}

/* True if the row is kept. */
static bool draw_from(LavPurchase *p, size_t index) {
    const LavSeller *seller = p->market->sellers.items[index];
    p->drawn++;
    p->receipts[index].drawn++;
    p->receipts[index].in_vain++;
    p->spent += seller->cost;
    size_t row = lav_draw_index(&p->random, seller->size);
    if (row >= seller->rows.count) return false;
    uint32_t item = (uint32_t)seller->rows.items[row], group = p->market->item_groups.items[item];
    p->receipts[index].duplicates += p->is_kept[item];
    if (p->is_kept[item] || !p->needs[group]) return false;
    keep(p, index, item, group);
    return true;
}

/* It ends: the market has enough items, and no policy stays with a seller that has none of them. */
LavStatus lav_purchase_run(LavPurchase *p, uint64_t most_steps, LavError **err) {
    enum { NOW_AND_THEN = 1 << 12, STEPS_TO_DRAW = 16, STEPS_TO_COMPARE = 4 };
    size_t steps = STEPS_TO_DRAW + (p->policy->knows_stock ? 0 : STEPS_TO_COMPARE * p->market->sellers.count);
    for (size_t seller = LAV_NO_SELLER; p->lacking && p->steps < most_steps; p->steps += steps) {
        if (p->drawn % NOW_AND_THEN == 0) LAV_TRY(lav_check_interrupt(p->market->monitor, err));
        if (seller == LAV_NO_SELLER || !lav_can_draw(p, seller)) seller = p->policy->choose(p);
        if (seller == LAV_NO_SELLER && !forgive_sellers(p)) break;
        if (seller != LAV_NO_SELLER && (draw_from(p, seller) || !p->policy->knows_stock)) seller = LAV_NO_SELLER;
    }
    return LAV_OK;
}

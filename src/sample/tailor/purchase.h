/* Drawing random rows from sellers, with replacement, until each group has its count. */
#ifndef LAV_SAMPLE_TAILOR_PURCHASE_H
#define LAV_SAMPLE_TAILOR_PURCHASE_H

#include "sample/tailor/cells.h"
#include "sample/tailor/market.h"

#define LAV_NO_SELLER SIZE_MAX

typedef struct LavPurchase LavPurchase;

typedef struct {
    const char *name;
    const char *method; /* in words */
    bool knows_stock;   /* its choice then changes only when a row is kept. Others may not look at `fresh` */
    /* Among those that lav_can_draw(); LAV_NO_SELLER if none of them is of use. */
    size_t (*choose)(LavPurchase *purchase);
} LavPolicy;

extern const LavPolicy lav_policy_optimal, lav_policy_coupon, lav_policy_ucb, lav_policy_epsilon, lav_policy_random;

typedef struct {
    uint64_t drawn, kept, duplicates; /* the rest were of groups that needed none */
    uint64_t in_vain;                 /* draws since the last that was kept */
    double worth, squares;            /* a bandit's sums over those that were kept */
} LavReceipt;

struct LavPurchase {
    const LavMarket *market;
    const LavPolicy *policy;
    const struct LavStates *states; /* may be NULL, but not for lav_policy_optimal */
    double budget;
    uint64_t random;

    uint64_t *needs; /* by group */
    uint64_t lacking;
    uint64_t *fresh; /* as the market's stock, without the copies of what was kept */
    uint64_t *found; /* likewise by seller and group: the rows that were kept */
    LavReceipt *receipts;
    bool *is_kept; /* by item */
    LavItemNumbers kept;
    size_t appraised;      /* how many of those a bandit has summed up */
    uint64_t drawn, steps; /* the second is a measure of time */
    double spent;
};

/* NULL if there is no memory. */
LavPurchase *lav_purchase_new(LavArena *arena, const LavMarket *market, const LavPolicy *policy);
/* Forgets all that was drawn. `needs` is by group, and at most what is wanted; NULL is that. */
void lav_purchase_restart(LavPurchase *purchase, const uint64_t *needs, double budget);
/* Until it lacks nothing, or the budget or the steps are used up. */
LavStatus lav_purchase_run(LavPurchase *purchase, uint64_t most_steps, LavError **err);

/* Whether it may have something to give, and the budget allows a draw. */
bool lav_can_draw(const LavPurchase *purchase, size_t seller);

#endif

#include "sketch/distinct.h"

#include <math.h>

/* The first bits of a hash choose a register, which keeps the most zeros that the rest has begun with, plus one. */
enum { INDEX_BITS = 14, REGISTERS = 1 << INDEX_BITS, HIGHEST_RANK = 64 - INDEX_BITS + 1 };

static void observe(uint8_t *registers, uint64_t hash) {
    uint8_t *highest = &registers[hash >> (64 - INDEX_BITS)];
    uint8_t rank = (uint8_t)(__builtin_clzll(hash << INDEX_BITS | 1U << (INDEX_BITS - 1)) + 1);
    if (rank > *highest) *highest = rank;
}

static bool start_estimating(LavDistinct *distinct) {
    if (!(distinct->registers = LAV_NEW_ARRAY(distinct->arena, uint8_t, REGISTERS))) return false;
    for (size_t i = 0; i < distinct->seen.capacity; i++)
        if (distinct->seen.slots[i]) observe(distinct->registers, distinct->seen.slots[i]);
    return true;
}

bool lav_distinct_add(LavDistinct *distinct, uint64_t hash) {
    if (distinct->registers) {
        observe(distinct->registers, hash);
        return true;
    }
    bool is_new = lav_hash_set_add(distinct->arena, &distinct->seen, hash);
    if (distinct->seen.count > distinct->limit) start_estimating(distinct);
    return is_new;
}

void lav_distinct_merge(LavDistinct *distinct, const LavDistinct *other) {
    if (!other->registers) {
        for (size_t i = 0; i < other->seen.capacity; i++)
            if (other->seen.slots[i]) lav_distinct_add(distinct, other->seen.slots[i]);
        return;
    }
    if (!distinct->registers && !start_estimating(distinct)) return;
    for (size_t i = 0; i < REGISTERS; i++)
        if (other->registers[i] > distinct->registers[i]) distinct->registers[i] = other->registers[i];
}

/* Ertl's σ, the weight of the registers that are still empty. `share` of them are, which is less than 1. */
static double weigh_empty(double share) {
    double sum = share, before = -1, factor = 1;
    while (sum != before) {
        before = sum;
        share *= share;
        sum += share * factor;
        factor *= 2;
    }
    return sum;
}

/* Ertl, "New cardinality estimation algorithms for HyperLogLog sketches" (2017): unbiased from few items to many, with
 * no tables. Its correction for full registers is left out, as it takes 2^60 items to fill them. */
static double estimate(const uint8_t *registers) {
    size_t with_rank[HIGHEST_RANK + 1] = {0};
    for (size_t i = 0; i < REGISTERS; i++) with_rank[registers[i]]++;
    double weight = 0;
    for (size_t rank = HIGHEST_RANK; rank > 0; rank--) weight = (weight + (double)with_rank[rank]) / 2;
    weight += REGISTERS * weigh_empty((double)with_rank[0] / REGISTERS);
    return (double)REGISTERS * REGISTERS / (2 * M_LN2 * weight);
}

uint64_t lav_distinct_count(const LavDistinct *distinct) {
    return distinct->registers ? (uint64_t)llround(estimate(distinct->registers)) : distinct->seen.count;
}

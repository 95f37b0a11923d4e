#include "sketch/quantiles.h"

#include <float.h>
#include <math.h>

#include "sketch/mix.h"
#include "sketch/sort.h"

#define SIGN (UINT64_C(1) << 63)

/* A double's bits, changed so that they order as it does. */
static uint64_t key_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & SIGN ? ~bits : bits | SIGN;
}

static double value_of(uint64_t key) {
    uint64_t bits = key & SIGN ? key ^ SIGN : ~key;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void put(LavQuantiles *quantiles, size_t level, uint64_t key);

static void compact(LavQuantiles *quantiles, size_t level) {
    uint64_t *keys = quantiles->levels[level].items;
    quantiles->levels[level].count = 0;
    quantiles->is_compacted = true;
    if (!quantiles->scratch) quantiles->scratch = LAV_NEW_ARRAY(quantiles->arena, uint64_t, quantiles->capacity);
    if (!quantiles->scratch) return;
    lav_sort_keys(keys, quantiles->scratch, quantiles->capacity);
    quantiles->coin += keys[0]; /* so that sketches of one seed don't err alike, which a merge would add up */
    for (size_t i = lav_draw(&quantiles->coin) & 1; i < quantiles->capacity; i += 2) put(quantiles, level + 1, keys[i]);
}

static void put(LavQuantiles *quantiles, size_t level, uint64_t key) {
    LAV_PUSH(quantiles->arena, &quantiles->levels[level], key);
    if (quantiles->levels[level].count == quantiles->capacity) compact(quantiles, level);
}

static void widen(LavQuantiles *quantiles, double least, double greatest, uint64_t count) {
    if (!count) return;
    if (!quantiles->count || least < quantiles->least) quantiles->least = least;
    if (!quantiles->count || greatest > quantiles->greatest) quantiles->greatest = greatest;
    quantiles->count += count;
}

void lav_quantiles_add(LavQuantiles *quantiles, double value, uint64_t times) {
    widen(quantiles, value, value, times);
    for (size_t level = 0; times; level++, times >>= 1)
        if (times & 1) put(quantiles, level, key_of(value));
}

void lav_quantiles_merge(LavQuantiles *quantiles, const LavQuantiles *other) {
    widen(quantiles, other->least, other->greatest, other->count);
    quantiles->is_compacted |= other->is_compacted;
    for (size_t level = 0; level < LAV_QUANTILE_LEVELS; level++)
        LAV_EACH (key, other->levels[level]) put(quantiles, level, key);
}

/* Asking */

typedef struct LavStep {
    double value;
    uint64_t rank; /* how many numbers it and the steps before it stand for */
} Step;

static int by_value(const void *a, const void *b) {
    double x = ((const Step *)a)->value, y = ((const Step *)b)->value;
    return LAV_COMPARE(x, y);
}

LavRanks lav_quantiles_rank(LavArena *arena, const LavQuantiles *quantiles) {
    size_t kept = 0;
    for (size_t level = 0; level < LAV_QUANTILE_LEVELS; level++) kept += quantiles->levels[level].count;
    LavRanks ranks = {LAV_NEW_ARRAY(arena, Step, kept), 0, quantiles->least, quantiles->greatest};
    if (!ranks.steps) return ranks;
    for (size_t level = 0; level < LAV_QUANTILE_LEVELS; level++)
        LAV_EACH (key, quantiles->levels[level])
            ranks.steps[ranks.count++] = (Step){value_of(key), UINT64_C(1) << level};
    qsort(ranks.steps, ranks.count, sizeof(Step), by_value);
    for (size_t i = 1; i < ranks.count; i++) ranks.steps[i].rank += ranks.steps[i - 1].rank;
    return ranks;
}

/* The index of the first step that reaches both, or else the count. */
static size_t first_reaching(const LavRanks *ranks, double value, double rank) {
    size_t low = 0, high = ranks->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranks->steps[middle].value < value || (double)ranks->steps[middle].rank < rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

double lav_ranks_quantile(const LavRanks *ranks, double share) {
    if (!ranks->count) return NAN;
    if (share <= 0) return ranks->least;
    if (share >= 1) return ranks->greatest;
    /* A little less, or 0.07 of 100 would be more than 7. */
    double rank = share * (double)ranks->steps[ranks->count - 1].rank * (1 - 4 * DBL_EPSILON);
    return ranks->steps[first_reaching(ranks, -INFINITY, rank)].value;
}

uint64_t lav_ranks_below(const LavRanks *ranks, double value) {
    size_t index = first_reaching(ranks, value, 0);
    return index ? ranks->steps[index - 1].rank : 0;
}

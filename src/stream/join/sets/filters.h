/* What a threshold implies for two sets of tokens. A string's tokens are its q-grams, with q - 1 marks at either end
 * and with repeats numbered: one edit spoils at most q of them. */
#ifndef LAV_STREAM_JOIN_SETS_FILTERS_H
#define LAV_STREAM_JOIN_SETS_FILTERS_H

#include <math.h>

#include "stream/join/rule.h"

/* Rounding may let a candidate too many through, but never one too few. */
#define LAV_FILTER_SLACK 1e-7

typedef struct {
    bool is_edit;
    double threshold;
    double share;    /* of two sets' sizes together, that they must have in common */
    uint32_t gram;   /* q */
    uint32_t spoilt; /* how many grams two strings that pass may not share */
} LavSetFilters;

static inline LavSetFilters lav_set_filters(const LavJoinRule *rule) {
    double t = rule->threshold;
    uint32_t gram = t <= 2 ? 3 : 2; /* longer grams are rarer, but fewer of them survive */
    return (LavSetFilters){rule->measure == LAV_JOIN_EDIT, t, t / (1 + t), gram, (uint32_t)t * gram};
}

/* The length filter: the sizes of the records that one of `size` can be paired with. */
static inline double lav_least_partner(const LavSetFilters *filters, uint32_t size) {
    return ceil(filters->is_edit ? size - filters->threshold : size * filters->threshold - LAV_FILTER_SLACK);
}

static inline double lav_largest_partner(const LavSetFilters *filters, uint32_t size) {
    return floor(filters->is_edit ? size + filters->threshold : (size + LAV_FILTER_SLACK) / filters->threshold);
}

/* The prefix filter: two sets that pass share one of so many first tokens of each, in any one order. */
static inline uint32_t lav_prefix_length(const LavSetFilters *filters, uint32_t count) {
    double length = filters->is_edit ? filters->spoilt + 1 : count - lav_least_partner(filters, count) + 1;
    return length < count ? (uint32_t)length : count;
}

/* Whether sets of `a` and `b` tokens could pass with `common` ones. */
static inline bool lav_may_pass(const LavSetFilters *filters, uint32_t a, uint32_t b, uint32_t common) {
    if (filters->is_edit) return common + filters->spoilt >= (a > b ? a : b);
    return common + LAV_FILTER_SLACK >= filters->share * (a + b);
}

#endif

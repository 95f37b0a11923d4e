/* Quantiles and moments. */
#include <math.h>

#include "sketch/moments.h"
#include "sketch/quantiles.h"
#include "unit/sketch/seeds.h"

enum { CAPACITY = 1024, COUNT = 50000, WINDOWS = 25 };

typedef enum { RISING, FALLING, SAWTOOTH, HEAVY_TAILED, FEW_VALUES, ORDERS } Order;

static double number_at(Order order, size_t index, uint64_t *state) {
    switch (order) {
    case RISING: return (double)index;
    case FALLING: return -(double)index / 7;
    case SAWTOOTH: return (double)(index % CAPACITY);
    case HEAVY_TAILED: return tan(M_PI * (draw_share(state) - 0.5));
    default: return floor(-log(draw_share(state)));
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void assert_ranks(const LavQuantiles *quantiles, const double *sorted, size_t count, size_t slack) {
    LavRanks ranks = lav_quantiles_rank(arena, quantiles);
    ck_assert_uint_eq(quantiles->count, count);
    ck_assert_uint_eq(lav_ranks_below(&ranks, INFINITY), count);
    ck_assert_double_eq(lav_ranks_quantile(&ranks, 0), sorted[0]);
    ck_assert_double_eq(lav_ranks_quantile(&ranks, 1), sorted[count - 1]);
    for (size_t percent = 1; percent < 100; percent++) {
        size_t index = (count * percent + 99) / 100 - 1, below = index;
        double found = lav_ranks_quantile(&ranks, (double)percent / 100);
        while (below && sorted[below - 1] == sorted[index]) below--;
        ck_assert_msg(found >= sorted[index - slack] && found <= sorted[index + slack], "percentile %zu", percent);
        ck_assert(fabs((double)lav_ranks_below(&ranks, sorted[index]) - (double)below) <= (double)slack);
    }
}

START_TEST(ranks_are_within_the_bound_in_one_pass_and_in_merges) {
    uint64_t state = (uint64_t)_i;
    double *all = LAV_NEW_ARRAY(arena, double, COUNT);
    for (Order order = 0; order < ORDERS; order++) {
        const LavQuantiles empty = {.arena = arena, .capacity = CAPACITY, .coin = (uint64_t)_i};
        LavQuantiles whole = empty, merged = empty, window = empty;
        for (size_t i = 0; i < COUNT; i++) {
            lav_quantiles_add(&whole, all[i] = number_at(order, i, &state), 1);
            lav_quantiles_add(&window, all[i], 1);
            if ((i + 1) % (COUNT / WINDOWS)) continue;
            lav_quantiles_merge(&merged, &window);
            window = empty;
        }
        qsort(all, COUNT, sizeof *all, ascending);
        ck_assert(whole.is_compacted && merged.is_compacted);
        assert_ranks(&whole, all, COUNT, 8 * COUNT / CAPACITY);
        assert_ranks(&merged, all, COUNT, 8 * COUNT / CAPACITY);
    }
}
END_TEST

START_TEST(weights_count_as_repeats) {
    uint64_t state = (uint64_t)_i;
    double *all = LAV_NEW_ARRAY(arena, double, COUNT);
    LavQuantiles quantiles = {.arena = arena, .capacity = CAPACITY};
    size_t count = 0;
    for (size_t added = 1; count + 16 < COUNT; added++) {
        double value = number_at(HEAVY_TAILED, 0, &state);
        uint64_t times = 1 + lav_draw(&state) % 16;
        lav_quantiles_add(&quantiles, value, times);
        while (times--) all[count++] = value;
        if (added != CAPACITY - 1) continue;
        qsort(all, count, sizeof *all, ascending);
        ck_assert(!quantiles.is_compacted);
        assert_ranks(&quantiles, all, count, 0);
    }
    qsort(all, count, sizeof *all, ascending);
    assert_ranks(&quantiles, all, count, 8 * count / CAPACITY);
}
END_TEST

/* By their definitions, in two passes. */
static void assert_moments(const LavMoments *moments, const double *offsets, size_t count, double origin) {
    double mean = 0, powers[5] = {0}, n = (double)count;
    for (size_t i = 0; i < count; i++) mean += offsets[i] / n;
    for (size_t i = 0; i < count; i++)
        for (int p = 2; p <= 4; p++) powers[p] += pow(offsets[i] - mean, p) / n;
    ck_assert_uint_eq(moments->count, count);
    ck_assert_double_eq_tol(lav_moments_mean(moments) - origin, mean, 1e-4);
    ck_assert_double_eq_tol(lav_moments_deviation(moments), sqrt(powers[2] * n / (n - 1)), 1e-4);
    ck_assert_double_eq_tol(lav_moments_skewness(moments), powers[3] / pow(powers[2], 1.5), 1e-4);
    ck_assert_double_eq_tol(lav_moments_kurtosis(moments), powers[4] / pow(powers[2], 2) - 3, 1e-3);
}

/* Sums of squares would lose every digit of these. */
START_TEST(moments_are_right_far_from_zero_in_one_pass_and_in_merges) {
    enum { NUMBERS = 3000 };
    const double origin = 1e9;
    double offsets[NUMBERS];
    uint64_t state = (uint64_t)_i;
    LavMoments whole = {0}, merged = {0}, window = {0};
    for (size_t i = 0; i < NUMBERS; i += 2) {
        offsets[i] = offsets[i + 1] = number_at(FEW_VALUES, i, &state) + (i > NUMBERS / 3);
        lav_moments_add(&whole, origin + offsets[i], 1);
        lav_moments_add(&whole, origin + offsets[i], 1);
        lav_moments_add(&window, origin + offsets[i], 2);
        if (lav_draw(&state) % 100) continue;
        lav_moments_merge(&merged, &window);
        window = (LavMoments){0};
    }
    lav_moments_merge(&merged, &window);
    assert_moments(&whole, offsets, NUMBERS, origin);
    assert_moments(&merged, offsets, NUMBERS, origin);
}
END_TEST

START_TEST(what_is_undefined_is_not_a_number) {
    LavMoments moments = {0};
    LavRanks none = lav_quantiles_rank(arena, &(LavQuantiles){0});
    ck_assert_double_nan(lav_ranks_quantile(&none, 0.5));
    ck_assert_double_nan(lav_moments_mean(&moments));
    lav_moments_add(&moments, 0.1, 1);
    ck_assert_double_nan(lav_moments_deviation(&moments));
    lav_moments_add(&moments, 0.1, 5);
    ck_assert_double_eq(lav_moments_deviation(&moments), 0);
    ck_assert_double_nan(lav_moments_skewness(&moments));
    lav_moments_add(&moments, 1e300, 1);
    ck_assert_double_nan(lav_moments_deviation(&moments));
    ck_assert_double_nan(lav_moments_kurtosis(&moments));
}
END_TEST

void add_number_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "numbers");
    add_property(tests, ranks_are_within_the_bound_in_one_pass_and_in_merges);
    add_property(tests, weights_count_as_repeats);
    add_property(tests, moments_are_right_far_from_zero_in_one_pass_and_in_merges);
    tcase_add_test(tests, what_is_undefined_is_not_a_number);
}

#include <math.h>

#include "sketch/distinct.h"
#include "unit/sketch/seeds.h"

/* Of the items from `first` up to `end`, which differ for each seed. */
static LavDistinct counted(int seed, size_t limit, uint64_t first, uint64_t end) {
    LavDistinct distinct = {.arena = arena, .limit = limit};
    for (uint64_t i = first; i < end; i++) lav_distinct_add(&distinct, lav_mix(((uint64_t)seed << 40) + i));
    return distinct;
}

START_TEST(it_is_exact_up_to_its_limit) {
    LavDistinct distinct = {.arena = arena, .limit = 1000};
    for (uint64_t i = 0; i < 3000; i++) ck_assert(lav_distinct_add(&distinct, lav_mix(i % 1000)) == (i < 1000));
    ck_assert(lav_distinct_is_exact(&distinct));
    ck_assert_uint_eq(lav_distinct_count(&distinct), 1000);
    lav_distinct_add(&distinct, lav_mix(1000));
    ck_assert(!lav_distinct_is_exact(&distinct));
}
END_TEST

/* The sizes span the range in which the original estimator is biased. */
START_TEST(estimates_have_no_bias_and_the_stated_error) {
    enum { TRIALS = 40 };
    double errors = 0, squares = 0;
    uint64_t first = 0, count = 3000;
    for (size_t trial = 0; trial < TRIALS; trial++, first += count, count += count / 8) {
        LavDistinct distinct = counted(_i, 100, first, first + count);
        double error = ((double)lav_distinct_count(&distinct) / (double)count - 1) / LAV_DISTINCT_STANDARD_ERROR;
        ck_assert_double_lt(fabs(error), 5);
        errors += error;
        squares += error * error;
    }
    ck_assert_double_lt(fabs(errors), 4 * sqrt(TRIALS));
    ck_assert_double_lt(squares / TRIALS, 1.5);
}
END_TEST

START_TEST(a_merge_is_one_pass_over_both) {
    static const uint64_t sizes[] = {0, 300, 900, 5000};
    for (size_t a = 0; a < LAV_COUNT(sizes); a++) {
        for (size_t b = 0; b < LAV_COUNT(sizes); b++) {
            uint64_t start = sizes[b] ? sizes[a] / 2 : 0, end = start + sizes[b];
            LavDistinct merged = counted(_i, 1000, 0, sizes[a]), other = counted(_i, 1000, start, end);
            LavDistinct whole = counted(_i, 1000, 0, end > sizes[a] ? end : sizes[a]);
            lav_distinct_merge(&merged, &other);
            ck_assert_uint_eq(lav_distinct_count(&merged), lav_distinct_count(&whole));
            ck_assert(lav_distinct_is_exact(&merged) == lav_distinct_is_exact(&whole));
        }
    }
}
END_TEST

START_TEST(a_thinned_set_still_finds_what_it_kept) {
    LavHashSet set = counted(_i, SIZE_MAX, 0, 3000).seen;
    lav_hash_set_drop_above(&set, UINT64_MAX / 2);
    size_t count = set.count, low = 0, found = 0;
    for (uint64_t i = 0; i < 3000; i++) {
        uint64_t hash = lav_mix(((uint64_t)_i << 40) + i);
        if (hash > UINT64_MAX / 2) continue;
        low++;
        found += !lav_hash_set_add(arena, &set, hash);
    }
    ck_assert_uint_eq(count, low);
    ck_assert_uint_eq(found, low);
}
END_TEST

void add_distinct_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "distinct");
    tcase_add_test(tests, it_is_exact_up_to_its_limit);
    add_property(tests, estimates_have_no_bias_and_the_stated_error);
    add_property(tests, a_merge_is_one_pass_over_both);
    add_property(tests, a_thinned_set_still_finds_what_it_kept);
}

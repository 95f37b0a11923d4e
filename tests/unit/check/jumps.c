/* Verdicts on seeded random numbers, and on codes. */
#include <math.h>

#include "evolve/check/coding.h"
#include "evolve/check/scale.h"
#include "sketch/mix.h"
#include "unit/check/cases.h"

enum { TRIALS = 100 };

typedef enum { HEIGHT, PRICE, SECONDS, TEMPERATURE, COUNTER, SHAPES } Shape;

typedef struct {
    Shape shape;
    size_t count;
    uint64_t seed;
    double factor;
    size_t outliers; /* of a thousand times the size */
} Draw;

static double uniform(uint64_t *state) {
    return ((double)(lav_mix(++*state) >> 11) + 0.5) / 0x1p53;
}

static double draw_one(Shape shape, uint64_t *state) {
    double radius = sqrt(-2 * log(uniform(state))), normal = radius * cos(6.283185307 * uniform(state));
    switch (shape) {
    case HEIGHT: return round(178 + 8 * normal) / 100;
    case PRICE: return round(2000 * exp(0.8 * normal)) / 100;
    case SECONDS: return ceil(600 * uniform(state));
    case TEMPERATURE: return round(120 + 60 * normal) / 10;
    default: return floor(30 * exp(1.8 * normal));
    }
}

static LavScale scale_of(const double *values, size_t count) {
    LavQuantiles magnitudes = {.arena = arena, .capacity = 1024};
    LavMeasure measure = LAV_MEASURE_WHOLE;
    for (size_t i = 0; i < count; i++) {
        if (fabs(values[i] - round(values[i])) > 1e-9) measure = LAV_MEASURE_FRACTIONAL;
        if (values[i] != 0) lav_quantiles_add(&magnitudes, fabs(values[i]), 1);
    }
    if (!magnitudes.count) lav_quantiles_add(&magnitudes, 1, 1);
    return lav_scale_of(arena, &magnitudes, measure);
}

static LavScale draw(Draw how) {
    double *values = LAV_NEW_ARRAY(arena, double, how.count);
    uint64_t state = how.seed << 20;
    for (size_t i = 0; i < how.count; i++) {
        values[i] = draw_one(how.shape, &state) * how.factor * (i < how.outliers ? 1000 : 1);
        if (how.shape == COUNTER) values[i] = floor(values[i]);
    }
    return scale_of(values, how.count);
}

static bool is_fault(LavScale before, LavScale now) {
    return lav_scale_change((LavScales){&before, 1, 1}, &now).verdict >= LAV_SCALE_MIXED;
}

/* In how many trials. The second lot has the seed of the first if `is_same`. */
static int alarms(Draw now, size_t count_before, bool is_same) {
    int count = 0;
    for (uint64_t seed = 1; seed <= TRIALS; seed++) {
        now.seed = is_same ? seed : seed + TRIALS;
        count += is_fault(draw((Draw){now.shape, count_before, seed, 1, 0}), draw(now));
        lav_arena_reset(arena);
    }
    return count;
}

START_TEST(other_samples_growth_and_outliers_are_no_jump) {
    static const size_t counts[] = {1, 2, 3, 5, 10, 30, 200};
    for (size_t i = 0; i < LAV_COUNT(counts); i++) {
        size_t count = counts[i];
        ck_assert_int_eq(alarms((Draw){_i, count, .factor = 1}, count, false), 0);
        ck_assert_int_eq(alarms((Draw){_i, count, .factor = 1}, 100, false), 0);
        ck_assert_int_eq(alarms((Draw){_i, count, .factor = 1.3}, count, true), 0);
        ck_assert_int_eq(alarms((Draw){_i, count, .factor = 1, .outliers = (count + 5) / 10}, count, false), 0);
    }
}
END_TEST

START_TEST(counters_may_rise) {
    static const double factors[] = {2, 3, 5, 7, 15};
    ck_assert_int_eq(alarms((Draw){COUNTER, 200, .factor = factors[_i]}, 200, true), 0);
    ck_assert_int_eq(alarms((Draw){COUNTER, 200, .factor = factors[_i]}, 200, false), 0);
}
END_TEST

static LavScale serial(double first, size_t count, double step) {
    double *values = LAV_NEW_ARRAY(arena, double, count);
    for (size_t i = 0; i < count; i++) values[i] = first + (double)i * step;
    return scale_of(values, count);
}

START_TEST(serial_numbers_may_rise) {
    ck_assert(!is_fault(serial(1, 100, 1), serial(1, 10000, 1)));
    ck_assert(!is_fault(serial(7, 50, 7), serial(7, 500, 7)));
    ck_assert(!is_fault(serial(1000, 50, 1), serial(100000, 50, 1)));
    ck_assert(!is_fault(serial(1, 10, 1), serial(501, 10, 1)));
    ck_assert(!is_fault(serial(1.7e9, 50, 60), serial(1.8e9, 50, 60)));
    ck_assert(is_fault(serial(1, 50, 1), serial(1000, 50, 1000)));
    ck_assert(is_fault(serial(1.7e9, 50, 60), serial(1.8e12, 50, 60000)));
}
END_TEST

START_TEST(the_same_things_in_another_unit_are_a_jump) {
    static const double factors[] = {100, 0.01, 1000, 10, 60, 2.20462, 1 / 2.54, 1.60934};
    for (Shape shape = HEIGHT; shape < COUNTER; shape++) {
        ck_assert_int_eq(alarms((Draw){shape, 50, .factor = factors[_i]}, 50, true), TRIALS);
        ck_assert_int_ge(alarms((Draw){shape, 4, .factor = factors[_i]}, 4, true), TRIALS - 2);
    }
}
END_TEST

START_TEST(other_things_in_a_far_unit_are_a_jump) {
    static const double factors[] = {100, 0.01, 1000, 0.001};
    for (Shape shape = HEIGHT; shape < COUNTER; shape++) {
        ck_assert_int_ge(alarms((Draw){shape, 50, .factor = factors[_i]}, 50, false), TRIALS - 2);
        ck_assert_int_ge(alarms((Draw){shape, 400, .factor = factors[_i]}, 400, false), TRIALS - 2);
    }
    ck_assert_int_ge(alarms((Draw){HEIGHT, 3, .factor = factors[_i]}, 5, false), TRIALS - 2);
}
END_TEST

START_TEST(a_narrow_range_shows_a_near_unit_or_a_mix) {
    ck_assert_int_ge(alarms((Draw){HEIGHT, 50, .factor = 3.28084}, 50, false), 9 * TRIALS / 10);
    ck_assert_int_ge(alarms((Draw){HEIGHT, 90, .factor = 1, .outliers = 30}, 60, false), 9 * TRIALS / 10);
}
END_TEST

static LavCodes codes_of(const char *one, const char *other, uint64_t each) {
    LavCodes codes = {0};
    lav_codes_add(arena, &codes, (LavCode){one, each});
    lav_codes_add(arena, &codes, (LavCode){other, each});
    return codes;
}

START_TEST(codings_are_told_from_new_values) {
    static const struct {
        const char *texts[4];
        uint64_t each;
        LavCodingVerdict verdict;
    } cases[] = {
        {{"left", "right", "L", "R"}, 2, LAV_CODING_RESPELT},
        {{"left", "right", "Left", "Right"}, 2, LAV_CODING_RESPELT},
        {{"M", "F", "1", "2"}, 2, LAV_CODING_RESPELT},
        {{"left", "right", "L", "right"}, 20, LAV_CODING_RESPELT},
        {{"male", "female", "man", "woman"}, 20, LAV_CODING_SWAPPED},
        {{"male", "female", "man", "woman"}, 2, LAV_CODING_DOUBTFUL},
        {{"open", "done", "done", "closed"}, 20, LAV_CODING_DOUBTFUL},
        {{"left", "right", "left", "left"}, 20, LAV_CODING_KEPT},
        {{"left", "right", "left", "both"}, 2, LAV_CODING_KEPT},
        {{"2024-W01", "2024-W02", "2024-W09", "2024-W10"}, 20, LAV_CODING_KEPT},
    };
    for (size_t i = 0; i < LAV_COUNT(cases); i++) {
        const char *const *texts = cases[i].texts;
        LavCodes before = codes_of(texts[0], texts[1], cases[i].each),
                 now = codes_of(texts[2], texts[3], cases[i].each);
        ck_assert_msg(lav_coding_change(before, now) == cases[i].verdict, "case %zu", i);
    }
}
END_TEST

void add_jump_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "jumps");
    tcase_add_loop_test(tests, other_samples_growth_and_outliers_are_no_jump, 0, SHAPES);
    tcase_add_loop_test(tests, counters_may_rise, 0, 5);
    tcase_add_test(tests, serial_numbers_may_rise);
    tcase_add_loop_test(tests, the_same_things_in_another_unit_are_a_jump, 0, 8);
    tcase_add_loop_test(tests, other_things_in_a_far_unit_are_a_jump, 0, 4);
    tcase_add_test(tests, a_narrow_range_shows_a_near_unit_or_a_mix);
    tcase_add_test(tests, codings_are_told_from_new_values);
}

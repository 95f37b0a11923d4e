#include <math.h>
#include <stdio.h>

#include "base/map.h"
#include "sketch/minhash.h"
#include "unit/sketch/seeds.h"

enum { SIZE = LAV_MINHASH_SIZE };

static LavMinHasher hasher_of(size_t size, uint64_t seed) {
    LavMinHasher hasher;
    ck_assert(lav_minhasher_init(arena, size, seed, &hasher));
    return hasher;
}

static uint32_t *signature_of(LavMinHasher hasher, const uint64_t *items, size_t count) {
    uint32_t *signature = LAV_NEW_ARRAY(arena, uint32_t, hasher.size);
    lav_minhash_clear(signature, hasher.size);
    lav_minhash_add(&hasher, signature, items, count);
    return signature;
}

static uint64_t *random_items(uint64_t seed, size_t count) {
    uint64_t *items = LAV_NEW_ARRAY(arena, uint64_t, count);
    for (size_t i = 0; i < count; i++) items[i] = lav_draw(&seed);
    return items;
}

/* Two sets that overlap: the first `own + shared` items, and the last. */
static const struct { size_t own, shared; } overlaps[] = {{1, 1}, {1, 4}, {9, 2}, {20, 40}, {5, 90}};

/* Items in a row are the hardest for a linear family. */
START_TEST(jaccard_has_no_bias_and_the_stated_variance) {
    enum { TRIALS = 400 };
    LavMinHasher hasher = hasher_of(SIZE, (uint64_t)_i);
    uint64_t items[100], next = 0;
    for (size_t o = 0; o < LAV_COUNT(overlaps); o++) {
        size_t own = overlaps[o].own, each = own + overlaps[o].shared;
        double truth = (double)overlaps[o].shared / (double)(own + each), variance = truth * (1 - truth) / SIZE;
        double errors = 0, squares = 0;
        for (size_t trial = 0; trial < TRIALS; trial++) {
            for (size_t i = 0; i < own + each; i++) items[i] = next++;
            const uint32_t *a = signature_of(hasher, items, each), *b = signature_of(hasher, items + own, each);
            double error = lav_minhash_jaccard(a, b, SIZE) - truth;
            errors += error;
            squares += error * error;
        }
        ck_assert_double_eq_tol(errors / TRIALS, 0, 5 * sqrt(variance / TRIALS));
        ck_assert_double_eq_tol(squares / TRIALS / variance, 1, 5 * sqrt(2.0 / TRIALS));
    }
}
END_TEST

/* LSH relies on more than pairs of places being independent. */
START_TEST(a_band_agrees_as_often_as_its_places_together) {
    enum { TRIALS = 500, ROWS = 4, BANDS = SIZE / ROWS };
    LavMinHasher hasher = hasher_of(SIZE, (uint64_t)_i);
    double agreeing = 0, chance = pow(0.5, ROWS), expected = chance * TRIALS * BANDS;
    for (uint64_t n = 0; n < 4 * TRIALS; n += 4) {
        const uint64_t items[] = {n, n + 1, n + 2, n + 3};
        const uint32_t *a = signature_of(hasher, items, 3), *b = signature_of(hasher, items + 1, 3);
        for (size_t at = 0; at < SIZE; at += ROWS) agreeing += lav_minhash_jaccard(a + at, b + at, ROWS) == 1;
    }
    ck_assert_double_eq_tol(agreeing, expected, 5 * sqrt(expected * (1 - chance)));
}
END_TEST

START_TEST(large_sets_of_texts_are_within_the_bound) {
    enum { EACH = 30000, OWN = 10000 };
    uint64_t *items = LAV_NEW_ARRAY(arena, uint64_t, EACH + OWN);
    for (size_t i = 0; i < EACH + OWN; i++) items[i] = lav_hash(0, lav_str(lav_format(arena, "%zu", i)));
    LavMinHasher hasher = hasher_of(SIZE, (uint64_t)_i);
    const uint32_t *a = signature_of(hasher, items, EACH), *b = signature_of(hasher, items + OWN, EACH);
    const uint32_t *part = signature_of(hasher, items, OWN);
    ck_assert_double_eq_tol(lav_minhash_jaccard(a, b, SIZE), 0.5, 5 * sqrt(0.25 / SIZE));
    ck_assert_double_lt(lav_minhash_jaccard(part, b, SIZE), 2.0 / SIZE);
}
END_TEST

START_TEST(the_vector_path_gives_the_bits_of_the_portable_one) {
    uint64_t state = (uint64_t)_i;
    if (!hasher_of(1, 0).vectorised) fputs("skipped: this processor has no AVX2\n", stderr);
    for (size_t size = 1; size <= 140; size++) {
        size_t count = lav_draw(&state) % 600;
        const uint64_t *items = random_items(lav_draw(&state), count);
        LavMinHasher fast = hasher_of(size, state), portable = fast;
        portable.vectorised = false;
        ck_assert_mem_eq(signature_of(fast, items, count), signature_of(portable, items, count),
                         size * sizeof(uint32_t));
    }
}
END_TEST

START_TEST(a_merge_is_the_signature_of_the_union) {
    enum { COUNT = 1000 };
    uint64_t state = (uint64_t)_i, *items = random_items(state, COUNT);
    size_t cut = lav_draw(&state) % COUNT;
    LavMinHasher hasher = hasher_of(SIZE, state);
    uint32_t *merged = signature_of(hasher, items, cut);
    lav_minhash_merge(merged, signature_of(hasher, items + cut / 2, COUNT - cut / 2), SIZE);
    ck_assert_mem_eq(merged, signature_of(hasher, items, COUNT), SIZE * sizeof *merged);
    ck_assert_mem_eq(merged, signature_of(hasher_of(SIZE + 9, state), items, COUNT), SIZE * sizeof *merged);
}
END_TEST

START_TEST(an_empty_set_is_like_none_and_repeats_change_nothing) {
    LavMinHasher hasher = hasher_of(SIZE, 0);
    uint32_t *signature = signature_of(hasher, NULL, 0);
    ck_assert_double_eq(lav_minhash_jaccard(signature, signature, SIZE), 0);
    lav_minhash_add(&hasher, signature, (const uint64_t[]){7, 8, 7}, 3);
    ck_assert_double_eq(lav_minhash_jaccard(signature, signature_of(hasher, (const uint64_t[]){8, 7}, 2), SIZE), 1);
}
END_TEST

void add_minhash_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "minhash");
    add_property(tests, jaccard_has_no_bias_and_the_stated_variance);
    add_property(tests, a_band_agrees_as_often_as_its_places_together);
    add_property(tests, large_sets_of_texts_are_within_the_bound);
    add_property(tests, the_vector_path_gives_the_bits_of_the_portable_one);
    add_property(tests, a_merge_is_the_signature_of_the_union);
    tcase_add_test(tests, an_empty_set_is_like_none_and_repeats_change_nothing);
}

/* Properties of sketches. Each is a loop test whose `_i` is the seed, so a failure names it after the test. */
#ifndef LAV_TESTS_SKETCH_SEEDS_H
#define LAV_TESTS_SKETCH_SEEDS_H

#include "sketch/mix.h"
#include "unit/unit.h"

/* Above 0 and below 1. */
static inline double draw_share(uint64_t *state) {
    return ((double)(lav_draw(state) >> 12) + 0.5) * 0x1p-52;
}

void add_minhash_tests(Suite *suite);
void add_distinct_tests(Suite *suite);
void add_frequent_tests(Suite *suite);
void add_number_tests(Suite *suite);
void add_vector_tests(Suite *suite);

#endif

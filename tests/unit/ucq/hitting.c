#include "rewrite/ucq/hitting.h"

#include "unit/ucq/suite.h"

/* The elements are STRIDE apart, so that a set takes several words. */
enum { ELEMENTS = 8, STRIDE = 23, MOST_SETS = 9, SUBSETS = 1 << ELEMENTS };

static bool hits_all(unsigned chosen, const unsigned *sets, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(chosen & sets[i])) return false;
    return true;
}

static bool is_minimal(unsigned chosen, const unsigned *sets, size_t count) {
    for (unsigned bit = 1; bit < SUBSETS; bit <<= 1)
        if (chosen & bit && hits_all(chosen ^ bit, sets, count)) return false;
    return hits_all(chosen, sets, count);
}

static const LavBits *spread(unsigned set) {
    LavBits *bits = LAV_NEW_ARRAY(arena, LavBits, lav_bits_words(ELEMENTS * STRIDE));
    for (size_t i = 0; i < ELEMENTS; i++)
        if (set >> i & 1) lav_bits_add(bits, i * STRIDE);
    return bits;
}

static void assert_finds_each_once(LavHitter *hitter, const unsigned *sets, size_t count) {
    LavFamily family = {.element_count = ELEMENTS * STRIDE};
    int times_found[SUBSETS] = {0};
    for (size_t i = 0; i < count; i++) lav_family_add(arena, &family, spread(sets[i]));
    lav_hitter_start(hitter, &family, NULL);
    for (const LavBits *found; (found = lav_hitter_next(hitter));) {
        unsigned chosen = 0;
        LAV_EACH_BIT(element, found, lav_bits_words(family.element_count)) chosen |= 1U << element / STRIDE;
        times_found[chosen]++;
    }
    for (unsigned chosen = 0; chosen < SUBSETS; chosen++)
        if (times_found[chosen] != is_minimal(chosen, sets, count))
            ck_abort_msg("%x is found %d times", chosen, times_found[chosen]);
}

START_TEST(the_hitting_sets_are_those_of_exhaustive_search) {
    LavHitter *hitter = lav_hitter_new(arena, ELEMENTS * STRIDE, MOST_SETS);
    for (uint64_t seed = 0; seed < 2000; seed++) {
        unsigned sets[MOST_SETS];
        size_t count = 1 + seed % MOST_SETS;
        for (size_t i = 0; i < count; i++) {
            uint64_t noise = lav_hash_number(seed, i);
            sets[i] = (unsigned)(seed % 2 ? noise : noise & noise >> ELEMENTS) % SUBSETS;
        }
        assert_finds_each_once(hitter, sets, count);
    }
}
END_TEST

void add_hitting_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "hitting");
    tcase_add_test(tests, the_hitting_sets_are_those_of_exhaustive_search);
}

#include "unit/sketch/seeds.h"

enum { DEFAULT_SEEDS = 3 };

static int number_in(const char *variable, int otherwise) {
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

void add_property(TCase *tests, const TTest *property) {
    int last = number_in("LAV_SEED", number_in("LAV_SEEDS", DEFAULT_SEEDS));
    tcase_add_loop_test(tests, property, number_in("LAV_SEED", 1), last + 1);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("sketch");
    add_minhash_tests(suite);
    add_distinct_tests(suite);
    add_frequent_tests(suite);
    add_number_tests(suite);
    add_vector_tests(suite);
    return suite;
}

#include "unit/sketch/seeds.h"

Suite *unit_suite(void) {
    Suite *suite = suite_create("sketch");
    add_minhash_tests(suite);
    add_distinct_tests(suite);
    add_frequent_tests(suite);
    add_number_tests(suite);
    add_vector_tests(suite);
    return suite;
}

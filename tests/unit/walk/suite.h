#ifndef LAV_TESTS_WALK_SUITE_H
#define LAV_TESTS_WALK_SUITE_H

#include "unit/walk/asking.h"

void add_form_tests(Suite *suite);
void add_meaning_tests(Suite *suite);
void add_mdm_tests(Suite *suite);
void add_fault_tests(Suite *suite);
void add_coverage_tests(Suite *suite);

/* The walk as it is understood, on one line. */
const char *understood(const char *text);
/* The SPARQL translation on one line, without its prefixes. */
const char *meaning(const char *text);

#endif

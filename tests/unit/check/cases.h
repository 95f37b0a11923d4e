#ifndef LAV_TESTS_CHECK_CASES_H
#define LAV_TESTS_CHECK_CASES_H

#include "unit/unit.h"

#define PREFIX "@prefix ex: <http://example.org/> .\n"

void add_jump_tests(Suite *suite);
void add_unread_tests(Suite *suite);

#endif

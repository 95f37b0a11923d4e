#ifndef LAV_TESTS_LINKS_H
#define LAV_TESTS_LINKS_H

#include "unit/unit.h"

void add_finding_cases(Suite *suite);
void add_line_cases(Suite *suite);
void add_store_cases(Suite *suite);

#endif

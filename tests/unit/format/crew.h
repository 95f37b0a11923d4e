#ifndef LAV_TESTS_CREW_H
#define LAV_TESTS_CREW_H

#include "unit/unit.h"

void add_crew_tests(Suite *suite);

#endif

#ifndef LAV_TESTS_STREAM_PROFILE_SUITE_H
#define LAV_TESTS_STREAM_PROFILE_SUITE_H

#include "stream/profile/figures.h"
#include "unit/unit.h"

/* As a cell of CSV, in a record of its own. */
void add_cell(LavFieldSketch *field, const char *text);
void add_number(LavFieldSketch *field, uint64_t number);

void add_field_tests(Suite *suite);
void add_timeline_tests(Suite *suite);
void add_job_tests(Suite *suite);

#endif

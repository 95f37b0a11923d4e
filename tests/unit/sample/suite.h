#ifndef LAV_TESTS_SAMPLE_SUITE_H
#define LAV_TESTS_SAMPLE_SUITE_H

#include "base/buf.h"
#include "unit/unit.h"

/* Adds the rows that a call gave, as CSV and with their datasheet, and frees them. */
LavStatus add_rows(LavBuf *out, LavStatus status, LavRows *const *rows);

void add_part_tests(Suite *suite);
void add_query_tests(Suite *suite);
void add_tailor_tests(Suite *suite);

#endif

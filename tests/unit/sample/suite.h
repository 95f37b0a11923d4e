#ifndef LAV_TESTS_SAMPLE_SUITE_H
#define LAV_TESTS_SAMPLE_SUITE_H

#include "base/buf.h"
#include "unit/unit.h"

/* Adds the rows that a call gave, as CSV and with their datasheet, and frees them. */
LavStatus add_rows(LavBuf *out, LavStatus status, LavRows *const *rows);

/* Work that writes its result to `out`. */
typedef LavStatus Work(int which, LavBuf *out);
/* Makes each of its allocations fail in turn. It must give the same result, or say that it had no memory. */
void check_without_memory(Work *work, int which);

void add_part_tests(Suite *suite);
void add_query_tests(Suite *suite);
void add_tailor_tests(Suite *suite);

#endif

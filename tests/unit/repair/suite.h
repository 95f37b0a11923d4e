#ifndef LAV_TESTS_REPAIR_SUITE_H
#define LAV_TESTS_REPAIR_SUITE_H

#include "repair/repair.h"
#include "unit/unit.h"

/* A header and rows, with ";" between them and "|" between cells. A row that starts with "12*" is there 12 times. */
LavFrame *frame_of(const char *text);
LavRepairRules rules_of(const char *text);
/* The changes as "row:before>after", from row 0, with spaces between. */
const char *changes_of(LavRepairJob job);

void add_rule_tests(Suite *suite);
void add_teaching_tests(Suite *suite);
void add_evidence_tests(Suite *suite);

#endif

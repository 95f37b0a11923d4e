/* What the tests of Datalog, and of the other tools of transducers, share. */
#ifndef LAV_TESTS_DATALOG_SUITE_H
#define LAV_TESTS_DATALOG_SUITE_H

#include "datalog/datalog.h"
#include "unit/unit.h"

/* What the program derives and states. */
LavKnowledge run_over(const LavKnowledge *given, const char *program);
/* The same over nothing. */
LavKnowledge knowledge_of(LavSymbols *symbols, const char *program);
/* As facts in their order, with spaces between them. A NULL `name` is for all relations. */
const char *facts_in(const LavKnowledge *knowledge, const char *name);

void add_knowledge_tests(Suite *suite);
void add_language_tests(Suite *suite);
void add_refusal_tests(Suite *suite);
void add_archive_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_random_tests(Suite *suite);
void add_ahp_tests(Suite *suite);
void add_process_tests(Suite *suite);

#endif

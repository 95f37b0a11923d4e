#ifndef LAV_TESTS_UCQ_SUITE_H
#define LAV_TESTS_UCQ_SUITE_H

#include "unit/walk/asking.h"

void add_hitting_tests(Suite *suite);
void add_cover_tests(Suite *suite);
void add_explanation_tests(Suite *suite);

/* Uses a chain of concepts, each of whose wrappers has its key, its feature and the next key. Gives the whole walk. */
const char *use_chain(int concepts, int wrappers_each);

/* A stream, and what was written to it once it is closed. */
FILE *open_output(void);
const char *close_output(FILE *out);

#endif

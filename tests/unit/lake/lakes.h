/* Lakes in the scratch folder's "lake". */
#ifndef LAV_TESTS_LAKE_LAKES_H
#define LAV_TESTS_LAKE_LAKES_H

#include "lake/build/update.h"
#include "unit/unit.h"

/* A table of `rows` distinct rows, of a name, a code and a number. `seed` decides which. */
void write_table(const char *name, uint64_t seed, unsigned rows);
/* The lake after an update, in the test's arena. `changes` may be NULL. */
LavLake *updated(LavUpdateOptions opts, LavLakeChanges *changes);
/* As CSV, valid until the next call; without a subject, the topics. NULL if it fails. */
const char *found_by(LavLake *lake, LavSearch search, LavStatus *status);
/* What every kind of search finds for that table, and the topics. */
const char *all_found_for(LavLake *lake, const char *table);

void add_index_tests(Suite *suite);
void add_meaning_tests(Suite *suite);
void add_part_tests(Suite *suite);
void add_search_tests(Suite *suite);

#endif

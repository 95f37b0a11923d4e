/* A small workspace of players and teams, and ways to query it. Its files are in club.c. */
#ifndef LAV_TESTS_PLAN_CLUB_H
#define LAV_TESTS_PLAN_CLUB_H

#include "base/buf.h"
#include "base/vec.h"
#include "unit/unit.h"

/* A case whose tests each start with the workspace. */
TCase *club_case(Suite *suite, const char *name);
void add_answer_tests(Suite *suite);
void add_call_tests(Suite *suite);
void add_graph_tests(Suite *suite);
void add_in_place_tests(Suite *suite);
void add_merge_tests(Suite *suite);
void add_pass_tests(Suite *suite);
void add_path_tests(Suite *suite);
void add_size_tests(Suite *suite);
void add_split_tests(Suite *suite);

/* Writes a CSV file and its wrapper, SOURCE_VERSION. Each column fills the feature of its name. */
void add_release(const char *source, int version, const char *settings, const char *csv);

/* Rows as "a,b|c,d", sorted unless the query has an order. An IRI is shown from after "urn:lavish:id:". */
const char *answer_with(const char *query, LavQueryOptions options);
/* Fails the test unless switching off any pass, or all, gives the same. */
const char *answer(const char *query);
const char *failure(const char *query, LavQueryOptions options);
LavStatus run_to_the_end(LavWorkspace *workspace, const char *text, const LavQueryOptions *options, size_t *count);
/* Makes each allocation fail in turn. The query must then run out of memory, or still give all its rows. */
void survive_failed_allocations(const char *query, LavQueryOptions options);
const char *rewriting(const char *query, LavRewriting form, const char *without);
/* The first column of a query on the cache, as "a|b". */
const char *from_cache(const char *sql);

LavWorkspace *open_club(void);
int occurrences(const char *text, const char *part);
/* `count` copies of `format` with `separator` between them. Each '#' in it stands for the copy's number, from 0. */
const char *repeat(const char *format, const char *separator, int count);

#endif

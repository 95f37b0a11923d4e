/* Workspaces to put queries to, for the tests of walks and of their unions of conjunctive queries. */
#ifndef LAV_TESTS_WALK_ASKING_H
#define LAV_TESTS_WALK_ASKING_H

#include "rewrite/walk/walk.h"
#include "unit/unit.h"

/* The functions below read this model, and the first three set it. */
extern const LavModel *model;

void use_football(void);
/* A taxonomy, a composite key, a concept without a key, a link table and lav:via. It is in asking.c. */
void use_firm(void);
/* The ontology has the prefixes : and other: declared. A line of `wrappers` is "name feature feature@via | graph":
 * the wrapper's name, the features of its attributes and, if it has one, its named graph. */
void use_workspace(const char *ontology, const char *wrappers);

/* Fails the test if the query has a fault. */
LavParsedQuery parsed(const char *text);
/* "line:column: cause / hint". Fails the test if the status is another. */
const char *fault(LavStatus status, const char *text);
/* A line in the same form for each warning. */
const char *warnings(const char *text);
/* A monitor that adds such lines to `text`. */
LavMonitor *listener(LavBuf *text);

/* Runs `work` with each of its allocations failing in turn, and then with none. It must report the lack of memory, or
 * end as it does with enough: with `usual`, and the same `*result`, which lives in the arena that it is given. */
typedef LavStatus Work(LavArena *own, const char *text, const char **result, LavError **err);
void assert_survives_any_failed_allocation(Work *work, const char *text, LavStatus usual);

#endif

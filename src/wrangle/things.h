/* The things that the sources' records describe: each is a row of the result, if the mapping has one of its records. */
#ifndef LAV_WRANGLE_THINGS_H
#define LAV_WRANGLE_THINGS_H

#include "wrangle/roles.h"

enum { LAV_MOST_TABLES = 63 }; /* so that a set of them is a word */

/* For each record, the first that is the same thing: by the target's key if it has one, and else by `alike`,
 * `described` and `different`. LAV_NOT_POOLED for one that gives no row. NULL if there is no memory. */
uint32_t *lav_find_things(const LavPool *pool);

/* How far the sources that give rows in `parts` have the things that matter. With master data it is the harmonic mean
 * of the share of its rows that they have, and of their things that it has. Else it is their share of all things. */
double lav_relevance(const LavPool *pool, const uint32_t *things, const LavTablePart *parts);

#endif

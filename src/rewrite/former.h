/* Queries that name terms of the global graph which have since been renamed or deprecated. */
#ifndef LAV_REWRITE_FORMER_H
#define LAV_REWRITE_FORMER_H

#include "catalog/retired.h"
#include "sparql/algebra.h"

/* Warns of each such name once. */
typedef struct {
    LavArena *arena;
    const LavModel *model;
    const LavMonitor *monitor;
    LAV_VEC(const LavRetired *) told;
} LavReminder;

/* `retired` may be NULL. The names are shown with `prefixes`, or without those as local names. */
void lav_remind(LavReminder *reminder, const LavRetired *retired, const LavPrefixes *prefixes, LavWhere where);

/* Puts the present names into a query that was just parsed. What a CONSTRUCT writes stays as it is. */
void lav_rename_former(LavReminder *reminder, LavAlgebra *algebra);

#endif

/* Putting the definitions of virtual tables in their place. This is no optimisation, so it can't be switched off. */
#ifndef LAV_REWRITE_PASS_EXPAND_H
#define LAV_REWRITE_PASS_EXPAND_H

#include "rewrite/pass/pass.h"
#include "rewrite/virtual.h"

/* The very same plan if it scans no virtual table. */
const LavRel *lav_expand_virtuals(LavBuilder *b, const LavRel *root);

/* Its step for merged tables, which leaves scans of snapshots. */
const LavRel *lav_expand_merges(LavBuilder *b, const LavRel *root);

/* Runs with the other passes on a plan that was expanded. */
LavRule lav_open_guards;
/* Runs once on it, when it has settled. */
LavRule lav_bare_branches;

/* Whether `column` is not NULL where `condition` holds. */
bool lav_rejects_null(const LavScalar *condition, const LavScalar *column);
/* Whether each row of `rel` is known to pass. */
bool lav_holds_in(const LavRel *rel, const LavScalar *condition);

#endif

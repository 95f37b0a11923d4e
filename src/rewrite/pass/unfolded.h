/* A property that is read in place and may have several values: a DISTINCT over its wrappers' rows, perhaps with
 * windows between that settle their conflicts. No server takes a join below those. */
#ifndef LAV_REWRITE_PASS_UNFOLDED_H
#define LAV_REWRITE_PASS_UNFOLDED_H

#include "rewrite/pass/expand.h"

bool lav_is_unfolded(const LavRel *rel);
/* Each row of `from` with those of `unfolded` that pass the equalities `ties`, and perhaps with more. `from` may be
 * NULL. The result is NULL if neither those nor its own conditions lead to fewer of the wrappers' rows. */
const LavRel *lav_unfolded_for(LavBuilder *b, const LavRel *unfolded, const LavRel *from, LavScalars ties);

#endif

/* What the network starts from: the hints, and the target as facts. */
#ifndef LAV_WRANGLE_GIVEN_H
#define LAV_WRANGLE_GIVEN_H

#include "wrangle/goal.h"
#include "wrangle/hints.h"

/* Checks the hints, each at its line. The wrangle's `name` tells its own sources from the workspace's others. */
LavStatus lav_given_facts(const LavHints *hints, const LavGoal *goal, const char *name, LavKnowledge *out,
                          LavError **err);

#endif

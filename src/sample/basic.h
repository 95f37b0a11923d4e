/* The queries that can be sampled without being run: patterns with joins, unions, optional parts and filters. */
#ifndef LAV_SAMPLE_BASIC_H
#define LAV_SAMPLE_BASIC_H

#include "engine/run/prepare.h"

/* NULL if it is one, and otherwise why not, to follow "the query". */
const char *lav_sampling_obstacle(LavArena *arena, const LavRequest *request);
/* The same for what only its plan shows. Keys often make a DISTINCT needless. */
const char *lav_obstacle_in_plan(const LavAlgebra *algebra, const LavPlan *plan);

#endif

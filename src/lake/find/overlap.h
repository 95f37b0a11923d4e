/* The columns that share the most values with a set. A hit's score is that number. */
#ifndef LAV_LAKE_FIND_OVERLAP_H
#define LAV_LAKE_FIND_OVERLAP_H

#include "lake/find/hits.h"
#include "lake/find/sought.h"

/* Exactly, after JOSIE (Zhu et al., 2019). */
LavStatus lav_find_overlapping(LavFinder *finder, LavValueSet values, LavError **err);
/* Its work on one shard, among the sets from `first_set` on. */
LavStatus lav_search_lists(LavFinder *finder, LavArena *scratch, const LavLakeShard *shard, const LavSought *sought,
                           uint32_t first_set, LavError **err);

/* All that reach the hits' least score, after LSH Ensemble (Zhu et al., 2016). Each score is exact, and a column is
 * missed with a chance of at most LAV_MOST_MISSED. */
LavStatus lav_find_containing(LavFinder *finder, LavValueSet values, LavError **err);
#define LAV_MOST_MISSED 0.01

#endif

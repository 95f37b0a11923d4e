/* Settling, node by node, which of the releases' values stand. */
#ifndef LAV_ENGINE_MERGE_COMBINE_H
#define LAV_ENGINE_MERGE_COMBINE_H

#include "engine/merge/layout.h"

typedef struct {
    uint64_t subjects; /* that have a value */
    bool several;      /* some subject has more than one */
} LavTally;

/* A subject's first value of each property goes into its row of `table`. Any others, perhaps repeated, go to `extras`,
 * whose rows are a place's number, the subject's parts, the object's, and any provenance. */
typedef struct {
    const char *table, *extras;
    size_t extras_width;
    uint64_t rows;
    LavTally *tallies; /* by place */
} LavCombined;

/* Reads the committed snapshots. The caller sets all but `rows`. */
LavStatus lav_combine(const LavMerging *merging, const LavLayout *layout, LavCombined *combined, LavError **err);

#endif

/* Guesses at how many rows a relation has. They only decide which side of a join travels. */
#ifndef LAV_ENGINE_SPLIT_ESTIMATE_H
#define LAV_ENGINE_SPLIT_ESTIMATE_H

#include "rewrite/rel.h"

typedef struct {
    double rows;
    double unfiltered; /* were no condition to leave any out */
} LavEstimate;

LavEstimate lav_estimate_table(const LavStoredTable *table);
LavEstimate lav_estimate_filter(LavEstimate input, const LavRel *rel, const LavScalar *condition);
LavEstimate lav_estimate_join(LavEstimate left, LavEstimate right, bool is_linked);
/* Of a group, a slice, or another relation that has one input. */
LavEstimate lav_estimate_over(LavEstimate input, const LavRel *rel);

/* The largest table that it scans, inside EXISTS too; NULL if there is none. */
const LavStoredTable *lav_largest_table(const LavRel *rel);

#endif

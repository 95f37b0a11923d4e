/* What the files behind divide.h share. */
#ifndef LAV_SAMPLE_JOIN_DIVISION_H
#define LAV_SAMPLE_JOIN_DIVISION_H

#include "rewrite/plan.h"
#include "sample/join/unfold.h"

/* One side of an equality between inputs. */
typedef struct {
    const LavScalar *value;
    size_t input;
    size_t leader; /* the first end that it must equal, which may be itself */
} LavTieEnd;

typedef struct {
    LavBuilder *b;
    LavArena *arena;
    const LavPlanOptions *options;
    LavInnerJoin join;
    LavScalars outputs, group; /* over the inputs' columns */

    LavRel *own; /* by input: it under its own conditions, as a join */
    LAV_VEC(LavTieEnd) ends;
    LavScalars filters; /* the conditions that span inputs, and are no ties */
} LavDivision;

/* If the group reads an input and others that it looks up by their keys, makes one input of them. */
void lav_gather_lookups(LavDivision *d);
/* Fills the last three. */
void lav_sort_conditions(LavDivision *d);

#endif

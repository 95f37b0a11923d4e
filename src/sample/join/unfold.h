/* A plan as a union of inner joins. Each of its rows is a row of exactly one of them. */
#ifndef LAV_SAMPLE_JOIN_UNFOLD_H
#define LAV_SAMPLE_JOIN_UNFOLD_H

#include "rewrite/rel.h"

enum { LAV_MOST_JOINS = 64 };

typedef struct {
    const LavRel *rel;
    bool is_repeated; /* an optional part has given some of its rows several times */
} LavJoinInput;

typedef struct {
    LAV_VEC(LavJoinInput) inputs; /* what SQLite is left to compute whole; never empty */
    LavScalars conditions;        /* over their columns */
    LavDefs computed;             /* the plan's other columns, likewise */
} LavInnerJoin;
typedef LAV_VEC(LavInnerJoin) LavInnerJoins;

/* False if they would be too many or too large. Nothing in the plan may be random. */
bool lav_unfold_joins(LavBuilder *b, const LavRel *root, LavInnerJoins *out);

#endif

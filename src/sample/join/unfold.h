/* A plan as a union of inner joins. Each of its rows is a row of exactly one of them. */
#ifndef LAV_SAMPLE_JOIN_UNFOLD_H
#define LAV_SAMPLE_JOIN_UNFOLD_H

#include "rewrite/rel.h"

enum { LAV_MOST_JOINS = 64 };

typedef struct {
    const LavRel *rel;
    bool is_repeated; /* an optional part has given some of its rows several times */
} LavJoinInput;
typedef LAV_VEC(LavJoinInput) LavJoinInputs;

typedef struct LavInnerJoin LavInnerJoin;
typedef LAV_VEC(LavInnerJoin) LavInnerJoins;

/* That an optional part has no row to go with a join's. */
typedef struct {
    const LavScalar *condition;
    /* If there are `keys`, it is the same to say that no row of `part` has the join's `values` for them. */
    LavScalars values, keys;
    LavInnerJoins part;
} LavAbsence;

struct LavInnerJoin {
    LavJoinInputs inputs;  /* what SQLite is left to compute whole; never empty */
    LavScalars conditions; /* over their columns */
    LavDefs computed;      /* the plan's other columns, likewise */
    LAV_VEC(LavAbsence) absences;
};

#define LAV_NO_INPUT SIZE_MAX
#define LAV_SEVERAL_INPUTS (SIZE_MAX - 1)

/* The one that all of them read, or either of the above. */
size_t lav_input_read_by(const LavInnerJoin *join, const LavScalar *const *scalars, size_t count);

static inline const LavRel *lav_required_part(const LavRel *rel) {
    while (rel->kind == LAV_REL_LEFT_JOIN) rel = rel->inputs.items[0];
    return rel;
}

/* False if they would be too many or too large. Nothing in the plan may be random. */
bool lav_unfold_joins(LavBuilder *b, const LavRel *root, LavInnerJoins *out);

#endif

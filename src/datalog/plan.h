/* The order in which a rule's conditions are tried. */
#ifndef LAV_DATALOG_PLAN_H
#define LAV_DATALOG_PLAN_H

#include "datalog/rules.h"
#include "datalog/tuples.h"

/* A predicate during evaluation. Its tuples only grow, so those of a round are a range of them. */
typedef struct {
    const LavTuples *seen; /* by bodies */
    LavTuples *own;        /* the program's; NULL if it is only read */
    LavTuples *merged;     /* those and the given ones; NULL unless there are both, and bodies to see them */
    size_t old, end;       /* the last round added from `old` to `end`; this one adds after that */
} LavDatalogRelation;

typedef struct {
    const LavDatalogAtom *atom;
    LavColumnBits known; /* the arguments that have values before it */
    LavColumnBits bound; /* those that it gives values; the rest are ignored, or repeat one of these */
    const LavTuples *tuples;
    size_t from, to;            /* the range of them to try */
    const LavTupleIndex *index; /* on the known arguments; NULL to try all */
    bool is_head_known;         /* before it, so that one way to satisfy the rest of the body is enough */
} LavDatalogStep;

typedef struct {
    LavDatalogStep items[LAV_MOST_CONDITIONS];
    size_t count;
} LavDatalogPlan;

/* Plans for the derivations in which `fresh` is the first atom to match a tuple of the last round, or for all if it is
 * NULL. False if there can be none. */
bool lav_datalog_plan(const LavDatalogRule *rule, const LavDatalogRelation *relations, const LavDatalogAtom *fresh,
                      LavDatalogPlan *out);

#endif

/* A group in two steps: an inner one gives partial results, and an outer one puts them together. */
#ifndef LAV_REWRITE_PASS_PARTIALS_H
#define LAV_REWRITE_PASS_PARTIALS_H

#include "rewrite/rel.h"

/* Says what the engine of the inner group can compute. */
typedef struct {
    bool (*computes)(void *context, const LavScalar *scalar); /* NULL for anything */
    void *context;
} LavComputer;

/* Start with `b`, `input` and perhaps `computer`. */
typedef struct {
    LavBuilder *b;
    const LavRel *input; /* of the inner group */
    LavComputer computer;
    LavDefs keys, aggregates; /* of that */
    bool keeps_values;        /* some aggregate has no partial results, so the columns that it reads are keys */
} LavPartials;

/* Makes keys of the input's columns that `scalar` reads. */
void lav_partials_keep(LavPartials *p, const LavScalar *scalar);
/* Adds what `group` needs, and gives the outer group, without an input. False if there can be none. */
bool lav_partials_split(LavPartials *p, const LavRel *group, LavRel *outer);
/* The inner group, over `input`, which has the same columns as the one that they began with. NULL if it would have no
 * keys, and so make a row out of none, or such that each row is a group. */
const LavRel *lav_partials_group(const LavPartials *p, const LavRel *input);

#endif

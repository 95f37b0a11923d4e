/* Passes over a plan. Each looks at one relation, whose inputs it has seen already, and returns one with the same rows
 * and columns: the very same if it has nothing to improve. */
#ifndef LAV_REWRITE_PASS_PASS_H
#define LAV_REWRITE_PASS_PASS_H

#include "rewrite/plan.h"

typedef struct {
    LavBuilder *b;
    LavArena *arena;
    const bool *used; /* for prune-columns: by id, the columns that the plan reads */
    void *data;       /* for a rule of lav_rebuild() */
} LavPassContext;

typedef const LavRel *LavRule(LavPassContext *c, const LavRel *rel);

LavRule lav_prune_empty, lav_flatten_joins, lav_push_filters, lav_merge_scans, lav_merge_optionals, lav_prune_columns,
    lav_drop_distinct, lav_aggregate_early, lav_chain_optionals, lav_store_keys, lav_order_joins;

const LavRel *lav_optimize(LavBuilder *b, const LavRel *root, const LavPlanOptions *options);

/* Applies `rule` to each relation from the leaves up, inside EXISTS too, and shares what stays as it is. */
const LavRel *lav_rebuild(LavBuilder *b, const LavRel *root, LavRule *rule, void *data);

/* For the passes */

/* Past this size, an expression is not copied to the places that use it. */
enum { LAV_LARGEST_INLINED = 16 };

/* The same rows in fresh columns. `renames` gets each old column with its new one. */
const LavRel *lav_rel_copy(LavBuilder *b, const LavRel *rel, LavDefs *renames);
/* `scalar` with each column of `defs` replaced by its value. */
const LavScalar *lav_substitute(LavBuilder *b, const LavScalar *scalar, const LavDefs *defs);
/* The same for conditions. False if the result would be too large to be worth it. */
bool lav_substitute_all(LavBuilder *b, LavScalars conditions, const LavDefs *defs, LavScalars *out);

/* Whether it reads some column of `rel`. */
bool lav_reads_from(const LavScalar *scalar, const LavRel *rel);
/* Whether it reads no others, and has no EXISTS. */
bool lav_reads_only_from(const LavScalar *scalar, const LavRel *rel);

/* `rel` if it is a join, and otherwise the join of it alone. */
LavRel lav_as_join(LavBuilder *b, const LavRel *rel);
/* The other way: the one input, if that is all there is. */
const LavRel *lav_from_join(LavBuilder *b, LavRel join);

#endif

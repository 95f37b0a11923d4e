/* chain-optionals: LeftJoin(A, Join(B, C)) => LeftJoin(LeftJoin(A, B if some C goes with it), C). An engine computes
 * the whole of Join(B, C) however few rows A has; this way each table is looked up. Provided that:
 *   1. all are scans, and an equality leads to each from those before it;
 *   2. no condition is random, since some are evaluated twice;
 *   3. they are few, since each repeats those after it. */
#include "rewrite/pass/keys.h"

enum { MOST_SCANS = 8 };

/* The column of `scan` that an equality ties to something outside `rest`, which has the scan; NULL if there is none. */
static const LavScalar *way_in(const LavRel *rest, const LavRel *scan) {
    LAV_EACH (condition, rest->scalars) {
        for (size_t side = 0; condition->kind == LAV_SCALAR_EQUAL && side < 2; side++) {
            const LavScalar *own = condition->args.items[side], *other = condition->args.items[1 - side];
            if (lav_def_find(&scan->defs, own) && other->kind != LAV_SCALAR_CONSTANT && !lav_reads_from(other, rest))
                return own;
        }
    }
    return NULL;
}

/* Takes the next scan out of `rest`, with the conditions that need no other. NULL if there is none to take (1). */
static const LavScalar *take_next(LavPassContext *c, LavRel *rest, LavRel *next) {
    const LavScalar *key = NULL;
    LavRel after = {.kind = LAV_REL_JOIN};
    LAV_EACH (scan, rest->inputs) {
        bool chosen = !key && scan->kind == LAV_REL_SCAN && (key = way_in(rest, scan));
        LAV_PUSH(c->arena, chosen ? &next->inputs : &after.inputs, scan);
    }
    LAV_EACH (condition, rest->scalars)
        LAV_PUSH(c->arena, lav_reads_from(condition, &after) ? &after.scalars : &next->scalars, condition);
    *rest = after;
    return lav_arena_failed(c->arena) ? NULL : key;
}

/* Whether the join has a row, asked of a copy with columns of its own. */
static const LavScalar *has_row(LavPassContext *c, const LavRel *join) {
    LavRel copy = {.kind = LAV_REL_JOIN};
    LavDefs renames = {0};
    LAV_EACH (input, join->inputs) {
        LavRel scan = *input;
        scan.defs = (LavDefs){0};
        LAV_EACH (def, input->defs) {
            const LavScalar *column = lav_column(c->b, def.column->name);
            LAV_PUSH(c->arena, &scan.defs, (LavDef){.column = column, .field = def.field});
            LAV_PUSH(c->arena, &renames, (LavDef){.column = def.column, .value = column});
        }
        LAV_PUSH(c->arena, &copy.inputs, lav_rel(c->b, scan));
    }
    LAV_EACH (condition, join->scalars) LAV_PUSH(c->arena, &copy.scalars, lav_substitute(c->b, condition, &renames));
    return lav_scalar(c->b, (LavScalar){.kind = LAV_SCALAR_EXISTS, .rel = lav_rel(c->b, copy)});
}

const LavRel *lav_chain_optionals(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_LEFT_JOIN) return rel;
    LavRel right = lav_as_join(c->b, rel->inputs.items[1]), rest = {.kind = LAV_REL_JOIN, .inputs = right.inputs};
    if (right.inputs.count < 2 || right.inputs.count > MOST_SCANS) return rel; /* 3 */
    LAV_EACH (condition, rel->scalars) lav_add_conjuncts(c->b, &rest.scalars, condition);
    LAV_EACH (condition, right.scalars) lav_add_conjuncts(c->b, &rest.scalars, condition);
    LAV_EACH (condition, rest.scalars)
        if (condition->random) return rel; /* 2 */

    const LavRel *chain = rel->inputs.items[0];
    for (const LavScalar *matched = &lav_true; rest.inputs.count;) {
        LavRel next = {.kind = LAV_REL_JOIN};
        const LavScalar *key = take_next(c, &rest, &next);
        if (!key) return rel;
        lav_add_conjuncts(c->b, &next.scalars, matched);
        if (rest.inputs.count) LAV_PUSH(c->arena, &next.scalars, has_row(c, &rest));
        chain = lav_rel_pair(c->b, LAV_REL_LEFT_JOIN, chain, next.inputs.items[0], next.scalars);
        matched = lav_unary(c->b, LAV_SCALAR_NOT_NULL, key);
    }
    return chain;
}

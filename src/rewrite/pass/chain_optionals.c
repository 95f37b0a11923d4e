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
            const LavScalar *own = lav_scalar_at(condition->args, side),
                            *other = lav_scalar_at(condition->args, 1 - side);
            bool is_given = other->kind != LAV_SCALAR_CONSTANT && !lav_reads_from(other, rest);
            if (is_given && lav_def_find(&scan->defs, own)) return own;
        }
    }
    return NULL;
}

/* Takes `scan` out of `rest`, and returns the conditions that need none of the others. */
static LavScalars take(LavPassContext *c, LavRel *rest, const LavRel *scan) {
    LavRel after = {.kind = LAV_REL_JOIN};
    LavScalars own = {0};
    LAV_EACH (input, rest->inputs)
        if (input != scan) LAV_PUSH(c->arena, &after.inputs, input);
    LAV_EACH (condition, rest->scalars) {
        LavScalars *place = lav_reads_from(condition, &after) ? &after.scalars : &own;
        LAV_PUSH(c->arena, place, condition);
    }
    *rest = after;
    return own;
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
    LAV_EACH (input, right.inputs)
        if (input->kind != LAV_REL_SCAN) return rel; /* 1 */
    LAV_EACH (condition, rel->scalars) lav_add_conjuncts(c->b, &rest.scalars, condition);
    LAV_EACH (condition, right.scalars) lav_add_conjuncts(c->b, &rest.scalars, condition);
    LAV_EACH (condition, rest.scalars)
        if (condition->random) return rel; /* 2 */

    const LavRel *chain = rel->inputs.items[0];
    for (const LavScalar *matched = &lav_true; rest.inputs.count;) {
        const LavRel *scan = NULL;
        const LavScalar *key = NULL;
        for (size_t i = 0; i < rest.inputs.count && !key; i++) key = way_in(&rest, scan = rest.inputs.items[i]);
        if (!key) return rel; /* 1 */
        LavScalars conditions = take(c, &rest, scan);
        lav_add_conjuncts(c->b, &conditions, matched);
        if (rest.inputs.count) LAV_PUSH(c->arena, &conditions, has_row(c, &rest));
        chain = lav_rel_pair(c->b, LAV_REL_LEFT_JOIN, chain, scan, conditions);
        matched = lav_unary(c->b, LAV_SCALAR_NOT_NULL, key);
    }
    return chain;
}

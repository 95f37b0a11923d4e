/* merge-optionals: LeftJoin(A, Join(T, R)), where A has the very row of T already, reads T's columns from that row:
 *     Extend(LeftJoin(A, R), T's columns := theirs, where there was a match)
 * Most often R is absent, and an optional feature costs no join at all. Provided that:
 *   1. A's scan of the table is in all of A's rows, so it is not on the right of another left join;
 *   2. a match can be told afterwards: by the conditions if R is absent, else by a column of R that is never NULL;
 *   3. no condition is random. */
#include "rewrite/pass/keys.h"

typedef struct {
    LavPassContext *c;
    LavScalars conditions;
    const LavRel *scan; /* T */
    LavDefs fresh;      /* its fields under new names */
    const LavRel *host; /* A's scan, once found, with those added */
} Merge;

/* `rel` with the host in it; NULL if it has none (1). */
static const LavRel *adopt(Merge *m, const LavRel *rel) {
    if (rel->kind == LAV_REL_SCAN) {
        if (!lav_same_row(m->c->b, m->conditions, rel, m->scan)) return NULL;
        LAV_EACH (def, m->scan->defs)
            LAV_PUSH(m->c->arena, &m->fresh,
                     (LavDef){.column = lav_column(m->c->b, def.column->name), .field = def.field});
        return m->host = lav_scan_with(m->c->b, rel, m->fresh);
    }
    size_t required =
        rel->kind == LAV_REL_JOIN ? rel->inputs.count : rel->kind == LAV_REL_LEFT_JOIN || rel->kind == LAV_REL_EXTEND;
    for (size_t i = 0; i < required; i++) {
        const LavRel *input = adopt(m, rel->inputs.items[i]);
        if (input) return lav_rel_with_input(m->c->b, rel, i, input);
    }
    return NULL;
}

static const LavScalar *never_null_column(const LavRel *join, LavScalars conditions) {
    LAV_EACH (condition, conditions) {
        if (condition->kind != LAV_SCALAR_EQUAL && condition->kind != LAV_SCALAR_NOT_NULL) continue;
        LAV_EACH (arg, condition->args) {
            if (lav_rel_has_column(join, arg)) return arg;
        }
    }
    return NULL;
}

/* The value where there was a match. If all that a match takes is that value, it needs no test. */
static const LavScalar *if_matched(const Merge *m, const LavScalar *matched, LavDef fresh) {
    const LavDef *tested =
        matched->kind == LAV_SCALAR_NOT_NULL ? lav_def_find(&m->host->defs, matched->args.items[0]) : NULL;
    return tested && tested->field == fresh.field ? fresh.column
                                                  : lav_binary(m->c->b, LAV_SCALAR_WHEN, matched, fresh.column);
}

static const LavRel *merge_scan(LavPassContext *c, const LavRel *left, const LavRel *right, size_t index,
                                LavScalars conditions) {
    Merge m = {c, conditions, right->inputs.items[index], {0}, NULL};
    if (m.scan->kind != LAV_REL_SCAN || !(left = adopt(&m, left)) || lav_arena_failed(c->arena)) return NULL;
    LavDefs renames = {0}, results = {0};
    LavScalars renamed = {0};
    LAV_EACH (def, m.scan->defs) LAV_PUSH(c->arena, &renames, (LavDef){def.column, m.fresh.items[def_index].column, 0});
    lav_substitute_all(c->b, conditions, &renames, &renamed);
    conditions = lav_tidy_conditions(c->b, renamed, m.host);

    LavRel rest = {.kind = LAV_REL_JOIN};
    LAV_EACH (input, right->inputs) {
        if (input_index != index) LAV_PUSH(c->arena, &rest.inputs, input);
    }
    const LavScalar *matched = lav_apply(c->b, LAV_SCALAR_AND, conditions);
    if (rest.inputs.count) {
        const LavScalar *marker = never_null_column(&rest, conditions);
        if (!marker) return NULL; /* 2 */
        matched = lav_unary(c->b, LAV_SCALAR_NOT_NULL, marker);
        left = lav_rel_pair(c->b, LAV_REL_LEFT_JOIN, left, lav_from_join(c->b, rest), conditions);
    }
    LAV_EACH (def, m.scan->defs)
        LAV_PUSH(c->arena, &results, (LavDef){def.column, if_matched(&m, matched, m.fresh.items[def_index]), 0});
    return lav_rel_extend(c->b, left, results);
}

/* Whether it is NULL where all the columns that it reads are. */
static bool vanishes_with_columns(const LavScalar *value) {
    return value->kind == LAV_SCALAR_COLUMN ||
           (value->kind == LAV_SCALAR_WHEN && vanishes_with_columns(value->args.items[1]));
}

/* LeftJoin(A, Extend(B)) => Extend(LeftJoin(A, B)), which is what merging a nested optional part leaves to do. */
static const LavRel *lift_from_right(LavPassContext *c, const LavRel *rel) {
    const LavRel *extend = rel->inputs.items[1], *below = extend->inputs.items[0];
    LAV_EACH (def, extend->defs) {
        if (!vanishes_with_columns(def.value) || !lav_reads_only_from(def.value, below)) return rel;
    }
    LavScalars conditions = {0};
    if (!lav_substitute_all(c->b, rel->scalars, &extend->defs, &conditions)) return rel;
    const LavRel *joined = lav_rel_pair(c->b, LAV_REL_LEFT_JOIN, rel->inputs.items[0], below, conditions);
    return lav_rel_extend(c->b, lav_merge_optionals(c, joined), extend->defs);
}

const LavRel *lav_merge_optionals(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_LEFT_JOIN) return rel;
    if (rel->inputs.items[1]->kind == LAV_REL_EXTEND) return lift_from_right(c, rel);
    LavRel right = lav_as_join(c->b, rel->inputs.items[1]);
    LavScalars conditions = {0};
    LAV_EACH (condition, rel->scalars) lav_add_conjuncts(c->b, &conditions, condition);
    LAV_EACH (condition, right.scalars) lav_add_conjuncts(c->b, &conditions, condition);
    LAV_EACH (condition, conditions) {
        if (condition->random) return rel; /* 3 */
    }
    for (size_t i = 0; i < right.inputs.count; i++) {
        const LavRel *merged = merge_scan(c, rel->inputs.items[0], &right, i, conditions);
        if (merged) return merged;
    }
    return rel;
}

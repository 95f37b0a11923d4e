/* aggregate-early: Group(Join(T, R)) => Group(Join(Group(T), R)), so that the join meets one row of T for each value
 * of the columns that it and the keys need (Yan and Larson's eager aggregation). Provided that:
 *   1. every aggregate reads T alone, and can be put together from partial results;
 *   2. the inner group has keys, for without any it would make a row out of none;
 * and it is likely to pay:
 *   3. T is much the largest input, and those keys are not T's own;
 *   4. no condition picks a few rows of R, from which an index would lead to a few of T. */
#include "rewrite/pass/keys.h"

enum { MUCH_LARGER = 4 };

typedef struct {
    LavPassContext *c;
    const LavRel *scan;
    LavRel inner;
} Split;

static const LavRel *much_the_largest(const LavRel *join) {
    const LavRel *largest = NULL;
    LAV_EACH (input, join->inputs) {
        if (input->kind != LAV_REL_SCAN) return NULL;
        if (!largest || input->table->rows > largest->table->rows) largest = input;
    }
    LAV_EACH (input, join->inputs) {
        if (input != largest && input->table->rows * MUCH_LARGER > largest->table->rows) return NULL;
    }
    return largest;
}

static void add_key(void *context, const LavScalar *column) {
    Split *s = context;
    if (lav_rel_has_column(s->scan, column) && !lav_def_find(&s->inner.defs, column))
        LAV_PUSH(s->c->arena, &s->inner.defs, (LavDef){.column = column, .value = column});
}

/* The same sum, between other shapes. */
static const LavScalar *refold(Split *s, const LavScalar *fold, LavScalars args, const LavShape *from, LavShape to) {
    LavCall call = *fold->call;
    call.result = to;
    if (from) {
        call.inputs.items = NULL;
        call.inputs.count = call.inputs.capacity = 0;
        LAV_PUSH(s->c->arena, &call.inputs, (LavCallInput){.shape = *from});
    }
    return lav_scalar(
        s->c->b,
        (LavScalar){.kind = LAV_SCALAR_FOLD, .args = args, .call = lav_memdup(s->c->arena, &call, sizeof call)});
}

/* Adds the partial aggregate to the inner group, and returns what the outer makes of it; NULL if it can't (1). */
static const LavScalar *split_aggregate(Split *s, const LavScalar *aggregate) {
    LavBuilder *b = s->c->b;
    if (aggregate->distinct || !lav_reads_only_from(aggregate, s->scan)) return NULL;
    switch (aggregate->kind) {
    case LAV_SCALAR_COUNT: {
        const LavScalar *total = lav_unary(b, LAV_SCALAR_SUM, lav_define(b, &s->inner.defs, "count", aggregate));
        return lav_binary(b, LAV_SCALAR_COALESCE, total, lav_integer(b, 0));
    }
    case LAV_SCALAR_SUM:
    case LAV_SCALAR_MIN:
    case LAV_SCALAR_MAX: return lav_unary(b, aggregate->kind, lav_define(b, &s->inner.defs, "partial", aggregate));
    case LAV_SCALAR_FOLD: {
        if (aggregate->call->function.kind != LAV_AGGREGATE_SUM || aggregate->call->function.distinct) return NULL;
        LavScalars partial = {0};
        LAV_PUSH(b->arena, &partial,
                 lav_define(b, &s->inner.defs, "partial", refold(s, aggregate, aggregate->args, NULL, LAV_TAGGED)));
        return refold(s, aggregate, partial, &LAV_TAGGED, aggregate->call->result);
    }
    default: return NULL;
    }
}

static bool groups_by_own_key(Split *s) {
    LavScalars keys = {0};
    LavRel alone = lav_as_join(s->c->b, s->scan);
    lav_rel_columns(s->c->b, &s->inner, &keys);
    return lav_determined_scans(s->c->b, &alone, keys).count > 0;
}

const LavRel *lav_aggregate_early(LavPassContext *c, const LavRel *rel) {
    if (rel->kind != LAV_REL_GROUP) return rel;
    const LavRel *below = rel->inputs.items[0];
    LavRel outer = *rel;
    for (; below->kind == LAV_REL_EXTEND; below = below->inputs.items[0]) {
        LavDefs inlined = {0};
        LAV_EACH (def, outer.defs)
            LAV_PUSH(c->arena, &inlined, (LavDef){def.column, lav_substitute(c->b, def.value, &below->defs), 0});
        outer.defs = inlined;
        LAV_EACH (def, inlined) {
            if (def.value->size > LAV_LARGEST_INLINED) return rel;
        }
    }
    Split s = {c,
               below->kind == LAV_REL_JOIN && below->inputs.count > 1 ? much_the_largest(below) : NULL,
               {.kind = LAV_REL_GROUP}};
    if (!s.scan) return rel;

    LavRel join = *below;
    LavScalars own = {0};
    join.scalars = (LavScalars){0};
    LAV_EACH (condition, below->scalars) {
        bool is_own = lav_reads_only_from(condition, s.scan);
        if (!is_own && lav_is_selective(condition)) return rel; /* 4 */
        if (!is_own) lav_scalar_visit_columns(condition, add_key, &s);
        LAV_PUSH(c->arena, is_own ? &own : &join.scalars, condition);
    }
    LavDefs whole = outer.defs;
    for (size_t i = 0; i < rel->count && i < whole.count; i++)
        lav_scalar_visit_columns(whole.items[i].value, add_key, &s);
    s.inner.count = s.inner.defs.count;
    if (s.inner.count == 0 || groups_by_own_key(&s)) return rel; /* 2, 3 */

    outer.defs = (LavDefs){0};
    LAV_EACH (def, whole) {
        if (def_index >= rel->count && !(def.value = split_aggregate(&s, def.value))) return rel;
        LAV_PUSH(c->arena, &outer.defs, def);
    }
    const LavRel *inner = lav_rel_over(c->b, s.inner, lav_rel_filter_all(c->b, s.scan, own));
    return lav_rel_over(c->b, outer, lav_rel_with_input(c->b, &join, LAV_INDEX_OF(join.inputs, s.scan), inner));
}

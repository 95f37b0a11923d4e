#include "rewrite/pass/partials.h"

#include "rewrite/pass/keys.h"
#include "term/number.h"

static bool is_computed(const LavPartials *p, const LavScalar *scalar) {
    return lav_reads_only_from(scalar, p->input) &&
           (!p->computer.computes || p->computer.computes(p->computer.context, scalar));
}

static void add_key(void *context, const LavScalar *column) {
    LavPartials *p = context;
    if (lav_rel_has_column(p->input, column) && !lav_def_find(&p->keys, column))
        LAV_PUSH(p->b->arena, &p->keys, (LavDef){.column = column, .value = column});
}

void lav_partials_keep(LavPartials *p, const LavScalar *scalar) {
    lav_scalar_visit_columns(scalar, add_key, p);
}

static const LavScalar *define_once(LavPartials *p, const char *name, const LavScalar *value) {
    LAV_EACH (def, p->aggregates) {
        if (lav_scalar_equal(def.value, value)) return def.column;
    }
    return lav_define(p->b, &p->aggregates, name, value);
}

static const LavScalar *add_partial(LavPartials *p, const char *name, const LavScalar *aggregate) {
    return is_computed(p, aggregate) ? define_once(p, name, aggregate) : NULL;
}

static const LavScalar *add_up_counts(LavBuilder *b, const LavScalar *counts) {
    return lav_binary(b, LAV_SCALAR_COALESCE, lav_unary(b, LAV_SCALAR_SUM, counts), lav_integer(b, 0));
}

/* Folds */

static const LavScalar *call_over(LavBuilder *b, LavCall call, LavScalars args) {
    LavScalarKind kind = call.kind == LAV_CALL_FOLD ? LAV_SCALAR_FOLD : LAV_SCALAR_CALL;
    return lav_scalar(b, (LavScalar){.kind = kind, .args = args, .call = lav_memdup(b->arena, &call, sizeof call)});
}

/* The same fold, with a second input. */
static const LavScalar *with_integer(LavBuilder *b, const LavScalar *fold, const LavScalar *integer) {
    if (!fold->call) return fold; /* for lack of memory */
    LavCall call = *fold->call;
    LavScalars args = fold->args;
    call.inputs.capacity = call.inputs.count; /* so that they are copied */
    args.capacity = args.count;
    LAV_PUSH(b->arena, &call.inputs, (LavCallInput){1, lav_shape_literal(lav_datatype_of(LAV_TYPE_INTEGER)), true});
    LAV_PUSH(b->arena, &args, integer);
    return call_over(b, call, args);
}

/* The same fold, of partial results in `shape`. */
static const LavScalar *refold(LavBuilder *b, const LavScalar *fold, const LavScalar *partial, LavShape shape) {
    if (!partial) return NULL;
    LavCall call = *fold->call;
    LavCallInput input = {.shape = shape, .bound = call.inputs.items[0].bound && shape.kind != LAV_SHAPE_TAGGED};
    LavScalars args = {0};
    call.function.of_partials = call.function.kind == LAV_AGGREGATE_SUM;
    call.inputs = (__typeof__(call.inputs)){0};
    LAV_PUSH(b->arena, &call.inputs, input);
    LAV_PUSH(b->arena, &args, partial);
    return call_over(b, call, args);
}

/* Another engine can add doubles without rounding only if they are of much the same size. */
static const LavScalar *add_by_magnitude(LavPartials *p, const LavScalar *partial) {
    if (!partial->call) return NULL;
    LavCall call = {.kind = LAV_CALL_MAGNITUDE, .label = "magnitude", .expr = partial->call->expr};
    call.inputs = partial->call->inputs;
    const LavScalar *magnitude = call_over(p->b, call, partial->args);
    const LavScalar *sum = is_computed(p, magnitude) ? with_integer(p->b, partial, magnitude) : NULL;
    if (!sum || !is_computed(p, sum)) return NULL;
    lav_define(p->b, &p->keys, "magnitude", magnitude);
    return lav_define(p->b, &p->aggregates, "partial", sum);
}

static const LavScalar *split_sum(LavPartials *p, const LavScalar *fold) {
    if (lav_type_is_exact(fold->call->result.datatype.type))
        return refold(p->b, fold, add_partial(p, "partial", fold), fold->call->result);
    LavCall call = *fold->call;
    call.function.partial = true;
    call.result = LAV_TAGGED;
    const LavScalar *partial = call_over(p->b, call, fold->args), *column = add_partial(p, "partial", partial);
    return refold(p->b, fold, column ? column : add_by_magnitude(p, partial), LAV_TAGGED);
}

static const LavScalar *split_fold(LavPartials *p, const LavScalar *fold) {
    if (fold->call->inputs.count != 1) return NULL;
    switch (fold->call->function.kind) {
    case LAV_AGGREGATE_SUM: return fold->call->function.distinct ? NULL : split_sum(p, fold);
    case LAV_AGGREGATE_MIN:
    case LAV_AGGREGATE_MAX: return refold(p->b, fold, add_partial(p, "partial", fold), fold->call->result);
    default: return NULL;
    }
}

/* Aggregates */

/* Adds a partial aggregate to the inner group, and returns what the outer makes of it; NULL if there is none. */
static const LavScalar *from_partials(LavPartials *p, const LavScalar *aggregate) {
    if (aggregate->kind == LAV_SCALAR_FOLD) return split_fold(p, aggregate);
    if (aggregate->distinct || aggregate->kind < LAV_SCALAR_COUNT || aggregate->kind > LAV_SCALAR_MAX) return NULL;
    bool counts = aggregate->kind == LAV_SCALAR_COUNT;
    const LavScalar *partial = add_partial(p, counts ? "count" : "partial", aggregate);
    if (!partial) return NULL;
    return counts ? add_up_counts(p->b, partial) : lav_unary(p->b, aggregate->kind, partial);
}

static bool ignores_repeats(const LavScalar *aggregate) {
    if (aggregate->kind != LAV_SCALAR_FOLD)
        return aggregate->distinct || aggregate->kind == LAV_SCALAR_MIN || aggregate->kind == LAV_SCALAR_MAX;
    LavSetFunction function = aggregate->call->function;
    return function.distinct || function.kind == LAV_AGGREGATE_MIN || function.kind == LAV_AGGREGATE_MAX ||
           function.kind == LAV_AGGREGATE_SAMPLE;
}

static const LavScalar *rows(LavPartials *p) {
    return define_once(p, "count", lav_apply(p->b, LAV_SCALAR_COUNT, (LavScalars){0}));
}

/* The same over groups in which its arguments don't vary, each counting for its rows. NULL if there is no such way. */
static const LavScalar *from_values(LavPartials *p, const LavScalar *aggregate) {
    LavBuilder *b = p->b;
    const LavScalar *arg = lav_scalar_at(aggregate->args, 0);
    if (ignores_repeats(aggregate)) return aggregate;
    if (aggregate->kind == LAV_SCALAR_COUNT && aggregate->args.count)
        return add_up_counts(b, lav_binary(b, LAV_SCALAR_WHEN, lav_unary(b, LAV_SCALAR_NOT_NULL, arg), rows(p)));
    if (aggregate->kind == LAV_SCALAR_SUM)
        return lav_unary(b, LAV_SCALAR_SUM, lav_binary(b, LAV_SCALAR_MULTIPLY, arg, rows(p)));
    if (aggregate->kind != LAV_SCALAR_FOLD || aggregate->call->inputs.count != 1) return NULL;
    LavSetFunction function = aggregate->call->function;
    bool adds_terms = function.kind == LAV_AGGREGATE_SUM && !function.partial && !function.of_partials;
    return adds_terms ? with_integer(b, aggregate, rows(p)) : NULL;
}

static const LavScalar *split_aggregate(LavPartials *p, const LavScalar *aggregate) {
    /* A count that was split before. */
    if (aggregate->kind == LAV_SCALAR_COALESCE) {
        const LavScalar *total = split_aggregate(p, lav_scalar_at(aggregate->args, 0));
        return total ? lav_binary(p->b, LAV_SCALAR_COALESCE, total, lav_scalar_at(aggregate->args, 1)) : NULL;
    }
    const LavScalar *outer = from_partials(p, aggregate);
    if (outer) return outer;
    p->keeps_values |= lav_reads_from(aggregate, p->input);
    lav_partials_keep(p, aggregate);
    return from_values(p, aggregate);
}

bool lav_partials_split(LavPartials *p, const LavRel *group, LavRel *outer) {
    *outer = (LavRel){.kind = LAV_REL_GROUP, .count = group->count};
    LAV_EACH (def, group->defs) {
        if (def.value->random) return false;
        if (def_index < group->count)
            lav_partials_keep(p, def.value);
        else if (!(def.value = split_aggregate(p, def.value)))
            return false;
        LAV_PUSH(p->b->arena, &outer->defs, def);
    }
    return true;
}

static bool has_own_key(LavBuilder *b, const LavRel *input, LavScalars keys) {
    while (input->kind == LAV_REL_EXTEND) input = input->inputs.items[0];
    LavRel join = lav_as_join(b, input);
    return lav_determined_scans(b, &join, keys).count == join.inputs.count;
}

const LavRel *lav_partials_group(const LavPartials *p, const LavRel *input) {
    LavRel inner = {.kind = LAV_REL_GROUP, .count = p->keys.count};
    LavScalars keys = {0};
    LAV_EACH (key, p->keys) {
        LAV_PUSH(p->b->arena, &inner.defs, key);
        LAV_PUSH(p->b->arena, &keys, key.column);
    }
    LAV_EACH (aggregate, p->aggregates) LAV_PUSH(p->b->arena, &inner.defs, aggregate);
    return keys.count == 0 || has_own_key(p->b, input, keys) ? NULL : lav_rel_over(p->b, inner, input);
}

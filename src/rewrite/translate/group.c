/* GROUP BY and the set functions. */
#include "rewrite/translate/graph.h"

typedef struct {
    LavTranslator *t;
    LavSolutions input;
    LavRel rel;
} Grouping;

static LavShape integer_shape(bool regular) {
    LavShape shape = lav_shape_literal(lav_datatype_of(LAV_TYPE_INTEGER));
    shape.regular = regular;
    return shape;
}

static const LavScalar *define(Grouping *g, const char *name, const LavScalar *aggregate) {
    LAV_EACH (def, g->rel.defs) {
        if (def_index >= g->rel.count && lav_scalar_equal(def.value, aggregate)) return def.column;
    }
    return lav_define(g->t->b, &g->rel.defs, name, aggregate);
}

/* `arg` may be NULL. */
static const LavScalar *in_sql(Grouping *g, LavScalarKind kind, const char *name, const LavScalar *arg, bool distinct) {
    LavScalar aggregate = {.kind = kind, .distinct = distinct};
    if (arg) LAV_PUSH(g->t->arena, &aggregate.args, arg);
    return define(g, name, lav_scalar(g->t->b, aggregate));
}

static LavBinding in_one_part(Grouping *g, const LavBinding *value) {
    return value->parts.count == 1 && !value->shape.blanks ? *value : lav_binding_widen(g->t->b, value, LAV_TAGGED);
}

static const LavScalar *whole_solution(Grouping *g) {
    LavScope visible = {0};
    LAV_EACH (binding, g->input.scope) {
        if (lav_var_is_visible(g->t, binding.var)) LAV_PUSH(g->t->arena, &visible, binding);
    }
    return lav_call(g->t->b, (LavCall){.kind = LAV_CALL_ROW, .label = "*"}, visible);
}

/* `value` is NULL for COUNT(*). */
static LavBinding count(Grouping *g, const LavBinding *value, bool distinct) {
    const LavScalar *counted = NULL;
    if (!value) {
        if (distinct) counted = whole_solution(g);
    } else if (distinct) {
        LavBinding whole = value->parts.count == 1 ? *value : in_one_part(g, value);
        counted = lav_binding_witness(&whole);
    } else if (value->optional) {
        counted = lav_binding_witness(value);
    }
    return lav_binding_of(g->t->b, integer_shape(true), in_sql(g, LAV_SCALAR_COUNT, "count", counted, distinct), false);
}

static LavBinding fold(Grouping *g, LavSetFunction function, const LavBinding *value, LavShape result) {
    LavCall call = {
        .kind = LAV_CALL_FOLD, .label = lav_aggregate_name(function.kind), .function = function, .result = result};
    return lav_binding_of(g->t->b, result, define(g, "folded", lav_call_on(g->t->b, call, value)), true);
}

static LavBinding sum(Grouping *g, const LavBinding *value, bool distinct) {
    LavBuilder *b = g->t->b;
    bool integers = value->shape.datatype.type == LAV_TYPE_INTEGER;
    if (!integers || !value->shape.small || !lav_pass_on(g->t, LAV_PASS_NATIVE_EXPRESSIONS))
        return fold(g, (LavSetFunction){.kind = LAV_AGGREGATE_SUM, .distinct = distinct}, value,
                    integers ? integer_shape(false) : LAV_TAGGED);
    const LavScalar *total = in_sql(g, LAV_SCALAR_SUM, "sum", lav_binding_witness(value), distinct);
    if (g->rel.count == 0) total = lav_binary(b, LAV_SCALAR_COALESCE, total, lav_integer(b, 0));
    if (value->optional) {
        /* SQL passes over a NULL, but in SPARQL an unbound value spoils the sum. */
        LavBinding bound = count(g, value, false), all = count(g, NULL, false);
        total =
            lav_binary(b, LAV_SCALAR_WHEN,
                       lav_binary(b, LAV_SCALAR_EQUAL, lav_binding_witness(&bound), lav_binding_witness(&all)), total);
    }
    return lav_binding_of(b, integer_shape(true), total, value->optional);
}

/* As a sum and a count, each of which can be native and can be split across a join. No group may be empty. */
static LavBinding average(Grouping *g, const LavBinding *value) {
    LavArena *arena = g->t->arena;
    LavBinding inputs[] = {sum(g, value, false), count(g, NULL, false)};
    inputs[0].var = 0;
    inputs[1].var = 1;
    const LavExpr *operands[] = {lav_expr_var(arena, 0), lav_expr_var(arena, 1)};
    bool integers = value->shape.datatype.type == LAV_TYPE_INTEGER;
    LavCall call = {.label = "sum / count", .expr = lav_expr_call(arena, "/", operands, 2)};
    call.result = integers ? lav_shape_literal(lav_datatype_of(LAV_TYPE_DECIMAL)) : LAV_TAGGED;
    return lav_binding_of(g->t->b, call.result, lav_call(g->t->b, call, (LavScope){inputs, 2, 2}), true);
}

/* MIN, MAX or SAMPLE. */
static LavBinding pick(Grouping *g, LavSetFunction function, const LavBinding *value) {
    LavBinding whole = in_one_part(g, value);
    bool any_order = function.kind == LAV_AGGREGATE_SAMPLE;
    if (!lav_pass_on(g->t, LAV_PASS_NATIVE_EXPRESSIONS) || !(any_order || whole.shape.regular))
        return fold(g, function, value, whole.shape);
    bool greatest = function.kind == LAV_AGGREGATE_MAX;
    const LavScalar *picked = in_sql(g, greatest ? LAV_SCALAR_MAX : LAV_SCALAR_MIN, greatest ? "max" : "min",
                                     lav_binding_witness(&whole), false);
    return lav_binding_of(g->t->b, whole.shape, picked, value->optional || g->rel.count == 0);
}

static LavBinding aggregate_value(Grouping *g, LavAggregate aggregate) {
    LavSetFunction function = aggregate.function;
    if (!aggregate.arg) return count(g, NULL, function.distinct);
    LavBinding value = lav_translate_value(g->t, aggregate.arg, &g->input.scope);
    value = lav_compute_once(g->t, value, "value", &g->input);
    switch (function.kind) {
    case LAV_AGGREGATE_COUNT: return count(g, &value, function.distinct);
    case LAV_AGGREGATE_SUM: return sum(g, &value, function.distinct);
    case LAV_AGGREGATE_AVG:
        return g->rel.count && !function.distinct ? average(g, &value) : fold(g, function, &value, LAV_TAGGED);
    case LAV_AGGREGATE_GROUP_CONCAT:
        return fold(g, function, &value, lav_shape_literal(lav_datatype_of(LAV_TYPE_STRING)));
    default: return pick(g, function, &value);
    }
}

static LavSolutions group(LavTranslator *t, const LavOp *op, LavVars by, LavSolutions input) {
    Grouping g = {t, input, {.kind = LAV_REL_GROUP}};
    LavSolutions groups = {0};
    LavScope keys = lav_scope_keep(t, &g.input.scope, by);
    if (by.count) groups.scope = lav_group_by(t, &keys, &g.rel);
    LAV_EACH (aggregate, op->aggregates) {
        LavBinding result = aggregate_value(&g, aggregate);
        result.var = aggregate.var;
        LAV_PUSH(t->arena, &groups.scope, result);
    }
    groups.provenance = lav_provenance_gather(t, g.input.provenance, &g.rel.defs);
    groups.rel = lav_rel_over(t->b, g.rel, g.input.rel);
    return groups;
}

/* Without keys there is a group even for a graph in which the pattern has no solution. */
static LavSolutions empty_groups(LavTranslator *t, const LavOp *op) {
    LavSolutions groups = lav_in_each_graph(t, group(t, op, op->vars, lav_solutions_none(t)));
    LavScope graph = lav_scope_keep(t, &groups.scope, lav_with_graph(t, (LavVars){0}));
    const LavScope *outer = t->outer;
    t->outer = &graph;
    LavScalar any = {.kind = LAV_SCALAR_EXISTS, .rel = lav_translate_op(t, op->left, NULL).rel};
    t->outer = outer;
    groups.rel = lav_rel_filter(t->b, groups.rel, lav_unary(t->b, LAV_SCALAR_NOT, lav_scalar(t->b, any)));
    return groups;
}

LavSolutions lav_translate_group(LavTranslator *t, const LavOp *op) {
    LavSolutions kinds[] = {group(t, op, lav_with_graph(t, op->vars), lav_translate_op(t, op->left, NULL)), {0}};
    if (op->vars.count || !t->graph->varies) return kinds[0];
    kinds[1] = empty_groups(t, op);
    return lav_solutions_union(t, (LavSolutionsList){kinds, 2, 2});
}

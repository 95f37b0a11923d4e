/* GROUP BY and the set functions. */
#include "rewrite/translate/graph.h"
#include "term/number.h"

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

/* How many rows have `column`, or how many there are if that is NULL. */
static const LavScalar *rows_with(Grouping *g, const LavScalar *column) {
    return in_sql(g, LAV_SCALAR_COUNT, "count", column, false);
}

/* By their parts, which any engine can compare, and not by their IRIs. Being unbound counts as one more value there. */
static const LavScalar *distinct_nodes(Grouping *g, const LavBinding *value) {
    LavBuilder *b = g->t->b;
    LavBinding node = *value;
    node.var = 0;
    const LavScalar *row = lav_call(b, (LavCall){.kind = LAV_CALL_ROW, .label = "node"}, (LavScope){&node, 1, 1});
    const LavScalar *values = in_sql(g, LAV_SCALAR_COUNT, "count", row, true);
    if (!value->optional) return values;
    const LavScalar *some_unbound =
        lav_binary(b, LAV_SCALAR_LESS, rows_with(g, lav_binding_witness(value)), rows_with(g, NULL));
    return lav_binary(b, LAV_SCALAR_SUBTRACT, values, some_unbound);
}

/* `value` is NULL for COUNT(*). */
static LavBinding count(Grouping *g, const LavBinding *value, bool distinct) {
    const LavScalar *total;
    if (!distinct)
        total = rows_with(g, value && value->optional ? lav_binding_witness(value) : NULL);
    else if (value && value->parts.count > 1)
        total = distinct_nodes(g, value);
    else
        total = in_sql(g, LAV_SCALAR_COUNT, "count", value ? lav_binding_witness(value) : whole_solution(g), true);
    return lav_binding_of(g->t->b, integer_shape(true), total, false);
}

/* Such as the sum that both SUM and AVG ask for. */
static bool is_same_sum(const LavScalar *aggregate, LavSetFunction function, const LavBinding *value) {
    if (aggregate->kind != LAV_SCALAR_FOLD || aggregate->call->inputs.count != 1) return false;
    LavSetFunction own = aggregate->call->function;
    return own.kind == LAV_AGGREGATE_SUM && function.kind == own.kind && function.distinct == own.distinct &&
           value->shape.kind == LAV_SHAPE_LITERAL &&
           lav_shape_alike(aggregate->call->inputs.items[0].shape, value->shape) &&
           lav_scalar_equal(lav_scalar_at(aggregate->args, 0), lav_binding_witness(value));
}

static LavBinding fold(Grouping *g, LavSetFunction function, const LavBinding *value, LavShape result) {
    LAV_EACH (def, g->rel.defs) {
        if (is_same_sum(def.value, function, value)) return lav_binding_of(g->t->b, result, def.column, true);
    }
    LavCall call = {
        .kind = LAV_CALL_FOLD, .label = lav_aggregate_name(function.kind), .function = function, .result = result};
    return lav_binding_of(g->t->b, result, define(g, "folded", lav_call_on(g->t->b, call, value)), true);
}

/* Of what arithmetic makes from such values, in a type at least as wide as `least`. */
static LavShape numeric_shape(const LavBinding *value, LavType least) {
    LavType type = value->shape.datatype.type;
    return lav_type_is_numeric(type) ? lav_shape_literal(lav_datatype_of(lav_type_promote(type, least))) : LAV_TAGGED;
}

/* Unbound for an empty group, unless it is an integer or tagged. */
static LavBinding sum(Grouping *g, const LavBinding *value, bool distinct) {
    LavBuilder *b = g->t->b;
    if (value->shape.datatype.type != LAV_TYPE_INTEGER || !value->shape.small ||
        !lav_pass_on(g->t, LAV_PASS_NATIVE_EXPRESSIONS))
        return fold(g, (LavSetFunction){.kind = LAV_AGGREGATE_SUM, .distinct = distinct}, value,
                    numeric_shape(value, LAV_TYPE_INTEGER));
    const LavScalar *total = in_sql(g, LAV_SCALAR_SUM, "sum", lav_binding_witness(value), distinct);
    if (g->rel.count == 0) total = lav_binary(b, LAV_SCALAR_COALESCE, total, lav_integer(b, 0));
    if (value->optional) {
        /* SQL passes over a NULL, but in SPARQL an unbound value spoils the sum. */
        const LavScalar *bound = rows_with(g, lav_binding_witness(value));
        total = lav_binary(b, LAV_SCALAR_WHEN, lav_binary(b, LAV_SCALAR_EQUAL, bound, rows_with(g, NULL)), total);
    }
    return lav_binding_of(b, integer_shape(true), total, value->optional);
}

/* Without keys the group may be empty, and then its sum and its average are the integer 0, whatever it is of. */
static LavBinding zero_if_empty(Grouping *g, LavBinding result) {
    LavBuilder *b = g->t->b;
    LavBinding zero;
    if (g->rel.count || !lav_binding_encode(b, lav_literal_of(LAV_TYPE_INTEGER, LAV_STR("0")), LAV_TAGGED, &zero))
        return result;
    const LavScalar *is_empty = lav_binary(b, LAV_SCALAR_EQUAL, rows_with(g, NULL), lav_integer(b, 0));
    zero = lav_binding_of(b, LAV_TAGGED, lav_binary(b, LAV_SCALAR_WHEN, is_empty, lav_binding_witness(&zero)), true);
    return lav_binding_coalesce(b, &zero, &result);
}

/* As a sum and a count, each of which can be native, can be split across a join, and can run on another engine. */
static LavBinding average(Grouping *g, const LavBinding *value, bool distinct) {
    LavArena *arena = g->t->arena;
    LavBinding inputs[] = {sum(g, value, distinct), count(g, distinct ? value : NULL, distinct)};
    inputs[0].var = 0;
    inputs[1].var = 1;
    const LavExpr *operands[] = {lav_expr_var(arena, 0), lav_expr_var(arena, 1)};
    LavCall call = {.label = "sum / count",
                    .expr = lav_expr_call(arena, "/", operands, 2),
                    .result = numeric_shape(value, LAV_TYPE_DECIMAL)};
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
    case LAV_AGGREGATE_SUM: {
        LavBinding total = sum(g, &value, function.distinct);
        return total.shape.datatype.type > LAV_TYPE_INTEGER ? zero_if_empty(g, total) : total;
    }
    case LAV_AGGREGATE_AVG: return zero_if_empty(g, average(g, &value, function.distinct));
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

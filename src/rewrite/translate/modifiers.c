/* ORDER BY, the projection, DISTINCT, OFFSET and LIMIT of a query or subquery, which apply in that order. */
#include "rewrite/translate/graph.h"

typedef struct {
    const LavOp *slice, *distinct, *project, *order, *pattern;
    LavVars shown; /* with a projection */
} Modifiers;

static const LavOp *take(const LavOp **op, LavOpKind kind) {
    const LavOp *taken = *op;
    if (taken->kind != kind) return NULL;
    *op = taken->left;
    return taken;
}

static const LavScalar *sort_key(LavTranslator *t, const LavBinding *value, bool descending) {
    const LavScalar *key = lav_binding_witness(value);
    if (!value->shape.regular || !lav_pass_on(t, LAV_PASS_NATIVE_EXPRESSIONS))
        key = lav_call_on(t->b, (LavCall){.kind = LAV_CALL_SORT_KEY, .label = "sort key"}, value);
    return descending ? lav_unary(t->b, LAV_SCALAR_DESCENDING, key) : key;
}

static LavScalars sort_keys(LavTranslator *t, const LavOp *order, LavSolutions *solutions) {
    LavScalars keys = {0};
    LAV_EACH (key, order->order) {
        LavBinding value = lav_compute_once(t, lav_translate_value(t, key.expr, &solutions->scope), "key", solutions);
        LAV_PUSH(t->arena, &keys, sort_key(t, &value, key.descending));
    }
    return keys;
}

static void sort(LavTranslator *t, LavScalars keys, LavSolutions *solutions) {
    solutions->rel = lav_rel_over(t->b, (LavRel){.kind = LAV_REL_ORDER, .scalars = keys}, solutions->rel);
}

void lav_sort_answer(LavTranslator *t, LavVar var, bool descending, LavSolutions *solutions) {
    const LavBinding *value = lav_scope_find(&solutions->scope, var);
    if (!value) return;
    LavScalars keys = {0};
    LAV_PUSH(t->arena, &keys, sort_key(t, value, descending));
    if (solutions->rel->kind == LAV_REL_ORDER) {
        LAV_EACH (key, solutions->rel->scalars) LAV_PUSH(t->arena, &keys, key);
        solutions->rel = solutions->rel->inputs.items[0];
    }
    sort(t, keys, solutions);
}

static bool reads_only(const LavExpr *expr, LavVars vars) {
    bool found = expr->kind != LAV_EXPR_VAR && expr->kind != LAV_EXPR_EXISTS;
    LAV_EACH (var, vars) found |= expr->kind == LAV_EXPR_VAR && var == expr->var;
    LAV_EACH (arg, expr->args) found = found && reads_only(arg, vars);
    return found;
}

static bool sorts_by_hidden(Modifiers m) {
    LAV_EACH (key, m.order->order) {
        if (!reads_only(key.expr, m.shown)) return true;
    }
    return false;
}

/* DISTINCT over an order that depends on what the projection hides: each solution stays where it first came. */
static LavSolutions first_occurrences(LavTranslator *t, Modifiers m, LavSolutions solutions) {
    LavRel window = {.kind = LAV_REL_WINDOW}, group;
    LavScalars keys = sort_keys(t, m.order, &solutions), by_position = {0};
    const LavScalar *position =
        lav_define(t->b, &window.defs, "position", lav_apply(t->b, LAV_SCALAR_ROW_NUMBER, keys));
    LavScope kept = lav_scope_keep(t, &solutions.scope, m.shown);
    LavSolutions firsts = {.scope = lav_group_by(t, &kept, &group)};
    LAV_PUSH(t->arena, &by_position, lav_define(t->b, &group.defs, "first", lav_unary(t->b, LAV_SCALAR_MIN, position)));
    firsts.provenance = lav_provenance_gather(t, solutions.provenance, &group.defs);
    firsts.rel = lav_rel_over(t->b, group, lav_rel_over(t->b, window, solutions.rel));
    sort(t, by_position, &firsts);
    return firsts;
}

static LavSolutions select_solutions(LavTranslator *t, Modifiers m) {
    LavSolutions solutions = lav_translate_op(t, m.pattern, NULL);
    bool distinct = m.distinct && m.project;
    if (distinct && m.order && sorts_by_hidden(m)) return first_occurrences(t, m, solutions);
    if (distinct) {
        solutions.scope = lav_scope_keep(t, &solutions.scope, m.shown);
        solutions = lav_solutions_distinct(t, solutions);
    }
    if (m.order) sort(t, sort_keys(t, m.order, &solutions), &solutions);
    if (m.project) solutions.scope = lav_scope_keep(t, &solutions.scope, m.shown);
    return solutions;
}

/* Numbers the solutions of each graph, in the order that they have. */
static LavSolutions slice_each_graph(LavTranslator *t, const LavOp *slice, LavSolutions solutions) {
    const LavBinding *graph = lav_scope_find(&solutions.scope, t->graph->var);
    if (!graph) return solutions;
    LavScalars args = {0};
    LAV_PUSH(t->arena, &args, lav_unary(t->b, LAV_SCALAR_PARTITION, lav_binding_witness(graph)));
    if (solutions.rel->kind == LAV_REL_ORDER) {
        LAV_EACH (key, solutions.rel->scalars) LAV_PUSH(t->arena, &args, key);
        solutions.rel = solutions.rel->inputs.items[0];
    }
    LavRel window = {.kind = LAV_REL_WINDOW};
    const LavScalar *position =
        lav_define(t->b, &window.defs, "position", lav_apply(t->b, LAV_SCALAR_ROW_NUMBER, args));
    int64_t last =
        slice->limit < 0 || slice->limit > INT64_MAX - slice->offset ? INT64_MAX : slice->offset + slice->limit;
    const LavScalar *inside = lav_binary(
        t->b, LAV_SCALAR_AND, lav_binary(t->b, LAV_SCALAR_GREATER, position, lav_integer(t->b, slice->offset)),
        lav_binary(t->b, LAV_SCALAR_LESS_OR_EQUAL, position, lav_integer(t->b, last)));
    solutions.rel = lav_rel_filter(t->b, lav_rel_over(t->b, window, solutions.rel), inside);
    return solutions;
}

LavSolutions lav_translate_modifiers(LavTranslator *t, const LavOp *op) {
    Modifiers m;
    m.slice = take(&op, LAV_OP_SLICE);
    m.distinct = take(&op, LAV_OP_DISTINCT);
    m.project = take(&op, LAV_OP_PROJECT);
    m.order = take(&op, LAV_OP_ORDER);
    m.pattern = op;
    m.shown = lav_with_graph(t, m.project ? m.project->vars : (LavVars){0});

    /* A subquery is evaluated by itself, also inside EXISTS. */
    const LavScope *outer = t->outer;
    t->outer = NULL;
    LavSolutions solutions = select_solutions(t, m);
    t->outer = outer;
    if (m.slice && t->graph->varies) return slice_each_graph(t, m.slice, solutions);
    if (m.slice) {
        LavRel slice = {.kind = LAV_REL_SLICE, .offset = m.slice->offset, .limit = m.slice->limit};
        solutions.rel = lav_rel_over(t->b, slice, solutions.rel);
    }
    return solutions;
}

/* The graph patterns of the algebra (section 18.5 of the standard), one function each. */
#include "rewrite/translate/graph.h"
#include "rewrite/translate/property.h"
#include "rewrite/translate/seeds.h"

LavSolutions lav_refuse(LavTranslator *t, LavWhere where, const char *hint, const char *message) {
    if (t->status == LAV_OK && message) t->status = lav_fail(t->err, LAV_ERR_UNSUPPORTED, where, hint, "%s", message);
    return lav_solutions_none(t);
}

LavVar lav_fresh_var(LavTranslator *t, const char *name) {
    LavVar var = t->algebra->var_names.count + t->fresh_names.count;
    LAV_PUSH(t->arena, &t->fresh_names, name);
    return var;
}

bool lav_var_is_visible(const LavTranslator *t, LavVar var) {
    return var < t->algebra->var_names.count && t->algebra->var_names.items[var][0] != '.';
}

const char *lav_var_name(const LavTranslator *t, LavVar var) {
    switch (var) {
    case LAV_VAR_SUBJECT: return "subject";
    case LAV_VAR_OBJECT: return "object";
    case LAV_VAR_SOURCE: return "source";
    case LAV_VAR_RELEASE: return "release";
    case LAV_VAR_LANGUAGE: return "language";
    case LAV_VAR_STANDING: return "standing";
    default: break;
    }
    size_t fresh = var - t->algebra->var_names.count;
    if (fresh < t->fresh_names.count) return t->fresh_names.items[fresh];
    return lav_var_is_visible(t, var) ? t->algebra->var_names.items[var] : "value";
}

static LavScalars agreement(LavTranslator *t, const LavScope *left, const LavScope *right) {
    LavScalars conditions = {0};
    LAV_EACH (binding, *right) {
        const LavBinding *other = lav_scope_find(left, binding.var);
        if (other) lav_add_conjuncts(t->b, &conditions, lav_binding_compatible(t->b, other, &binding));
    }
    return conditions;
}

LavSolutions lav_correlate(LavTranslator *t, LavSolutions solutions) {
    LavScalars conditions = agreement(t, t->outer, &solutions.scope);
    solutions.rel = lav_rel_filter_all(t->b, solutions.rel, conditions);
    return solutions;
}

/* What is translated first can narrow the other side, and give a path its start. */
static bool right_goes_first(LavTranslator *t, const LavOp *join, const LavScope *known) {
    if (join->left->kind != LAV_OP_PATH) return t->has_paths && join->right->kind == LAV_OP_VALUES;
    LavTriple ends = join->left->triples.items[0];
    return !lav_anchor(t, ends.subject, known) && !lav_anchor(t, ends.object, known);
}

static LavSolutions join(LavTranslator *t, const LavOp *op, const LavScope *known) {
    const LavOp *ops[] = {op->left, op->right};
    LavSolutions sides[2];
    size_t first = right_goes_first(t, op, known);
    sides[first] = lav_translate_op(t, ops[first], known);
    LavScope both = lav_scope_over(t, &sides[first].scope, known);
    sides[!first] = lav_translate_op(t, ops[!first], &both);
    return lav_solutions_join(t, (LavSolutionsList){sides, 2, 2});
}

/* Only a column turns NULL where a left join finds no match. */
static LavBinding in_columns(LavTranslator *t, LavBinding binding, LavDefs *defs) {
    LAV_EACH (part, binding.parts) {
        if (part->kind != LAV_SCALAR_COLUMN)
            return lav_binding_define(t->b, &binding, lav_var_name(t, binding.var), defs);
    }
    return binding;
}

static LavSolutions left_join(LavTranslator *t, const LavOp *op, const LavScope *known) {
    LavSolutions left = lav_translate_op(t, op->left, known), right = lav_translate_op(t, op->right, &left.scope);
    LavSolutions joined = {0};
    LavScope matched = {0};
    LavScalars conditions = {0};
    LavDefs defs = {0};
    LAV_EACH (binding, left.scope) {
        LAV_PUSH(t->arena, &joined.scope, binding);
        LAV_PUSH(t->arena, &matched, binding);
    }
    LAV_EACH (binding, right.scope) {
        lav_scope_join(t, &matched, binding, &conditions);
        LavBinding *own = lav_scope_find(&joined.scope, binding.var);
        if (own && !own->optional) continue;
        LavBinding added = in_columns(t, binding, &defs);
        added.optional = true;
        if (own) {
            *own = lav_binding_coalesce(t->b, own, &added);
        } else {
            LAV_PUSH(t->arena, &joined.scope, added);
        }
    }
    if (op->expr) lav_add_conjuncts(t->b, &conditions, lav_translate_test(t, op->expr, &matched));
    if (right.provenance)
        right.provenance = lav_provenance_or_none(t, lav_define(t->b, &defs, "provenance", right.provenance));
    joined.provenance = lav_provenance_join(t, left.provenance, right.provenance);
    joined.rel = lav_rel_pair(t->b, LAV_REL_LEFT_JOIN, left.rel, lav_rel_extend(t->b, right.rel, defs), conditions);
    return joined;
}

static void add_branches(LavTranslator *t, const LavOp *op, const LavScope *known, LavSolutionsList *branches) {
    if (op->kind == LAV_OP_UNION) {
        add_branches(t, op->left, known, branches);
        add_branches(t, op->right, known, branches);
        return;
    }
    LavSolutions branch = lav_translate_op(t, op, known);
    if (!lav_rel_is_empty(branch.rel)) LAV_PUSH(t->arena, branches, branch);
}

static LavSolutions unite(LavTranslator *t, const LavOp *op, const LavScope *known) {
    LavSolutionsList branches = {0};
    add_branches(t, op, known, &branches);
    return lav_solutions_union(t, branches);
}

/* A solution goes if one on the right is compatible with it and binds some variable that it does. */
static LavSolutions minus(LavTranslator *t, const LavOp *op, const LavScope *known) {
    LavSolutions left = lav_translate_op(t, op->left, known), right = lav_translate_op(t, op->right, &left.scope);
    LavScalars conditions = agreement(t, &left.scope, &right.scope), overlaps = {0};
    LAV_EACH (binding, right.scope) {
        const LavBinding *other = lav_scope_find(&left.scope, binding.var);
        if (other && binding.var < t->algebra->var_names.count)
            LAV_PUSH(t->arena, &overlaps,
                     lav_binary(t->b, LAV_SCALAR_AND, lav_binding_is_bound(t->b, other),
                                lav_binding_is_bound(t->b, &binding)));
    }
    if (overlaps.count == 0) return left;
    LAV_PUSH(t->arena, &conditions, lav_apply(t->b, LAV_SCALAR_OR, overlaps));
    LavScalar exists = {.kind = LAV_SCALAR_EXISTS, .rel = lav_rel_filter_all(t->b, right.rel, conditions)};
    left.rel = lav_rel_filter(t->b, left.rel, lav_unary(t->b, LAV_SCALAR_NOT, lav_scalar(t->b, exists)));
    return left;
}

static LavSolutions filter(LavTranslator *t, const LavOp *op, const LavScope *known) {
    LavSolutions solutions = lav_translate_op(t, op->left, known);
    const LavScalar *test = lav_translate_test(t, op->expr, &solutions.scope);
    if (test->random) {
        LavBinding outcome = lav_binding_of(t->b, LAV_TAGGED, test, true);
        outcome = lav_compute_once(t, outcome, "drawn", &solutions);
        test = lav_binding_witness(&outcome);
    }
    solutions.rel = lav_rel_filter(t->b, solutions.rel, test);
    return solutions;
}

static LavSolutions extend(LavTranslator *t, const LavOp *op, const LavScope *known) {
    LavSolutions solutions = lav_translate_op(t, op->left, known);
    LavBinding value = lav_translate_value(t, op->expr, &solutions.scope);
    value = lav_compute_once(t, value, lav_var_name(t, op->var), &solutions);
    value.var = op->var;
    solutions.rel = lav_correlate(t, (LavSolutions){.rel = solutions.rel, .scope = {&value, 1, 1}}).rel;
    LAV_PUSH(t->arena, &solutions.scope, value);
    return solutions;
}

static LavSolutions leaf(LavTranslator *t, const LavOp *op, const LavScope *known) {
    LavSolutions solutions = op->kind == LAV_OP_BGP    ? lav_translate_bgp(t, op, known)
                             : op->kind == LAV_OP_PATH ? lav_translate_path(t, op, known)
                                                       : lav_translate_values(t, op);
    return lav_correlate(t, lav_in_each_graph(t, lav_note_origins(t, op, known, solutions)));
}

LavSolutions lav_translate_op(LavTranslator *t, const LavOp *op, const LavScope *known) {
    if (lav_arena_failed(t->arena)) return lav_solutions_none(t);
    switch (op->kind) {
    case LAV_OP_BGP:
    case LAV_OP_PATH:
    case LAV_OP_VALUES: return op == t->ucq ? lav_translate_ucq(t, op) : leaf(t, op, known);
    case LAV_OP_JOIN: return join(t, op, known);
    case LAV_OP_LEFT_JOIN: return left_join(t, op, known);
    case LAV_OP_UNION: return unite(t, op, known);
    case LAV_OP_MINUS: return minus(t, op, known);
    case LAV_OP_FILTER: return filter(t, op, known);
    case LAV_OP_EXTEND: return extend(t, op, known);
    case LAV_OP_GRAPH: return lav_correlate(t, lav_translate_graph(t, op, known));
    case LAV_OP_GROUP: return lav_translate_group(t, op);
    case LAV_OP_ORDER:
    case LAV_OP_PROJECT:
    case LAV_OP_DISTINCT:
    case LAV_OP_SLICE: return lav_correlate(t, lav_translate_modifiers(t, op));
    case LAV_OP_SERVICE: break;
    }
    return lav_refuse(t, op->where, "Describe the other source with a wrapper.", "SERVICE is not supported");
}

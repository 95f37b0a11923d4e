#include "sample/basic.h"

#include "rewrite/walk/tree.h"

static const char *obstacle_in(const LavOp *op, bool is_top) {
    if (!op) return NULL;
    switch (op->kind) {
    case LAV_OP_GROUP: return "groups or gathers its rows";
    case LAV_OP_SLICE: return "has a LIMIT or an OFFSET";
    case LAV_OP_PATH: return "has a property path";
    case LAV_OP_SERVICE: return "calls a SERVICE";
    case LAV_OP_DISTINCT:
        if (!is_top) return "has a DISTINCT subquery";
        break;
    default: break;
    }
    const char *obstacle = obstacle_in(op->left, false);
    return obstacle ? obstacle : obstacle_in(op->right, false);
}

const char *lav_sampling_obstacle(LavArena *arena, const LavRequest *request) {
    if (request->algebra->form != LAV_FORM_SELECT) return "gives a graph";
    if (request->options.kind == LAV_PLAN_UCQ) return "is run as a union of conjunctive queries";
    LavTreeContents contents = lav_tree_contents(arena, request->algebra->op);
    LAV_EACH (op, contents.ops)
        if (op->expr && !lav_expr_repeatable(op->expr)) return "has random values";
    return obstacle_in(request->algebra->op, true);
}

const char *lav_obstacle_in_plan(const LavAlgebra *algebra, const LavPlan *plan) {
    if (algebra->op->kind != LAV_OP_DISTINCT) return NULL;
    for (const LavRel *rel = plan->root;; rel = rel->inputs.items[0]) {
        if (rel->distinct || rel->kind == LAV_REL_GROUP) return "has a DISTINCT";
        if (rel->inputs.count != 1) return NULL;
    }
}

#include "rewrite/walk/tree.h"

static void add_op(LavArena *arena, LavTreeContents *contents, const LavOp *op) {
    if (op) LAV_PUSH(arena, &contents->ops, op);
}

static void add_expr(LavArena *arena, LavTreeContents *contents, const LavExpr *expr) {
    if (expr) LAV_PUSH(arena, &contents->exprs, expr);
}

LavTreeContents lav_tree_contents(LavArena *arena, const LavOp *root) {
    LavTreeContents contents = {0};
    size_t opened = 0;
    add_op(arena, &contents, root);
    LAV_EACH (op, contents.ops) {
        add_op(arena, &contents, op->left);
        add_op(arena, &contents, op->right);
        add_expr(arena, &contents, op->expr);
        LAV_EACH (aggregate, op->aggregates) add_expr(arena, &contents, aggregate.arg);
        LAV_EACH (key, op->order) add_expr(arena, &contents, key.expr);
        for (; opened < contents.exprs.count; opened++) {
            const LavExpr *expr = contents.exprs.items[opened];
            add_op(arena, &contents, expr->pattern);
            LAV_EACH (arg, expr->args) add_expr(arena, &contents, arg);
        }
    }
    return contents;
}

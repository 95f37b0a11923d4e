/* The limits on a query's size. Chains such as a + b + c … are read by loops, but give deep trees. These walks stop at
 * the limit. */
#include "sparql/parser.h"

static void check_op(LavParser *p, const LavOp *op, unsigned depth);

bool lav_parser_check_count(LavParser *p, size_t count, size_t most, LavWhere where, const char *what) {
    if (count > most)
        lav_parser_fail(p, LAV_ERR_UNSUPPORTED, where, "Use VALUES or IN for a long list, or split the query.",
                        "there are more than %zu %s", most, what);
    return lav_parser_ok(p);
}

static void count_pattern(LavParser *p, LavWhere where) {
    lav_parser_check_count(p, ++p->pattern_count, LAV_SPARQL_MAX_PATTERNS, where, "triple patterns and paths");
}

static bool fits(LavParser *p, unsigned depth, LavWhere where) {
    if (depth > LAV_SPARQL_MAX_DEPTH)
        lav_parser_fail(p, LAV_ERR_UNSUPPORTED, where,
                        "Use VALUES or IN for a long list of choices, or split a long chain with brackets.",
                        "operators are chained more than %d deep", LAV_SPARQL_MAX_DEPTH);
    return lav_parser_ok(p);
}

static void check_path(LavParser *p, const LavPath *path, LavWhere where, unsigned depth) {
    if (!path || !fits(p, depth, where)) return;
    check_path(p, path->left, where, depth + 1);
    check_path(p, path->right, where, depth + 1);
}

static void check_expr(LavParser *p, const LavExpr *expr, unsigned depth) {
    if (!expr || !fits(p, depth, expr->where)) return;
    if (expr->kind == LAV_EXPR_AND || expr->kind == LAV_EXPR_OR)
        lav_parser_check_count(p, expr->args.count, LAV_SPARQL_MAX_CONDITIONS, expr->where, "conditions in a row");
    LAV_EACH (arg, expr->args) check_expr(p, arg, depth + 1);
    check_op(p, expr->pattern, depth + 1);
}

static void check_op(LavParser *p, const LavOp *op, unsigned depth) {
    if (!op || !fits(p, depth, op->where)) return;
    lav_parser_check_count(p, op->order.count, LAV_SPARQL_MAX_KEYS, op->where, "keys to sort by");
    check_op(p, op->left, depth + 1);
    LAV_EACH (triple, op->triples) count_pattern(p, triple.where);
    if (op->path) count_pattern(p, op->where);
    check_op(p, op->right, depth + 1);
    check_expr(p, op->expr, depth + 1);
    check_path(p, op->path, op->where, depth + 1);
    LAV_EACH (aggregate, op->aggregates) check_expr(p, aggregate.arg, depth + 1);
    LAV_EACH (key, op->order) check_expr(p, key.expr, depth + 1);
}

bool lav_parser_check_op(LavParser *p, const LavOp *op) {
    p->pattern_count = 0;
    check_op(p, op, 1);
    return lav_parser_ok(p);
}

bool lav_parser_check_expr(LavParser *p, const LavExpr *expr) {
    p->pattern_count = 0;
    check_expr(p, expr, 1);
    return lav_parser_ok(p);
}

bool lav_parser_check_path(LavParser *p, const LavPath *path, LavWhere where) {
    check_path(p, path, where, 1);
    return lav_parser_ok(p);
}

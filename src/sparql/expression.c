/* Operators, from the loosest to the tightest. */
#include "sparql/parser.h"

#include "sparql/chars.h"
#include "term/function.h"

typedef const LavExpr *Rule(LavParser *p);

LavExpr *lav_parser_expr(LavParser *p, LavExprKind kind, LavWhere where) {
    LavExpr *expr = lav_parser_ok(p) ? LAV_NEW(p->arena, LavExpr) : NULL;
    if (expr) *expr = (LavExpr){.kind = kind, .where = where};
    return expr;
}

LavExpr *lav_parser_add_arg(LavParser *p, LavExpr *expr, const LavExpr *arg) {
    return expr && arg && LAV_PUSH(p->arena, &expr->args, arg) ? expr : NULL;
}

/* Consumes the current token, which is the operator. */
static LavExpr *take_operator(LavParser *p, LavExprKind kind) {
    LavExpr *expr = lav_parser_expr(p, kind, p->token.where);
    lav_parser_advance(p);
    return expr;
}

/* The operator may be the sign of a number, as in "?a -1", and then the number stays. */
static LavExpr *take_arithmetic(LavParser *p) {
    LavExpr *expr = lav_parser_expr(p, LAV_EXPR_CALL, p->token.where);
    if (expr) expr->function = lav_function_find((LavStr){p->token.text.data, 1});
    if (lav_parser_at_number(p))
        p->token.text = (LavStr){p->token.text.data + 1, p->token.text.length - 1};
    else
        lav_parser_advance(p);
    return expr;
}

static const LavExpr *parse_right(LavParser *p, LavExpr *expr, const LavExpr *left, Rule *operand) {
    expr = lav_parser_add_arg(p, expr, left);
    expr = lav_parser_add_arg(p, expr, operand(p));
    if (expr) (void)LAV_PUSH(p->arena, &p->algebra->operations, expr);
    return expr;
}

LavExpr *lav_parse_arguments(LavParser *p, LavExpr *expr) {
    if (lav_parser_open(p, "(") && !lav_parser_at(p, ")")) {
        do expr = lav_parser_add_arg(p, expr, lav_parse_expression(p));
        while (lav_parser_accept(p, ","));
    }
    lav_parser_close(p, ")");
    return expr;
}

const LavExpr *lav_parse_var_expr(LavParser *p) {
    LavExpr *expr = lav_parser_expr(p, LAV_EXPR_VAR, p->token.where);
    LavVar var = lav_parse_var(p);
    if (!expr) return NULL;
    expr->var = var;
    if (p->aggregation) (void)LAV_PUSH(p->arena, &p->aggregation->uses, expr);
    return expr;
}

static const LavExpr *parse_bracketed(LavParser *p) {
    const LavExpr *expr = lav_parser_open(p, "(") ? lav_parse_expression(p) : NULL;
    lav_parser_close(p, ")");
    return expr;
}

static const LavExpr *parse_constant_or_call(LavParser *p) {
    LavWhere where = p->token.where;
    LavTerm term = lav_parse_constant(p);
    if (term.type == LAV_TYPE_IRI && lav_parser_at(p, "(")) return lav_parse_iri_call(p, term.text.data, where);
    LavExpr *expr = lav_parser_expr(p, LAV_EXPR_CONSTANT, where);
    if (expr) expr->constant = term;
    return expr;
}

static const LavExpr *parse_primary(LavParser *p) {
    if (lav_parser_at(p, "(")) return parse_bracketed(p);
    if (p->token.kind == LAV_TOKEN_VAR) return lav_parse_var_expr(p);
    if (lav_parser_at_constant(p)) return parse_constant_or_call(p);
    if (lav_parser_at_built_in(p)) return lav_parse_built_in(p);
    lav_parser_expected(p, "an expression",
                        "Write a ?variable, a \"string\", a number, an IRI or a call of a SPARQL function.");
    return NULL;
}

static const LavExpr *parse_unary(LavParser *p) {
    bool is_sign = lav_parser_at(p, "+") || lav_parser_at(p, "-");
    if (!is_sign && !lav_parser_at(p, "!")) return parse_primary(p);
    LavExpr *expr = is_sign ? take_arithmetic(p) : take_operator(p, LAV_EXPR_NOT);
    return lav_parser_add_arg(p, expr, parse_primary(p));
}

static const LavExpr *parse_product(LavParser *p) {
    const LavExpr *expr = parse_unary(p);
    while (lav_parser_at(p, "*") || lav_parser_at(p, "/")) expr = parse_right(p, take_arithmetic(p), expr, parse_unary);
    return expr;
}

static bool at_sign(LavParser *p) {
    return (p->token.kind == LAV_TOKEN_SYMBOL || lav_parser_at_number(p)) && lav_char_among(*p->token.text.data, "+-");
}

static const LavExpr *parse_sum(LavParser *p) {
    const LavExpr *expr = parse_product(p);
    while (at_sign(p)) expr = parse_right(p, take_arithmetic(p), expr, parse_product);
    return expr;
}

static const LavExpr *parse_in(LavParser *p, const LavExpr *value) {
    LavExpr *expr = lav_parser_expr(p, LAV_EXPR_IN, p->token.where);
    lav_parser_expect(p, "IN");
    return lav_parse_arguments(p, lav_parser_add_arg(p, expr, value));
}

static const LavExpr *parse_comparison(LavParser *p) {
    static const struct {
        const char *symbol;
        LavExprKind kind;
    } comparisons[] = {{"=", LAV_EXPR_EQUAL},          {"!=", LAV_EXPR_NOT_EQUAL}, {"<", LAV_EXPR_LESS},
                       {"<=", LAV_EXPR_LESS_OR_EQUAL}, {">", LAV_EXPR_GREATER},    {">=", LAV_EXPR_GREATER_OR_EQUAL}};
    const LavExpr *left = parse_sum(p);
    for (size_t i = 0; i < LAV_COUNT(comparisons); i++)
        if (lav_parser_at(p, comparisons[i].symbol))
            return parse_right(p, take_operator(p, comparisons[i].kind), left, parse_sum);
    if (lav_parser_at(p, "IN")) return parse_in(p, left);
    if (!lav_parser_at(p, "NOT")) return left;
    LavExpr *negation = take_operator(p, LAV_EXPR_NOT);
    return lav_parser_add_arg(p, negation, parse_in(p, left));
}

static const LavExpr *parse_chain(LavParser *p, const char *symbol, LavExprKind kind, Rule *operand) {
    const LavExpr *first = operand(p);
    if (!lav_parser_at(p, symbol)) return first;
    LavExpr *chain = lav_parser_add_arg(p, lav_parser_expr(p, kind, p->token.where), first);
    while (lav_parser_accept(p, symbol)) chain = lav_parser_add_arg(p, chain, operand(p));
    return chain;
}

static const LavExpr *parse_conjunction(LavParser *p) {
    return parse_chain(p, "&&", LAV_EXPR_AND, parse_comparison);
}

const LavExpr *lav_parse_expression(LavParser *p) {
    const LavExpr *expr = parse_chain(p, "||", LAV_EXPR_OR, parse_conjunction);
    if (lav_token_is(&p->token, "AND") || lav_token_is(&p->token, "OR"))
        lav_parser_fail(p, LAV_ERR_SYNTAX, p->token.where, "Write && for \"and\", and || for \"or\".",
                        "expected an operator, found \"%.*s\"", LAV_STR_ARGS(p->token.text));
    return expr;
}

bool lav_parser_at_constraint(LavParser *p) {
    return lav_parser_at(p, "(") || lav_parser_at_iri(p) || lav_parser_at_built_in(p);
}

const LavExpr *lav_parse_constraint(LavParser *p) {
    LavWhere where = p->token.where;
    if (lav_parser_at_iri(p)) return lav_parse_iri_call(p, lav_parse_iri(p), where);
    if (lav_parser_at_constraint(p)) return parse_primary(p);
    lav_parser_expected(p, "\"(\" or a function", "Put the expression in brackets, as in (?a > 1).");
    return NULL;
}

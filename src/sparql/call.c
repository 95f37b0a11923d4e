/* Calls: built-in functions, casts, aggregates and EXISTS. */
#include "sparql/parser.h"

#include "base/suggest.h"
#include "term/function.h"

/* A built-in that is a kind of expression, since it does not simply evaluate its arguments. */
typedef struct {
    const char *keyword;
    LavExprKind kind;
    size_t least_args, most_args;
} SpecialForm;

static const SpecialForm special_forms[] = {
    {"IF", LAV_EXPR_IF, 3, 3}, {"COALESCE", LAV_EXPR_COALESCE, 0, SIZE_MAX}, {"sameTerm", LAV_EXPR_SAME_TERM, 2, 2}};

static const SpecialForm *special_form_at(LavParser *p) {
    for (size_t i = 0; i < LAV_COUNT(special_forms); i++)
        if (lav_parser_at(p, special_forms[i].keyword)) return &special_forms[i];
    return NULL;
}

static bool aggregate_at(LavParser *p, LavAggregateKind *kind) {
    for (*kind = LAV_AGGREGATE_COUNT; *kind <= LAV_AGGREGATE_GROUP_CONCAT; ++*kind)
        if (lav_parser_at(p, lav_aggregate_name(*kind))) return true;
    return false;
}

bool lav_parser_at_built_in(LavParser *p) {
    LavAggregateKind kind;
    p->tried_function = true;
    return p->token.kind == LAV_TOKEN_WORD &&
           (lav_function_find(p->token.text) || special_form_at(p) || aggregate_at(p, &kind) ||
            lav_parser_at(p, "BOUND") || lav_parser_at(p, "EXISTS") || lav_parser_at(p, "NOT"));
}

/* Functions */

/* A cast is named by an IRI. */
static const char *shown_name(LavParser *p, const LavFunction *function) {
    const char *name = lav_function_name(function);
    return strchr(name, ':') ? lav_iri_short(p->arena, &p->algebra->prefixes, name) : name;
}

static void fail_on_arguments(LavParser *p, const LavExpr *call, const char *name, size_t least, size_t most) {
    const char *hint = least == most ? lav_format(p->arena, "It takes %zu.", least)
                                     : lav_format(p->arena, "It takes %zu or %zu.", least, most);
    lav_parser_fail(p, LAV_ERR_SYNTAX, call->where, hint, "%s cannot take %zu argument%s", name, call->args.count,
                    call->args.count == 1 ? "" : "s");
}

static const LavExpr *parse_special_form(LavParser *p, const SpecialForm *form) {
    LavExpr *call = lav_parser_expr(p, form->kind, p->token.where);
    lav_parser_advance(p);
    call = lav_parse_arguments(p, call);
    if (call && (call->args.count < form->least_args || call->args.count > form->most_args))
        fail_on_arguments(p, call, form->keyword, form->least_args, form->most_args);
    return call;
}

static const LavExpr *parse_bound(LavParser *p, LavWhere where) {
    lav_parser_open(p, "(");
    const LavExpr *var = lav_parse_var_expr(p);
    lav_parser_close(p, ")");
    return lav_parser_add_arg(p, lav_parser_expr(p, LAV_EXPR_BOUND, where), var);
}

static void check_arguments(LavParser *p, const LavExpr *call) {
    if (lav_function_accepts(call->function, call->args.count)) return;
    size_t least = 0;
    while (!lav_function_accepts(call->function, least)) least++;
    size_t most = least + lav_function_accepts(call->function, least + 1);
    fail_on_arguments(p, call, shown_name(p, call->function), least, most);
}

static const LavExpr *parse_function_arguments(LavParser *p, const LavFunction *function, LavWhere where) {
    LavExpr *call = lav_parse_arguments(p, lav_parser_expr(p, LAV_EXPR_CALL, where));
    if (!call) return NULL;
    call->function = function;
    if (function) check_arguments(p, call);
    return call;
}

/* BNODE() has a second argument that no query can write: see lav_parser_extend(). */
static const LavExpr *parse_bnode(LavParser *p, const LavFunction *function, LavWhere where) {
    LavExpr *call = lav_parse_arguments(p, lav_parser_expr(p, LAV_EXPR_CALL, where));
    if (!call) return NULL;
    call->function = function;
    if (call->args.count > 1) fail_on_arguments(p, call, lav_function_name(function), 0, 1);
    return call;
}

/* IRI() has one too: the base. */
static const LavExpr *parse_iri_function(LavParser *p, const LavFunction *function, LavWhere where) {
    LavExpr *call = lav_parse_arguments(p, lav_parser_expr(p, LAV_EXPR_CALL, where));
    if (!call) return NULL;
    call->function = function;
    if (call->args.count != 1) fail_on_arguments(p, call, lav_function_name(function), 1, 1);
    return p->base.data ? lav_parser_add_arg(p, call, lav_expr_constant(p->arena, lav_iri(p->base))) : call;
}

static const LavExpr *parse_function(LavParser *p) {
    const LavToken name = p->token;
    const LavFunction *function = lav_function_find(name.text);
    lav_parser_advance(p);
    if (lav_token_is(&name, "IRI") || lav_token_is(&name, "URI")) return parse_iri_function(p, function, name.where);
    if (lav_token_is(&name, "BNODE")) return parse_bnode(p, function, name.where);
    const LavExpr *call = parse_function_arguments(p, function, name.where);
    if (call && (lav_token_is(&name, "REGEX") || lav_token_is(&name, "REPLACE")))
        (void)LAV_PUSH(p->arena, &p->algebra->regex_calls, call);
    return call;
}

/* "( DISTINCT expression, … )", which only an extension's aggregate may have. */
static const LavExpr *parse_distinct_arguments(LavParser *p, LavWhere where) {
    LavExpr *call = lav_parser_expr(p, LAV_EXPR_CALL, where);
    lav_parser_open(p, "(");
    lav_parser_expect(p, "DISTINCT");
    do call = lav_parser_add_arg(p, call, lav_parse_expression(p));
    while (lav_parser_accept(p, ","));
    lav_parser_close(p, ")");
    return call;
}

const LavExpr *lav_parse_iri_call(LavParser *p, const char *iri, LavWhere where) {
    if (!iri) return NULL;
    /* Without a scheme, <STR> would name a built-in. */
    const LavFunction *function = strchr(iri, ':') ? lav_function_find(lav_str(iri)) : NULL;
    if (function) return parse_function_arguments(p, function, where);
    if (!p->unknown_function) {
        p->unknown_function = iri;
        p->unknown_function_where = where;
    }
    LavLexer ahead = p->lexer;
    LavToken next = lav_lexer_next(&ahead);
    return lav_token_is(&next, "DISTINCT") ? parse_distinct_arguments(p, where)
                                           : parse_function_arguments(p, NULL, where);
}

void lav_parser_check_functions(LavParser *p) {
    if (!p->unknown_function || !lav_parser_ok(p)) return;
    LavSuggestion suggestion = {.wanted = lav_local_name(p->unknown_function)};
    const LavFunction *known;
    for (size_t i = 0; (known = lav_function_at(i)); i++)
        lav_suggest(&suggestion, lav_local_name(lav_function_name(known)), shown_name(p, known));
    const char *name = lav_iri_short(p->arena, &p->algebra->prefixes, p->unknown_function);
    const char *hint =
        lav_suggestion_hint(p->arena, &suggestion, "Only SPARQL's own functions and casts are available.");
    lav_parser_fail(p, LAV_ERR_UNSUPPORTED, p->unknown_function_where, hint, "the function %s is not supported", name);
}

/* Aggregates */

static bool same_expr(const LavExpr *a, const LavExpr *b) {
    if (!a || !b) return a == b;
    if (a->kind != b->kind || a->var != b->var || a->function != b->function || a->args.count != b->args.count)
        return false;
    if (a->kind == LAV_EXPR_CONSTANT) return lav_term_same(a->constant, b->constant);
    LAV_EACH (arg, a->args)
        if (!same_expr(arg, b->args.items[arg_index])) return false;
    return true;
}

static bool same_aggregate(const LavAggregate *a, const LavAggregate *b) {
    return a->function.kind == b->function.kind && a->function.distinct == b->function.distinct &&
           lav_same_text(a->function.separator, b->function.separator) && same_expr(a->arg, b->arg);
}

LavVar lav_parser_add_aggregate(LavParser *p, LavOp *group, LavAggregate aggregate) {
    if (!lav_parser_check_expr(p, aggregate.arg)) return 0;
    if (!p->unknown_function && (!aggregate.arg || lav_expr_repeatable(aggregate.arg))) {
        LAV_EACH (other, group->aggregates)
            if (same_aggregate(&other, &aggregate)) return other.var;
    }
    aggregate.var = lav_parser_hidden_var(p, "agg");
    (void)LAV_PUSH(p->arena, &group->aggregates, aggregate);
    return aggregate.var;
}

static const char *parse_separator(LavParser *p) {
    if (!lav_parser_accept(p, ";")) return " ";
    if (!lav_parser_accept(p, "SEPARATOR") || !lav_parser_accept(p, "=") || p->token.kind != LAV_TOKEN_STRING)
        lav_parser_expected(p, "SEPARATOR, \"=\" and a string", "Write it as GROUP_CONCAT(?a; SEPARATOR = \", \").");
    const char *separator = lav_str_copy(p->arena, p->token.text).data;
    lav_parser_advance(p);
    return separator;
}

static const LavExpr *parse_aggregate(LavParser *p, LavAggregateKind kind) {
    LavAggregation *aggregation = p->aggregation;
    LavWhere where = p->token.where;
    if (!aggregation) {
        lav_parser_fail(p, LAV_ERR_SYNTAX, where,
                        "Aggregates belong in a query's SELECT, HAVING and ORDER BY, and not inside one another.",
                        "the aggregate %s is not allowed here", lav_aggregate_name(kind));
        return NULL;
    }
    LavAggregate aggregate = {.function.kind = kind};
    lav_parser_advance(p);
    lav_parser_open(p, "(");
    aggregate.function.distinct = lav_parser_accept(p, "DISTINCT");
    p->aggregation = NULL;
    if (kind != LAV_AGGREGATE_COUNT || !lav_parser_accept(p, "*")) aggregate.arg = lav_parse_expression(p);
    p->aggregation = aggregation;
    if (kind == LAV_AGGREGATE_GROUP_CONCAT) aggregate.function.separator = parse_separator(p);
    lav_parser_close(p, ")");
    LavExpr *expr = lav_parser_expr(p, LAV_EXPR_VAR, where);
    if (expr) expr->var = lav_parser_add_aggregate(p, aggregation->group, aggregate);
    return expr;
}

static const LavExpr *parse_exists(LavParser *p) {
    LavWhere where = p->token.where;
    lav_parser_expect(p, "EXISTS");
    if (p->lone_expression)
        lav_parser_fail(p, LAV_ERR_SYNTAX, where, "This expression sees one record, and no graph.",
                        "EXISTS is not allowed here");
    const LavOp *pattern = lav_parse_group(p, &(LavScope){0});
    LavExpr *expr = lav_parser_expr(p, LAV_EXPR_EXISTS, where);
    if (!expr) return NULL;
    expr->pattern = pattern;
    expr->var = lav_parser_hidden_var(p, "exists");
    return expr;
}

const LavExpr *lav_parse_built_in(LavParser *p) {
    LavWhere where = p->token.where;
    LavAggregateKind kind;
    const SpecialForm *form = special_form_at(p);
    if (form) return parse_special_form(p, form);
    if (aggregate_at(p, &kind)) return parse_aggregate(p, kind);
    if (lav_parser_accept(p, "BOUND")) return parse_bound(p, where);
    if (lav_parser_at(p, "EXISTS")) return parse_exists(p);
    if (!lav_parser_accept(p, "NOT")) return parse_function(p);
    if (!lav_parser_at(p, "EXISTS")) lav_parser_expected(p, "\"EXISTS\"", "Negate a condition with \"!\".");
    const LavExpr *exists = parse_exists(p);
    return lav_parser_add_arg(p, lav_parser_expr(p, LAV_EXPR_NOT, where), exists);
}

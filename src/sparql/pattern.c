/* Group graph patterns (sections 18.2.2.6 to 18.2.2.8). */
#include "sparql/parser.h"
#include "term/function.h"

/* What stands between a pair of braces. Its filters apply to all of it, wherever they are written. */
typedef struct {
    LavOp *op;
    LavExprs filters;
    LavScope scope;
    LavBlock block; /* not yet joined to `op` */
} Group;

typedef void Element(LavParser *p, Group *group, LavWhere where);

static void parse_braces(LavParser *p, Group *group, LavScope *outer);

/* Building */

LavOp *lav_parser_op(LavParser *p, LavOpKind kind, LavWhere where, const LavOp *left) {
    LavOp *op = lav_parser_ok(p) ? LAV_NEW(p->arena, LavOp) : NULL;
    if (op) *op = (LavOp){.kind = kind, .where = where, .left = left};
    return op;
}

static LavOp *binary(LavParser *p, LavOpKind kind, LavWhere where, const LavOp *left, const LavOp *right) {
    LavOp *op = lav_parser_op(p, kind, where, left);
    if (op) op->right = right;
    return op;
}

static bool is_empty(const LavOp *op) {
    return op->kind == LAV_OP_BGP && !op->triples.count;
}

LavOp *lav_parser_join(LavParser *p, LavOp *left, LavOp *right) {
    if (!left || !right) return NULL;
    if (is_empty(right)) return left;
    if (is_empty(left)) return right;
    if (left->kind != LAV_OP_BGP || right->kind != LAV_OP_BGP) return binary(p, LAV_OP_JOIN, right->where, left, right);
    LAV_EACH (triple, right->triples) (void)LAV_PUSH(p->arena, &left->triples, triple);
    return left;
}

static LavOp *extend(LavParser *p, LavWhere where, LavOp *op, LavVar var, const LavExpr *expr) {
    LavOp *extended = lav_parser_op(p, LAV_OP_EXTEND, where, op);
    if (!extended) return NULL;
    extended->var = var;
    extended->expr = expr;
    return extended;
}

#define SOLUTION "solution"

/* The hidden variable with a fresh blank node for each solution of `*op`, which is extended by it if need be. */
static const LavExpr *solution_of(LavParser *p, LavOp **op, LavWhere where) {
    for (const LavOp *below = *op; below && below->kind == LAV_OP_EXTEND; below = below->left)
        if (lav_starts_with(lav_parser_var_name(p, below->var), "." SOLUTION))
            return lav_expr_var(p->arena, below->var);
    LavVar var = lav_parser_hidden_var(p, SOLUTION);
    *op = extend(p, where, *op, var, lav_expr_call(p->arena, "BNODE", NULL, 0));
    return lav_expr_var(p->arena, var);
}

static void name_solution(LavParser *p, LavOp **op, const LavExpr *expr) {
    LAV_EACH (arg, expr->args) name_solution(p, op, arg);
    if (expr->function == lav_function_find(LAV_STR("BNODE")) && expr->args.count == 1)
        lav_parser_add_arg(p, (LavExpr *)expr, solution_of(p, op, expr->where));
}

/* BNODE("a") is one node in all the expressions that extend a solution, though each is evaluated by itself. So each
 * such call is told which solution that is. */
LavOp *lav_parser_extend(LavParser *p, LavWhere where, LavOp *op, LavVar var, const LavExpr *expr) {
    if (expr && lav_parser_check_expr(p, expr)) name_solution(p, &op, expr);
    return extend(p, where, op, var, expr);
}

static const LavExpr *conjunction(LavParser *p, LavExprs conditions) {
    if (!conditions.count || !lav_parser_ok(p)) return NULL;
    if (conditions.count == 1) return conditions.items[0];
    LavExpr *all = lav_parser_expr(p, LAV_EXPR_AND, conditions.items[0]->where);
    if (all) all->args = conditions;
    return all;
}

LavOp *lav_parser_filter(LavParser *p, LavOp *op, LavExprs conditions) {
    const LavExpr *condition = conjunction(p, conditions);
    if (!condition) return op;
    LavOp *filter = lav_parser_op(p, LAV_OP_FILTER, condition->where, op);
    if (filter) filter->expr = condition;
    return filter;
}

/* VALUES */

static void parse_data_var(LavParser *p, LavScope *columns) {
    LavWhere where = p->token.where;
    LavVar var = lav_parse_var(p);
    if (lav_scope_has(p, columns, var))
        lav_parser_fail(p, LAV_ERR_SYNTAX, where, "Give each column its own variable.", "VALUES lists ?%s twice",
                        lav_parser_var_name(p, var));
    lav_scope_add(p, columns, var);
}

typedef LAV_VEC(LavTerm) Cells;

static void parse_cell(LavParser *p, Cells *cells) {
    LavTerm term = {0};
    if (lav_parser_at_constant(p))
        term = lav_parse_constant(p);
    else if (!lav_parser_accept(p, "UNDEF"))
        lav_parser_expected(p, "an IRI, a literal or UNDEF",
                            "Write VALUES ?a { 1 2 } or VALUES (?a ?b) { (1 2) (3 4) }.");
    (void)LAV_PUSH(p->arena, cells, term);
}

static void parse_row(LavParser *p, Cells *cells, size_t width) {
    LavWhere where = p->token.where;
    size_t count = 0;
    if (!lav_parser_accept(p, "("))
        lav_parser_expected(p, "\"(\" or \"}\"", "Put each row in brackets, as its variables are.");
    for (; lav_parser_ok(p) && !lav_parser_accept(p, ")"); count++) parse_cell(p, cells);
    if (count != width)
        lav_parser_fail(p, LAV_ERR_SYNTAX, where, "Give one for each variable, and UNDEF where there is none.",
                        "expected %zu value%s in this row, found %zu", width, width == 1 ? "" : "s", count);
}

LavOp *lav_parse_data_block(LavParser *p, LavScope *scope, LavWhere where) {
    LavOp *op = lav_parser_op(p, LAV_OP_VALUES, where, NULL);
    if (!op) return NULL;
    LavScope columns = {0};
    Cells cells = {0};
    bool has_rows = lav_parser_accept(p, "(");
    if (!has_rows) parse_data_var(p, &columns);
    while (has_rows && lav_parser_ok(p) && !lav_parser_accept(p, ")")) parse_data_var(p, &columns);
    for (lav_parser_open(p, "{"); lav_parser_ok(p) && !lav_parser_at(p, "}"); op->row_count++) {
        if (has_rows)
            parse_row(p, &cells, columns.vars.count);
        else
            parse_cell(p, &cells);
    }
    lav_parser_close(p, "}");
    op->vars = columns.vars;
    op->cells = cells.items;
    lav_scope_add_all(p, scope, columns.vars);
    return op;
}

/* The elements of a group */

static void parse_values(LavParser *p, Group *group, LavWhere where) {
    group->op = lav_parser_join(p, group->op, lav_parse_data_block(p, &group->scope, where));
}

/* Only the filters directly within its braces become the condition, and so see the variables on the left. */
static void parse_optional(LavParser *p, Group *group, LavWhere where) {
    Group inner;
    parse_braces(p, &inner, &group->scope);
    group->op = binary(p, LAV_OP_LEFT_JOIN, where, group->op, inner.op);
    if (group->op) group->op->expr = conjunction(p, inner.filters);
}

static void parse_minus(LavParser *p, Group *group, LavWhere where) {
    group->op = binary(p, LAV_OP_MINUS, where, group->op, lav_parse_group(p, &(LavScope){0}));
}

static void parse_bind(LavParser *p, Group *group, LavWhere where) {
    lav_parser_open(p, "(");
    const LavExpr *expr = lav_parse_expression(p);
    lav_parser_expect(p, "AS");
    LavWhere var_where = p->token.where;
    LavVar var = lav_parse_var(p);
    lav_scope_assign(p, &group->scope, var, var_where);
    lav_parser_close(p, ")");
    group->op = lav_parser_extend(p, where, group->op, var, expr);
}

static void parse_named_group(LavParser *p, Group *group, LavOp *op) {
    if (!op) return;
    op->name = lav_parse_var_or_iri(p, &group->scope);
    op->left = lav_parse_group(p, &group->scope);
    group->op = lav_parser_join(p, group->op, op);
}

static void parse_graph(LavParser *p, Group *group, LavWhere where) {
    parse_named_group(p, group, lav_parser_op(p, LAV_OP_GRAPH, where, NULL));
}

static void parse_service(LavParser *p, Group *group, LavWhere where) {
    LavOp *op = lav_parser_op(p, LAV_OP_SERVICE, where, NULL);
    if (op) op->silent = lav_parser_accept(p, "SILENT");
    parse_named_group(p, group, op);
}

static void parse_union(LavParser *p, Group *group) {
    LavOp *op = lav_parse_group(p, &group->scope);
    for (LavWhere where = p->token.where; lav_parser_accept(p, "UNION"); where = p->token.where)
        op = binary(p, LAV_OP_UNION, where, op, lav_parse_group(p, &group->scope));
    group->op = lav_parser_join(p, group->op, op);
}

static Element *element_at(LavParser *p) {
    static const struct {
        const char *keyword;
        Element *parse;
    } elements[] = {{"OPTIONAL", parse_optional}, {"MINUS", parse_minus}, {"BIND", parse_bind},
                    {"VALUES", parse_values},     {"GRAPH", parse_graph}, {"SERVICE", parse_service}};
    for (size_t i = 0; i < LAV_COUNT(elements); i++)
        if (lav_parser_at(p, elements[i].keyword)) return elements[i].parse;
    return NULL;
}

static void end_block(LavParser *p, Group *group) {
    if (!group->block.bgp) return;
    group->op = lav_parser_join(p, group->op, group->block.bgp);
    LAV_EACH (path, group->block.paths) group->op = lav_parser_join(p, group->op, path);
    group->block = (LavBlock){0};
}

static void parse_statement(LavParser *p, Group *group) {
    if (!group->block.bgp)
        group->block = (LavBlock){.bgp = lav_parser_op(p, LAV_OP_BGP, p->token.where, NULL), .scope = &group->scope};
    if (group->block.bgp) lav_parse_triples(p, &group->block);
    if (lav_parser_at(p, ".") || lav_parser_at(p, "}") || lav_parser_at(p, "{")) return;
    if (!lav_parser_at(p, "FILTER") && !element_at(p))
        lav_parser_expected(p, "\".\" or \"}\"", "Put a dot between patterns, and close each group with a brace.");
}

static void parse_element(LavParser *p, Group *group) {
    LavWhere where = p->token.where;
    Element *element = element_at(p);
    if (element) {
        end_block(p, group);
        lav_parser_advance(p);
        element(p, group, where);
    } else if (lav_parser_at(p, "{")) {
        end_block(p, group);
        parse_union(p, group);
    } else if (lav_parser_accept(p, "FILTER")) {
        const LavExpr *condition = lav_parse_constraint(p);
        (void)LAV_PUSH(p->arena, &group->filters, condition);
    } else if (lav_token_is(&p->token, "SELECT") || lav_token_is(&p->token, "UNION")) {
        lav_parser_expected(p, "a pattern or \"}\"", "A subquery, and each side of a UNION, needs braces of its own.");
    } else {
        parse_statement(p, group);
    }
    lav_parser_accept(p, ".");
}

static void parse_contents(LavParser *p, Group *group) {
    if (lav_parser_at(p, "SELECT")) {
        LavVars columns = {0};
        group->op = lav_parse_select(p, &columns, true);
        lav_scope_add_all(p, &group->scope, columns);
        return;
    }
    while (lav_parser_ok(p) && !lav_parser_at(p, "}")) parse_element(p, group);
    end_block(p, group);
}

static void parse_braces(LavParser *p, Group *group, LavScope *outer) {
    LavAggregation *aggregation = p->aggregation;
    *group = (Group){.op = lav_parser_op(p, LAV_OP_BGP, p->token.where, NULL)};
    p->aggregation = NULL;
    if (lav_parser_open(p, "{")) parse_contents(p, group);
    lav_parser_close(p, "}");
    p->aggregation = aggregation;
    lav_scope_add_all(p, outer, group->scope.vars);
}

LavOp *lav_parse_group(LavParser *p, LavScope *scope) {
    Group group;
    parse_braces(p, &group, scope);
    return lav_parser_filter(p, group.op, group.filters);
}

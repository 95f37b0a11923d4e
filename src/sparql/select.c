/* SELECT, grouping and the solution modifiers (sections 18.2.4 and 18.2.5). */
#include "sparql/parser.h"

typedef struct {
    LavVar var;
    LavWhere where;
    const LavExpr *expr; /* NULL for a plain variable */
    LavVarUses uses;
} Column;

/* The clauses of one query or subquery. None can be translated until all are read, for any may bring an aggregate. */
typedef struct {
    bool distinct, star;
    LavWhere where;
    LAV_VEC(Column) columns;
    LavOp *pattern;
    LavScope pattern_scope;
    bool has_group_by;
    LavScope keys;
    LavAggregation aggregation;
    LavExprs having;
    LavOp *order, *slice, *values;
    LavScope values_scope;
} Select;

/* Reading */

static void parse_column(LavParser *p, Select *select) {
    Column column = {0};
    bool is_computed = lav_parser_at(p, "(");
    if (is_computed) {
        LavAggregation aggregation = {.group = select->aggregation.group};
        p->aggregation = &aggregation;
        lav_parser_open(p, "(");
        column.expr = lav_parse_expression(p);
        column.uses = aggregation.uses;
        p->aggregation = NULL;
        lav_parser_expect(p, "AS");
    }
    column.where = p->token.where;
    column.var = lav_parse_var(p);
    if (is_computed) lav_parser_close(p, ")");
    (void)LAV_PUSH(p->arena, &select->columns, column);
}

static void parse_select_clause(LavParser *p, Select *select) {
    lav_parser_expect(p, "SELECT");
    select->distinct = lav_parser_accept(p, "DISTINCT");
    if (!select->distinct) lav_parser_accept(p, "REDUCED");
    select->star = lav_parser_accept(p, "*");
    if (select->star) return;
    while (p->token.kind == LAV_TOKEN_VAR || lav_parser_at(p, "(")) parse_column(p, select);
    if (lav_parser_at(p, ","))
        lav_parser_expected(p, "a column or WHERE", "Separate the columns with spaces alone.");
    else if (lav_parser_at_built_in(p))
        lav_parser_expected(p, "a column", "Put an expression in brackets and name it, as in (COUNT(*) AS ?n).");
    else if (!select->columns.count)
        lav_parser_expected(p, "a variable, \"(\" or \"*\"", "List the columns, as in SELECT ?name (?a + 1 AS ?b).");
}

void lav_parse_dataset(LavParser *p) {
    while (lav_parser_accept(p, "FROM")) {
        LavTexts *graphs = lav_parser_accept(p, "NAMED") ? &p->algebra->from_named : &p->algebra->from;
        const char *iri = lav_parse_iri(p);
        (void)LAV_PUSH(p->arena, graphs, iri);
    }
}

static bool at_key(LavParser *p) {
    return p->token.kind == LAV_TOKEN_VAR || lav_parser_at_constraint(p);
}

static const LavExpr *parse_key(LavParser *p) {
    if (!at_key(p)) lav_parser_expected(p, "a variable or an expression", "Write ?name, or an expression in brackets.");
    return p->token.kind == LAV_TOKEN_VAR ? lav_parse_var_expr(p) : lav_parse_constraint(p);
}

static void parse_group_key(LavParser *p, Select *select) {
    bool is_bracketed = lav_parser_at(p, "(") && lav_parser_open(p, "(");
    const LavExpr *expr = is_bracketed ? lav_parse_expression(p) : parse_key(p);
    if (!expr) return;
    bool is_named = is_bracketed && lav_parser_accept(p, "AS"), is_var = expr->kind == LAV_EXPR_VAR;
    LavWhere where = p->token.where;
    LavVar var = is_named ? lav_parse_var(p) : is_var ? expr->var : lav_parser_hidden_var(p, "key");
    if (is_bracketed) lav_parser_close(p, ")");
    if (!is_var || expr->var != var) {
        lav_scope_assign(p, &select->pattern_scope, var, where);
        select->pattern = lav_parser_extend(p, where, select->pattern, var, expr);
    }
    lav_scope_add(p, &select->keys, var);
}

static void parse_group_by(LavParser *p, Select *select) {
    if (!lav_parser_accept(p, "GROUP")) return;
    select->has_group_by = true;
    lav_parser_expect(p, "BY");
    do parse_group_key(p, select);
    while (at_key(p));
}

static void parse_having(LavParser *p, Select *select) {
    if (!lav_parser_accept(p, "HAVING")) return;
    do {
        const LavExpr *condition = lav_parse_constraint(p);
        (void)LAV_PUSH(p->arena, &select->having, condition);
    } while (lav_parser_at_constraint(p));
}

static bool at_direction(LavParser *p) {
    return lav_parser_at(p, "ASC") || lav_parser_at(p, "DESC");
}

static LavOrderKey parse_order_key(LavParser *p) {
    LavOrderKey key = {.descending = lav_parser_at(p, "DESC")};
    if (at_direction(p)) {
        lav_parser_advance(p);
        if (!lav_parser_at(p, "("))
            lav_parser_expected(p, "\"(\"", "The direction comes first, as in ORDER BY DESC(?a).");
    }
    key.expr = parse_key(p);
    return key;
}

static LavOp *parse_order_by(LavParser *p) {
    LavWhere where = p->token.where;
    LavOp *op = lav_parser_accept(p, "ORDER") ? lav_parser_op(p, LAV_OP_ORDER, where, NULL) : NULL;
    if (!op) return NULL;
    lav_parser_expect(p, "BY");
    do {
        LavOrderKey key = parse_order_key(p);
        (void)LAV_PUSH(p->arena, &op->order, key);
    } while (at_direction(p) || at_key(p));
    return op;
}

/* No answer has INT64_MAX rows, so that serves for any larger number. */
static int64_t parse_row_count(LavParser *p) {
    if (p->token.kind != LAV_TOKEN_INTEGER || *p->token.text.data == '+' || *p->token.text.data == '-')
        lav_parser_expected(p, "a number of rows", "Write a whole number without a sign.");
    int64_t count = 0;
    for (size_t i = 0; i < p->token.text.length; i++) {
        int digit = p->token.text.data[i] - '0';
        count = count > (INT64_MAX - digit) / 10 ? INT64_MAX : count * 10 + digit;
    }
    lav_parser_advance(p);
    return count;
}

static LavOp *parse_slice(LavParser *p) {
    LavWhere where = p->token.where;
    int64_t limit = lav_parser_accept(p, "LIMIT") ? parse_row_count(p) : -1;
    int64_t offset = lav_parser_accept(p, "OFFSET") ? parse_row_count(p) : 0;
    if (limit < 0 && lav_parser_accept(p, "LIMIT")) limit = parse_row_count(p);
    LavOp *op = limit >= 0 || offset > 0 ? lav_parser_op(p, LAV_OP_SLICE, where, NULL) : NULL;
    if (!op) return NULL;
    op->limit = limit;
    op->offset = offset;
    return op;
}

static void parse_modifiers(LavParser *p, Select *select) {
    parse_group_by(p, select);
    p->aggregation = &select->aggregation;
    parse_having(p, select);
    select->order = parse_order_by(p);
    p->aggregation = NULL;
    select->slice = parse_slice(p);
    LavWhere where = p->token.where;
    if (lav_parser_accept(p, "VALUES")) select->values = lav_parse_data_block(p, &select->values_scope, where);
}

/* Translating */

static bool is_grouped(const Select *select) {
    return select->has_group_by || select->aggregation.group->aggregates.count;
}

static LavOp *stack(LavOp *above, LavOp *below) {
    if (!above) return below;
    above->left = below;
    return above;
}

static void check_grouped(LavParser *p, const Select *select, const LavScope *scope, LavVar var, LavWhere where) {
    if (!is_grouped(select) || lav_scope_has(p, scope, var)) return;
    const char *name = lav_parser_var_name(p, var);
    lav_parser_fail(p, LAV_ERR_SYNTAX, where,
                    lav_format(p->arena, "Add it to GROUP BY, or use an aggregate such as SAMPLE(?%s).", name),
                    "?%s is neither grouped nor aggregated", name);
}

static LavOp *extend_by_columns(LavParser *p, const Select *select, LavOp *op, LavScope *scope) {
    LAV_EACH (column, select->columns) {
        LAV_EACH (use, column.uses) check_grouped(p, select, scope, use->var, use->where);
        if (column.expr) {
            lav_scope_assign(p, scope, column.var, column.where);
            op = lav_parser_extend(p, column.where, op, column.var, column.expr);
        } else {
            check_grouped(p, select, scope, column.var, column.where);
            lav_scope_add(p, scope, column.var);
        }
    }
    return op;
}

/* In HAVING and ORDER BY, a variable that grouping took out of scope stands for its SAMPLE. */
static void sample_ungrouped(LavParser *p, const Select *select, const LavScope *scope) {
    LAV_EACH (use, select->aggregation.uses) {
        if (lav_scope_has(p, scope, use->var) || !lav_scope_has(p, &select->pattern_scope, use->var)) continue;
        LavAggregate sample = {.function.kind = LAV_AGGREGATE_SAMPLE, .arg = lav_memdup(p->arena, use, sizeof *use)};
        use->var = lav_parser_add_aggregate(p, select->aggregation.group, sample);
    }
}

/* Everything below the projection. `*scope` receives the variables in scope there. */
static LavOp *translate(LavParser *p, const Select *select, LavScope *scope) {
    LavOp *op = select->pattern;
    if (is_grouped(select)) {
        op = stack(select->aggregation.group, op);
        op->vars = select->keys.vars;
    }
    lav_scope_add_all(p, scope, is_grouped(select) ? select->keys.vars : select->pattern_scope.vars);
    op = lav_parser_filter(p, op, select->having);
    if (select->values) op = lav_parser_join(p, op, select->values);
    lav_scope_add_all(p, scope, select->values_scope.vars);
    op = extend_by_columns(p, select, op, scope);
    sample_ungrouped(p, select, scope);
    return stack(select->order, op);
}

static bool start(LavParser *p, Select *select) {
    *select = (Select){.where = p->token.where};
    select->aggregation.group = lav_parser_op(p, LAV_OP_GROUP, select->where, NULL);
    return select->aggregation.group != NULL;
}

static LavOp *project(LavParser *p, const Select *select, LavVars *columns) {
    if (select->star && is_grouped(select))
        lav_parser_fail(p, LAV_ERR_SYNTAX, select->where, "List the keys and the aggregates that you want.",
                        "SELECT * is not allowed in a query with groups");
    LavScope scope = {0}, listed = {0};
    LavOp *op = lav_parser_op(p, LAV_OP_PROJECT, select->where, translate(p, select, &scope));
    if (!op) return NULL;
    LAV_EACH (column, select->columns) lav_scope_add(p, &listed, column.var);
    *columns = op->vars = select->star ? scope.vars : listed.vars;
    return select->distinct ? lav_parser_op(p, LAV_OP_DISTINCT, select->where, op) : op;
}

LavOp *lav_parse_select(LavParser *p, LavVars *columns, bool is_subquery) {
    Select select;
    if (!start(p, &select)) return NULL;
    parse_select_clause(p, &select);
    if (!is_subquery) lav_parse_dataset(p);
    lav_parser_accept(p, "WHERE");
    select.pattern = lav_parse_group(p, &select.pattern_scope);
    parse_modifiers(p, &select);
    /* A misspelt GROUP BY is to be reported as such, and not through the variables that it leaves ungrouped. */
    if (is_subquery && !lav_parser_at(p, "}")) lav_parser_expect(p, "}");
    if (!is_subquery) lav_parser_expect_end(p);
    return lav_parser_ok(p) ? stack(select.slice, project(p, &select, columns)) : NULL;
}

LavOp *lav_parse_modifiers(LavParser *p, LavOp *pattern, LavScope *scope) {
    Select select;
    if (!start(p, &select)) return NULL;
    select.pattern = pattern;
    select.pattern_scope = *scope;
    parse_modifiers(p, &select);
    lav_parser_expect_end(p);
    *scope = (LavScope){0};
    return lav_parser_ok(p) ? stack(select.slice, translate(p, &select, scope)) : NULL;
}

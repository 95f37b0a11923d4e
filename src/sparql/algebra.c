/* The algebra as an S-expression. */
#include "sparql/algebra.h"

#include <inttypes.h>

static void write_var(LavBuf *out, const LavAlgebra *algebra, LavVar var) {
    lav_buf_printf(out, "?%s", algebra->var_names.items[var]);
}

static void write_vars(LavBuf *out, const LavAlgebra *algebra, LavVars vars) {
    lav_buf_puts(out, " (");
    LAV_EACH (var, vars) {
        if (var_index) lav_buf_putc(out, ' ');
        write_var(out, algebra, var);
    }
    lav_buf_putc(out, ')');
}

static void write_slot(LavBuf *out, const LavAlgebra *algebra, const LavSlot *slot) {
    if (slot->is_var)
        write_var(out, algebra, slot->var);
    else
        lav_term_write_short(out, &algebra->prefixes, slot->term);
}

static void write_path(LavBuf *out, const LavAlgebra *algebra, const LavPath *path) {
    static const char *const names[] = {
        [LAV_PATH_INVERSE] = "inv",    [LAV_PATH_SEQUENCE] = "seq",  [LAV_PATH_ALTERNATIVE] = "alt",
        [LAV_PATH_ZERO_OR_MORE] = "*", [LAV_PATH_ONE_OR_MORE] = "+", [LAV_PATH_ZERO_OR_ONE] = "?",
        [LAV_PATH_NEGATED] = "not"};
    if (!path) return;
    bool is_link = path->kind == LAV_PATH_LINK;
    if (!is_link) lav_buf_printf(out, " (%s", names[path->kind]);
    LAV_EACH (iri, path->iris) {
        lav_buf_putc(out, ' ');
        lav_term_write_short(out, &algebra->prefixes, lav_iri(lav_str(iri)));
    }
    write_path(out, algebra, path->left);
    write_path(out, algebra, path->right);
    if (!is_link) lav_buf_putc(out, ')');
}

static void write_triples(LavBuf *out, const LavAlgebra *algebra, const LavOp *op) {
    LAV_EACH (triple, op->triples) {
        lav_buf_puts(out, " (");
        write_slot(out, algebra, &triple.subject);
        if (op->path) {
            write_path(out, algebra, op->path);
        } else {
            lav_buf_putc(out, ' ');
            write_slot(out, algebra, &triple.predicate);
        }
        lav_buf_putc(out, ' ');
        write_slot(out, algebra, &triple.object);
        lav_buf_putc(out, ')');
    }
}

static void write_rows(LavBuf *out, const LavAlgebra *algebra, const LavOp *op) {
    for (size_t row = 0; row < op->row_count; row++) {
        lav_buf_puts(out, " (");
        for (size_t column = 0; column < op->vars.count; column++) {
            LavTerm cell = op->cells[row * op->vars.count + column];
            if (column) lav_buf_putc(out, ' ');
            if (cell.type == LAV_TYPE_NONE)
                lav_buf_puts(out, "UNDEF");
            else
                lav_term_write_short(out, &algebra->prefixes, cell);
        }
        lav_buf_putc(out, ')');
    }
}

static void write_operand(LavBuf *out, const LavAlgebra *algebra, const LavOp *op) {
    if (!op) return;
    lav_buf_putc(out, ' ');
    lav_op_write(out, algebra, op);
}

static void write_exists_patterns(LavBuf *out, const LavAlgebra *algebra, const LavExpr *expr) {
    write_operand(out, algebra, expr->pattern);
    LAV_EACH (arg, expr->args) write_exists_patterns(out, algebra, arg);
}

/* As SPARQL in square brackets, where the pattern of each EXISTS follows in turn. */
static void write_expr(LavBuf *out, const LavAlgebra *algebra, const LavExpr *expr) {
    if (!expr) return;
    lav_buf_puts(out, " [");
    lav_expr_write(out, expr, algebra->var_names.items, &algebra->prefixes);
    write_exists_patterns(out, algebra, expr);
    lav_buf_putc(out, ']');
}

static void write_aggregate(LavBuf *out, const LavAlgebra *algebra, const LavAggregate *aggregate) {
    const LavSetFunction *function = &aggregate->function;
    lav_buf_puts(out, " (");
    write_var(out, algebra, aggregate->var);
    lav_buf_printf(out, " %s%s%s", lav_aggregate_name(function->kind), function->distinct ? " DISTINCT" : "",
                   aggregate->arg ? "" : " *");
    write_expr(out, algebra, aggregate->arg);
    if (function->separator) {
        lav_buf_putc(out, ' ');
        lav_term_write_short(out, NULL, lav_string(lav_str(function->separator)));
    }
    lav_buf_putc(out, ')');
}

static void write_parameters(LavBuf *out, const LavAlgebra *algebra, const LavOp *op) {
    switch (op->kind) {
    case LAV_OP_BGP:
    case LAV_OP_PATH: write_triples(out, algebra, op); break;
    case LAV_OP_VALUES:
    case LAV_OP_GROUP:
    case LAV_OP_PROJECT:
        write_vars(out, algebra, op->vars);
        write_rows(out, algebra, op);
        LAV_EACH (aggregate, op->aggregates) write_aggregate(out, algebra, &aggregate);
        break;
    case LAV_OP_EXTEND:
        lav_buf_putc(out, ' ');
        write_var(out, algebra, op->var);
        break;
    case LAV_OP_GRAPH:
    case LAV_OP_SERVICE:
        lav_buf_puts(out, op->silent ? " silent " : " ");
        write_slot(out, algebra, &op->name);
        break;
    case LAV_OP_ORDER:
        LAV_EACH (key, op->order) {
            if (key.descending) lav_buf_puts(out, " desc");
            write_expr(out, algebra, key.expr);
        }
        break;
    case LAV_OP_SLICE:
        if (op->offset) lav_buf_printf(out, " offset %" PRId64, op->offset);
        if (op->limit >= 0) lav_buf_printf(out, " limit %" PRId64, op->limit);
        break;
    default: break;
    }
}

void lav_op_write(LavBuf *out, const LavAlgebra *algebra, const LavOp *op) {
    static const char *const names[] = {
        [LAV_OP_BGP] = "bgp",     [LAV_OP_PATH] = "path",          [LAV_OP_VALUES] = "values",
        [LAV_OP_JOIN] = "join",   [LAV_OP_LEFT_JOIN] = "leftjoin", [LAV_OP_UNION] = "union",
        [LAV_OP_MINUS] = "minus", [LAV_OP_FILTER] = "filter",      [LAV_OP_EXTEND] = "extend",
        [LAV_OP_GRAPH] = "graph", [LAV_OP_SERVICE] = "service",    [LAV_OP_GROUP] = "group",
        [LAV_OP_ORDER] = "order", [LAV_OP_PROJECT] = "project",    [LAV_OP_DISTINCT] = "distinct",
        [LAV_OP_SLICE] = "slice"};
    lav_buf_printf(out, "(%s", names[op->kind]);
    write_parameters(out, algebra, op);
    write_expr(out, algebra, op->expr);
    write_operand(out, algebra, op->left);
    write_operand(out, algebra, op->right);
    lav_buf_putc(out, ')');
}

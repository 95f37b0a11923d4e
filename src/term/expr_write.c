/* Expressions as SPARQL, with only the parentheses that they need. */
#include "base/ascii.h"
#include "term/evaluator.h"

typedef enum { OR, AND, RELATION, SUM, PRODUCT, UNARY, PRIMARY } Precedence;

typedef struct {
    LavBuf *out;
    const char *const *var_names;
    const LavPrefixes *prefixes;
} Writer;

typedef struct {
    const char *name;
    Precedence precedence;
} Form;

static const Form forms[] = {
    [LAV_EXPR_CONSTANT] = {NULL, PRIMARY},
    [LAV_EXPR_VAR] = {NULL, PRIMARY},
    [LAV_EXPR_EXISTS] = {"EXISTS {…}", PRIMARY},
    [LAV_EXPR_OR] = {"||", OR},
    [LAV_EXPR_AND] = {"&&", AND},
    [LAV_EXPR_NOT] = {"!", UNARY},
    [LAV_EXPR_EQUAL] = {"=", RELATION},
    [LAV_EXPR_NOT_EQUAL] = {"!=", RELATION},
    [LAV_EXPR_LESS] = {"<", RELATION},
    [LAV_EXPR_LESS_OR_EQUAL] = {"<=", RELATION},
    [LAV_EXPR_GREATER] = {">", RELATION},
    [LAV_EXPR_GREATER_OR_EQUAL] = {">=", RELATION},
    [LAV_EXPR_IN] = {"IN", RELATION},
    [LAV_EXPR_BOUND] = {"BOUND", PRIMARY},
    [LAV_EXPR_IF] = {"IF", PRIMARY},
    [LAV_EXPR_COALESCE] = {"COALESCE", PRIMARY},
    [LAV_EXPR_SAME_TERM] = {"sameTerm", PRIMARY},
};

static Form form_of(const LavExpr *expr) {
    if (expr->kind != LAV_EXPR_CALL) return forms[expr->kind];
    const char *name = expr->function->name;
    if (lav_ascii_is_letter(name[0])) return (Form){name, PRIMARY};
    if (expr->args.count == 1) return (Form){name, UNARY};
    return (Form){name, lav_ascii_is_one_of(name[0], "+-") ? SUM : PRODUCT};
}

static void write_expr(const Writer *writer, const LavExpr *expr, Precedence least);

static void write_list(const Writer *writer, const LavExpr *const *items, size_t count) {
    lav_buf_putc(writer->out, '(');
    for (size_t i = 0; i < count; i++) {
        if (i) lav_buf_puts(writer->out, ", ");
        write_expr(writer, items[i], OR);
    }
    lav_buf_putc(writer->out, ')');
}

static void write_call(const Writer *writer, const LavExpr *expr, const char *name) {
    bool hides_last = expr->kind == LAV_EXPR_CALL && expr->args.count == 2 &&
                      (expr->function->type == LAV_TYPE_IRI || expr->function->type == LAV_TYPE_BLANK);
    if (strchr(name, ':'))
        lav_term_write_short(writer->out, writer->prefixes, lav_iri(lav_str(name)));
    else
        lav_buf_puts(writer->out, name);
    write_list(writer, expr->args.items, expr->args.count - hides_last);
}

/* Operators group from the left, and relations not at all. */
static void write_infix(const Writer *writer, const LavExpr *expr, Form form) {
    LAV_EACH (arg, expr->args) {
        if (arg_index) lav_buf_printf(writer->out, " %s ", form.name);
        write_expr(writer, arg, arg_index || form.precedence == RELATION ? form.precedence + 1 : form.precedence);
    }
}

static void write_bare(const Writer *writer, const LavExpr *expr, Form form) {
    if (expr->kind == LAV_EXPR_CONSTANT && expr->constant.type == LAV_TYPE_NONE) {
        lav_buf_puts(writer->out, "COALESCE()"); /* the shortest way to say "unbound" */
    } else if (expr->kind == LAV_EXPR_CONSTANT) {
        lav_term_write_short(writer->out, writer->prefixes, expr->constant);
    } else if (expr->kind == LAV_EXPR_VAR) {
        lav_buf_printf(writer->out, "?%s", writer->var_names[expr->var]);
    } else if (expr->kind == LAV_EXPR_EXISTS) {
        lav_buf_puts(writer->out, form.name);
    } else if (expr->kind == LAV_EXPR_IN) {
        write_expr(writer, expr->args.items[0], SUM);
        lav_buf_printf(writer->out, " %s ", form.name);
        write_list(writer, expr->args.items + 1, expr->args.count - 1);
    } else if (form.precedence == PRIMARY) {
        write_call(writer, expr, form.name);
    } else if (form.precedence == UNARY) {
        lav_buf_puts(writer->out, form.name);
        write_expr(writer, expr->args.items[0], PRIMARY);
    } else {
        write_infix(writer, expr, form);
    }
}

static void write_expr(const Writer *writer, const LavExpr *expr, Precedence least) {
    Form form = form_of(expr);
    if (form.precedence < least) lav_buf_putc(writer->out, '(');
    write_bare(writer, expr, form);
    if (form.precedence < least) lav_buf_putc(writer->out, ')');
}

void lav_expr_write(LavBuf *out, const LavExpr *expr, const char *const *var_names, const LavPrefixes *prefixes) {
    write_expr(&(Writer){out, var_names, prefixes}, expr, OR);
}

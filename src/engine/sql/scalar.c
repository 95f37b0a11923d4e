/* Each kind of scalar as a SQL expression. */
#include "engine/sql/calls/calls.h"
#include "engine/sql/operand.h"

static const struct {
    const char *text;
    LavPrecedence precedence;
} operators[] = {
    [LAV_SCALAR_AND] = {" AND ", AND},
    [LAV_SCALAR_OR] = {" OR ", OR},
    [LAV_SCALAR_NOT] = {"NOT ", NOT},
    [LAV_SCALAR_EQUAL] = {"=", COMPARISON},
    [LAV_SCALAR_NOT_EQUAL] = {"<>", COMPARISON},
    [LAV_SCALAR_LESS] = {"<", COMPARISON},
    [LAV_SCALAR_LESS_OR_EQUAL] = {"<=", COMPARISON},
    [LAV_SCALAR_GREATER] = {">", COMPARISON},
    [LAV_SCALAR_GREATER_OR_EQUAL] = {">=", COMPARISON},
    [LAV_SCALAR_SAME] = {NULL, COMPARISON},
    [LAV_SCALAR_FITS] = {NULL, COMPARISON},
    [LAV_SCALAR_IN] = {NULL, COMPARISON},
    [LAV_SCALAR_IS_NULL] = {" IS NULL", COMPARISON},
    [LAV_SCALAR_NOT_NULL] = {" IS NOT NULL", COMPARISON},
    [LAV_SCALAR_ADD] = {"+", SUM},
    [LAV_SCALAR_SUBTRACT] = {"-", SUM},
    [LAV_SCALAR_MULTIPLY] = {"*", PRODUCT},
    [LAV_SCALAR_CONCAT] = {"||", CONCATENATION},
    [LAV_SCALAR_COALESCE] = {"coalesce", ATOM},
    [LAV_SCALAR_COUNT] = {"count", ATOM},
    [LAV_SCALAR_SUM] = {"sum", ATOM},
    [LAV_SCALAR_MIN] = {"min", ATOM},
    [LAV_SCALAR_MAX] = {"max", ATOM},
    [LAV_SCALAR_ROW_NUMBER] = {NULL, ATOM},
};

/* Queries that differ in a key should have the same text, whose statement can be kept. But long lists compile faster as
 * they are, and SQLite plans for -1, 0 and 1 as for flags. */
static bool is_plain(const LavSqlWriter *w, LavValue value) {
    enum { MOST_KEYS = 64 };
    if (value.kind != LAV_VALUE_INTEGER) return value.kind == LAV_VALUE_NULL;
    return (value.integer >= -1 && value.integer <= 1) || w->sql->parameters.count >= MOST_KEYS;
}

static void write_constant(LavSqlWriter *w, LavValue value) {
    if (is_plain(w, value) || w->use == LAV_SQL_TO_READ || w->sql->parameters.count == w->dialect->most_parameters) {
        w->dialect->literal(&w->text, value);
        return;
    }
    LAV_PUSH(w->arena, &w->sql->parameters, value);
    lav_buf_printf(&w->text, "?%zu", w->sql->parameters.count);
}

static void write_arguments(LavSqlWriter *w, const LavScalar *scalar, size_t first, LavSqlForm form) {
    lav_buf_puts(&w->text, scalar->distinct ? "(DISTINCT " : "(");
    for (size_t i = first; i < scalar->args.count; i++) {
        if (i > first) lav_buf_puts(&w->text, ", ");
        lav_sql_write_operand(w, scalar->args.items[i], form, ANY);
    }
    lav_buf_puts(&w->text, scalar->kind == LAV_SCALAR_COUNT && !scalar->args.count ? "*)" : ")");
}

/* Where they are too many, each of the arguments is a call of `gatherer` with some of them. */
static void write_gathered(LavSqlWriter *w, const LavScalar *scalar, LavSqlForm form, const char *gatherer) {
    if (scalar->args.count <= LAV_SQL_MOST_ARGUMENTS) {
        write_arguments(w, scalar, 0, form);
        return;
    }
    size_t count = scalar->args.count, parts = (count - 1) / LAV_SQL_MOST_ARGUMENTS + 1;
    for (size_t i = 0; i < parts; i++) {
        LavScalar some = *scalar;
        some.args.count = count * (i + 1) / parts;
        lav_buf_printf(&w->text, "%s%s", i ? ", " : "(", gatherer);
        write_arguments(w, &some, count * i / parts, form);
    }
    lav_buf_putc(&w->text, ')');
}

static void write_function(LavSqlWriter *w, const LavScalar *scalar, const char *name) {
    LavSqlForm form = lav_sql_form(w, scalar);
    size_t start = w->text.length;
    lav_buf_puts(&w->text, name);
    write_gathered(w, scalar, form, name);
    if (form.whole) lav_buf_puts(&w->text, lav_sql_fill(w, form.whole, lav_sql_cut(w, start)));
}

static void write_list(LavSqlWriter *w, const LavScalar *scalar) {
    const char *pattern = scalar->distinct ? w->dialect->distinct_list : w->dialect->list;
    lav_buf_puts(&w->text,
                 lav_sql_fill(w, pattern, lav_sql_operand_in(w, scalar->args.items[0], lav_sql_form(w, scalar), ATOM)));
}

static void spell_call(LavSqlWriter *w, const LavScalar *scalar) {
    const LavDomain *domains = lav_domains_of_args(&w->domains, scalar);
    LavTexts args = {0};
    LAV_EACH (arg, scalar->args)
        LAV_PUSH(w->arena, &args, arg->kind == LAV_SCALAR_CONSTANT ? "" : lav_sql_operand(w, arg, ATOM));
    if (!lav_arena_failed(w->arena))
        lav_buf_puts(&w->text, lav_or_empty(lav_call_spell(w->arena, w->dialect, scalar, domains, args.items)));
}

static void write_call(LavSqlWriter *w, const LavScalar *scalar) {
    LAV_PUSH_NEW(w->arena, &w->sql->calls, scalar->call);
    lav_buf_printf(&w->text, LAV_SQL_FUNCTION, LAV_INDEX_OF(w->sql->calls, scalar->call) + 1);
    write_gathered(w, scalar, (LavSqlForm){0}, LAV_SQL_BUNDLE);
}

static void write_connective(LavSqlWriter *w, const LavScalar *scalar) {
    LavTexts operands = {0};
    LAV_EACH (arg, scalar->args) LAV_PUSH(w->arena, &operands, lav_sql_test(w, arg, NOT));
    lav_sql_connect(w, operands, operators[scalar->kind].text);
}

/* SQLite indexes a subquery for a look-up only if the key's type agrees with the column's, which may have none. */
static void untype_if_key(LavSqlWriter *w, const LavScalar *key, const LavScalar *other) {
    if (!w->dialect->untyped || key->kind != LAV_SCALAR_COLUMN || other->kind != LAV_SCALAR_COLUMN) return;
    LavSpelling outer = w->spellings[key->id], inner = w->spellings[other->id];
    if (outer.source && outer.source <= w->outer_names && inner.of_subquery && inner.source > w->outer_names)
        lav_buf_puts(&w->text, w->dialect->untyped);
}

static void write_binary(LavSqlWriter *w, const LavScalar *scalar, const char *symbol) {
    const LavScalar *left = scalar->args.items[0], *right = scalar->args.items[1];
    LavPrecedence own = operators[scalar->kind].precedence;
    LavSqlForm form = lav_sql_form(w, scalar);
    untype_if_key(w, left, right);
    lav_sql_write_operand(w, left, form, own == COMPARISON ? own + 1 : own);
    lav_buf_printf(&w->text, " %s ", symbol);
    untype_if_key(w, right, left);
    lav_sql_write_operand(w, right, form, own + 1);
}

static void write_in(LavSqlWriter *w, const LavScalar *scalar) {
    LavSqlForm form = lav_sql_form(w, scalar);
    lav_sql_write_operand(w, scalar->args.items[0], form, SUM);
    lav_buf_puts(&w->text, " IN ");
    write_arguments(w, scalar, 1, form);
}

/* As a range of rows, which an index can answer: a point if the second half is bound, and everything if it is not. */
static void write_fits(LavSqlWriter *w, const LavScalar *scalar) {
    static const char *const words[] = {"(", ") BETWEEN (", ") AND ("};
    size_t width = scalar->args.count / 2;
    for (size_t row = 0; row < LAV_COUNT(words); row++) {
        for (size_t i = 0; i < width; i++) {
            const char *part = lav_sql_operand(w, scalar->args.items[row ? width + i : i], ANY);
            const char *extreme =
                row == 1 ? w->dialect->lowest(lav_shape_part_type(*scalar->shape, i)) : w->dialect->highest;
            lav_buf_puts(&w->text, i ? ", " : words[row]);
            if (row) {
                lav_buf_printf(&w->text, "coalesce(%s, %s)", part, extreme);
            } else {
                lav_buf_puts(&w->text, part);
            }
        }
    }
    lav_buf_putc(&w->text, ')');
}

void lav_sql_write_when(LavSqlWriter *w, const LavScalar *scalar, bool as_condition) {
    LavSqlForm form = lav_sql_form(w, scalar);
    lav_buf_puts(&w->text, "CASE");
    LAV_EACH (arg, scalar->args) {
        lav_buf_puts(&w->text, arg_index % 2 ? " THEN " : " WHEN ");
        arg_index % 2 && !as_condition ? lav_sql_write_operand(w, arg, form, ANY)
                                       : lav_sql_write_condition(w, arg, ANY);
    }
    lav_buf_puts(&w->text, " END");
}

static void write_max_over(LavSqlWriter *w, const LavScalar *scalar) {
    LavSqlForm form = lav_sql_form(w, scalar);
    size_t start = w->text.length;
    lav_buf_printf(&w->text, "max(%s) OVER (", lav_sql_operand_in(w, scalar->args.items[0], form, ANY));
    for (size_t i = 1; i < scalar->args.count; i++)
        lav_buf_printf(&w->text, "%s%s", i > 1 ? ", " : "PARTITION BY ", lav_sql_key(w, scalar->args.items[i]));
    lav_buf_putc(&w->text, ')');
    if (form.whole) lav_buf_puts(&w->text, lav_sql_fill(w, form.whole, lav_sql_cut(w, start)));
}

static void write_row_number(LavSqlWriter *w, const LavScalar *scalar) {
    const char *before = "ORDER BY ";
    lav_buf_puts(&w->text, "row_number() OVER (");
    LAV_EACH (arg, scalar->args) {
        if (arg->kind == LAV_SCALAR_PARTITION) {
            lav_buf_printf(&w->text, "PARTITION BY %s", lav_sql_key(w, arg->args.items[0]));
            before = " ORDER BY ";
            continue;
        }
        LavSqlSortKey key = lav_sql_sort_key(w, arg);
        lav_buf_printf(&w->text, "%s%s%s", before, key.value, key.order);
        before = ", ";
    }
    lav_buf_putc(&w->text, ')');
}

static void write_bare(LavSqlWriter *w, const LavScalar *scalar) {
    const char *text = operators[scalar->kind].text;
    switch (scalar->kind) {
    case LAV_SCALAR_CONSTANT: write_constant(w, scalar->value); break;
    case LAV_SCALAR_COLUMN: lav_buf_puts(&w->text, lav_or_empty(w->spellings[scalar->id].text)); break;
    case LAV_SCALAR_AND:
    case LAV_SCALAR_OR: write_connective(w, scalar); break;
    case LAV_SCALAR_NOT:
        lav_buf_puts(&w->text, text);
        lav_sql_write_condition(w, scalar->args.items[0], ATOM);
        break;
    case LAV_SCALAR_SAME: write_binary(w, scalar, w->dialect->same); break;
    case LAV_SCALAR_FITS: write_fits(w, scalar); break;
    case LAV_SCALAR_IN: write_in(w, scalar); break;
    case LAV_SCALAR_IS_NULL:
    case LAV_SCALAR_NOT_NULL:
        lav_buf_puts(&w->text, lav_sql_operand(w, scalar->args.items[0], SUM));
        lav_buf_puts(&w->text, text);
        break;
    case LAV_SCALAR_WHEN: lav_sql_write_when(w, scalar, false); break;
    case LAV_SCALAR_EXISTS: lav_sql_write_exists(w, scalar->rel); break;
    case LAV_SCALAR_CALL:
    case LAV_SCALAR_FOLD: (w->typing ? spell_call : write_call)(w, scalar); break;
    case LAV_SCALAR_MAX_OVER: write_max_over(w, scalar); break;
    case LAV_SCALAR_ROW_NUMBER: write_row_number(w, scalar); break;
    case LAV_SCALAR_LIST: write_list(w, scalar); break;
    case LAV_SCALAR_COALESCE:
    case LAV_SCALAR_COUNT:
    case LAV_SCALAR_SUM:
    case LAV_SCALAR_MIN:
    case LAV_SCALAR_MAX: write_function(w, scalar, text); break;
    default: write_binary(w, scalar, text);
    }
}

void lav_sql_write_scalar(LavSqlWriter *w, const LavScalar *scalar, LavPrecedence least) {
    if (lav_sql_stopped(w)) return;
    LavPrecedence own = operators[scalar->kind].precedence;
    bool enclosed = own != ANY && own < least;
    if (enclosed) lav_buf_putc(&w->text, '(');
    write_bare(w, scalar);
    if (enclosed) lav_buf_putc(&w->text, ')');
}

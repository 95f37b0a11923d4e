/* Scalars as SQL expressions. */
#include "engine/sql/writer.h"

typedef enum { ANY, OR, AND, NOT, COMPARISON, SUM, PRODUCT, CONCATENATION, ATOM } Precedence;

static const struct {
    const char *text;
    Precedence precedence;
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

static void write_scalar(LavSqlWriter *w, const LavScalar *scalar, Precedence least);

/* After a lack of memory, a column may never have been given its text. */
static const char *column_text(const LavSqlWriter *w, const LavScalar *column) {
    return w->spellings[column->id].text ? w->spellings[column->id].text : "";
}

static const char *text_of(LavSqlWriter *w, const LavScalar *scalar, Precedence least) {
    if (scalar->kind == LAV_SCALAR_COLUMN) return column_text(w, scalar);
    size_t start = w->text.length;
    write_scalar(w, scalar, least);
    return lav_sql_cut(w, start);
}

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

static void write_arguments(LavSqlWriter *w, const LavScalar *scalar, size_t first) {
    lav_buf_puts(&w->text, scalar->distinct ? "(DISTINCT " : "(");
    for (size_t i = first; i < scalar->args.count; i++) {
        if (i > first) lav_buf_puts(&w->text, ", ");
        write_scalar(w, scalar->args.items[i], ANY);
    }
    lav_buf_puts(&w->text, scalar->kind == LAV_SCALAR_COUNT && !scalar->args.count ? "*)" : ")");
}

static void write_call(LavSqlWriter *w, const LavScalar *scalar) {
    LAV_PUSH_NEW(w->arena, &w->sql->calls, scalar->call);
    lav_buf_printf(&w->text, LAV_SQL_FUNCTION, LAV_INDEX_OF(w->sql->calls, scalar->call) + 1);
    write_arguments(w, scalar, 0);
}

static void write_connective(LavSqlWriter *w, const LavScalar *scalar) {
    LavTexts operands = {0};
    LAV_EACH (arg, scalar->args) LAV_PUSH(w->arena, &operands, text_of(w, arg, NOT));
    lav_sql_connect(w, operands, operators[scalar->kind].text);
}

/* SQLite indexes a subquery for a look-up only if the key's type agrees with the column's, which may have none. */
static void untype_if_key(LavSqlWriter *w, const LavScalar *key, const LavScalar *other) {
    if (key->kind != LAV_SCALAR_COLUMN || other->kind != LAV_SCALAR_COLUMN) return;
    LavSpelling outer = w->spellings[key->id], inner = w->spellings[other->id];
    if (outer.source && outer.source <= w->outer_names && inner.of_subquery && inner.source > w->outer_names)
        lav_buf_puts(&w->text, w->dialect->untyped);
}

static void write_binary(LavSqlWriter *w, const LavScalar *scalar, const char *symbol) {
    const LavScalar *left = scalar->args.items[0], *right = scalar->args.items[1];
    Precedence own = operators[scalar->kind].precedence;
    untype_if_key(w, left, right);
    write_scalar(w, left, own == COMPARISON ? own + 1 : own);
    lav_buf_printf(&w->text, " %s ", symbol);
    untype_if_key(w, right, left);
    write_scalar(w, right, own + 1);
}

/* As a range of rows, which an index can answer: a point if the second half is bound, and everything if it is not. */
static void write_fits(LavSqlWriter *w, const LavScalar *scalar) {
    static const char *const words[] = {"(", ") BETWEEN (", ") AND ("};
    size_t width = scalar->args.count / 2;
    for (size_t row = 0; row < LAV_COUNT(words); row++) {
        for (size_t i = 0; i < width; i++) {
            const char *part = text_of(w, scalar->args.items[row ? width + i : i], ANY);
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

static void write_when(LavSqlWriter *w, const LavScalar *scalar) {
    lav_buf_puts(&w->text, "CASE");
    LAV_EACH (arg, scalar->args) {
        lav_buf_puts(&w->text, arg_index % 2 ? " THEN " : " WHEN ");
        write_scalar(w, arg, ANY);
    }
    lav_buf_puts(&w->text, " END");
}

static void write_window(LavSqlWriter *w, const LavScalar *scalar) {
    const LavScalar *head = scalar->args.items[0];
    size_t first = scalar->kind == LAV_SCALAR_MAX_OVER || head->kind == LAV_SCALAR_PARTITION;
    if (scalar->kind == LAV_SCALAR_MAX_OVER) {
        lav_buf_printf(&w->text, "max(%s) OVER (PARTITION BY ", text_of(w, head, ANY));
    } else if (first) {
        lav_buf_printf(&w->text, "row_number() OVER (PARTITION BY %s%s", lav_sql_key(w, head->args.items[0]),
                       scalar->args.count > 1 ? " ORDER BY " : "");
    } else {
        lav_buf_puts(&w->text, "row_number() OVER (ORDER BY ");
    }
    for (size_t i = first; i < scalar->args.count; i++)
        lav_buf_printf(&w->text, "%s%s", i > first ? ", " : "", lav_sql_key(w, scalar->args.items[i]));
    lav_buf_putc(&w->text, ')');
}

static void write_bare(LavSqlWriter *w, const LavScalar *scalar) {
    const char *text = operators[scalar->kind].text;
    switch (scalar->kind) {
    case LAV_SCALAR_CONSTANT: write_constant(w, scalar->value); break;
    case LAV_SCALAR_COLUMN: lav_buf_puts(&w->text, column_text(w, scalar)); break;
    case LAV_SCALAR_AND:
    case LAV_SCALAR_OR: write_connective(w, scalar); break;
    case LAV_SCALAR_NOT:
        lav_buf_puts(&w->text, text);
        write_scalar(w, scalar->args.items[0], ATOM);
        break;
    case LAV_SCALAR_SAME: write_binary(w, scalar, w->dialect->same); break;
    case LAV_SCALAR_FITS: write_fits(w, scalar); break;
    case LAV_SCALAR_IN:
        write_scalar(w, scalar->args.items[0], SUM);
        lav_buf_puts(&w->text, " IN ");
        write_arguments(w, scalar, 1);
        break;
    case LAV_SCALAR_IS_NULL:
    case LAV_SCALAR_NOT_NULL:
        write_scalar(w, scalar->args.items[0], SUM);
        lav_buf_puts(&w->text, text);
        break;
    case LAV_SCALAR_WHEN: write_when(w, scalar); break;
    case LAV_SCALAR_EXISTS: lav_sql_write_exists(w, scalar->rel); break;
    case LAV_SCALAR_CALL:
    case LAV_SCALAR_FOLD: write_call(w, scalar); break;
    case LAV_SCALAR_MAX_OVER:
    case LAV_SCALAR_ROW_NUMBER: write_window(w, scalar); break;
    case LAV_SCALAR_LIST: text = w->dialect->list; /* fall through */
    case LAV_SCALAR_COALESCE:
    case LAV_SCALAR_COUNT:
    case LAV_SCALAR_SUM:
    case LAV_SCALAR_MIN:
    case LAV_SCALAR_MAX:
        lav_buf_puts(&w->text, text);
        write_arguments(w, scalar, 0);
        break;
    default: write_binary(w, scalar, text);
    }
}

/* In parentheses, if it binds less tightly than `least`. */
static void write_scalar(LavSqlWriter *w, const LavScalar *scalar, Precedence least) {
    if (lav_sql_stopped(w)) return;
    Precedence own = operators[scalar->kind].precedence;
    bool enclosed = own != ANY && own < least;
    if (enclosed) lav_buf_putc(&w->text, '(');
    write_bare(w, scalar);
    if (enclosed) lav_buf_putc(&w->text, ')');
}

const char *lav_sql_value(LavSqlWriter *w, const LavScalar *scalar) {
    return text_of(w, scalar, ANY);
}

const char *lav_sql_condition(LavSqlWriter *w, const LavScalar *scalar) {
    return text_of(w, scalar, NOT);
}

const char *lav_sql_key(LavSqlWriter *w, const LavScalar *scalar) {
    bool descending = scalar->kind == LAV_SCALAR_DESCENDING;
    const char *text = text_of(w, descending ? scalar->args.items[0] : scalar, ANY);
    size_t start = w->text.length;
    /* A bare number would name a column by its position, and any other constant does as well as it. */
    lav_buf_puts(&w->text, text[strspn(text, "-0123456789")] ? text : "NULL");
    if (descending) lav_buf_puts(&w->text, " DESC");
    return lav_sql_cut(w, start);
}

static LavSpelling measure(const LavSqlWriter *w, const LavScalar *scalar) {
    if (scalar->kind == LAV_SCALAR_COLUMN) return w->spellings[scalar->id];
    LavSpelling whole = {.size = 1};
    LAV_EACH (arg, scalar->args) {
        LavSpelling part = measure(w, arg);
        whole.size += part.size;
        if (part.depth >= whole.depth) whole.depth = part.depth + 1;
    }
    return whole;
}

LavSpelling lav_sql_spell(LavSqlWriter *w, const LavScalar *scalar) {
    LavSpelling spelling = measure(w, scalar);
    spelling.text = text_of(w, scalar, ATOM);
    return spelling;
}

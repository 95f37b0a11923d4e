/* Scalars as SQL expressions. */
#include "engine/sql/calls/calls.h"
#include "engine/sql/typed.h"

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
static void write_when(LavSqlWriter *w, const LavScalar *scalar, bool as_condition);

/* After a lack of memory, a column may never have been given its text. */
static const char *column_text(const LavSqlWriter *w, const LavScalar *column) {
    return lav_or_empty(w->spellings[column->id].text);
}

/* Operands. With types, a value is written in a domain, and a condition is no value. */

static void write_operand(LavSqlWriter *w, const LavScalar *scalar, LavSqlForm form, Precedence least) {
    if (!w->typing) {
        write_scalar(w, scalar, least);
        return;
    }
    size_t start = w->text.length;
    const char *conversion = NULL;
    scalar = lav_sql_restate(w, scalar);
    if (scalar->kind == LAV_SCALAR_CONSTANT) {
        lav_dialect_constant(&w->text, w->dialect, form.domain, scalar->value);
    } else {
        conversion = lav_sql_conversion(w, lav_sql_domain(w, scalar), form.domain);
        bool is_condition = lav_sql_is_condition(w, scalar);
        if (is_condition) lav_buf_puts(&w->text, "CAST(");
        write_scalar(w, scalar, is_condition ? ANY : conversion || form.each ? ATOM : least);
        if (is_condition) lav_buf_puts(&w->text, " AS INTEGER)");
    }
    if (conversion || form.each)
        lav_buf_puts(&w->text, lav_sql_fill(w, form.each, lav_sql_fill(w, conversion, lav_sql_cut(w, start))));
}

static LavSqlForm as_it_is(const LavSqlWriter *w, const LavScalar *scalar) {
    return (LavSqlForm){.domain = lav_sql_domain(w, scalar)};
}

static const char *text_in(LavSqlWriter *w, const LavScalar *scalar, LavSqlForm form, Precedence least) {
    if (scalar->kind == LAV_SCALAR_COLUMN && !w->typing) return column_text(w, scalar);
    size_t start = w->text.length;
    write_operand(w, scalar, form, least);
    return lav_sql_cut(w, start);
}

static const char *text_of(LavSqlWriter *w, const LavScalar *scalar, Precedence least) {
    return text_in(w, scalar, as_it_is(w, scalar), least);
}

static void write_condition(LavSqlWriter *w, const LavScalar *scalar, Precedence least) {
    scalar = lav_sql_restate(w, scalar);
    if (!w->typing || lav_sql_is_condition(w, scalar)) {
        write_scalar(w, scalar, least);
    } else if (scalar->kind == LAV_SCALAR_CONSTANT) {
        bool unknown = scalar->value.kind == LAV_VALUE_NULL;
        lav_buf_puts(&w->text, unknown ? "CAST(NULL AS BOOLEAN)" : lav_never_holds(scalar) ? "FALSE" : "TRUE");
    } else if (scalar->kind == LAV_SCALAR_COLUMN && w->spellings[scalar->id].test) {
        lav_buf_puts(&w->text, w->spellings[scalar->id].test);
    } else if (scalar->kind == LAV_SCALAR_WHEN) {
        write_when(w, scalar, true);
    } else {
        lav_buf_printf(&w->text, least > COMPARISON ? "(%s <> 0)" : "%s <> 0", text_of(w, scalar, SUM));
    }
}

static const char *condition_text(LavSqlWriter *w, const LavScalar *scalar, Precedence least) {
    size_t start = w->text.length;
    write_condition(w, scalar, least);
    return lav_sql_cut(w, start);
}

/* Operators */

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
        write_operand(w, scalar->args.items[i], form, ANY);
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
    lav_buf_puts(&w->text, lav_sql_fill(w, pattern, text_in(w, scalar->args.items[0], lav_sql_form(w, scalar), ATOM)));
}

static void spell_call(LavSqlWriter *w, const LavScalar *scalar) {
    const LavDomain *domains = lav_domains_of_args(&w->domains, scalar);
    LavTexts args = {0};
    LAV_EACH (arg, scalar->args)
        LAV_PUSH(w->arena, &args, arg->kind == LAV_SCALAR_CONSTANT ? "" : text_of(w, arg, ATOM));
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
    LAV_EACH (arg, scalar->args) LAV_PUSH(w->arena, &operands, condition_text(w, arg, NOT));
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
    Precedence own = operators[scalar->kind].precedence;
    LavSqlForm form = lav_sql_form(w, scalar);
    untype_if_key(w, left, right);
    write_operand(w, left, form, own == COMPARISON ? own + 1 : own);
    lav_buf_printf(&w->text, " %s ", symbol);
    untype_if_key(w, right, left);
    write_operand(w, right, form, own + 1);
}

static void write_in(LavSqlWriter *w, const LavScalar *scalar) {
    LavSqlForm form = lav_sql_form(w, scalar);
    write_operand(w, scalar->args.items[0], form, SUM);
    lav_buf_puts(&w->text, " IN ");
    write_arguments(w, scalar, 1, form);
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

static void write_when(LavSqlWriter *w, const LavScalar *scalar, bool as_condition) {
    LavSqlForm form = lav_sql_form(w, scalar);
    lav_buf_puts(&w->text, "CASE");
    LAV_EACH (arg, scalar->args) {
        lav_buf_puts(&w->text, arg_index % 2 ? " THEN " : " WHEN ");
        arg_index % 2 && !as_condition ? write_operand(w, arg, form, ANY) : write_condition(w, arg, ANY);
    }
    lav_buf_puts(&w->text, " END");
}

static void write_max_over(LavSqlWriter *w, const LavScalar *scalar) {
    LavSqlForm form = lav_sql_form(w, scalar);
    size_t start = w->text.length;
    lav_buf_printf(&w->text, "max(%s) OVER (", text_in(w, scalar->args.items[0], form, ANY));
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
    case LAV_SCALAR_COLUMN: lav_buf_puts(&w->text, column_text(w, scalar)); break;
    case LAV_SCALAR_AND:
    case LAV_SCALAR_OR: write_connective(w, scalar); break;
    case LAV_SCALAR_NOT:
        lav_buf_puts(&w->text, text);
        write_condition(w, scalar->args.items[0], ATOM);
        break;
    case LAV_SCALAR_SAME: write_binary(w, scalar, w->dialect->same); break;
    case LAV_SCALAR_FITS: write_fits(w, scalar); break;
    case LAV_SCALAR_IN: write_in(w, scalar); break;
    case LAV_SCALAR_IS_NULL:
    case LAV_SCALAR_NOT_NULL:
        write_operand(w, scalar->args.items[0], as_it_is(w, scalar->args.items[0]), SUM);
        lav_buf_puts(&w->text, text);
        break;
    case LAV_SCALAR_WHEN: write_when(w, scalar, false); break;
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

const char *lav_sql_value_as(LavSqlWriter *w, const LavScalar *scalar, LavDomain domain) {
    return text_in(w, scalar, (LavSqlForm){.domain = domain}, ANY);
}

static LavSpelling spelling_of(const LavSqlWriter *w, const LavScalar *scalar) {
    return scalar->kind == LAV_SCALAR_COLUMN ? w->spellings[scalar->id] : (LavSpelling){0};
}

/* An equality or an IN, of the field that a text is made from; or NULL. Where the plain one is false, this may be
 * unknown. */
static const char *native_match(LavSqlWriter *w, const LavScalar *scalar) {
    if (!w->typing || (scalar->kind != LAV_SCALAR_EQUAL && scalar->kind != LAV_SCALAR_IN)) return NULL;
    size_t key = scalar->kind == LAV_SCALAR_EQUAL && !spelling_of(w, scalar->args.items[0]).native;
    LavSpelling column = spelling_of(w, scalar->args.items[key]);
    if (!column.native) return NULL;
    LavSqlForm form = lav_sql_form(w, scalar);
    size_t start = w->text.length, count = 0;
    lav_buf_printf(&w->text, "%s %s (", column.native, scalar->args.count > 2 ? "IN" : "=");
    LAV_EACH (arg, scalar->args) {
        if (arg_index == key) continue;
        LavSpelling other = spelling_of(w, arg);
        bool is_alike = other.native && lav_same_text(other.from_text, column.from_text);
        const char *value = is_alike ? other.native : lav_sql_fill(w, column.from_text, text_in(w, arg, form, ATOM));
        lav_buf_printf(&w->text, "%s%s", count++ ? ", " : "", value);
    }
    lav_buf_putc(&w->text, ')');
    return lav_sql_cut(w, start);
}

const char *lav_sql_condition(LavSqlWriter *w, const LavScalar *scalar) {
    const char *match = native_match(w, scalar);
    return match ? match : condition_text(w, scalar, NOT);
}

const char *lav_sql_key(LavSqlWriter *w, const LavScalar *scalar) {
    if (spelling_of(w, scalar).native) return spelling_of(w, scalar).native;
    const char *text = text_in(w, scalar, lav_sql_key_form(w, scalar), ANY);
    /* A bare number would name a column by its position, and any other constant does as well as it. */
    return text[strspn(text, "-0123456789")] ? text : "NULL";
}

LavSqlSortKey lav_sql_sort_key(LavSqlWriter *w, const LavScalar *scalar) {
    const LavScalar *value = scalar->kind == LAV_SCALAR_DESCENDING ? scalar->args.items[0] : scalar;
    const char *text = w->typing ? text_in(w, value, lav_sql_key_form(w, value), ATOM) : lav_sql_key(w, value);
    return (LavSqlSortKey){text, lav_sql_key_order(w, scalar)};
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
    spelling.constant |= scalar->kind == LAV_SCALAR_CONSTANT;
    if (lav_sql_is_condition(w, scalar)) {
        spelling.test = condition_text(w, scalar, ATOM);
        spelling.text = lav_sql_fill(w, "CAST($ AS INTEGER)", spelling.test);
        return spelling;
    }
    spelling.text = text_of(w, scalar, ATOM);
    /* After another minus it would begin a comment. */
    if (w->typing && spelling.text[0] == '-') spelling.text = lav_sql_fill(w, "($)", spelling.text);
    return spelling;
}

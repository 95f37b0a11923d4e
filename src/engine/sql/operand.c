#include "engine/sql/operand.h"

/* After a lack of memory, a column may never have been given its text. */
static const char *column_text(const LavSqlWriter *w, const LavScalar *column) {
    return lav_or_empty(w->spellings[column->id].text);
}

void lav_sql_write_operand(LavSqlWriter *w, const LavScalar *scalar, LavSqlForm form, LavPrecedence least) {
    if (!w->typing) {
        lav_sql_write_scalar(w, scalar, least);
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
        lav_sql_write_scalar(w, scalar, is_condition ? ANY : conversion || form.each ? ATOM : least);
        if (is_condition) lav_buf_puts(&w->text, " AS INTEGER)");
    }
    if (conversion || form.each)
        lav_buf_puts(&w->text, lav_sql_fill(w, form.each, lav_sql_fill(w, conversion, lav_sql_cut(w, start))));
}

static LavSqlForm as_it_is(const LavSqlWriter *w, const LavScalar *scalar) {
    return (LavSqlForm){.domain = lav_sql_domain(w, scalar)};
}

const char *lav_sql_operand_in(LavSqlWriter *w, const LavScalar *scalar, LavSqlForm form, LavPrecedence least) {
    if (scalar->kind == LAV_SCALAR_COLUMN && !w->typing) return column_text(w, scalar);
    size_t start = w->text.length;
    lav_sql_write_operand(w, scalar, form, least);
    return lav_sql_cut(w, start);
}

const char *lav_sql_operand(LavSqlWriter *w, const LavScalar *scalar, LavPrecedence least) {
    return lav_sql_operand_in(w, scalar, as_it_is(w, scalar), least);
}

void lav_sql_write_condition(LavSqlWriter *w, const LavScalar *scalar, LavPrecedence least) {
    scalar = lav_sql_restate(w, scalar);
    if (!w->typing || lav_sql_is_condition(w, scalar)) {
        lav_sql_write_scalar(w, scalar, least);
    } else if (scalar->kind == LAV_SCALAR_CONSTANT) {
        bool unknown = scalar->value.kind == LAV_VALUE_NULL;
        lav_buf_puts(&w->text, unknown ? "CAST(NULL AS BOOLEAN)" : lav_never_holds(scalar) ? "FALSE" : "TRUE");
    } else if (scalar->kind == LAV_SCALAR_COLUMN && w->spellings[scalar->id].test) {
        lav_buf_puts(&w->text, w->spellings[scalar->id].test);
    } else if (scalar->kind == LAV_SCALAR_WHEN) {
        lav_sql_write_when(w, scalar, true);
    } else {
        lav_buf_printf(&w->text, least > COMPARISON ? "(%s <> 0)" : "%s <> 0", lav_sql_operand(w, scalar, SUM));
    }
}

const char *lav_sql_test(LavSqlWriter *w, const LavScalar *scalar, LavPrecedence least) {
    size_t start = w->text.length;
    lav_sql_write_condition(w, scalar, least);
    return lav_sql_cut(w, start);
}

/* For the writer of relations */

const char *lav_sql_value(LavSqlWriter *w, const LavScalar *scalar) {
    return lav_sql_operand(w, scalar, ANY);
}

const char *lav_sql_value_as(LavSqlWriter *w, const LavScalar *scalar, LavDomain domain) {
    return lav_sql_operand_in(w, scalar, (LavSqlForm){.domain = domain}, ANY);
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
        const char *value =
            is_alike ? other.native : lav_sql_fill(w, column.from_text, lav_sql_operand_in(w, arg, form, ATOM));
        lav_buf_printf(&w->text, "%s%s", count++ ? ", " : "", value);
    }
    lav_buf_putc(&w->text, ')');
    return lav_sql_cut(w, start);
}

const char *lav_sql_condition(LavSqlWriter *w, const LavScalar *scalar) {
    const char *match = native_match(w, scalar);
    return match ? match : lav_sql_test(w, scalar, NOT);
}

const char *lav_sql_key(LavSqlWriter *w, const LavScalar *scalar) {
    if (spelling_of(w, scalar).native) return spelling_of(w, scalar).native;
    const char *text = lav_sql_operand_in(w, scalar, lav_sql_key_form(w, scalar), ANY);
    /* A bare number would name a column by its position, and any other constant does as well as it. */
    return text[strspn(text, "-0123456789")] ? text : "NULL";
}

LavSqlSortKey lav_sql_sort_key(LavSqlWriter *w, const LavScalar *scalar) {
    const LavScalar *value = scalar->kind == LAV_SCALAR_DESCENDING ? scalar->args.items[0] : scalar;
    const char *text =
        w->typing ? lav_sql_operand_in(w, value, lav_sql_key_form(w, value), ATOM) : lav_sql_key(w, value);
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
        spelling.test = lav_sql_test(w, scalar, ATOM);
        spelling.text = lav_sql_fill(w, "CAST($ AS INTEGER)", spelling.test);
        return spelling;
    }
    spelling.text = lav_sql_operand(w, scalar, ATOM);
    /* After another minus it would begin a comment. */
    if (w->typing && spelling.text[0] == '-') spelling.text = lav_sql_fill(w, "($)", spelling.text);
    return spelling;
}

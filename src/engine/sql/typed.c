#include "engine/sql/typed.h"

#include "engine/sql/calls/calls.h"

LavDomain lav_sql_domain(const LavSqlWriter *w, const LavScalar *scalar) {
    return w->typing ? lav_domain_of(&w->domains, scalar) : (LavDomain){0};
}

bool lav_sql_is_condition(const LavSqlWriter *w, const LavScalar *scalar) {
    if (!w->typing) return false;
    if (scalar->call) return lav_call_is_condition(scalar);
    return (scalar->kind >= LAV_SCALAR_AND && scalar->kind <= LAV_SCALAR_NOT_NULL) || scalar->kind == LAV_SCALAR_EXISTS;
}

/* Patterns */

const char *lav_sql_fill(LavSqlWriter *w, const char *pattern, const char *operand) {
    if (!pattern) return operand;
    size_t start = w->text.length;
    for (const char *c = pattern; *c; c++) *c == '$' ? lav_buf_puts(&w->text, operand) : lav_buf_putc(&w->text, *c);
    return lav_sql_cut(w, start);
}

const char *lav_sql_cast(LavSqlWriter *w, LavDomain domain) {
    size_t start = w->text.length;
    lav_buf_puts(&w->text, "CAST($ AS ");
    lav_dialect_type(&w->text, w->dialect, domain);
    lav_buf_putc(&w->text, ')');
    return lav_sql_cut(w, start);
}

const char *lav_sql_in_exact_type(LavSqlWriter *w, const char *value, LavDomain domain) {
    const char *collation = domain.kind == LAV_DOMAIN_TEXT ? lav_or_empty(w->typing->by_default) : "";
    return LAV_PHRASE(w->arena, "%s%s", lav_sql_fill(w, lav_sql_cast(w, domain), value), collation);
}

/* Left to itself, an engine may round one decimal to make room for the digits of another. */
const char *lav_sql_conversion(LavSqlWriter *w, LavDomain from, LavDomain to) {
    if (!w->typing || lav_domain_equal(from, to)) return NULL;
    if (from.kind == LAV_DOMAIN_NULL) return lav_sql_fill(w, lav_sql_cast(w, to), "NULL");
    if (from.kind == LAV_DOMAIN_DATE) return w->typing->date_text;
    if (from.kind == LAV_DOMAIN_DATE_TIME)
        return from.odd ? LAV_PHRASE(w->arena, "(%s || 'Z')", w->typing->date_time_text) : w->typing->date_time_text;
    bool casts = to.kind == LAV_DOMAIN_EXACT ? from.kind != to.kind || w->typing->most_digits
                                             : to.kind == LAV_DOMAIN_REAL && from.kind != to.kind;
    return casts ? lav_sql_cast(w, to) : NULL;
}

/* Forms */

static const char *collated(LavSqlWriter *w, const char *pattern, const char *collation) {
    return collation ? LAV_PHRASE(w->arena, "(%s%s)", pattern, collation) : NULL;
}

static LavSqlForm for_equality(const LavSqlWriter *w, LavDomain domain) {
    return (LavSqlForm){domain, .each = lav_is_odd_real(domain) ? w->typing->real_key : NULL};
}

static LavSqlForm for_order(LavSqlWriter *w, LavDomain domain) {
    bool is_text = domain.kind == LAV_DOMAIN_TEXT;
    return (LavSqlForm){domain, .each = is_text ? collated(w, "$", w->typing->by_code_point) : NULL};
}

static LavSqlForm for_extreme(LavSqlWriter *w, LavDomain domain) {
    const LavSqlTypes *typing = w->typing;
    LavSqlForm form = for_order(w, domain);
    if (form.each) form.whole = collated(w, "$", typing->by_default);
    if (domain.kind != LAV_DOMAIN_BYTES || !typing->bytes_as_text) return form;
    return (LavSqlForm){domain, collated(w, typing->bytes_as_text, typing->by_code_point), typing->text_as_bytes};
}

LavSqlForm lav_sql_form(LavSqlWriter *w, const LavScalar *scalar) {
    static const char wide[] = "CAST($ AS BIGINT)";
    if (!w->typing) return (LavSqlForm){0};
    switch (scalar->kind) {
    case LAV_SCALAR_EQUAL:
    case LAV_SCALAR_NOT_EQUAL:
    case LAV_SCALAR_SAME:
    case LAV_SCALAR_IN: return for_equality(w, lav_domain_compared(&w->domains, scalar->args));
    case LAV_SCALAR_LESS:
    case LAV_SCALAR_LESS_OR_EQUAL:
    case LAV_SCALAR_GREATER:
    case LAV_SCALAR_GREATER_OR_EQUAL: return for_order(w, lav_domain_compared(&w->domains, scalar->args));
    case LAV_SCALAR_ADD:
    case LAV_SCALAR_SUBTRACT:
    case LAV_SCALAR_MULTIPLY: return (LavSqlForm){lav_sql_domain(w, scalar), .each = wide};
    case LAV_SCALAR_SUM: return (LavSqlForm){lav_sql_domain(w, scalar), .whole = wide};
    case LAV_SCALAR_COUNT: {
        LavDomain counted = lav_sql_domain(w, lav_scalar_at(scalar->args, 0));
        return scalar->distinct ? for_equality(w, counted) : (LavSqlForm){.domain = counted};
    }
    case LAV_SCALAR_MIN:
    case LAV_SCALAR_MAX:
    case LAV_SCALAR_MAX_OVER: return for_extreme(w, lav_sql_domain(w, scalar));
    default: return (LavSqlForm){.domain = lav_sql_domain(w, scalar)};
    }
}

/* Keys */

static bool is_constant(const LavSqlWriter *w, const LavScalar *scalar) {
    return scalar->kind == LAV_SCALAR_COLUMN ? w->spellings[scalar->id].constant : scalar->kind == LAV_SCALAR_CONSTANT;
}

/* A bare constant would name a column by its position, or be refused. */
LavSqlForm lav_sql_key_form(LavSqlWriter *w, const LavScalar *key) {
    if (!w->typing) return (LavSqlForm){0};
    LavSqlForm form = for_equality(w, lav_sql_domain(w, key));
    if (!form.each && is_constant(w, key)) form.each = lav_sql_cast(w, form.domain);
    return form;
}

/* NULL is the least, as in SQLite. Saying so where there is none could keep an index from serving. */
const char *lav_sql_key_order(LavSqlWriter *w, const LavScalar *key) {
    bool descending = key->kind == LAV_SCALAR_DESCENDING;
    const char *direction = descending ? " DESC" : "";
    if (!w->typing) return direction;
    if (descending) key = key->args.items[0];
    bool is_text = lav_sql_domain(w, key).kind == LAV_DOMAIN_TEXT;
    bool complete = key->kind == LAV_SCALAR_COLUMN && w->spellings[key->id].complete;
    const char *nulls = descending ? " NULLS LAST" : " NULLS FIRST";
    return LAV_PHRASE(w->arena, "%s%s%s", is_text ? lav_or_empty(w->typing->by_code_point) : "", direction,
                      complete ? "" : nulls);
}

/* Restating */

static const LavScalar *any_value(LavBuilder *b, LavDomain domain) {
    if (domain.kind < LAV_DOMAIN_TEXT) return &lav_false;
    return lav_constant(
        b, (LavValue){domain.kind == LAV_DOMAIN_BYTES ? LAV_VALUE_BLOB : LAV_VALUE_TEXT, .bytes = LAV_STR("")});
}

/* As equalities, on which an engine can hash, or use an index. */
static const LavScalar *restate_same(LavSqlWriter *w, const LavScalar *same) {
    LavBuilder *b = w->builder;
    const LavScalar *left = same->args.items[0], *right = same->args.items[1];
    bool is_left_constant = left->kind == LAV_SCALAR_CONSTANT;
    const LavScalar *constant = is_left_constant ? left : right, *other = is_left_constant ? right : left;
    if (constant->kind == LAV_SCALAR_CONSTANT) {
        if (constant->value.kind == LAV_VALUE_NULL) return lav_unary(b, LAV_SCALAR_IS_NULL, other);
        return lav_binary(b, LAV_SCALAR_AND, lav_binary(b, LAV_SCALAR_EQUAL, other, constant),
                          lav_unary(b, LAV_SCALAR_NOT_NULL, other));
    }
    const LavScalar *filler = any_value(b, lav_domain_compared(&w->domains, same->args));
    const LavScalar *values = lav_binary(b, LAV_SCALAR_EQUAL, lav_binary(b, LAV_SCALAR_COALESCE, left, filler),
                                         lav_binary(b, LAV_SCALAR_COALESCE, right, filler));
    const LavScalar *gaps = lav_binary(b, LAV_SCALAR_EQUAL, lav_unary(b, LAV_SCALAR_IS_NULL, left),
                                       lav_unary(b, LAV_SCALAR_IS_NULL, right));
    return lav_binary(b, LAV_SCALAR_AND, values, gaps);
}

static const LavScalar *within(LavBuilder *b, const LavScalar *bound, LavScalarKind kind, const LavScalar *optional,
                               int64_t extreme) {
    return lav_binary(b, kind, bound, lav_binary(b, LAV_SCALAR_COALESCE, optional, lav_integer(b, extreme)));
}

/* Integers have a least and a greatest, and so make a range that an index or a sort can answer. */
static const LavScalar *restate_fits(LavSqlWriter *w, const LavScalar *fits) {
    LavBuilder *b = w->builder;
    LavScalars conditions = {0};
    size_t width = fits->args.count / 2;
    for (size_t i = 0; i < width; i++) {
        const LavScalar *bound = fits->args.items[i], *optional = fits->args.items[width + i];
        if (lav_domain_union(lav_sql_domain(w, bound), lav_sql_domain(w, optional)).kind == LAV_DOMAIN_INTEGER) {
            LAV_PUSH(w->arena, &conditions, within(b, bound, LAV_SCALAR_GREATER_OR_EQUAL, optional, INT64_MIN));
            LAV_PUSH(w->arena, &conditions, within(b, bound, LAV_SCALAR_LESS_OR_EQUAL, optional, INT64_MAX));
            continue;
        }
        LAV_PUSH(w->arena, &conditions,
                 lav_binary(b, LAV_SCALAR_OR, lav_unary(b, LAV_SCALAR_IS_NULL, optional),
                            lav_binary(b, LAV_SCALAR_EQUAL, bound, optional)));
    }
    return lav_apply(b, LAV_SCALAR_AND, conditions);
}

const LavScalar *lav_sql_restate(LavSqlWriter *w, const LavScalar *scalar) {
    if (!w->typing) return scalar;
    if (scalar->kind == LAV_SCALAR_FITS) return restate_fits(w, scalar);
    return scalar->kind == LAV_SCALAR_SAME && !w->typing->hashes_same ? restate_same(w, scalar) : scalar;
}

/* Comparisons and sort keys. */
#include "engine/sql/ability.h"
#include "engine/sql/calls/operand.h"
#include "term/moment.h"

static bool is_moment(LavOperand operand) {
    return lav_operand_type(operand) == LAV_TYPE_DATE || lav_operand_type(operand) == LAV_TYPE_DATE_TIME;
}

static bool is_utc(LavDomain domain) {
    return domain.kind == LAV_DOMAIN_DATE_TIME && domain.odd;
}

/* The same instant, if it is a constant with a zone. */
static LavOperand in_utc(LavCallWriter *w, LavOperand operand) {
    LavMoment moment;
    if (operand.constant.type != LAV_TYPE_DATE_TIME || !lav_term_moment(operand.constant, &moment) || !moment.zoned)
        return operand;
    LavMoment utc = lav_moment_from_unix(lav_moment_to_unix(&moment));
    utc.fraction = moment.fraction;
    return lav_operand_constant(
        w, lav_literal_of(LAV_TYPE_DATE_TIME, lav_moment_text(w->arena, &utc, LAV_TYPE_DATE_TIME)));
}

/* A constant asks for less than its own domain, if it can be written in the other's. */
static LavDomain domain_beside(LavOperand operand, LavOperand other) {
    if (!lav_operand_is_constant(operand)) return operand.domain;
    if (other.domain.kind == LAV_DOMAIN_EXACT) return lav_operand_digits(operand);
    return lav_domain_has_moment(other.domain, operand.value) ? other.domain : operand.domain;
}

LavDomain lav_operands_meet(LavOperand a, LavOperand b) {
    bool exact = lav_type_is_exact(lav_operand_type(a)) && lav_type_is_exact(lav_operand_type(b));
    bool alike = a.kind == LAV_OPERAND_LITERAL && b.kind == a.kind && lav_datatype_equal(a.datatype, b.datatype);
    if (!exact && !alike) return (LavDomain){.kind = LAV_DOMAIN_MIXED};
    return lav_domain_union(domain_beside(a, b), domain_beside(b, a));
}

/* Whether values of its domain are in SPARQL's order, NaN aside. */
static bool is_ordered(LavOperand operand) {
    LavType type = lav_operand_type(operand);
    if (is_moment(operand)) return operand.regular || is_utc(operand.domain);
    return type == LAV_TYPE_STRING || type == LAV_TYPE_BOOLEAN || lav_type_is_numeric(type);
}

/* A column is left as it is where engines convert it themselves, so that an index can serve. */
static const char *compared_in(LavCallWriter *w, LavOperand operand, LavDomain domain) {
    bool is_converted = lav_operand_is_constant(operand) ? domain.kind == LAV_DOMAIN_INTEGER
                                                         : lav_type_is_exact(lav_operand_type(operand));
    return is_converted ? lav_operand(w, LAV_TYPE_DECIMAL, domain, operand.sql).sql
                        : lav_operand_in(w, operand, domain);
}

/* `symbol` is "=", ">" or ">=". Most engines have NaN equal to itself and above all else, so only `a` needs a guard. */
static LavOperand compare_values(LavCallWriter *w, LavOperand a, const char *symbol, LavOperand b) {
    LavType widest = lav_type_promote(lav_operand_type(a), lav_operand_type(b));
    if (lav_type_is_numeric(widest) && !lav_type_is_exact(widest)) {
        a = lav_operand_as_real(w, a, widest);
        b = lav_operand_as_real(w, b, widest);
    }
    if (is_utc(a.domain)) b = in_utc(w, b);
    if (is_utc(b.domain)) a = in_utc(w, a);
    LavDomain domain = lav_operands_meet(a, b);
    bool ordered = is_moment(a) ? is_utc(domain) || (a.regular && b.regular) : is_ordered(a);
    if (domain.kind == LAV_DOMAIN_MIXED || !ordered) return LAV_NO_OPERAND;
    const char *left = compared_in(w, a, domain), *right = compared_in(w, b, domain);
    const char *collation = domain.kind == LAV_DOMAIN_TEXT && *symbol == '>' && w->dialect
                                ? lav_or_empty(w->dialect->typing->by_code_point)
                                : "";
    const char *test = LAV_FILL(w, "($1$2 $3 $4)", left, collation, symbol, right);
    if (domain.kind != LAV_DOMAIN_REAL || !a.domain.odd) return lav_operand_boolean(w, test);
    const char *guarded = lav_operand_is_constant(b) ? "($1 AND NOT $2)" : "($1 AND (NOT $2 OR $3 IS NULL))";
    return lav_operand_boolean(w, LAV_FILL(w, guarded, test, LAV_FILL(w, w->words->is_nan, left), right));
}

/* Such a term equals only itself, and comparing it with another is no error. */
static bool has_no_other_spelling(LavOperand operand) {
    return operand.resource || operand.constant.type == LAV_TYPE_LANG_STRING;
}

static LavOperand equal(LavCallWriter *w, LavOperand a, LavOperand b) {
    if (has_no_other_spelling(a) || has_no_other_spelling(b)) return lav_operands_same(w, a, b);
    return compare_values(w, a, "=", b);
}

LavOperand lav_operands_compare(LavCallWriter *w, LavExprKind kind, LavOperand a, LavOperand b) {
    switch (kind) {
    case LAV_EXPR_LESS: return compare_values(w, b, ">", a);
    case LAV_EXPR_LESS_OR_EQUAL: return compare_values(w, b, ">=", a);
    case LAV_EXPR_GREATER: return compare_values(w, a, ">", b);
    case LAV_EXPR_GREATER_OR_EQUAL: return compare_values(w, a, ">=", b);
    default: break;
    }
    LavOperand outcome = equal(w, a, b);
    if (kind == LAV_EXPR_NOT_EQUAL) outcome.sql = LAV_FILL(w, "(NOT $1)", outcome.sql);
    return outcome;
}

LavOperand lav_operand_sort_key(LavCallWriter *w, LavOperand operand) {
    if (operand.resource) return lav_operand_tag(w, operand); /* blank nodes have a lower tag than IRIs */
    if (!is_ordered(operand) || lav_operand_type(operand) == LAV_TYPE_BOOLEAN) return LAV_NO_OPERAND;
    if (operand.domain.kind != LAV_DOMAIN_REAL || !operand.domain.odd) return operand;
    return lav_operand(w, LAV_TYPE_DOUBLE, (LavDomain){.kind = LAV_DOMAIN_REAL},
                       LAV_FILL(w, w->words->real_order, operand.sql));
}

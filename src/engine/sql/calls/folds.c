/* Sums and extremes. */
#include <math.h>

#include "engine/sql/calls/operand.h"

/* Integers and decimals */

/* A sum has room for 10^12 values that fill all their digits, or for 10^6 if it then stays within the 38 digits that
 * engines have. Past that, one fails rather than wraps. */
static LavDomain sum_domain(LavDomain addend) {
    enum { LEAST_ROOM = 6, MOST_ROOM = 12, USUAL_DIGITS = 38 };
    int room = USUAL_DIGITS - addend.whole - addend.scale;
    room = room < LEAST_ROOM || room > MOST_ROOM ? MOST_ROOM : room;
    return lav_exact_domain(addend.whole + (unsigned)room, addend.scale);
}

static const char *sum_of(LavCallWriter *w, LavOperand number, bool distinct) {
    bool may_overflow = number.domain.kind == LAV_DOMAIN_INTEGER && !w->words->sums_wide_integers;
    const char *addend = may_overflow ? lav_operand_in(w, number, lav_operand_digits(number)) : number.sql;
    return LAV_FILL(w, distinct ? "sum(DISTINCT $1)" : "sum($1)", addend);
}

/* SQL passes over a NULL, but in SPARQL an unbound value spoils the sum. */
static const char *unless_spoilt(LavCallWriter *w, LavOperand addend, const char *sum) {
    if (w->call->call->inputs.items[0].bound) return sum;
    return LAV_FILL(w, "CASE WHEN count($1) = count(*) THEN $2 END", addend.sql, sum);
}

static LavOperand exact_sum(LavCallWriter *w, LavOperand addend) {
    const LavCall *call = w->call->call;
    LavDomain digits = lav_operand_digits(addend), domain = call->function.of_partials ? digits : sum_domain(digits);
    LavOperand weighted = addend;
    if (call->inputs.count > 1)
        weighted = lav_operand(w, LAV_TYPE_DECIMAL, domain,
                               LAV_FILL(w, "$1 * $2", lav_operand_in(w, addend, domain), lav_operand_input(w, 1).sql));
    const char *sum = sum_of(w, weighted, call->function.distinct);
    /* The sum of none is the integer 0, which a decimal's shape lacks. */
    LavType type = lav_operand_type(addend);
    if (type == LAV_TYPE_INTEGER) sum = LAV_FILL(w, "coalesce($1, 0)", sum);
    return lav_operand(w, type, domain, unless_spoilt(w, addend, lav_call_cast(w, sum, domain)));
}

/* Doubles. An engine's own sum rounds at each step, in an order that changes from run to run. */

static const char *is_finite(LavCallWriter *w, const char *real) {
    return LAV_FILL(w, "abs($1) < $2", real, lav_call_real(w, INFINITY));
}

/* The power of two in which it is a whole number within 62 bits; NULL unless it is finite. Seven binary exponents share
 * one, and there is a bit to spare on either side for the logarithm's error. */
static const char *magnitude_of(LavCallWriter *w, const char *real) {
    const char *pattern = "CASE WHEN $1 = 0 THEN 0 WHEN $2 THEN "
                          "greatest(CAST(floor(ln(abs($1)) / $3) AS INTEGER) * 7 - 54, -1074) END";
    return LAV_FILL(w, pattern, real, is_finite(w, real), lav_call_real(w, 7 * log(2)));
}

LavOperand lav_operand_magnitude(LavCallWriter *w, LavOperand operand) {
    enum { EXPONENT_DIGITS = 4 };
    if (operand.domain.kind != LAV_DOMAIN_REAL) return LAV_NO_OPERAND;
    return lav_operand_integer(w, magnitude_of(w, operand.sql), EXPONENT_DIGITS);
}

/* A LAV_PARTIAL_SUM of doubles that have the same magnitude. */
static LavOperand partial_sum(LavCallWriter *w, LavOperand addend) {
    const LavDomain integers = {.kind = LAV_DOMAIN_INTEGER}, text = {.kind = LAV_DOMAIN_TEXT};
    const char *units = LAV_FILL(w, "$1 / power($2, $3)", addend.sql, lav_call_real(w, 2), lav_operand_input(w, 1).sql);
    const char *sum = sum_of(w, lav_operand(w, LAV_TYPE_INTEGER, integers, lav_call_cast(w, units, integers)), false);
    const char *exponent = magnitude_of(w, LAV_FILL(w, "min($1)", addend.sql));
    const char *finite = LAV_FILL(w, "$1 || 'p' || $2", lav_call_cast(w, sum, text), lav_call_cast(w, exponent, text));

    const char *others = LAV_FILL(w, "sum(CASE WHEN NOT $1 THEN $2 END)", is_finite(w, addend.sql), addend.sql);
    const char *pattern = "coalesce($1, CASE WHEN $2 THEN 'NaN' WHEN $3 > 0 THEN 'INF' ELSE '-INF' END)";
    const char *addends = LAV_FILL(w, pattern, finite, LAV_FILL(w, w->words->is_nan, others), others);
    LavTerm model = lav_literal(lav_operand_type(addend) == LAV_TYPE_FLOAT ? LAV_STR("f ") : LAV_STR("d "),
                                (LavDatatype){LAV_TYPE_OTHER, LAV_PARTIAL_SUM});
    return lav_operand_tagged(unless_spoilt(w, addend, lav_call_tag(w, model, addends)));
}

/* NaN is the greatest, which not all engines agree on, and -0 is less than 0, as it is in text. */
static const char *extreme_real(LavCallWriter *w, const char *function, LavOperand real) {
    const char *text = lav_call_cast(w, real.sql, (LavDomain){.kind = LAV_DOMAIN_TEXT});
    const char *signs = LAV_FILL(w, "$1(CASE WHEN $2 = 0 THEN CASE WHEN $3 LIKE '-%' THEN -1 ELSE 1 END END)", function,
                                 real.sql, text);
    const char *extreme =
        LAV_FILL(w, "CASE $1($2) WHEN 0 THEN $3 * $4 ELSE $1($2) END", function, real.sql, signs, lav_call_real(w, 0));
    if (!lav_same_text(function, "max")) return extreme;
    const char *is_nan = LAV_FILL(w, w->words->is_nan, real.sql);
    return LAV_FILL(w, "coalesce(max(CASE WHEN $1 THEN $2 END), $3)", is_nan, real.sql, extreme);
}

static LavOperand extreme(LavCallWriter *w, const char *function, LavOperand value) {
    if (!lav_operand_sort_key(w, value).kind) return LAV_NO_OPERAND;
    const LavSqlTypes *typing = w->dialect ? w->dialect->typing : NULL;
    if (value.domain.kind == LAV_DOMAIN_REAL && value.domain.odd)
        value.sql = extreme_real(w, function, value);
    else if (value.domain.kind == LAV_DOMAIN_TEXT && typing && typing->by_code_point)
        value.sql = LAV_FILL(w, "($1($2$3)$4)", function, value.sql, typing->by_code_point, typing->by_default);
    else
        value.sql = LAV_FILL(w, "$1($2)", function, value.sql);
    return value;
}

LavOperand lav_operand_fold(LavCallWriter *w) {
    const LavCall *call = w->call->call;
    if (!call->inputs.count || call->inputs.items[0].shape.kind != LAV_SHAPE_LITERAL) return LAV_NO_OPERAND;
    LavOperand value = lav_operand_input(w, 0);
    switch (call->function.kind) {
    case LAV_AGGREGATE_MIN: return extreme(w, "min", value);
    case LAV_AGGREGATE_MAX: return extreme(w, "max", value);
    case LAV_AGGREGATE_SUM: break;
    default: return LAV_NO_OPERAND;
    }
    if (lav_type_is_exact(lav_operand_type(value))) return exact_sum(w, value);
    bool by_magnitude = call->function.partial && call->inputs.count > 1 && value.domain.kind == LAV_DOMAIN_REAL;
    return by_magnitude ? partial_sum(w, value) : LAV_NO_OPERAND;
}

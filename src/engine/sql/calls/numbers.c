/* Arithmetic. Integers and decimals are computed in types that have room for any result, as their digits tell. */
#include "engine/sql/calls/operand.h"

/* As in term/decimal.h. */
enum { QUOTIENT_PLACES = 18, PRODUCT_PLACES = 54 };
enum { DIGITS_IN_64_BITS = 18 };

static bool is_exact(LavOperand operand) {
    return lav_type_is_exact(lav_operand_type(operand));
}

static unsigned larger(unsigned a, unsigned b) {
    return a > b ? a : b;
}

LavDomain lav_exact_domain(unsigned whole, unsigned scale) {
    return (LavDomain){LAV_DOMAIN_EXACT, .whole = whole < LAV_ANY_DIGITS ? (uint8_t)whole : LAV_ANY_DIGITS,
                       .scale = scale < LAV_ANY_DIGITS ? (uint8_t)scale : LAV_ANY_DIGITS};
}

LavDomain lav_operand_digits(LavOperand operand) {
    return operand.domain.kind == LAV_DOMAIN_INTEGER ? lav_exact_domain(operand.digits, 0) : operand.domain;
}

/* Without its SQL. */
static LavOperand exact(LavCallWriter *w, LavType type, unsigned whole, unsigned scale) {
    if (scale || whole > DIGITS_IN_64_BITS) return lav_operand(w, type, lav_exact_domain(whole, scale), NULL);
    LavOperand integer = lav_operand_integer(w, NULL, whole);
    integer.datatype = lav_datatype_of(type);
    return integer;
}

static LavOperand power_of_ten(LavCallWriter *w, int exponent) {
    const char *text =
        lav_format(w->arena, exponent < 0 ? "0.%0*d1" : "1%0*d", exponent < 0 ? -exponent - 1 : exponent, 0);
    return lav_operand_constant(w, lav_literal_of(LAV_TYPE_DECIMAL, lav_str(text)));
}

/* A bare numeral has the narrowest type that holds it. If `other` is one too, the result might not fit in that. */
static const char *first_in(LavCallWriter *w, LavOperand first, LavOperand other, LavDomain domain) {
    const char *sql = lav_operand_in(w, first, domain);
    bool are_constant = lav_operand_is_constant(first) && lav_operand_is_constant(other);
    return are_constant && domain.kind == LAV_DOMAIN_EXACT ? lav_call_cast(w, sql, domain) : sql;
}

static LavOperand add(LavCallWriter *w, const char *pattern, LavType type, LavOperand a, LavOperand b) {
    LavDomain x = lav_operand_digits(a), y = lav_operand_digits(b);
    LavOperand sum = exact(w, type, larger(x.whole, y.whole) + 1, larger(x.scale, y.scale));
    sum.sql = LAV_FILL(w, pattern, first_in(w, a, b, sum.domain), lav_operand_in(w, b, sum.domain));
    if (sum.domain.kind == LAV_DOMAIN_EXACT) sum.sql = lav_call_cast(w, sum.sql, sum.domain);
    return sum;
}

static LavOperand multiply(LavCallWriter *w, LavType type, LavOperand a, LavOperand b) {
    LavDomain x = lav_operand_digits(a), y = lav_operand_digits(b);
    unsigned whole = x.whole + y.whole, scale = x.scale + y.scale;
    LavOperand product = exact(w, type, whole, scale < PRODUCT_PLACES ? scale : PRODUCT_PLACES);
    bool decimal = product.domain.kind == LAV_DOMAIN_EXACT;
    /* An engine may give a product no more bits than its factors have. */
    const char *left = first_in(w, a, b, decimal ? lav_exact_domain(whole + y.scale, x.scale) : product.domain);
    const char *right = lav_operand_in(w, b, decimal ? y : product.domain);
    product.sql = LAV_FILL(w, scale > PRODUCT_PLACES ? "trunc($1 * $2, 54)" : "($1 * $2)", left, right);
    if (decimal) product.sql = lav_call_cast(w, product.sql, product.domain);
    return product;
}

/* × 10^places, which must make it whole. */
static const char *shifted(LavCallWriter *w, LavOperand number, unsigned places) {
    if (places) number = multiply(w, LAV_TYPE_DECIMAL, number, power_of_ten(w, (int)places));
    return lav_operand_in(w, number, lav_exact_domain(lav_operand_digits(number).whole, 0));
}

/* Engines round a quotient, each in its way, so it is made from whole numbers. */
static LavOperand divide(LavCallWriter *w, LavOperand a, LavOperand b) {
    LavDomain x = lav_operand_digits(a), y = lav_operand_digits(b);
    if (x.scale > QUOTIENT_PLACES || y.scale > QUOTIENT_PLACES) return LAV_NO_OPERAND;
    const char *divisor = LAV_FILL(w, "nullif($1, 0)", shifted(w, b, y.scale));
    const char *units = LAV_FILL(w, w->words->quotient, shifted(w, a, QUOTIENT_PLACES + y.scale), divisor);
    LavOperand quotient = exact(w, LAV_TYPE_DECIMAL, x.whole + y.scale, QUOTIENT_PLACES);
    units = lav_call_cast(w, units, lav_exact_domain(x.whole + y.scale + QUOTIENT_PLACES, 0));
    const char *unit = power_of_ten(w, -QUOTIENT_PLACES).sql;
    quotient.sql = lav_call_cast(w, LAV_FILL(w, "($1 * $2)", units, unit), quotient.domain);
    return quotient;
}

/* Doubles */

static LavOperand real(LavCallWriter *w, LavType type, const char *sql, bool odd) {
    return lav_operand(w, type, (LavDomain){LAV_DOMAIN_REAL, .odd = odd}, sql);
}

static LavOperand real_constant(LavCallWriter *w, LavTerm term, LavType type) {
    LavNumber number;
    if (!lav_number_read(term, &number)) return LAV_NO_OPERAND;
    return lav_operand_constant(w, lav_literal_of(type, lav_real_text(w->arena, lav_number_real(&number, type), type)));
}

LavOperand lav_operand_as_real(LavCallWriter *w, LavOperand operand, LavType type) {
    if (lav_operand_is_constant(operand)) return real_constant(w, operand.constant, type);
    if (operand.domain.kind == LAV_DOMAIN_REAL) return real(w, type, operand.sql, operand.domain.odd);
    if (!is_exact(operand) || type != LAV_TYPE_DOUBLE) return LAV_NO_OPERAND;
    LavDomain domain = lav_domain_union(operand.domain, (LavDomain){.kind = LAV_DOMAIN_REAL});
    return lav_operand(w, type, domain, lav_call_cast(w, operand.sql, domain));
}

static LavOperand compute_doubles(LavCallWriter *w, char symbol, LavOperand a, LavOperand b) {
    const char *left = lav_operand_as_real(w, a, LAV_TYPE_DOUBLE).sql,
               *right = lav_operand_as_real(w, b, LAV_TYPE_DOUBLE).sql;
    const char *sql = LAV_FILL(w, "($1 $2 $3)", left, (char[]){symbol, '\0'}, right);
    return real(w, LAV_TYPE_DOUBLE, w->words->computes_infinity ? sql : NULL, true);
}

LavOperand lav_operands_compute(LavCallWriter *w, char symbol, LavOperand a, LavOperand b) {
    LavType type = lav_type_promote(lav_operand_type(a), lav_operand_type(b));
    if (type == LAV_TYPE_DOUBLE) return compute_doubles(w, symbol, a, b);
    if (!is_exact(a) || !is_exact(b)) return LAV_NO_OPERAND;
    if (symbol == '/') return divide(w, a, b);
    LavOperand result =
        symbol == '*' ? multiply(w, type, a, b) : add(w, symbol == '+' ? "($1 + $2)" : "($1 - $2)", type, a, b);
    /* It may be an integer, unless one of them is surely none. */
    bool a_is_decimal = lav_operand_type(a) == LAV_TYPE_DECIMAL && (!a.loose || lav_operand_is_constant(a));
    bool b_is_decimal = lav_operand_type(b) == LAV_TYPE_DECIMAL && (!b.loose || lav_operand_is_constant(b));
    result.loose = type == LAV_TYPE_DECIMAL && !a_is_decimal && !b_is_decimal;
    return result;
}

/* Functions */

/* For what leaves a number's type as it is, and gives it at most one more digit. */
static LavOperand change(LavCallWriter *w, const char *pattern, LavOperand number, bool keeps_fraction) {
    LavType type = lav_operand_type(number);
    if (number.domain.kind == LAV_DOMAIN_REAL) return real(w, type, LAV_FILL(w, pattern, number.sql), true);
    if (!is_exact(number)) return LAV_NO_OPERAND;
    LavDomain digits = lav_operand_digits(number);
    LavOperand result = exact(w, type, digits.whole + !keeps_fraction, keeps_fraction ? digits.scale : 0);
    const char *sql = first_in(w, number, number, keeps_fraction ? result.domain : digits);
    result.sql = lav_call_cast(w, LAV_FILL(w, pattern, sql), result.domain);
    result.loose = number.loose && type == LAV_TYPE_DECIMAL;
    return result;
}

static LavOperand arithmetic(LavCallWriter *w, LavApplication f) {
    if (f.count == 2) return lav_operands_compute(w, (char)f.variant, f.args[0], f.args[1]);
    return change(w, f.variant == '-' ? "(- $1)" : "$1", f.args[0], true);
}

static LavOperand absolute(LavCallWriter *w, LavApplication f) {
    return change(w, "abs($1)", f.args[0], true);
}

static LavOperand ceiling_or_floor(LavCallWriter *w, LavApplication f) {
    return change(w, f.variant ? "ceil($1)" : "floor($1)", f.args[0], false);
}

/* A half goes up, where SQL's goes away from zero. */
static LavOperand round_number(LavCallWriter *w, LavApplication f) {
    if (!is_exact(f.args[0])) return LAV_NO_OPERAND;
    LavOperand half = lav_operand_constant(w, lav_literal_of(LAV_TYPE_DECIMAL, LAV_STR("0.5")));
    if (!half.kind) return half;
    LavOperand raised = add(w, "($1 + $2)", lav_operand_type(f.args[0]), f.args[0], half);
    raised.loose = f.args[0].loose;
    return change(w, "floor($1)", raised, false);
}

static LavOperand to_double(LavCallWriter *w, LavApplication f) {
    return lav_operand_as_real(w, f.args[0], LAV_TYPE_DOUBLE);
}

static LavOperand to_exact(LavCallWriter *w, LavApplication f) {
    LavOperand number = f.args[0];
    if (!is_exact(number)) return LAV_NO_OPERAND;
    bool cuts = f.variant == LAV_TYPE_INTEGER && number.domain.scale;
    if (cuts) number = change(w, "CASE WHEN $1 < 0 THEN ceil($1) ELSE floor($1) END", number, false);
    LavOperand cast = lav_operand(w, (LavType)f.variant, number.domain, number.sql);
    cast.digits = number.digits;
    return cast;
}

const LavFunctionSpelling lav_number_spellings[] = {
    {"+", arithmetic, '+'},
    {"-", arithmetic, '-'},
    {"*", arithmetic, '*'},
    {"/", arithmetic, '/'},
    {"ABS", absolute, 0},
    {"CEIL", ceiling_or_floor, true},
    {"FLOOR", ceiling_or_floor, false},
    {"ROUND", round_number, 0},
    {LAV_XSD "integer", to_exact, LAV_TYPE_INTEGER},
    {LAV_XSD "decimal", to_exact, LAV_TYPE_DECIMAL},
    {LAV_XSD "double", to_double, 0},
    {0},
};

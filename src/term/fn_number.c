/* Arithmetic, and the functions on numerics of section 17.4.4. Results are canonical, and never of a derived type. */
#include <math.h>

#include "term/decimal.h"
#include "term/evaluator.h"
#include "term/number.h"

typedef enum { CEIL, FLOOR, ROUND } Rounding;

static LavTerm real_term(const LavCall *call, double value, LavType type) {
    return lav_literal_of(type, lav_real_text(call->arena, lav_real_narrow(value, type), type));
}

static double compute_real(int operation, double a, double b) {
    switch (operation) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    default: return a / b;
    }
}

/* False where 64 bits are not enough. */
static bool compute_scaled(int operation, LavScaled a, LavScaled b, LavScaled *out) {
    switch (operation) {
    case '+': return lav_scaled_add(a, b, out);
    case '-': return lav_scaled_add(a, (LavScaled){-b.units, b.scale}, out);
    case '*': out->scale = a.scale + b.scale; return !__builtin_mul_overflow(a.units, b.units, &out->units);
    default: return false;
    }
}

static bool compute_decimal(int operation, const LavNumeral *left, const LavNumeral *right, LavDecimal *out) {
    LavDecimal a, b;
    if (!lav_decimal_from_numeral(left, &a) || !lav_decimal_from_numeral(right, &b)) return false;
    if (operation == '*') return lav_decimal_multiply(&a, &b, out);
    if (operation == '/') return lav_decimal_divide(&a, &b, out);
    if (operation == '-') b.negative = !b.negative;
    return lav_decimal_add(&a, &b, out);
}

static LavTerm exact_term(const LavCall *call, int operation, const LavNumeral *a, const LavNumeral *b, LavType type) {
    LavDecimal result;
    if (operation == '/' && lav_numeral_sign(b) == 0) return (LavTerm){0};
    if (!compute_decimal(operation, a, b, &result)) return lav_evaluator_fault(call->evaluator, LAV_FAULT_RANGE);
    return lav_literal_of(type, lav_decimal_text(call->arena, &result));
}

static LavTerm with_sign(const LavCall *call, LavNumber *number, bool negative) {
    if (lav_type_is_exact(number->type))
        number->exact.negative = negative;
    else
        number->real = copysign(number->real, negative ? -1 : 1);
    return lav_literal_of(number->type, lav_number_text(call->arena, number));
}

static bool is_negative(const LavNumber *number) {
    return lav_type_is_exact(number->type) ? number->exact.negative : signbit(number->real) != 0;
}

static LavTerm arithmetic(const LavCall *call) {
    int operation = call->function->variant;
    LavNumber a, b;
    if (!lav_number_read(call->args[0], &a)) return (LavTerm){0};
    if (call->count == 1) return with_sign(call, &a, is_negative(&a) != (operation == '-'));
    if (!lav_number_read(call->args[1], &b)) return (LavTerm){0};

    LavType type = lav_type_promote(call->function->type, lav_type_promote(a.type, b.type));
    if (!lav_type_is_exact(type))
        return real_term(call, compute_real(operation, lav_number_real(&a, type), lav_number_real(&b, type)), type);
    LavScaled x, y, result;
    char room[LAV_NUMBER_ROOM];
    if (lav_scaled_read(call->args[0].text, &x) && lav_scaled_read(call->args[1].text, &y) &&
        compute_scaled(operation, x, y, &result))
        return lav_literal_of(type, lav_str_copy(call->arena, lav_scaled_write(result, room)));
    return exact_term(call, operation, &a.exact, &b.exact, type);
}

static LavTerm absolute(const LavCall *call) {
    LavNumber number;
    return lav_number_read(call->args[0], &number) ? with_sign(call, &number, false) : (LavTerm){0};
}

/* ROUND takes a half towards positive infinity. */
static double round_real(double value, Rounding rounding) {
    if (rounding == CEIL) return ceil(value);
    double below = floor(value);
    return rounding == ROUND && value - below >= 0.5 ? copysign(below + 1, value) : below;
}

/* Of a number that is not whole. */
static bool rounds_away_from_zero(const LavNumeral *numeral, Rounding rounding) {
    if (rounding != ROUND) return numeral->negative == (rounding == FLOOR);
    char tenths = lav_numeral_digit(numeral, numeral->point);
    bool is_half = tenths == '5' && lav_numeral_length(numeral) == numeral->point + 1;
    return is_half ? !numeral->negative : tenths >= '5';
}

static LavTerm round_number(const LavCall *call) {
    Rounding rounding = (Rounding)call->function->variant;
    LavNumber number;
    if (!lav_number_read(call->args[0], &number)) return (LavTerm){0};
    if (!lav_type_is_exact(number.type)) return real_term(call, round_real(number.real, rounding), number.type);
    bool away = !lav_numeral_is_whole(&number.exact) && rounds_away_from_zero(&number.exact, rounding);
    LavNumeral step = {.head = LAV_STR("1"), .point = 1, .negative = number.exact.negative};
    lav_numeral_truncate(&number.exact);
    if (away) return exact_term(call, '+', &number.exact, &step, number.type);
    return lav_literal_of(number.type, lav_number_text(call->arena, &number));
}

static LavTerm random_double(const LavCall *call) {
    return real_term(call, (double)(lav_evaluator_random(call->evaluator) >> 11) * 0x1p-53, LAV_TYPE_DOUBLE);
}

#define NUMERIC(least_type) .type = (least_type), .rule = LAV_RESULT_PROMOTED, .numeric_args = 1 | 2

static const LavFunction functions[] = {
    {"+", 1, 2, arithmetic, NUMERIC(LAV_TYPE_INTEGER), .variant = '+'},
    {"-", 1, 2, arithmetic, NUMERIC(LAV_TYPE_INTEGER), .variant = '-'},
    {"*", 2, 2, arithmetic, NUMERIC(LAV_TYPE_INTEGER), .variant = '*'},
    {"/", 2, 2, arithmetic, NUMERIC(LAV_TYPE_DECIMAL), .variant = '/'},
    {"ABS", 1, 1, absolute, NUMERIC(LAV_TYPE_INTEGER)},
    {"CEIL", 1, 1, round_number, NUMERIC(LAV_TYPE_INTEGER), .variant = CEIL},
    {"FLOOR", 1, 1, round_number, NUMERIC(LAV_TYPE_INTEGER), .variant = FLOOR},
    {"ROUND", 1, 1, round_number, NUMERIC(LAV_TYPE_INTEGER), .variant = ROUND},
    {"RAND", 0, 0, random_double, .type = LAV_TYPE_DOUBLE, .unrepeatable = true},
};

const LavFunctions lav_number_functions = {functions, LAV_COUNT(functions)};

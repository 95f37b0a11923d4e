#include "engine/format/parquet_types.h"

#include <math.h>

#include "source/duckdb/wide.h"
#include "term/cursor.h"
#include "term/real.h"

enum {
    TEXT = 1 << 0,
    BOOLEAN = 1 << 1,
    INTEGER = 1 << 2,
    DECIMAL = 1 << 3,
    FLOAT = 1 << 4,
    DOUBLE = 1 << 5,
    DATE = 1 << 6,
    TIME = 1 << 7,
    LOCAL_MOMENT = 1 << 8,
    INSTANT = 1 << 9,
    BINARY = 1 << 10
};

enum { MICROSECOND_DIGITS = 6, NANOSECOND_DIGITS = 9, ROUND_TRIP_DIGITS = 17 };

static void raise_to(int64_t *most, int64_t value) {
    if (value > *most) *most = value;
}

/* Zeros at the end count, so that 12.50 stays so. */
static int64_t digits_after_point(LavStr text) {
    lav_take_until(&text, ".");
    lav_take_char(&text, '.');
    return (int64_t)lav_take_while(&text, lav_ascii_is_digit).length;
}

static unsigned kind_of_exact(LavColumnType *type, LavTerm term) {
    LavNumeral numeral;
    if (!lav_numeral_read(term.text, &numeral) || numeral.has_exponent) return TEXT;
    if (term.type == LAV_TYPE_INTEGER && numeral.has_point) return TEXT;
    raise_to(&type->whole, numeral.point);
    raise_to(&type->scale, digits_after_point(term.text));
    raise_to(&type->digits, lav_numeral_length(&numeral));
    type->exceeds_64_bits |= !lav_numeral_to_integer(&numeral, &(int64_t){0});
    return term.type == LAV_TYPE_INTEGER ? INTEGER : DECIMAL;
}

/* A source may spell a number that no double holds. */
static unsigned kind_of_real(LavTerm term) {
    LavNumeral numeral;
    double value;
    if (!lav_real_read(term.text, term.type, &value)) return TEXT;
    if (lav_numeral_read(term.text, &numeral) && lav_numeral_length(&numeral) &&
        (lav_numeral_length(&numeral) > ROUND_TRIP_DIGITS || value == 0 || isinf(value)))
        return TEXT;
    return term.type == LAV_TYPE_FLOAT ? FLOAT : DOUBLE;
}

/* Takes hh:mm:ss and any fraction. */
static bool take_time(LavColumnType *type, LavStr *rest) {
    enum { HOURS = 24, SIXTY = 60 };
    int hour, minute, second;
    if (!lav_take_number(rest, 2, &hour) || !lav_take_char(rest, ':') || !lav_take_number(rest, 2, &minute) ||
        !lav_take_char(rest, ':') || !lav_take_number(rest, 2, &second))
        return false;
    if (lav_take_char(rest, '.')) {
        LavStr fraction = lav_take_while(rest, lav_ascii_is_digit);
        if (!fraction.length) return false;
        raise_to(&type->scale, (int64_t)lav_without_trailing_zeros(fraction).length);
    }
    return hour < HOURS && minute < SIXTY && second < SIXTY;
}

static unsigned kind_of_date(LavColumnType *type, LavArena *scratch, LavTerm term) {
    enum { YEAR_DIGITS = 4, FIRST_IN_NANOSECONDS = 1678, LAST_IN_NANOSECONDS = 2261 };
    int year;
    LavStr rest = term.text;
    if (!lav_term_is_canonical(term) && !lav_term_is_canonical(lav_term_canonical(scratch, term))) return TEXT;
    if (!lav_take_number(&rest, YEAR_DIGITS, &year) || !year || !lav_take_char(&rest, '-')) return TEXT;
    type->exceeds_64_bits |= year < FIRST_IN_NANOSECONDS || year > LAST_IN_NANOSECONDS;
    lav_take(&rest, strlen("MM-DD"));
    if (term.type == LAV_TYPE_DATE) return rest.length ? TEXT : DATE;
    if (!lav_take_char(&rest, 'T') || !take_time(type, &rest)) return TEXT;
    return rest.length ? INSTANT : LOCAL_MOMENT;
}

static unsigned kind_of_other(LavColumnType *type, LavTerm term) {
    LavStr rest = term.text;
    if (lav_same_text(term.datatype, LAV_XSD "time")) return take_time(type, &rest) && !rest.length ? TIME : TEXT;
    if (!lav_same_text(term.datatype, LAV_XSD "hexBinary")) return TEXT;
    while (lav_take_hex(&rest, 2, &(uint32_t){0})) continue;
    return rest.length ? TEXT : BINARY;
}

static unsigned kind_of(LavColumnType *type, LavArena *scratch, LavTerm term) {
    switch (term.type) {
    case LAV_TYPE_BOOLEAN: return lav_term_is_canonical(lav_term_canonical(scratch, term)) ? BOOLEAN : TEXT;
    case LAV_TYPE_INTEGER:
    case LAV_TYPE_DECIMAL: return kind_of_exact(type, term);
    case LAV_TYPE_FLOAT:
    case LAV_TYPE_DOUBLE: return kind_of_real(term);
    case LAV_TYPE_DATE:
    case LAV_TYPE_DATE_TIME: return kind_of_date(type, scratch, term);
    case LAV_TYPE_OTHER: return kind_of_other(type, term);
    default: return TEXT;
    }
}

void lav_column_type_add(LavColumnType *type, LavArena *scratch, LavTerm term) {
    if (!(type->kinds & TEXT)) type->kinds |= kind_of(type, scratch, term);
}

/* NULL for decimals, and for text. */
static const char *plain_type(const LavColumnType *type) {
    bool in_microseconds = type->scale <= MICROSECOND_DIGITS;
    switch (type->kinds) {
    case BOOLEAN: return "BOOLEAN";
    case INTEGER: return type->exceeds_64_bits ? NULL : "BIGINT";
    case FLOAT: return "FLOAT";
    case DATE: return "DATE";
    case TIME: return in_microseconds ? "TIME" : NULL;
    case INSTANT: return in_microseconds ? "TIMESTAMPTZ" : NULL;
    case LOCAL_MOMENT:
        if (in_microseconds) return "TIMESTAMP";
        return type->scale <= NANOSECOND_DIGITS && !type->exceeds_64_bits ? "TIMESTAMP_NS" : NULL;
    default: break;
    }
    bool are_numbers = !(type->kinds & ~(unsigned)(INTEGER | DECIMAL | FLOAT | DOUBLE));
    bool survive = type->digits <= LAV_DOUBLE_DIGITS && type->whole + type->scale <= LAV_WIDE_DIGITS;
    return are_numbers && type->kinds & (FLOAT | DOUBLE) && survive ? "DOUBLE" : NULL;
}

/* DuckDB reads a long decimal twenty times as slowly as its digits without the point. */
static void cast_to_long_decimal(LavBuf *sql, const char *text, int scale) {
    lav_buf_printf(sql, "(split_part(%s, '.', 1) || rpad(split_part(%s, '.', 2), %d, '0'))::HUGEINT::DECIMAL(%d, 0)",
                   text, text, scale, LAV_WIDE_DIGITS);
    if (scale) lav_buf_printf(sql, " * '0.%0*d'::DECIMAL(%d, %d)", scale, 1, scale, scale);
}

void lav_column_type_cast(LavBuf *sql, const LavColumnType *type, const char *text) {
    const char *plain = plain_type(type);
    int64_t width = type->whole + type->scale;
    bool are_exact = type->kinds && !(type->kinds & ~(unsigned)(INTEGER | DECIMAL));
    if (plain) {
        lav_buf_printf(sql, "%s::%s", text, plain);
    } else if (are_exact && width <= LAV_SCALED_DIGITS) {
        lav_buf_printf(sql, "%s::DECIMAL(%d, %d)", text, LAV_SCALED_DIGITS, (int)type->scale);
    } else if (are_exact && width <= LAV_WIDE_DIGITS) {
        cast_to_long_decimal(sql, text, (int)type->scale);
    } else {
        lav_buf_printf(sql, type->kinds == BINARY ? "unhex(%s)" : "%s", text);
    }
}

#include "rewrite/domain.h"

#include <math.h>
#include <utf8proc.h>

#include "term/real.h"

_Static_assert((int)LAV_DOMAIN_ROOM >= (int)LAV_NUMBER_ROOM, "numbers are written into that room");

enum { INTEGER_DIGITS = 19 };

static const LavDomain mixed = {.kind = LAV_DOMAIN_MIXED};

static uint8_t larger(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

static bool is_moment(LavDomain domain) {
    return domain.kind == LAV_DOMAIN_DATE || domain.kind == LAV_DOMAIN_DATE_TIME;
}

/* Doubles meet other numbers only where those are doubles too, or small. */
LavDomain lav_domain_union(LavDomain a, LavDomain b) {
    if (a.kind > b.kind) return lav_domain_union(b, a);
    if (a.kind == LAV_DOMAIN_NULL) return b;
    if (is_moment(a) && is_moment(b) && !lav_domain_equal(a, b)) return (LavDomain){.kind = LAV_DOMAIN_TEXT};
    if (a.kind == b.kind)
        return (LavDomain){a.kind, larger(a.whole, b.whole), larger(a.scale, b.scale), a.odd || b.odd};
    if (a.kind == LAV_DOMAIN_INTEGER && b.kind == LAV_DOMAIN_EXACT)
        return (LavDomain){LAV_DOMAIN_EXACT, .whole = larger(b.whole, INTEGER_DIGITS), .scale = b.scale};
    if (a.kind == LAV_DOMAIN_INTEGER && b.kind == LAV_DOMAIN_REAL) return b;
    if (a.kind == LAV_DOMAIN_EXACT && b.kind == LAV_DOMAIN_REAL)
        return a.whole + a.scale <= LAV_DOUBLE_DIGITS ? b : mixed;
    if (a.kind == LAV_DOMAIN_TEXT && is_moment(b)) return a;
    return mixed;
}

/* Values */

static uint8_t digit_count(int64_t count) {
    return count < 0 ? 0 : count < LAV_ANY_DIGITS ? (uint8_t)count : LAV_ANY_DIGITS;
}

static LavDomain of_numeral(const LavNumeral *numeral) {
    return (LavDomain){LAV_DOMAIN_EXACT, .whole = digit_count(numeral->point),
                       .scale = digit_count(lav_numeral_length(numeral) - numeral->point)};
}

LavDomain lav_domain_of_digits(int64_t integer) {
    LavDomain domain = {.kind = LAV_DOMAIN_EXACT};
    for (; integer; integer /= 10) domain.whole++;
    return domain;
}

static LavDomain of_real(double real) {
    char room[LAV_NUMBER_ROOM];
    if (isfinite(real) && real != trunc(real)) {
        LavNumeral numeral = lav_real_to_numeral(real, LAV_TYPE_DOUBLE, room);
        LavDomain decimal = of_numeral(&numeral);
        if (lav_numeral_length(&numeral) <= LAV_DOUBLE_DIGITS && decimal.scale <= LAV_DOUBLE_SCALE) return decimal;
    }
    return (LavDomain){.kind = LAV_DOMAIN_REAL};
}

/* A key that was taken from an IRI may have any bytes. */
static LavDomain of_text(LavStr text) {
    LavDomain domain = {.kind = LAV_DOMAIN_TEXT};
    for (size_t at = 0; at < text.length;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length =
            utf8proc_iterate((const utf8proc_uint8_t *)text.data + at, (utf8proc_ssize_t)(text.length - at), &code);
        if (length <= 0) return mixed;
        domain.odd |= code == 0;
        at += (size_t)length;
    }
    return domain;
}

/* No tagged term is spelt like a number. */
static LavDomain of_blob(LavStr bytes) {
    LavNumeral numeral;
    if (lav_str_is(bytes, "NaN") || lav_str_is(bytes, "-0")) return (LavDomain){LAV_DOMAIN_REAL, .odd = true};
    if (lav_numeral_read(bytes, &numeral) && numeral.canonical) return of_numeral(&numeral);
    return (LavDomain){.kind = LAV_DOMAIN_BYTES};
}

LavDomain lav_domain_of_value(LavValue value) {
    switch (value.kind) {
    case LAV_VALUE_NULL: return (LavDomain){.kind = LAV_DOMAIN_NULL};
    case LAV_VALUE_INTEGER: return (LavDomain){.kind = LAV_DOMAIN_INTEGER};
    case LAV_VALUE_REAL: return of_real(value.real);
    case LAV_VALUE_TEXT: return of_text(value.bytes);
    case LAV_VALUE_BLOB: break;
    }
    return of_blob(value.bytes);
}

/* Measuring */

/* Without working out its digits. If a short decimal has this double, it is the one that the double stands for. */
static bool has_room_for(LavDomain domain, double number) {
    if (domain.kind != LAV_DOMAIN_EXACT || domain.whole > LAV_DOUBLE_SCALE || domain.scale > LAV_DOUBLE_SCALE)
        return false;
    double unit = lav_power_of_ten(domain.scale), units = fabs(number) * unit;
    return fabs(number) < lav_power_of_ten(domain.whole) && units < lav_power_of_ten(LAV_DOUBLE_DIGITS) &&
           (double)(int64_t)(units + 0.5) / unit == fabs(number);
}

static LavDomain measure(LavDomain known, LavValue value, LavType type) {
    bool is_real = type == LAV_TYPE_FLOAT || type == LAV_TYPE_DOUBLE;
    if (is_real) return (LavDomain){LAV_DOMAIN_REAL, .odd = value.kind == LAV_VALUE_BLOB};
    switch (value.kind) {
    case LAV_VALUE_INTEGER:
        if (type != LAV_TYPE_DECIMAL) return (LavDomain){.kind = LAV_DOMAIN_INTEGER};
        return has_room_for(known, (double)value.integer) ? known : lav_domain_of_digits(value.integer);
    case LAV_VALUE_REAL: return has_room_for(known, value.real) ? known : of_real(value.real);
    case LAV_VALUE_TEXT:
        return (LavDomain){LAV_DOMAIN_TEXT,
                           .odd = value.bytes.length && memchr(value.bytes.data, '\0', value.bytes.length)};
    default: return of_blob(value.bytes);
    }
}

void lav_domain_admit(LavDomain *domain, LavValue value, LavType type) {
    if (value.kind == LAV_VALUE_NULL) return;
    LavDomain own = measure(*domain, value, type);
    if (!lav_domain_equal(own, *domain)) *domain = lav_domain_union(*domain, own);
}

/* Text */

LavStr lav_domain_numeral(LavDomain domain, LavValue value, char room[static LAV_DOMAIN_ROOM]) {
    if (value.kind == LAV_VALUE_INTEGER) return lav_scaled_write((LavScaled){value.integer, 0}, room);
    if (value.kind != LAV_VALUE_REAL) return lav_str_is(value.bytes, "-0") ? LAV_STR("-0.0") : value.bytes;
    if (isinf(value.real)) return value.real < 0 ? LAV_STR("-Infinity") : LAV_STR("Infinity");
    if (domain.kind == LAV_DOMAIN_REAL || of_real(value.real).kind == LAV_DOMAIN_REAL)
        return lav_real_write(value.real, LAV_TYPE_DOUBLE, room);
    char digits[LAV_NUMBER_ROOM];
    LavNumeral numeral = lav_real_to_numeral(value.real, LAV_TYPE_DOUBLE, digits);
    return lav_numeral_write_plain(&numeral, room);
}

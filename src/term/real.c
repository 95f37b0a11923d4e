/* The C library does the hard conversions. Only the decimal point depends on the locale, so none is given to
 * strtod(), and the one from snprintf() is dropped. */
#include "term/real.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/ascii.h"

/* Digits past the first 768 can affect rounding only by being there. */
enum { DECISIVE_DIGITS = 768, PLAIN_FROM_POINT = -5, PLAIN_TO_POINT = 21 };

/* Writes the marker and the exponent, terminated, and returns their length. */
static size_t write_exponent(char *out, char marker, int64_t exponent) {
    char room[LAV_NUMBER_ROOM];
    LavStr digits = lav_scaled_write((LavScaled){exponent, 0}, room);
    out[0] = marker;
    memcpy(out + 1, digits.data, digits.length + 1);
    return digits.length + 1;
}

static double convert(const char *text, LavType type) {
    return type == LAV_TYPE_FLOAT ? strtof(text, NULL) : strtod(text, NULL);
}

double lav_real_from_numeral(const LavNumeral *numeral, LavType type) {
    char text[DECISIVE_DIGITS + LAV_NUMBER_ROOM];
    size_t length = 0;
    text[length++] = numeral->negative ? '-' : '+';
    text[length++] = '0';
    int64_t count = 0;
    for (; count < lav_numeral_length(numeral) && count <= DECISIVE_DIGITS; count++)
        text[length++] = (char)(count < DECISIVE_DIGITS ? lav_numeral_digit(numeral, count) : '1');
    write_exponent(text + length, 'e', numeral->point - count);
    return convert(text, type);
}

bool lav_real_read(LavStr text, LavType type, double *out) {
    LavScaled scaled;
    LavNumeral numeral;
    if (type == LAV_TYPE_DOUBLE && lav_scaled_read(text, &scaled) && lav_scaled_to_double(scaled, out)) {
        if (scaled.units == 0 && text.data[0] == '-') *out = -0.0;
    } else if (lav_numeral_read(text, &numeral)) {
        *out = lav_real_from_numeral(&numeral, type);
    } else if (lav_str_is(text, "INF") || lav_str_is(text, "+INF") || lav_str_is(text, "-INF")) {
        *out = text.data[0] == '-' ? -INFINITY : INFINITY;
    } else if (lav_str_is(text, "NaN")) {
        *out = NAN;
    } else {
        return false;
    }
    return true;
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;

/* Exactly, for a size from 1E-3 to 1E15: the double is `mantissa` / 2^shift, and each turn tries one more place. */
static bool find_long_decimal(double value, LavScaled *out) {
    int exponent;
    uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(value), &exponent), DBL_MANT_DIG);
    int shift = DBL_MANT_DIG - exponent;
    /* Below a power of two the doubles are closer together than above it. */
    if (!(fabs(value) >= 1e-3 && fabs(value) < 1e15) || !(mantissa & (mantissa - 1))) return false;
    Wide one = (Wide)1 << shift, scaled = mantissa, gap = 1;
    for (unsigned scale = 0;; scale++, scaled *= 10, gap *= 10) {
        uint64_t units = (uint64_t)(scaled >> shift);
        Wide over = scaled & (one - 1);
        bool up = 2 * over + (units & 1) > one;
        /* Half way to its neighbour, a decimal reads as the even one. */
        if (2 * (up ? one - over : over) + (mantissa & 1) > gap) continue;
        *out = (LavScaled){(int64_t)(units + up) * (value < 0 ? -1 : 1), scale};
        return true;
    }
}
#else
#define find_long_decimal(value, out) false
#endif

static bool is_decimal_at(double value, unsigned scale, LavScaled *out) {
    double back;
    *out = (LavScaled){(int64_t)(value * lav_power_of_ten(scale) + copysign(0.5, value)), scale};
    return lav_scaled_to_double(*out, &back) && back == value;
}

/* Finds, without the C library, the shortest decimal that reads as `value`, if it is of ordinary size. */
static bool find_short_decimal(double value, LavType type, LavScaled *out) {
    enum { USUAL_SCALE = 4 };
    double size = fabs(value), limit = lav_power_of_ten(LAV_DOUBLE_DIGITS);
    if (type == LAV_TYPE_FLOAT || !(size < limit)) return false;
    if (size * lav_power_of_ten(USUAL_SCALE) < limit && is_decimal_at(value, USUAL_SCALE, out)) return true;
    unsigned scale = LAV_DOUBLE_SCALE;
    while (size * lav_power_of_ten(scale) >= limit) scale--;
    return is_decimal_at(value, scale, out) || find_long_decimal(value, out);
}

/* `value` rounded to `count` digits, as an integer with an exponent. */
static LavStr write_rounded(double value, int count, char room[static LAV_NUMBER_ROOM]) {
    char printed[LAV_NUMBER_ROOM];
    snprintf(printed, sizeof printed, "%.*e", count - 1, value);
    size_t length = 0;
    const char *at = printed;
    for (; *at != 'e'; at++)
        if (*at == '-' || lav_ascii_is_digit(*at)) room[length++] = *at;
    length += write_exponent(room + length, 'e', strtol(at + 1, NULL, 10) - (count - 1));
    return (LavStr){room, length};
}

static LavStr write_shortest(double value, LavType type, char room[static LAV_NUMBER_ROOM]) {
    LavScaled scaled;
    if (find_short_decimal(value, type, &scaled)) return lav_scaled_write(scaled, room);
    bool single = type == LAV_TYPE_FLOAT;
    int count = single ? FLT_DIG : DBL_DIG; /* anything shorter shows as trailing zeros, unless subnormal */
    if (fabs(value) < (single ? FLT_MIN : DBL_MIN)) count = 1;
    for (;; count++) {
        LavStr text = write_rounded(value, count, room);
        if (count == DBL_DECIMAL_DIG || convert(text.data, type) == value) return text;
    }
}

LavNumeral lav_real_to_numeral(double value, LavType type, char room[static LAV_NUMBER_ROOM]) {
    LavNumeral numeral;
    lav_numeral_read(write_shortest(value, type, room), &numeral);
    return numeral;
}

static LavStr write_scientific(const LavNumeral *numeral, char room[static LAV_NUMBER_ROOM]) {
    size_t length = 0;
    if (numeral->negative) room[length++] = '-';
    room[length++] = lav_numeral_digit(numeral, 0);
    room[length++] = '.';
    for (int64_t i = 1; i == 1 || i < lav_numeral_length(numeral); i++) room[length++] = lav_numeral_digit(numeral, i);
    length += write_exponent(room + length, 'E', numeral->point - 1);
    return (LavStr){room, length};
}

LavStr lav_real_write(double value, LavType type, char room[static LAV_NUMBER_ROOM]) {
    if (isnan(value)) return LAV_STR("NaN");
    if (isinf(value)) return value < 0 ? LAV_STR("-INF") : LAV_STR("INF");
    if (value == 0) return signbit(value) ? LAV_STR("-0") : LAV_STR("0");
    LavScaled scaled;
    if (fabs(value) >= 1e-6 && find_short_decimal(value, type, &scaled)) return lav_scaled_write(scaled, room);
    char digits[LAV_NUMBER_ROOM];
    LavNumeral numeral = lav_real_to_numeral(value, type, digits);
    bool plain = numeral.point >= PLAIN_FROM_POINT && numeral.point <= PLAIN_TO_POINT;
    return plain ? lav_numeral_write_plain(&numeral, room) : write_scientific(&numeral, room);
}

/* Writing and reading both follow the locale, and so agree. */
double lav_real_rounded(double value, int digits) {
    char text[LAV_NUMBER_ROOM];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL) + 0.0;
}

LavStr lav_real_text(LavArena *arena, double value, LavType type) {
    char room[LAV_NUMBER_ROOM];
    return lav_str_copy(arena, lav_real_write(value, type, room));
}

LavStr lav_real_scientific(LavArena *arena, double value, LavType type) {
    char digits[LAV_NUMBER_ROOM], room[LAV_NUMBER_ROOM];
    LavNumeral numeral = lav_real_to_numeral(value, type, digits);
    return lav_str_copy(arena, write_scientific(&numeral, room));
}

LavStr lav_real_plain(LavArena *arena, double value, LavType type) {
    char room[LAV_NUMBER_ROOM];
    LavScaled scaled;
    if (find_short_decimal(value, type, &scaled)) return lav_str_copy(arena, lav_scaled_write(scaled, room));
    LavNumeral numeral = lav_real_to_numeral(value, type, room);
    return lav_numeral_plain(arena, &numeral);
}

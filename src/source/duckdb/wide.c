#include "source/duckdb/wide.h"

enum { HALF = 32 };

static DuckHugeint negate(DuckHugeint number) {
    return (DuckHugeint){-number.lower, (int64_t)(~(uint64_t)number.upper + !number.lower)};
}

/* Divides by ten, without a sign, and gives the remainder. */
static char take_digit(DuckHugeint *number) {
    uint64_t upper = (uint64_t)number->upper;
    uint64_t middle = upper % 10 << HALF | number->lower >> HALF;
    uint64_t low = middle % 10 << HALF | (uint32_t)number->lower;
    *number = (DuckHugeint){middle / 10 << HALF | low / 10, (int64_t)(upper / 10)};
    return (char)('0' + low % 10);
}

static void add_digit(DuckHugeint *number, char digit) {
    uint64_t low = (number->lower & UINT32_MAX) * 10 + (uint64_t)(digit - '0');
    uint64_t middle = (number->lower >> HALF) * 10 + (low >> HALF);
    *number = (DuckHugeint){middle << HALF | (uint32_t)low, number->upper * 10 + (int64_t)(middle >> HALF)};
}

LavStr lav_wide_write(DuckHugeint units, unsigned scale, char room[static LAV_NUMBER_ROOM]) {
    char *end = room + LAV_NUMBER_ROOM, *at = end;
    DuckHugeint rest = units.upper < 0 ? negate(units) : units;
    for (unsigned digits = 0; digits <= scale || rest.lower || rest.upper; digits++) {
        if (digits && digits == scale) *--at = '.';
        *--at = take_digit(&rest);
    }
    if (units.upper < 0) *--at = '-';
    return (LavStr){at, (size_t)(end - at)};
}

bool lav_wide_read(const LavNumeral *numeral, unsigned width, unsigned scale, DuckHugeint *out) {
    int64_t length = lav_numeral_length(numeral), digits = numeral->point + scale;
    *out = (DuckHugeint){0};
    if (!length) return true;
    if (digits < length || digits > width) return false;
    for (int64_t i = 0; i < digits; i++) add_digit(out, lav_numeral_digit(numeral, i));
    if (numeral->negative) *out = negate(*out);
    return true;
}

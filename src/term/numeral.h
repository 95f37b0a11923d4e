/* Numbers in decimal notation: read, compared and written exactly, however long, and never by the locale's rules. */
#ifndef LAV_TERM_NUMERAL_H
#define LAV_TERM_NUMERAL_H

#include <stdint.h>

#include "base/arena.h"

/* The value 0.HEADTAIL × 10^point. The digits borrow from the text, which its decimal point splits in two, and have
 * no zeros in front or behind. Zero has no digits. */
typedef struct {
    LavStr head, tail;
    int64_t point;
    bool negative;
    bool has_point, has_exponent;
    bool canonical; /* the text is what lav_numeral_plain() gives */
} LavNumeral;

bool lav_numeral_read(LavStr text, LavNumeral *out);

static inline int64_t lav_numeral_length(const LavNumeral *numeral) {
    return (int64_t)(numeral->head.length + numeral->tail.length);
}

/* Counts from the first significant digit, and is '0' on either side of them. */
static inline char lav_numeral_digit(const LavNumeral *numeral, int64_t index) {
    if (index < 0 || index >= lav_numeral_length(numeral)) return '0';
    size_t at = (size_t)index;
    return *(at < numeral->head.length ? numeral->head.data + at : numeral->tail.data + (at - numeral->head.length));
}

static inline bool lav_numeral_is_whole(const LavNumeral *numeral) {
    return numeral->point >= lav_numeral_length(numeral);
}

int lav_numeral_sign(const LavNumeral *numeral);
int lav_numeral_compare(const LavNumeral *a, const LavNumeral *b);
/* Drops the fraction. */
void lav_numeral_truncate(LavNumeral *numeral);
/* False unless it is whole and fits. */
bool lav_numeral_to_integer(const LavNumeral *numeral, int64_t *out);

/* False if an exponent would make lav_numeral_plain() thousands of digits long. */
bool lav_numeral_is_modest(const LavNumeral *numeral);
/* The canonical text of an integer or a decimal. `data` is NULL if there is no memory. */
LavStr lav_numeral_plain(LavArena *arena, const LavNumeral *numeral);
/* The same into `out`, which must have room for it and a terminator. */
LavStr lav_numeral_write_plain(const LavNumeral *numeral, char *out);

/* A short numeral, units / 10^scale: the fast path for nearly all real data. */
typedef struct {
    int64_t units;
    unsigned scale;
} LavScaled;

enum { LAV_SCALED_DIGITS = 18, LAV_NUMBER_ROOM = 48 };

/* Reads only -?DIGITS(.DIGITS)? with at most LAV_SCALED_DIGITS digits. The scale is that of the text. */
static inline bool lav_scaled_read(LavStr text, LavScaled *out) {
    if (!text.length) return false;
    size_t first = text.data[0] == '-', point = 0;
    uint64_t units = 0;
    for (size_t i = first; i < text.length; i++) {
        unsigned digit = (unsigned)(text.data[i] - '0');
        if (digit <= 9)
            units = units * 10 + digit;
        else if (text.data[i] == '.' && !point && i > first && i + 1 < text.length)
            point = i;
        else
            return false;
    }
    size_t digits = text.length - first - (point > 0);
    if (digits == 0 || digits > LAV_SCALED_DIGITS) return false;
    *out = (LavScaled){first ? -(int64_t)units : (int64_t)units, point ? (unsigned)(text.length - point - 1) : 0};
    return true;
}

/* With the least scale. */
static inline LavScaled lav_scaled_reduce(LavScaled number) {
    for (; number.scale >= 4 && number.units % 10000 == 0; number.scale -= 4) number.units /= 10000;
    for (; number.scale && number.units % 10 == 0; number.scale--) number.units /= 10;
    return number;
}

/* False, with `*out` unchanged, if 64 bits are not enough. */
static inline bool lav_scaled_add(LavScaled a, LavScaled b, LavScaled *out) {
    for (; a.scale < b.scale; a.scale++)
        if (__builtin_mul_overflow(a.units, 10, &a.units)) return false;
    for (; b.scale < a.scale; b.scale++)
        if (__builtin_mul_overflow(b.units, 10, &b.units)) return false;
    if (__builtin_add_overflow(a.units, b.units, &a.units)) return false;
    *out = a;
    return true;
}

/* Canonical text, terminated, at the end of `room`. The scale is at most 40. */
LavStr lav_scaled_write(LavScaled number, char room[static LAV_NUMBER_ROOM]);
LavStr lav_integer_text(LavArena *arena, int64_t integer);

#endif

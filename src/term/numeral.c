#include "term/numeral.h"

#include "term/cursor.h"

enum { MODEST_POINT = 1000 };

static bool is_zero_digit(char c) {
    return c == '0';
}

static bool take_sign(LavStr *rest) {
    return !lav_take_char(rest, '+') && lav_take_char(rest, '-');
}

/* Saturates, far beyond anything that can be represented. */
static bool take_exponent(LavStr *rest, int64_t *exponent) {
    bool negative = take_sign(rest);
    LavStr digits = lav_take_while(rest, lav_ascii_is_digit);
    for (size_t i = 0; i < digits.length && *exponent < INT64_MAX / 1000; i++)
        *exponent = *exponent * 10 + (digits.data[i] - '0');
    if (negative) *exponent = -*exponent;
    return digits.length > 0;
}

static void keep_significant_digits(LavNumeral *numeral) {
    lav_take_while(&numeral->head, is_zero_digit);
    numeral->point += (int64_t)numeral->head.length;
    if (!numeral->head.length) numeral->point -= (int64_t)lav_take_while(&numeral->tail, is_zero_digit).length;
    numeral->tail = lav_without_trailing_zeros(numeral->tail);
    if (!numeral->tail.length) numeral->head = lav_without_trailing_zeros(numeral->head);
    if (!lav_numeral_length(numeral)) numeral->point = 0;
}

bool lav_numeral_read(LavStr text, LavNumeral *out) {
    LavStr rest = text;
    *out = (LavNumeral){.negative = take_sign(&rest)};
    LavStr whole = out->head = lav_take_while(&rest, lav_ascii_is_digit);
    out->has_point = lav_take_char(&rest, '.');
    LavStr fraction = out->tail = lav_take_while(&rest, lav_ascii_is_digit);
    if (!whole.length && !fraction.length) return false;
    out->has_exponent = lav_take_word(&rest, LAV_STR("e"));
    if ((out->has_exponent && !take_exponent(&rest, &out->point)) || rest.length) return false;
    keep_significant_digits(out);

    bool tidy_sign = text.data[0] != '+' && (!out->negative || lav_numeral_length(out));
    bool tidy_whole = whole.length == 1 || (whole.length && whole.data[0] != '0');
    bool tidy_fraction = !out->has_point || (fraction.length && fraction.data[fraction.length - 1] != '0');
    out->canonical = tidy_sign && tidy_whole && tidy_fraction && !out->has_exponent;
    return true;
}

int lav_numeral_sign(const LavNumeral *numeral) {
    if (!lav_numeral_length(numeral)) return 0;
    return numeral->negative ? -1 : 1;
}

static int compare_magnitudes(const LavNumeral *a, const LavNumeral *b) {
    if (a->point != b->point) return a->point < b->point ? -1 : 1;
    for (int64_t i = 0; i < lav_numeral_length(a) || i < lav_numeral_length(b); i++) {
        char of_a = lav_numeral_digit(a, i), of_b = lav_numeral_digit(b, i);
        if (of_a != of_b) return of_a < of_b ? -1 : 1;
    }
    return 0;
}

int lav_numeral_compare(const LavNumeral *a, const LavNumeral *b) {
    int sign = lav_numeral_sign(a), other = lav_numeral_sign(b);
    if (sign != other) return sign < other ? -1 : 1;
    return sign * compare_magnitudes(a, b);
}

void lav_numeral_truncate(LavNumeral *numeral) {
    size_t kept = numeral->point > 0 ? (size_t)numeral->point : 0;
    if (numeral->head.length > kept) numeral->head.length = kept;
    if (numeral->tail.length > kept - numeral->head.length) numeral->tail.length = kept - numeral->head.length;
    numeral->point -= (int64_t)numeral->head.length;
    numeral->canonical = false;
    keep_significant_digits(numeral);
}

bool lav_numeral_to_integer(const LavNumeral *numeral, int64_t *out) {
    if (!lav_numeral_is_whole(numeral)) return false;
    int sign = lav_numeral_sign(numeral);
    *out = 0;
    for (int64_t i = 0; i < numeral->point; i++) {
        int digit = lav_numeral_digit(numeral, i) - '0';
        if (__builtin_mul_overflow(*out, 10, out) || __builtin_add_overflow(*out, sign * digit, out)) return false;
    }
    return true;
}

bool lav_numeral_is_modest(const LavNumeral *numeral) {
    return !numeral->has_exponent || (numeral->point >= -MODEST_POINT && numeral->point <= MODEST_POINT);
}

LavStr lav_numeral_write_plain(const LavNumeral *numeral, char *out) {
    size_t length = 0;
    if (lav_numeral_sign(numeral) < 0) out[length++] = '-';
    if (numeral->point <= 0) out[length++] = '0';
    for (int64_t i = 0; i < numeral->point; i++) out[length++] = lav_numeral_digit(numeral, i);
    if (!lav_numeral_is_whole(numeral)) out[length++] = '.';
    for (int64_t i = numeral->point; i < lav_numeral_length(numeral); i++)
        out[length++] = lav_numeral_digit(numeral, i);
    out[length] = '\0';
    return (LavStr){out, length};
}

LavStr lav_numeral_plain(LavArena *arena, const LavNumeral *numeral) {
    char *text = lav_alloc_text(arena, (size_t)(lav_numeral_length(numeral) + llabs(numeral->point)) + sizeof "-0.");
    return text ? lav_numeral_write_plain(numeral, text) : (LavStr){0};
}

/* Backwards from `end`, two digits for each division. Gives the start. */
static char *write_digits(uint64_t number, char *end) {
#define DECADE(tens) tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"
    static const char pairs[] = DECADE("0") DECADE("1") DECADE("2") DECADE("3") DECADE("4") DECADE("5") DECADE("6")
        DECADE("7") DECADE("8") DECADE("9");
    for (; number >= 100; number /= 100) memcpy(end -= 2, &pairs[2 * (number % 100)], 2);
    memcpy(end -= 2, &pairs[2 * number], 2);
    return end + (number < 10);
}

LavStr lav_scaled_write(LavScaled number, char room[static LAV_NUMBER_ROOM]) {
    number = lav_scaled_reduce(number);
    char *end = room + LAV_NUMBER_ROOM - 1, *at = end;
    *end = '\0';
    uint64_t rest = number.units < 0 ? 0 - (uint64_t)number.units : (uint64_t)number.units;
    for (unsigned i = 0; i < number.scale; i++, rest /= 10) *--at = (char)('0' + rest % 10);
    if (number.scale) *--at = '.';
    at = write_digits(rest, at);
    if (number.units < 0) *--at = '-';
    return (LavStr){at, (size_t)(end - at)};
}

LavStr lav_integer_text(LavArena *arena, int64_t integer) {
    char *room = lav_alloc_text(arena, LAV_NUMBER_ROOM);
    return room ? lav_scaled_write((LavScaled){integer, 0}, room) : (LavStr){0};
}

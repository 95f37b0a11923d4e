#include "term/decimal.h"

enum { BASE = 1000000000, LIMB_DIGITS = 9, QUOTIENT_SCALE = 2 };

static int greatest(int a, int b) {
    return a > b ? a : b;
}

/* Zero beyond either end. */
static uint32_t limb_at(const LavDecimal *decimal, int index) {
    return index >= 0 && index < decimal->count ? decimal->limbs[index] : 0;
}

/* The limb that is worth BASE^place. */
static uint32_t limb_in_place(const LavDecimal *decimal, int place) {
    return limb_at(decimal, place + decimal->scale);
}

static int whole_limbs(const LavDecimal *decimal) {
    return decimal->count - decimal->scale;
}

static void trim(LavDecimal *decimal) {
    while (decimal->count && !decimal->limbs[decimal->count - 1]) decimal->count--;
}

/* Drops needless limbs and those past the last place, and checks the range. */
static bool finish(LavDecimal *decimal) {
    int dropped = greatest(decimal->scale - LAV_DECIMAL_FRACTION_LIMBS, 0);
    while (dropped < decimal->scale && !limb_at(decimal, dropped)) dropped++;
    decimal->scale -= dropped;
    decimal->count = greatest(decimal->count - dropped, 0);
    if (dropped) memmove(decimal->limbs, decimal->limbs + dropped, (size_t)decimal->count * sizeof *decimal->limbs);
    trim(decimal);
    if (!decimal->count) decimal->negative = false;
    return whole_limbs(decimal) <= LAV_DECIMAL_WHOLE_LIMBS;
}

static int64_t limbs_for(int64_t digits) {
    return digits > 0 ? (digits + LIMB_DIGITS - 1) / LIMB_DIGITS : 0;
}

bool lav_decimal_from_numeral(const LavNumeral *numeral, LavDecimal *out) {
    int64_t whole = limbs_for(numeral->point), fraction = limbs_for(lav_numeral_length(numeral) - numeral->point);
    if (whole > LAV_DECIMAL_WHOLE_LIMBS || fraction > LAV_DECIMAL_FRACTION_LIMBS) return false;
    *out = (LavDecimal){.negative = numeral->negative, .count = (int)(whole + fraction), .scale = (int)fraction};
    int64_t index = numeral->point - whole * LIMB_DIGITS;
    for (int i = out->count; i--;)
        for (int digit = 0; digit < LIMB_DIGITS; digit++)
            out->limbs[i] = out->limbs[i] * 10 + (uint32_t)(lav_numeral_digit(numeral, index++) - '0');
    return finish(out);
}

LavDecimal lav_decimal_from_scaled(LavScaled number) {
    char room[LAV_NUMBER_ROOM];
    LavNumeral numeral;
    LavDecimal decimal;
    lav_numeral_read(lav_scaled_write(number, room), &numeral);
    lav_decimal_from_numeral(&numeral, &decimal);
    return decimal;
}

LavStr lav_decimal_text(LavArena *arena, const LavDecimal *decimal) {
    char digits[LAV_COUNT(decimal->limbs) * LIMB_DIGITS + 1];
    char *end = digits + sizeof digits, *at = end;
    for (int i = 0; i < decimal->count; i++) {
        uint32_t limb = decimal->limbs[i];
        for (int digit = 0; digit < LIMB_DIGITS; digit++, limb /= 10) *--at = (char)('0' + limb % 10);
    }
    *--at = '0';
    LavNumeral numeral;
    lav_numeral_read((LavStr){at, (size_t)(end - at)}, &numeral);
    numeral.negative = decimal->negative;
    numeral.point -= decimal->scale * LIMB_DIGITS;
    return lav_numeral_plain(arena, &numeral);
}

static bool is_smaller(const LavDecimal *a, const LavDecimal *b) {
    for (int place = greatest(whole_limbs(a), whole_limbs(b)); place-- > -greatest(a->scale, b->scale);)
        if (limb_in_place(a, place) != limb_in_place(b, place))
            return limb_in_place(a, place) < limb_in_place(b, place);
    return false;
}

/* |a| + factor × |b|, with the sign of `a`. It must not come out negative. */
static LavDecimal combine(const LavDecimal *a, int64_t factor, const LavDecimal *b) {
    LavDecimal result = {.negative = a->negative, .scale = greatest(a->scale, b->scale)};
    int64_t carry = 0;
    for (int place = -result.scale; place <= greatest(whole_limbs(a), whole_limbs(b)); place++) {
        int64_t sum = limb_in_place(a, place) + factor * limb_in_place(b, place) + carry;
        carry = sum / BASE - (sum % BASE < 0);
        result.limbs[result.count++] = (uint32_t)(sum - carry * BASE);
    }
    trim(&result);
    return result;
}

bool lav_decimal_add(const LavDecimal *a, const LavDecimal *b, LavDecimal *out) {
    if (a->negative == b->negative)
        *out = combine(a, 1, b);
    else
        *out = is_smaller(a, b) ? combine(b, -1, a) : combine(a, -1, b);
    return finish(out);
}

bool lav_decimal_multiply(const LavDecimal *a, const LavDecimal *b, LavDecimal *out) {
    LavDecimal product = {a->negative != b->negative, a->count + b->count, a->scale + b->scale, {0}};
    for (int i = 0; i < a->count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j <= b->count; j++) {
            carry += product.limbs[i + j] + (uint64_t)a->limbs[i] * limb_at(b, j);
            product.limbs[i + j] = (uint32_t)(carry % BASE);
            carry /= BASE;
        }
    }
    *out = product;
    return finish(out);
}

static double approximate(const LavDecimal *integer) {
    double value = 0;
    for (int i = integer->count; i--;) value = value * BASE + integer->limbs[i];
    return value;
}

/* One step of long division: brings down `limb`, and returns how often the divisor then goes into the remainder. */
static uint32_t divide_step(LavDecimal *remainder, uint32_t limb, const LavDecimal *divisor) {
    memmove(remainder->limbs + 1, remainder->limbs, (size_t)remainder->count++ * sizeof limb);
    remainder->limbs[0] = limb;
    uint32_t times = (uint32_t)(approximate(remainder) / approximate(divisor));
    if (times) times--; /* rounding may have made it one too many */
    *remainder = combine(remainder, -(int64_t)times, divisor);
    for (; !is_smaller(remainder, divisor); times++) *remainder = combine(remainder, -1, divisor);
    return times;
}

bool lav_decimal_divide(const LavDecimal *a, const LavDecimal *b, LavDecimal *out) {
    LavDecimal quotient = {.negative = a->negative != b->negative, .scale = greatest(QUOTIENT_SCALE, a->scale)};
    LavDecimal divisor = *b, remainder = {0};
    divisor.scale = 0;
    int shift = quotient.scale + b->scale - a->scale;
    quotient.count = a->count + shift;
    for (int i = quotient.count; i--;) quotient.limbs[i] = divide_step(&remainder, limb_at(a, i - shift), &divisor);
    *out = quotient;
    return finish(out);
}

#include "term/real_sum.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "term/cursor.h"
#include "term/real.h"

enum { LIMB_BITS = 32, LAST = LAV_REAL_SUM_LIMBS - 1, MOST_ADDITIONS = 1 << 30 };
/* An addend's integer has up to so many limbs. */
enum { ADDEND_LIMBS = 4, GREATEST_EXPONENT = LAV_LEAST_EXPONENT + LIMB_BITS * (LAST - ADDEND_LIMBS) };

/* Leaves the sign to the last limb. */
static void carry(LavRealSum *sum) {
    for (size_t i = 0; i < LAST; i++) {
        int64_t kept = (uint32_t)sum->limbs[i];
        sum->limbs[i + 1] += (sum->limbs[i] - kept) / (INT64_C(1) << LIMB_BITS);
        sum->limbs[i] = kept;
    }
    sum->additions = 0;
}

/* Adds sign × units × 2^exponent. */
static void add_limb(LavRealSum *sum, int sign, uint32_t units, int exponent) {
    int place = exponent - LAV_LEAST_EXPONENT;
    uint64_t shifted = (uint64_t)units << place % LIMB_BITS;
    sum->limbs[place / LIMB_BITS] += sign * (int64_t)(uint32_t)shifted;
    sum->limbs[place / LIMB_BITS + 1] += sign * (int64_t)(shifted >> LIMB_BITS);
    if (++sum->additions == MOST_ADDITIONS) carry(sum);
}

static void add_product(LavRealSum *sum, int sign, uint64_t units, uint32_t times, int exponent) {
    for (; units; units >>= LIMB_BITS, exponent += LIMB_BITS) {
        uint64_t product = (uint64_t)(uint32_t)units * times;
        add_limb(sum, sign, (uint32_t)product, exponent);
        add_limb(sum, sign, (uint32_t)(product >> LIMB_BITS), exponent + LIMB_BITS);
    }
}

void lav_real_sum_add(LavRealSum *sum, double value, uint64_t times) {
    if (!isfinite(value)) sum->infinite += value;
    if (!isfinite(value) || value == 0) return;
    int exponent = ilogb(value) - (DBL_MANT_DIG - 1);
    if (exponent < LAV_LEAST_EXPONENT) exponent = LAV_LEAST_EXPONENT;
    uint64_t units = (uint64_t)ldexp(fabs(value), -exponent);
    for (; times; times >>= LIMB_BITS, exponent += LIMB_BITS)
        add_product(sum, value < 0 ? -1 : 1, units, (uint32_t)times, exponent);
}

/* Gives the limbs of its absolute value, and returns its sign. */
static int magnitude(LavRealSum *sum, uint32_t limbs[static LAV_REAL_SUM_LIMBS]) {
    carry(sum);
    bool negative = sum->limbs[LAST] < 0;
    uint64_t rest = negative; /* two's complement */
    for (size_t i = 0; i <= LAST; i++, rest >>= LIMB_BITS) {
        rest += (uint32_t)(negative ? ~sum->limbs[i] : sum->limbs[i]);
        limbs[i] = (uint32_t)rest;
    }
    return negative ? -1 : 1;
}

double lav_real_sum_result(LavRealSum *sum) {
    if (!isfinite(sum->infinite)) return sum->infinite;
    uint32_t limbs[LAV_REAL_SUM_LIMBS];
    int sign = magnitude(sum, limbs), top = LAST;
    while (top > 1 && !limbs[top]) top--;
    uint64_t leading = (uint64_t)limbs[top] << LIMB_BITS | limbs[top - 1];
    int exponent = LAV_LEAST_EXPONENT + LIMB_BITS * (top - 1);
    if (top > 1) {
        /* Of what comes after the first 64 bits, rounding only needs to know whether there is any. */
        int shift = __builtin_clzll(leading);
        uint64_t next = (uint64_t)limbs[top - 2] << shift;
        leading = leading << shift | next >> LIMB_BITS | ((uint32_t)next != 0);
        for (int i = 0; i < top - 2; i++) leading |= limbs[i] != 0;
        exponent -= shift;
    }
    return sign * ldexp((double)leading, exponent);
}

void lav_real_sum_write(LavBuf *out, LavRealSum *sum) {
    char room[LAV_NUMBER_ROOM];
    if (!isfinite(sum->infinite)) {
        lav_buf_printf(out, " %.*s", LAV_STR_ARGS(lav_real_write(sum->infinite, LAV_TYPE_DOUBLE, room)));
        return;
    }
    uint32_t limbs[LAV_REAL_SUM_LIMBS];
    int64_t sign = magnitude(sum, limbs);
    for (int i = 0; i <= LAST; i++) {
        if (limbs[i]) lav_buf_printf(out, " %" PRId64 "p%d", sign * limbs[i], LAV_LEAST_EXPONENT + LIMB_BITS * i);
    }
}

static bool take_limbs(LavStr *text, uint32_t limbs[static ADDEND_LIMBS]) {
    LavStr digits = lav_take_while(text, lav_ascii_is_digit);
    for (size_t digit = 0; digit < digits.length; digit++) {
        uint64_t rest = (uint64_t)(digits.data[digit] - '0');
        for (size_t i = 0; i < ADDEND_LIMBS; i++, rest >>= LIMB_BITS) limbs[i] = (uint32_t)(rest += limbs[i] * 10ULL);
        if (rest) return false;
    }
    return digits.length > 0;
}

bool lav_real_sum_add_text(LavRealSum *sum, LavStr addend) {
    LavStr rest = addend;
    int sign = lav_take_char(&rest, '-') ? -1 : 1;
    uint32_t limbs[ADDEND_LIMBS] = {0};
    if (!take_limbs(&rest, limbs)) {
        double value;
        if (!lav_real_read(addend, LAV_TYPE_DOUBLE, &value) || isfinite(value)) return false;
        sum->infinite += value;
        return true;
    }
    LavScaled exponent;
    if (!lav_take_char(&rest, 'p') || !lav_scaled_read(rest, &exponent) || exponent.scale ||
        exponent.units < LAV_LEAST_EXPONENT || exponent.units > GREATEST_EXPONENT)
        return false;
    for (int i = 0; i < ADDEND_LIMBS; i++) add_limb(sum, sign, limbs[i], (int)exponent.units + LIMB_BITS * i);
    return true;
}

/* Sums of doubles that are rounded once, at the end. So neither the order of the rows nor the engine that gave them
 * shows in a result. */
#ifndef LAV_TERM_REAL_SUM_H
#define LAV_TERM_REAL_SUM_H

#include <stdint.h>

#include "base/buf.h"

/* Every double is a multiple of 2 to this power. */
enum { LAV_LEAST_EXPONENT = -1074 };
/* From there to the greatest double, times any count, with some to spare. */
enum { LAV_REAL_SUM_LIMBS = 72 };

/* A number in fixed point. A zeroed sum is zero. */
typedef struct {
    int64_t limbs[LAV_REAL_SUM_LIMBS]; /* least first; each has 32 bits, and room for the carries that are put off */
    uint32_t additions;                /* since those were last made */
    double infinite;                   /* the sum of the values that are not finite */
} LavRealSum;

void lav_real_sum_add(LavRealSum *sum, double value, uint64_t times);
/* The nearest double. */
double lav_real_sum_result(LavRealSum *sum);

/* As addends, each after a space. One is "INF", "-INF", "NaN", or an integer, "p" and the power of two that it counts
 * in, such as "-3p-1". */
void lav_real_sum_write(LavBuf *out, LavRealSum *sum);
/* False unless it is such an addend, of up to 38 digits. */
bool lav_real_sum_add_text(LavRealSum *sum, LavStr addend);

#endif

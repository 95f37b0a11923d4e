/* Exact arithmetic on integers and decimals of up to 81 digits before the point and 54 after it.
 * A function that returns false has met a number beyond that. Results may share memory with operands. */
#ifndef LAV_TERM_DECIMAL_H
#define LAV_TERM_DECIMAL_H

#include "term/numeral.h"

enum { LAV_DECIMAL_WHOLE_LIMBS = 9, LAV_DECIMAL_FRACTION_LIMBS = 6 };

/* A limb is nine digits. A zeroed decimal is zero. */
typedef struct {
    bool negative;
    int count; /* of limbs, the last of which is not zero */
    int scale; /* how many limbs lie after the point */
    uint32_t limbs[2 * (LAV_DECIMAL_WHOLE_LIMBS + LAV_DECIMAL_FRACTION_LIMBS)]; /* least first; room for a product */
} LavDecimal;

bool lav_decimal_from_numeral(const LavNumeral *numeral, LavDecimal *out);
LavDecimal lav_decimal_from_scaled(LavScaled number);
/* Canonical. `data` is NULL if there is no memory. */
LavStr lav_decimal_text(LavArena *arena, const LavDecimal *decimal);

bool lav_decimal_add(const LavDecimal *a, const LavDecimal *b, LavDecimal *out);
/* Cut off after 54 places. */
bool lav_decimal_multiply(const LavDecimal *a, const LavDecimal *b, LavDecimal *out);
/* Cut off after 18 places, or more if `a` has more. `b` is not zero. */
bool lav_decimal_divide(const LavDecimal *a, const LavDecimal *b, LavDecimal *out);

#endif

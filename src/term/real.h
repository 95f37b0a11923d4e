/* xsd:float and xsd:double, to and from text. `type` says which; a float is held widened. */
#ifndef LAV_TERM_REAL_H
#define LAV_TERM_REAL_H

#include "term/numeral.h"
#include "term/term.h"

/* Any decimal of this many digits survives a trip through a double, and this power of ten is the last exact one. */
enum { LAV_DOUBLE_DIGITS = 15, LAV_DOUBLE_SCALE = 22 };

static inline double lav_power_of_ten(unsigned exponent) {
    static const double powers[LAV_DOUBLE_SCALE + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                        1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return powers[exponent];
}

/* The nearest double, or false if the number is too long to be found back from it. */
static inline bool lav_scaled_to_double(LavScaled number, double *out) {
    double units = (double)number.units, limit = lav_power_of_ten(LAV_DOUBLE_DIGITS);
    if (number.scale > LAV_DOUBLE_SCALE || units >= limit || units <= -limit) return false;
    *out = units / lav_power_of_ten(number.scale);
    return true;
}

static inline double lav_real_narrow(double value, LavType type) {
    return type == LAV_TYPE_FLOAT ? (float)value : value;
}

/* To so many significant digits, as when arithmetic has spoilt the last ones. */
double lav_real_rounded(double value, int digits);
/* The nearest value, which may be infinite. */
double lav_real_from_numeral(const LavNumeral *numeral, LavType type);
/* A numeral, "INF", "+INF", "-INF" or "NaN". */
bool lav_real_read(LavStr text, LavType type, double *out);

/* The fewest digits that read back as `value`, which is finite. They live in `room`. */
LavNumeral lav_real_to_numeral(double value, LavType type, char room[static LAV_NUMBER_ROOM]);
/* Canonical text: those digits, with an exponent only below 1E-6 and from 1E21. It may live in `room`. */
LavStr lav_real_write(double value, LavType type, char room[static LAV_NUMBER_ROOM]);
LavStr lav_real_text(LavArena *arena, double value, LavType type);
/* Those digits with an exponent. `value` is finite and not zero. */
LavStr lav_real_scientific(LavArena *arena, double value, LavType type);
/* Those digits as a canonical decimal. */
LavStr lav_real_plain(LavArena *arena, double value, LavType type);

#endif

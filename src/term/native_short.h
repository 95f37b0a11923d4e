/* The part of lav_native_read() that nearly every number of a source takes, for loops to inline. */
#ifndef LAV_TERM_NATIVE_SHORT_H
#define LAV_TERM_NATIVE_SHORT_H

#include "term/native.h"
#include "term/real.h"

/* As xsd:integer, xsd:decimal or xsd:double. False says only that `text` is not of the usual form, such as -12.5. */
static inline bool lav_native_read_short(LavStr text, LavType type, LavValue *out) {
    LavScaled number;
    if (!lav_scaled_read(text, &number)) return false;
    number = lav_scaled_reduce(number);
    if (type != LAV_TYPE_DOUBLE && !number.scale) {
        out->kind = LAV_VALUE_INTEGER;
        out->integer = number.units;
        return true;
    }
    if (type == LAV_TYPE_INTEGER || (!number.units && text.data[0] == '-')) return false;
    out->kind = LAV_VALUE_REAL;
    return lav_scaled_to_double(number, &out->real);
}

#endif

/* Short cuts through native.h, for the loops that see every value of a source or an answer. */
#ifndef LAV_TERM_NATIVE_SHORT_H
#define LAV_TERM_NATIVE_SHORT_H

#include "term/native.h"
#include "term/real.h"

/* Without data for NULL, or if there is no memory. */
LavStr lav_native_text(LavArena *arena, const LavValue *value, LavType type);

/* lav_native_to_term() in place, since copying a term that was just written field by field stalls the processor. */
static inline void lav_native_put_term(LavArena *arena, const LavValue *value, LavDatatype datatype, LavTerm *out) {
    LavStr text = lav_native_text(arena, value, datatype.type);
    out->type = text.data ? datatype.type : LAV_TYPE_NONE;
    out->text = text;
    out->datatype = text.data ? datatype.iri : NULL;
    out->language = NULL;
}

/* The part of lav_native_read() that nearly every number takes, as xsd:integer, xsd:decimal or xsd:double. False says
 * only that `text` is not of the usual form, such as -12.5. */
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

/* Terms as a SQL engine holds them.
 *
 * A literal of a known datatype is native. Each canonical literal has exactly one native form, so SQL's equality is
 * sameTerm:
 *   integer          INTEGER; past 64 bits, a BLOB of its text
 *   decimal          INTEGER if whole and within 64 bits; REAL if it has at most 15 significant digits (and is neither
 *                    huge nor tiny); else a BLOB of its text
 *   float, double    REAL (a float widened); NaN and -0, which SQL loses, a BLOB of their text
 *   boolean          INTEGER 0 or 1
 *   anything else    TEXT
 * A term of any kind is tagged: a BLOB that holds its kind, datatype or language, and text, equal only for the same
 * term. */
#ifndef LAV_TERM_NATIVE_H
#define LAV_TERM_NATIVE_H

#include <stdint.h>

#include "term/term.h"

typedef enum { LAV_VALUE_NULL, LAV_VALUE_INTEGER, LAV_VALUE_REAL, LAV_VALUE_TEXT, LAV_VALUE_BLOB } LavValueKind;

typedef struct {
    LavValueKind kind;
    union {
        int64_t integer;
        double real;
        LavStr bytes;
    };
} LavValue;

/* Results borrow from the input or live in `arena`. */

/* False unless `term` is a canonical literal of exactly `datatype`. */
bool lav_native_from_term(LavArena *arena, LavTerm term, LavDatatype datatype, LavValue *out);
/* NULL is unbound. A decimal, float or double may arrive as an INTEGER. */
LavTerm lav_native_to_term(LavArena *arena, LavValue value, LavDatatype datatype);

/* Reads a source's text, generously: "12.0" is an integer, "yes" is true, "20200301" is a date. `date_formats` are
 * strptime patterns, tried before ISO 8601. False if it can't be read without guessing or losing digits. */
bool lav_native_read(LavArena *arena, LavStr text, LavDatatype datatype, const char *const *date_formats,
                     size_t format_count, LavValue *out);

/* Whether SQL's < and = among such values of one type, and among integers and decimals, are SPARQL's. Not so for
 * BLOBs, for times with a zone or a year outside 0000-9999, and for types that SPARQL does not order. */
bool lav_native_is_regular(LavValue value, LavType type);
/* SQLite's order: NULL, numbers, TEXT, BLOB. */
int lav_value_compare(LavValue a, LavValue b);

void lav_tagged_write(LavBuf *out, LavTerm term);
/* Borrows from `bytes`. */
LavTerm lav_tagged_read(LavStr bytes);

#endif

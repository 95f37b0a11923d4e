/* The values of numeric and boolean literals. */
#ifndef LAV_TERM_NUMBER_H
#define LAV_TERM_NUMBER_H

#include "term/real.h"

typedef struct {
    LavType type;
    union {
        LavNumeral exact; /* an integer or a decimal */
        double real;
    };
} LavNumber;

static inline bool lav_type_is_exact(LavType type) {
    return type == LAV_TYPE_INTEGER || type == LAV_TYPE_DECIMAL;
}

/* The type in which two numeric types meet. */
static inline LavType lav_type_promote(LavType a, LavType b) {
    return a > b ? a : b;
}

/* False unless `term` is a well-typed number. Borrows its text. */
bool lav_number_read(LavTerm term, LavNumber *out);
/* Its value as a float or a double. */
double lav_number_real(const LavNumber *number, LavType type);
LavOrder lav_number_compare(const LavNumber *a, const LavNumber *b);
/* False for zero and NaN. */
bool lav_number_is_true(const LavNumber *number);
/* Canonical. */
LavStr lav_number_text(LavArena *arena, const LavNumber *number);

/* The one copy that lav_datatype() hands out, so that the test below seldom has to compare text. */
extern const char lav_xsd_integer[];

static inline bool lav_is_xsd_integer(const char *iri) {
    return iri == lav_xsd_integer || strcmp(iri, lav_xsd_integer) == 0;
}

/* Whether the integer datatype `iri`, such as xsd:byte, allows `value`. */
bool lav_integer_type_allows(const char *iri, const LavNumeral *value);
bool lav_is_derived_integer(const char *iri);
/* False unless it is one. A bound that it lacks is NULL. */
bool lav_integer_bounds(const char *iri, const char **least, const char **greatest);

/* False unless `term` is a well-typed boolean. */
bool lav_term_boolean(LavTerm term, bool *out);

#endif

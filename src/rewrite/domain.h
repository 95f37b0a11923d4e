/* The values that a column of a plan can hold. SQLite takes any mixture, but other engines need one type for a column.
 *
 * A domain is the same wherever its column is computed, and its values reach us as native ones (term/native.h). */
#ifndef LAV_REWRITE_DOMAIN_H
#define LAV_REWRITE_DOMAIN_H

#include "base/vec.h"
#include "term/native.h"

typedef enum {
    LAV_DOMAIN_MIXED,   /* anything, so only SQLite can hold it */
    LAV_DOMAIN_NULL,    /* nothing else */
    LAV_DOMAIN_INTEGER, /* within 64 bits. A truth value is 0 or 1 */
    LAV_DOMAIN_EXACT,   /* integers or decimals, in all their native forms */
    LAV_DOMAIN_REAL,    /* doubles, or floats widened */
    LAV_DOMAIN_TEXT,
    LAV_DOMAIN_BYTES,
    LAV_DOMAIN_DATE,      /* a server's own type for what is here the TEXT of a regular xsd:date */
    LAV_DOMAIN_DATE_TIME, /* likewise */
} LavDomainKind;

enum { LAV_ANY_DIGITS = UINT8_MAX };

typedef struct {
    LavDomainKind kind;
    uint8_t whole, scale; /* EXACT: the most digits before and after the point, or LAV_ANY_DIGITS */
    bool odd; /* REAL: NaN or -0 may be among them, which SQL can carry but not compare. TEXT: a NUL may be in one */
} LavDomain;
typedef LAV_VEC(LavDomain) LavDomains;

#endif

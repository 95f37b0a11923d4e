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
    /* REAL: NaN or -0 may be among them, which SQL can carry but not compare. TEXT: a NUL may be in one. DATE_TIME: all
     * are in UTC, so here each has a Z, and is not regular. */
    bool odd;
} LavDomain;
typedef LAV_VEC(LavDomain) LavDomains;

static inline bool lav_domain_equal(LavDomain a, LavDomain b) {
    return a.kind == b.kind && a.whole == b.whole && a.scale == b.scale && a.odd == b.odd;
}

/* The least that holds the values of both, without rounding any. */
LavDomain lav_domain_union(LavDomain a, LavDomain b);
/* Of a constant, whose datatype is unknown. A REAL that might be a decimal counts as one: made a double, it is the
 * same native value again. */
LavDomain lav_domain_of_value(LavValue value);
/* Of an INTEGER, as one among decimals. */
LavDomain lav_domain_of_digits(int64_t integer);
/* Widens `domain` to hold a native value of `type`, or a tagged term for LAV_TYPE_NONE. Cheap enough for each cell. */
void lav_domain_admit(LavDomain *domain, LavValue value, LavType type);

/* The text from which SQL casts a value to an INTEGER, EXACT or REAL domain's type. It may live in `room`. */
enum { LAV_DOMAIN_ROOM = 48 };
LavStr lav_domain_numeral(LavDomain domain, LavValue value, char room[static LAV_DOMAIN_ROOM]);

#endif

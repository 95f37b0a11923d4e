/* The types that values have in their source, as R2RML (section 10.2) and RML map them to XSD's. */
#ifndef LAV_SOURCE_NATURAL_H
#define LAV_SOURCE_NATURAL_H

#include <stdint.h>

typedef enum {
    LAV_NATURAL_UNKNOWN = 0,
    LAV_NATURAL_STRING = 1 << 0,
    LAV_NATURAL_BOOLEAN = 1 << 1,
    LAV_NATURAL_INTEGER = 1 << 2,
    LAV_NATURAL_DECIMAL = 1 << 3,
    LAV_NATURAL_DOUBLE = 1 << 4,
    LAV_NATURAL_DATE = 1 << 5,
    LAV_NATURAL_TIME = 1 << 6,
    LAV_NATURAL_DATE_TIME = 1 << 7,
    LAV_NATURAL_BINARY = 1 << 8,
} LavNatural;

/* A set of them. */
typedef uint16_t LavNaturals;

/* The type of a column that SQL declares as `type`, such as "varchar(50)". `type` may be NULL. */
LavNatural lav_natural_of_sql(const char *type);
/* The IRI of the narrowest datatype that has values of all these types. */
const char *lav_natural_datatype(LavNaturals naturals);

#endif

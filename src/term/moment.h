/* The values of xsd:date and xsd:dateTime, in XSD 1.1's calendar, which has a year 0. */
#ifndef LAV_TERM_MOMENT_H
#define LAV_TERM_MOMENT_H

#include <stdint.h>

#include "term/term.h"

/* A date is the moment at which it starts. */
typedef struct {
    int year, month, day, hour, minute, second;
    LavStr fraction; /* the digits after the point, without trailing zeros; borrowed */
    bool zoned;
    int offset;     /* in minutes east of UTC */
    bool canonical; /* it was read from the text that lav_moment_text() gives */
} LavMoment;

/* XSD's syntax for `type`, LAV_TYPE_DATE or LAV_TYPE_DATE_TIME. A year has at most nine digits. */
bool lav_moment_read(LavStr text, LavType type, LavMoment *out);

/* False unless `term` is a well-typed date or dateTime. */
static inline bool lav_term_moment(LavTerm term, LavMoment *out) {
    return (term.type == LAV_TYPE_DATE || term.type == LAV_TYPE_DATE_TIME) &&
           lav_moment_read(term.text, term.type, out);
}

/* Canonical. `data` is NULL if there is no memory. */
LavStr lav_moment_text(LavArena *arena, const LavMoment *moment, LavType type);

/* Checks fields that were filled in, and turns 24:00:00 into the next day. */
bool lav_moment_settle(LavMoment *moment);
/* In UTC. */
LavMoment lav_moment_from_unix(int64_t seconds);
/* Takes a moment without a zone to be in UTC. */
int64_t lav_moment_to_unix(const LavMoment *moment);
/* LAV_ORDER_UNKNOWN if only one has a zone, and the answer depends on the other's. */
LavOrder lav_moment_compare(const LavMoment *a, const LavMoment *b);

#endif

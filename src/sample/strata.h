/* The groups of an answer, and the random rows that have been found of each. Without groups, there is one. */
#ifndef LAV_SAMPLE_STRATA_H
#define LAV_SAMPLE_STRATA_H

#include "sample/join/urn.h"
#include "sketch/hash_set.h"

typedef struct {
    uint32_t number;
    const LavValue *values; /* of the group's columns */
    size_t value_count;
    LavWeight tickets;
    uint64_t tried, won; /* random tickets, and those that were no blanks */
    bool is_exhausted;   /* each of its rows was seen, once */
    uint64_t seen;
    LAV_VEC(size_t) kept; /* a reservoir of those, by their numbers in `rows` */
    uint64_t quota;
} LavStratum;

/* Set the first few, and leave the rest zero. It must not move. */
typedef struct {
    LavArena *arena;
    const LavMonitor *monitor;
    size_t width;           /* of a row */
    LavColumnNumbers group; /* its columns there */
    uint64_t capacity;      /* of each reservoir */
    bool distinct;          /* a ticket that comes again is passed over */
    uint64_t random;

    LAV_VEC(LavStratum *) sorted; /* by their values. Those that are known to have no rows may be missing */
    LavPackedRows rows;
    LavUrn *urn; /* NULL if the answer was read whole */
    LavWeight tickets;
    uint64_t tried;
    bool is_hopeless; /* so many tickets are blanks that to read the answer whole is faster. Drawing has stopped */

    LavNumbering groups;
    LAV_VEC(LavStratum *) numbered;
    LavHashSet drawn;
    LAV_VEC(LavTicket) waiting;
} LavStrata;

/* One of these comes first. The second exhausts them all. */
LavStatus lav_strata_of_joins(LavStrata *strata, const LavLocalJob *job, LavDividedJoins joins, LavError **err);
LavStatus lav_strata_of_rows(LavStrata *strata, LavCursor *rows, LavError **err);

/* Draws until each has seen its quota, or is exhausted. */
LavStatus lav_strata_fill(LavStrata *strata, LavError **err);
/* Tries about so many tickets, to learn the sizes that are not known. */
LavStatus lav_strata_survey(LavStrata *strata, uint64_t trials, LavError **err);
/* Gives up, as drawing may, if a survey that large would take too long. */
bool lav_survey_is_hopeless(LavStrata *strata, uint64_t trials);

typedef struct {
    LavWeight estimate, low, high; /* the last two hold it in 95 surveys of 100 */
    bool is_exact;
} LavStratumSize;

LavStratumSize lav_stratum_size(const LavStrata *strata, const LavStratum *stratum);

#endif

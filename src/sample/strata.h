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
typedef LAV_VEC(LavStratum *) LavStratumList;

/* Set the first few, and leave the rest zero. It must not move. */
typedef struct {
    LavArena *arena;
    const LavMonitor *monitor;
    size_t width;           /* of a row */
    LavColumnNumbers group; /* its columns there */
    uint64_t capacity;      /* of each reservoir */
    bool distinct;          /* a ticket that comes again is passed over */
    uint64_t random;

    LavStratumList sorted; /* by their values. Those that are known to have no rows may be missing */
    LavPackedRows rows;
    LavUrn *urn; /* NULL if the answer was read whole */
    LavWeight tickets;
    uint64_t tried, won;
    bool has_warned;
    bool is_hopeless; /* so many tickets are blanks that to read the answer whole is faster. Drawing has stopped */

    LavNumbering groups;
    LavStratumList numbered;
    LavHashSet drawn;
    LAV_VEC(LavTicket) waiting;
} LavStrata;

/* One of these comes first. The second exhausts them all. */
LavStatus lav_strata_of_joins(LavStrata *strata, const LavLocalJob *job, LavDividedJoins joins, LavError **err);
LavStatus lav_strata_of_rows(LavStrata *strata, LavCursor *rows, LavError **err);

/* Draws until each of `which` has seen its quota, or is exhausted. */
LavStatus lav_strata_fill(LavStrata *strata, LavStratumList which, LavError **err);
/* Before so many trials: whether that makes them hopeless. If it only takes long, it warns. */
bool lav_strata_give_up(LavStrata *strata, double trials);

typedef struct {
    LavWeight estimate, low, high; /* the last two hold it in 95 surveys of 100 */
    bool is_exact;
} LavStratumSize;

/* Tries about so many tickets, to learn the sizes that are not known. */
LavStatus lav_strata_survey(LavStrata *strata, uint64_t trials, LavError **err);
/* An estimate is too high unless it is from a survey, since filling stops at a win. */
LavStratumSize lav_stratum_size(const LavStrata *strata, const LavStratum *stratum);
/* Of them all, from tickets of its own. What they have kept may change. */
LavStatus lav_strata_total(LavStrata *strata, LavStratumSize *out, LavError **err);

#endif

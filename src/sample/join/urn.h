/* A query's answer as an urn of numbered tickets. Each row has exactly one; the others, if there are any, are blanks.
 */
#ifndef LAV_SAMPLE_JOIN_URN_H
#define LAV_SAMPLE_JOIN_URN_H

#include "sample/join/weights.h"

typedef struct LavUrn LavUrn;

typedef struct {
    LavWeight number; /* below lav_urn_size() of the group */
    uint32_t group;   /* 0 if there are no groups */
} LavTicket;

/* Reads and weighs the joins' tables, and numbers their groups in `groups`. It borrows `job`. */
LavStatus lav_urn_new(LavArena *arena, const LavLocalJob *job, LavDividedJoins joins, LavNumbering *groups,
                      LavUrn **out, LavError **err);
LavWeight lav_urn_size(const LavUrn *urn, uint32_t group);
/* The ways through the joins before their cycles are closed, which running them would go. */
LavWeight lav_urn_paths(const LavUrn *urn);
bool lav_urn_has_blanks(const LavUrn *urn);

typedef struct {
    /* `row` has the plan's columns, and lasts only for the call. */
    LavStatus (*take)(void *context, const LavTicket *ticket, const LavValue *row, LavError **err);
    void *context;
} LavRowTaker;

/* Hands over the rows of those that are no blanks, in any order. */
LavStatus lav_urn_redeem(const LavUrn *urn, const LavTicket *tickets, size_t count, LavRowTaker taker, LavError **err);

#endif

/* A join's tables in memory, with a number for each value of a tie. */
#ifndef LAV_SAMPLE_JOIN_TABLES_H
#define LAV_SAMPLE_JOIN_TABLES_H

#include "engine/run/local.h"
#include "sample/join/divide.h"
#include "sample/numbering.h"

typedef struct {
    LavTies ties;           /* with LAV_GROUP_TIE, if it has the group */
    size_t width;           /* their count */
    LAV_VEC(uint32_t) tied; /* row after row, the numbers of its ties' values */
    LavPackedRows rest;     /* its other columns */
    /* The rows that may have a part in the join. Their order follows from their values, so that a seed gives the same
     * sample whichever index SQLite read them by. */
    LAV_VEC(uint32_t) live;
} LavHeldTable;

typedef struct {
    LavHeldTable *tables;
    LavTableSize *sizes; /* of their live rows */
    size_t count;
    size_t values[LAV_MOST_TIES + 1]; /* by tie, how many numbers there are */
} LavHeldTables;

/* The groups are numbered in `groups`, which several joins may share. Each exclusion must have its keys. */
LavStatus lav_hold_tables(LavArena *arena, const LavLocalJob *job, const LavDividedJoin *join, LavNumbering *groups,
                          LavHeldTables *out, LavError **err);

/* Writes the numbers of the row's values, each at the index of its tie. */
static inline void lav_read_ties(const LavHeldTable *table, uint32_t row, uint32_t *values) {
    size_t at = row * table->width;
    for (LavTies ties = table->ties; ties; ties &= ties - 1) values[lav_lowest_tie(ties)] = table->tied.items[at++];
}

#endif

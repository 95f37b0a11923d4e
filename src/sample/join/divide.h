/* The work on an inner join, shared out. SQLite reads each table under its own conditions. The sampler matches the
 * equalities between tables, and so finds *candidates*. SQLite then holds those that are drawn to the other conditions,
 * and computes their columns. */
#ifndef LAV_SAMPLE_JOIN_DIVIDE_H
#define LAV_SAMPLE_JOIN_DIVIDE_H

#include "engine/split/split.h"
#include "sample/join/tree.h"
#include "table/groups.h"

typedef struct LavDividedJoin LavDividedJoin;
typedef LAV_VEC(LavDividedJoin) LavDividedJoins;

/* Leaves out the rows whose `values` are a group of `part`. */
typedef struct {
    LavScalars values;
    LavDividedJoins part;
    const struct LavNumbering *keys; /* those groups, once they have been found */
} LavExclusion;

typedef struct {
    /* Has a column for each of its ties, from the lowest; then the group's parts, if it has the group; then the rest;
     * and then the values of each exclusion. */
    LavFragment *rows;
    LavTies ties;
    size_t group_width, rest_width;
    LAV_VEC(LavExclusion) exclusions;
} LavJoinTable;

static inline LavTies lav_ties_with_group(const LavJoinTable *table) {
    return table->ties | (LavTies)(table->group_width > 0) << LAV_GROUP_TIE;
}

struct LavDividedJoin {
    LAV_VEC(LavJoinTable) tables;
    bool has_filter; /* a condition that only the check tests */
    /* Only the table of this is set. A row is a number, and then the rest of each table's row in turn. */
    LavFragment *candidates;
    LavFragment *check; /* reads that; a row is the number, and then the plan's columns */
};

/* `group` are columns of the plan's root. Gives NULL, or why the plan can't be divided, to follow "the query". */
const char *lav_divide_plan(LavPlan *plan, const LavPlanOptions *options, LavColumnNumbers group, LavDividedJoins *out);
/* Adds all of theirs. */
void lav_list_statements(LavArena *arena, LavDividedJoins joins, LavFragments *out);

#endif

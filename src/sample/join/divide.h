/* The work on an inner join, shared out. SQLite reads each table under its own conditions. The sampler matches the
 * equalities between tables, and so finds *candidates*. SQLite then holds those that are drawn to the other conditions,
 * and computes their columns. */
#ifndef LAV_SAMPLE_JOIN_DIVIDE_H
#define LAV_SAMPLE_JOIN_DIVIDE_H

#include "engine/split/split.h"
#include "sample/join/tree.h"
#include "table/groups.h"

typedef struct {
    /* Has a column for each of its ties, from the lowest; then the group's parts, if it has the group; then the rest.
     */
    LavFragment *rows;
    LavTies ties;
    size_t group_width, rest_width;
} LavJoinTable;

typedef struct {
    LAV_VEC(LavJoinTable) tables;
    size_t group_table; /* LAV_NONE if there are no groups */
    bool has_filter;    /* a condition that is no tie spans tables */
    /* Only the table of this is set. A row is a number, and then the rest of each table's row in turn. */
    LavFragment *candidates;
    LavFragment *check; /* reads that; a row is the number, and then the plan's columns */
} LavDividedJoin;
typedef LAV_VEC(LavDividedJoin) LavDividedJoins;

/* `group` are columns of the plan's root. Gives NULL, or why the plan can't be divided, to follow "the query". */
const char *lav_divide_plan(LavPlan *plan, const LavPlanOptions *options, LavColumnNumbers group, LavDividedJoins *out);

#endif

/* Rows in groups, what each group has in a column, and how well that bears out a dependency. */
#ifndef LAV_REPAIR_VOTES_H
#define LAV_REPAIR_VOTES_H

#include "repair/frame.h"

typedef struct {
    uint32_t *items;
    size_t count;
} LavRowList;

typedef struct {
    uint32_t *rows, *starts; /* one more start than there are groups */
    uint32_t count;
} LavRowGroups;

/* A group for each key below `key_count`, in which `rows` keep their order. `keys` has one for each row of the frame;
 * a row with LAV_NOT_THERE is left out. Without items, `rows` are the first of the frame. False if there is no memory.
 */
bool lav_group_rows(LavArena *arena, LavRowList rows, const uint32_t *keys, uint32_t key_count, LavRowGroups *out);

static inline LavRowList lav_row_group(const LavRowGroups *groups, uint32_t group) {
    return (LavRowList){groups->rows + groups->starts[group], groups->starts[group + 1] - groups->starts[group]};
}

/* Missing cells have no vote. */
typedef struct {
    uint32_t first, for_first; /* the commonest value, and its votes */
    uint32_t second, for_second;
    uint32_t total;
} LavVotes;

/* A column that is voted on. */
typedef struct {
    const uint32_t *cells;
    const uint32_t *counts; /* of each value in the whole column */
    uint32_t *scratch;      /* as long; zero between calls */
    uint32_t filled;        /* cells that are not missing */
    uint32_t distinct, commonest;
} LavElectorate;

bool lav_electorate_open(LavArena *arena, const LavFrame *frame, uint32_t column, LavElectorate *out);
LavVotes lav_count_votes(const LavElectorate *column, LavRowList rows);

/* One row of each group sets its value, and each of the others is a check. */
typedef struct {
    uint32_t checks, failures;
    uint32_t groups; /* with a check */
    uint32_t voters; /* in any group */
    double accuracy; /* the share of checks that pass */
    double lift;     /* the share of a blind guess's failures that the dependency avoids */
    double surprise; /* about -log of the chance that unrelated columns would do as well */
} LavSupport;

LavSupport lav_support(const LavElectorate *column, const LavVotes *votes, size_t count);
/* The same for a rule that gives one value to one group. */
LavSupport lav_constant_support(const LavElectorate *column, LavVotes votes);

/* With one more failure, so that a few checks don't make a dependency seem perfect. */
static inline double lav_failure_rate(LavSupport support) {
    return (support.failures + 1.0) / (support.checks + 1.0);
}

/* Whether the dependency holds well enough that it is no chance, and that a group's majority means something. */
bool lav_nearly_holds(LavSupport support);
/* The same by a lower standard, for one that corrections may bear out. */
bool lav_loosely_holds(LavSupport support);

#endif

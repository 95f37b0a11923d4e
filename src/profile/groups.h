/* How a table's rows fall into groups, by each of some columns and by each combination of them. */
#ifndef LAV_PROFILE_GROUPS_H
#define LAV_PROFILE_GROUPS_H

#include "table/groups.h"
#include "table/table.h"

typedef struct {
    LavStr name;
    const LavTerm *values; /* parallel to its grouping's columns */
    uint64_t rows, incomplete;
    uint64_t *missing; /* by attribute */
} LavRowGroup;

typedef struct {
    const char *name;              /* its columns' */
    LAV_VEC(LavRowGroup *) groups; /* the smallest first, with the combinations that no row has if they are few */
    double possible;               /* the combinations of the columns' values */
} LavGrouping;

typedef struct {
    LavTexts attributes;
    LavRowGroup whole;
    LAV_VEC(LavGrouping) groupings; /* by one column first */
} LavTableGroups;

/* Reads the table once. `columns` are as for lav_find_columns(). */
LavStatus lav_count_groups(LavArena *arena, const LavTable *table, const char *const *columns, size_t count,
                           LavTableGroups *out, LavError **err);
LavStatus lav_report_groups(LavTable *const *tables, size_t count, const LavGroupOptions *opts, LavRows **out,
                            LavError **err);

#endif

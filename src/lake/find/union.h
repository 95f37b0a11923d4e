/* The tables that have more rows like those of a given one. */
#ifndef LAV_LAKE_FIND_UNION_H
#define LAV_LAKE_FIND_UNION_H

#include "lake/find/evidence.h"

typedef struct {
    const LavContents *contents;
    LavMeaningSources meaning;
    /* For a concept, whose features are the columns: */
    const char *title;          /* its names, for which alone a table's path counts; NULL for a table */
    const char *const *aliases; /* another name for each column, or NULL */
} LavUnionQuery;

typedef struct {
    uint32_t ours;
    LavAlikeColumn theirs;
} LavAlignedColumn;
typedef LAV_VEC(LavAlignedColumn) LavAlignedColumns;

/* A hit's score is from 0 to 1, and its detail is the LavAlignedColumns, one to one and in the order of ours. */
LavStatus lav_find_unionable(LavFinder *finder, const LavUnionQuery *query, LavError **err);

#endif

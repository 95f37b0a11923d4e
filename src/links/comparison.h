/* What the sources say of a link's two ends, side by side. */
#ifndef LAV_LINKS_COMPARISON_H
#define LAV_LINKS_COMPARISON_H

#include "links/linker.h"

typedef LAV_VEC(LavStr) LavEndValues;

typedef struct {
    const char *name;
    LavEndValues ends[2]; /* sorted */
} LavComparedRow;

/* Start with the first three. */
typedef struct {
    LavArena *arena;
    LavLinker *linker;
    size_t most; /* values of an instance in one row */
    const char *headings[2];
    LAV_VEC(LavComparedRow *) rows;
} LavEndComparison;

/* A row for each feature and relation of two instances, whose facts the census has; or one with samples of an attribute
 * and a feature. */
LavStatus lav_compare_ends(LavEndComparison *comparison, LavEnds ends, LavError **err);
bool lav_ends_agree(const LavComparedRow *row);

#endif

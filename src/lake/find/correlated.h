/* The numeric columns that correlate with a target, after a join that is never made (Santos et al., 2021).
 *
 * Both sides are averaged by key. The lake has only a sketch of its side, with its extreme keys and a uniform
 * sample of the others. So the sketched keys that the searched table has too are such a sample of the join. */
#ifndef LAV_LAKE_FIND_CORRELATED_H
#define LAV_LAKE_FIND_CORRELATED_H

#include "lake/find/hits.h"

typedef struct {
    const LavContents *contents; /* with its cells */
    size_t key, target;
    size_t sensitive; /* SIZE_MAX for none */
} LavCorrelationQuery;

typedef struct {
    uint32_t key;               /* the position of the column that it is joined on */
    double estimate, low, high; /* Pearson's, with its interval of 95% */
    uint32_t sampled, overlap;  /* the keys that it is from, and all those of the join */
    double sensitive;           /* its correlation with that; NaN if it has none */
} LavCorrelation;

/* A hit's score is the least strength in its interval, lowered by its correlation with what is sensitive. Its detail is
 * a LavCorrelation, by the key under which that is greatest. */
LavStatus lav_find_correlated(LavFinder *finder, const LavCorrelationQuery *query, LavError **err);

#endif

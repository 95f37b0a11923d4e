/* What makes a result good, and the user's statements about which of that matters more. */
#ifndef LAV_WRANGLE_CRITERIA_H
#define LAV_WRANGLE_CRITERIA_H

#include "base/error.h"
#include "base/vec.h"

/* The last is of whole rows, and the others also of one column. */
typedef enum { LAV_COMPLETENESS, LAV_ACCURACY, LAV_CONSISTENCY, LAV_RELEVANCE, LAV_CRITERIA } LavCriterion;
extern const char *const lav_criteria[LAV_CRITERIA];

/* How much of a score the user's priorities decide. The rest keeps them from trading all else for a trifle. */
#define LAV_STATED_SHARE 0.8

/* LAV_CRITERIA if it is none. */
LavCriterion lav_criterion_named(LavStr name);

typedef struct {
    LavCriterion criterion;
    const char *column; /* "" for all */
} LavConcern;

typedef struct {
    LavConcern more, less;
    double times; /* on Saaty's scale, from 1 to 9 */
} LavPriority;

/* The statement's columns are among `columns`, and are given as those are spelt. */
LavStatus lav_priority_parse(LavArena *arena, const char *statement, LavTexts columns, LavWhere where, LavPriority *out,
                             LavError **err);

#endif

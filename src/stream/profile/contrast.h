/* Whether an attribute's recent values differ from its usual ones. A difference counts only if
 *   1. chance would give it less than once in a few million times, were the records drawn independently;
 *   2. it moves at least the share `least` of the records or values;
 *   3. it is more than the sketches' own errors can explain. */
#ifndef LAV_STREAM_PROFILE_CONTRAST_H
#define LAV_STREAM_PROFILE_CONTRAST_H

#include "stream/profile/shape.h"

/* In the order in which they are looked for. */
typedef enum {
    LAV_DRIFT_NONE,
    LAV_DRIFT_NEW,
    LAV_DRIFT_GONE,
    LAV_DRIFT_TYPE,
    LAV_DRIFT_MISSING,
    LAV_DRIFT_NUMBERS,
    LAV_DRIFT_VALUES,
    LAV_DRIFT_KINDS
} LavDriftKind;

extern const char *const lav_drift_names[LAV_DRIFT_KINDS];

/* How much of an attribute is new even without drift. */
typedef struct {
    LavProportion novelty;  /* of its different values, or of the words of prose */
    LavProportion turnover; /* of all its values, those that are new and yet repeated */
} LavChurn;

typedef struct {
    LavArena *arena; /* for the work and the words; lack of memory marks it */
    const LavFieldSketch *usual, *recent;
    LavShape usual_shape, recent_shape;
    LavChurn churn; /* in earlier contrasts */
    double least;
} LavContrast;

typedef struct {
    LavDriftKind kind;
    double share; /* that moved */
    const char *detail;
} LavDifference;

/* The first that is found. That it is new or gone is for schema.h to tell. */
LavDifference lav_contrast(const LavContrast *contrast);
/* Its churn, with that of this contrast. */
LavChurn lav_contrast_churn(const LavContrast *contrast);

#endif

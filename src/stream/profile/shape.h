/* How often an attribute has a value, and of which types; and whether two such shares differ. */
#ifndef LAV_STREAM_PROFILE_SHAPE_H
#define LAV_STREAM_PROFILE_SHAPE_H

#include "stream/profile/figures.h"

/* Chance gives a surprise of s about once in e^s times. */
#define LAV_SURPRISING 16.0

typedef struct {
    uint64_t part, whole;
} LavProportion;

double lav_share(LavProportion p);
/* The logarithm of how much likelier they are with a share each than with one for both: half of the G-test's G. */
double lav_surprise(LavProportion a, LavProportion b);
void lav_proportion_code(LavCoder *coder, LavProportion *proportion);

/* Values in lists, those outside lists, and then each family. */
enum { LAV_TYPE_FEATURES = 2 + LAV_VALUE_FAMILIES };

extern const char *const lav_type_feature_names[LAV_TYPE_FEATURES];

typedef struct {
    LavProportion presence;                 /* of the records */
    LavProportion types[LAV_TYPE_FEATURES]; /* of the values */
} LavShape;

/* `field` may be NULL. */
LavShape lav_shape_of(const LavFieldSketch *field, uint64_t records);
void lav_shape_add(LavShape *shape, LavShape more);
void lav_shape_code(LavCoder *coder, LavShape *shape);

#endif

/* How large an attribute's numbers are, and whether two lots of them are in the same unit. */
#ifndef LAV_EVOLVE_CHECK_SCALE_H
#define LAV_EVOLVE_CHECK_SCALE_H

#include "sketch/quantiles.h"

typedef enum { LAV_MEASURE_WHOLE, LAV_MEASURE_FRACTIONAL, LAV_MEASURE_TIME } LavMeasure;

enum { LAV_TENTH, LAV_QUARTER, LAV_MEDIAN, LAV_THREE_QUARTERS, LAV_NINE_TENTHS, LAV_SCALE_MARKS };

/* Of the magnitudes of those that are not zero, which is zero in every unit. Times are in Unix seconds. */
typedef struct {
    LavMeasure measure;
    uint64_t count;
    double at[LAV_SCALE_MARKS];
} LavScale;
typedef LAV_VEC(LavScale) LavScales;

/* There is at least one, and all are above zero. */
LavScale lav_scale_of(LavArena *arena, const LavQuantiles *magnitudes, LavMeasure measure);
/* To six digits. */
double lav_round_figure(double value);

typedef enum {
    LAV_SCALE_KEPT,     /* or there is too little to tell */
    LAV_SCALE_SHIFTED,  /* they have left their range, but not as with another unit */
    LAV_SCALE_MIXED,    /* a good part of them are in another unit */
    LAV_SCALE_RESCALED, /* they all are */
} LavScaleVerdict;

typedef struct {
    LavScaleVerdict verdict;
    double factor;
    LavScale before;
} LavScaleChange;

/* Against the nearest of `known`. */
LavScaleChange lav_scale_change(LavScales known, const LavScale *now);
/* Adds `scale` if it is sure enough to judge others by, and unlike all of `known`. */
void lav_scales_follow(LavArena *arena, LavScales *known, const LavScale *scale);

#endif

/* The mean and the central moments of finite numbers. Sums of powers would cancel, so they are kept about the mean
 * (Pébay, 2008). Zeroed moments are those of no numbers. */
#ifndef LAV_SKETCH_MOMENTS_H
#define LAV_SKETCH_MOMENTS_H

#include <stdint.h>

typedef struct {
    uint64_t count;
    double mean;
    double squares, cubes, fourths; /* sums of the powers of each number's distance from the mean */
} LavMoments;

void lav_moments_merge(LavMoments *moments, const LavMoments *other);

static inline void lav_moments_add(LavMoments *moments, double value, uint64_t times) {
    lav_moments_merge(moments, &(LavMoments){.count = times, .mean = value});
}

/* These are NaN where they are undefined, or beyond a double. */
double lav_moments_mean(const LavMoments *moments);
/* A sample's, with count - 1. */
double lav_moments_deviation(const LavMoments *moments);
double lav_moments_skewness(const LavMoments *moments);
/* The excess over a normal distribution's. */
double lav_moments_kurtosis(const LavMoments *moments);

#endif

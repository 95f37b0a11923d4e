#include "sketch/moments.h"

#include <math.h>

void lav_moments_merge(LavMoments *moments, const LavMoments *other) {
    if (!moments->count || !other->count) {
        if (other->count) *moments = *other;
        return;
    }
    const LavMoments a = *moments, b = *other;
    double count = (double)(a.count + b.count), p = (double)a.count / count, q = (double)b.count / count;
    double gap = b.mean - a.mean, between = gap * gap * p * q * count;
    moments->count += b.count;
    moments->mean += gap * q;
    moments->squares += b.squares + between;
    moments->cubes += b.cubes + between * gap * (p - q) + 3 * gap * (p * b.squares - q * a.squares);
    moments->fourths += b.fourths + between * gap * gap * (p * p - p * q + q * q) +
                        6 * gap * gap * (p * p * b.squares + q * q * a.squares) + 4 * gap * (p * b.cubes - q * a.cubes);
}

static double if_finite(double value) {
    return isfinite(value) ? value : NAN;
}

/* NaN if all the numbers are the same. */
static double variance(const LavMoments *moments) {
    return moments->squares > 0 ? if_finite(moments->squares / (double)moments->count) : NAN;
}

double lav_moments_mean(const LavMoments *moments) {
    return moments->count ? if_finite(moments->mean) : NAN;
}

double lav_moments_deviation(const LavMoments *moments) {
    return moments->count > 1 ? if_finite(sqrt(moments->squares / (double)(moments->count - 1))) : NAN;
}

double lav_moments_skewness(const LavMoments *moments) {
    return if_finite(moments->cubes / variance(moments) / sqrt(variance(moments)) / (double)moments->count);
}

double lav_moments_kurtosis(const LavMoments *moments) {
    return if_finite(moments->fourths / variance(moments) / variance(moments) / (double)moments->count - 3);
}

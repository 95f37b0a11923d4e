#include "sketch/vector.h"

#include <math.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(LAV_VECTOR_LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

#define INLINE __attribute__((always_inline)) static inline

INLINE void add_term(Lanes *sum, const Lanes *a, const Lanes *b, bool is_distance) {
    *sum += is_distance ? (*a - *b) * (*a - *b) : *a * *b;
}

/* Two sums, so that an addition need not wait for the one before it. */
INLINE float sum_terms(const float *first, const float *second, size_t width, bool is_distance) {
    const Lanes *a = (const Lanes *)first, *b = (const Lanes *)second;
    size_t count = width / LAV_VECTOR_LANES;
    Lanes even = {0}, odd = {0};
    for (size_t i = 0; i + 1 < count; i += 2) {
        add_term(&even, &a[i], &b[i], is_distance);
        add_term(&odd, &a[i + 1], &b[i + 1], is_distance);
    }
    if (count % 2) add_term(&even, &a[count - 1], &b[count - 1], is_distance);
    Lanes sum = even + odd;
    return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
}

#if defined __x86_64__ || defined __i386__
#define HAS_AVX2_PATH
__attribute__((target("avx2"))) static float dot_by_avx2(const float *a, const float *b, size_t width) {
    return sum_terms(a, b, width, false);
}

__attribute__((target("avx2"))) static float distance_by_avx2(const float *a, const float *b, size_t width) {
    return sum_terms(a, b, width, true);
}
#endif

float lav_dot(const float *a, const float *b, size_t width) {
#ifdef HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2")) return dot_by_avx2(a, b, width);
#endif
    return sum_terms(a, b, width, false);
}

float lav_squared_distance(const float *a, const float *b, size_t width) {
#ifdef HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2")) return distance_by_avx2(a, b, width);
#endif
    return sum_terms(a, b, width, true);
}

bool lav_make_unit(float *vector, size_t width) {
    double squares = 0; /* which a float might not hold */
    for (size_t i = 0; i < width; i++) squares += (double)vector[i] * vector[i];
    if (squares == 0 || !isfinite(squares)) return false;
    double scale = 1 / sqrt(squares);
    for (size_t i = 0; i < width; i++) vector[i] = (float)(vector[i] * scale);
    return true;
}

#include "sketch/vector.h"

#include <math.h>
#include <string.h>

typedef float Lanes __attribute__((vector_size(LAV_VECTOR_LANES * sizeof(float)), aligned(sizeof(float)), may_alias));

/* Two sums, so that an addition need not wait for the one before it. */
__attribute__((always_inline)) static inline float dot(const Lanes *a, const Lanes *b, size_t count) {
    Lanes even = {0}, odd = {0};
    for (size_t i = 0; i + 1 < count; i += 2) {
        even += a[i] * b[i];
        odd += a[i + 1] * b[i + 1];
    }
    if (count % 2) even += a[count - 1] * b[count - 1];
    Lanes sum = even + odd;
    return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
}

#if defined __x86_64__ || defined __i386__
#define HAS_AVX2_PATH
__attribute__((target("avx2"))) static float dot_by_avx2(const Lanes *a, const Lanes *b, size_t count) {
    return dot(a, b, count);
}
#endif

float lav_dot(const float *a, const float *b, size_t width) {
#ifdef HAS_AVX2_PATH
    if (__builtin_cpu_supports("avx2"))
        return dot_by_avx2((const Lanes *)a, (const Lanes *)b, width / LAV_VECTOR_LANES);
#endif
    return dot((const Lanes *)a, (const Lanes *)b, width / LAV_VECTOR_LANES);
}

bool lav_make_unit(float *vector, size_t width) {
    double squares = 0; /* which a float might not hold */
    for (size_t i = 0; i < width; i++) squares += (double)vector[i] * vector[i];
    if (squares == 0 || !isfinite(squares)) return false;
    double scale = 1 / sqrt(squares);
    for (size_t i = 0; i < width; i++) vector[i] = (float)(vector[i] * scale);
    return true;
}

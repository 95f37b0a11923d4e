/* Dense vectors of floats. */
#ifndef LAV_SKETCH_VECTOR_H
#define LAV_SKETCH_VECTOR_H

#include <stdbool.h>
#include <stddef.h>

/* A vector's width is a multiple of this. Zeros fill it up. */
enum { LAV_VECTOR_LANES = 8 };

static inline size_t lav_vector_width(size_t dimensions) {
    return (dimensions + LAV_VECTOR_LANES - 1) / LAV_VECTOR_LANES * LAV_VECTOR_LANES;
}

/* With AVX2 where the processor has it, and to the last bit the same without. Of unit vectors, it is their cosine. */
float lav_dot(const float *a, const float *b, size_t width);
/* Likewise. */
float lav_squared_distance(const float *a, const float *b, size_t width);
/* Scales it to a length of 1. False if it has no direction. */
bool lav_make_unit(float *vector, size_t width);

#endif

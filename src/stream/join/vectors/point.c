#include "stream/join/vectors/point.h"

#include <math.h>

/* What rounding in doubles can add to a cosine. */
static const double COSINE_ERROR = 1e-10;

/* Several sums, so that an addition need not wait for the one before it. */
static double length_of(const LavJoinRecord *record) {
    const double *x = record->numbers, *end = x + record->size;
    double a = 0, b = 0, c = 0, d = 0;
    for (; end - x >= 4; x += 4) a += x[0] * x[0], b += x[1] * x[1], c += x[2] * x[2], d += x[3] * x[3];
    for (; x < end; x++) a += *x * *x;
    return sqrt(a + b + c + d);
}

double lav_point_of(const LavJoinRule *rule, const LavJoinRecord *record, float *point) {
    bool is_cosine = rule->measure == LAV_JOIN_COSINE;
    double length = length_of(record), scale = is_cosine ? 1 / length : 1;
    for (size_t i = 0; i < record->size; i++) point[i] = (float)(record->numbers[i] * scale);
    double reach = is_cosine ? sqrt(2 - 2 * rule->threshold + COSINE_ERROR) : rule->threshold;
    return reach + 2 * FLT_EPSILON * (length * scale + reach);
}

bool lav_vectors_pass(const LavJoinRule *rule, const LavJoinRecord *a, const LavJoinRecord *b, double *score) {
    const double *x = a->numbers, *y = b->numbers;
    double sum = 0, x_squares = 0, y_squares = 0;
    if (rule->measure == LAV_JOIN_EUCLIDEAN) {
        for (size_t i = 0; i < a->size; i++) sum += (x[i] - y[i]) * (x[i] - y[i]);
        return (*score = sqrt(sum)) <= rule->threshold;
    }
    for (size_t i = 0; i < a->size; i++) sum += x[i] * y[i], x_squares += x[i] * x[i], y_squares += y[i] * y[i];
    /* With one root, equal vectors give exactly 1. */
    *score = fmax(-1, fmin(1, sum / sqrt(x_squares * y_squares)));
    return *score >= rule->threshold;
}

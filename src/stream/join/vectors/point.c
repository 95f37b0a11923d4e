#include "stream/join/vectors/point.h"

#include <math.h>

/* What rounding in doubles can add to a cosine. */
static const double COSINE_ERROR = 1e-10;

double lav_point_of(const LavJoinRule *rule, const LavJoinRecord *record, float *point) {
    bool is_cosine = rule->measure == LAV_JOIN_COSINE;
    double squares = 0;
    for (size_t i = 0; i < record->size; i++) squares += record->numbers[i] * record->numbers[i];
    double length = sqrt(squares), scale = is_cosine ? 1 / length : 1;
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

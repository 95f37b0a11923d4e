/* A vector as the filters see it: floats, and for a cosine of length one, so that both measures are distances. Floats
 * only rule pairs out, with room for their rounding. The record's own doubles decide. */
#ifndef LAV_STREAM_JOIN_VECTORS_POINT_H
#define LAV_STREAM_JOIN_VECTORS_POINT_H

#include <float.h>

#include "stream/join/rule.h"

/* More than all the squares that are too small for a float. */
#define LAV_UNDERFLOW 1e-30

/* Several times the relative error of a sum of so many squares in floats. */
static inline double lav_sum_error(size_t dimensions) {
    return 8 * (double)(dimensions + 8) * FLT_EPSILON;
}

/* Writes the record's point, and gives how far from it the point of a partner can be. */
double lav_point_of(const LavJoinRule *rule, const LavJoinRecord *record, float *point);
/* Whether two records of one size pass. */
bool lav_vectors_pass(const LavJoinRule *rule, const LavJoinRecord *a, const LavJoinRecord *b, double *score);

#endif

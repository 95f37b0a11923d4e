/* Sharing a number of rows among groups. */
#ifndef LAV_SAMPLE_SHARES_H
#define LAV_SAMPLE_SHARES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double weight;
    uint64_t least, most;
    uint64_t rows; /* the result */
} LavShare;

/* In proportion to the weights, as far as the limits let it be. A part of a row becomes a whole one with that
 * probability, if `luck` is uniform from 0 to 1. The rows add up to `total`, unless the limits don't allow it. */
void lav_share_out(LavShare *shares, size_t count, uint64_t total, double luck);

#endif

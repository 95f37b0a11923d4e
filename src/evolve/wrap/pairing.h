/* Which rows of the sample are about the same things as which earlier rows, told from values alone. */
#ifndef LAV_EVOLVE_WRAP_PAIRING_H
#define LAV_EVOLVE_WRAP_PAIRING_H

#include "evolve/wrap/earlier.h"

/* An attribute and a field that have values in common. */
typedef struct {
    size_t attribute, field;
    const LavSeries *earlier, *later; /* theirs, or those of a form of the key that they are in */
    size_t shared;                    /* different values */
    bool is_telling;                  /* they are not such as unrelated tables share, like the numbers from 1 */
    bool is_key_form;                 /* it stands for all parts of the key */
} LavAnchor;
typedef LAV_VEC(LavAnchor) LavAnchors;

typedef struct {
    size_t *order;    /* of all the sample's rows, with the paired ones first */
    size_t *partners; /* the earlier row of each of those */
    size_t count;
    LavAnchors anchors; /* by which they were paired */
} LavPairing;

typedef LAV_VEC(LavPairing) LavPairings;

/* A few that differ, the likeliest first. `texts` has a series for each of the sample's fields. Lack of memory marks
 * the arena. */
LavPairings lav_pair_rows(LavArena *arena, const LavEarlierRows *earlier, const LavSample *sample,
                          const LavSeries *texts);

#endif

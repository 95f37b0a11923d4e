/* Very wide tables have too many pairs of attributes to compare all their values. A byte for each value of a sample
 * shows which pairs are worth it. */
#ifndef LAV_ALIGN_SHORTLIST_H
#define LAV_ALIGN_SHORTLIST_H

#include "align/aligner.h"

enum { LAV_SHORTLIST_SIZE = 4 };

/* Of right roles, the best first. */
typedef struct {
    struct {
        uint32_t role, matches; /* none in a free place */
    } places[LAV_SHORTLIST_SIZE];
} LavShortlist;

/* One for each left attribute. NULL if the sample's instances are narrow enough to need none, or `arena` has failed. */
const LavShortlist *lav_shortlist_roles(const LavAligner *aligner, LavPairs sample, LavArena *arena);

#endif

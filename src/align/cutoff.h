/* How much evidence makes a pair likelier than not, in this data. */
#ifndef LAV_ALIGN_CUTOFF_H
#define LAV_ALIGN_CUTOFF_H

#include "align/aligner.h"

/* For the left instances of one kind. */
typedef struct {
    float bits;
    float links; /* about how many there are above it; at least 1 */
} LavCutoff;

/* Fills one for each kind on the left. False if there is no memory. */
bool lav_choose_cutoffs(LavAligner *aligner, LavCutoff *out);

/* log2 of the odds that the two are the same, rivals aside. */
float lav_log_odds(const LavAligner *aligner, const LavCutoff *cutoffs, const LavCandidate *pair);

#endif

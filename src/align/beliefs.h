/* From each pair's evidence to its probability, when an instance can be in only one pair. */
#ifndef LAV_ALIGN_BELIEFS_H
#define LAV_ALIGN_BELIEFS_H

#include "align/cutoff.h"

/* Sets each candidate's score. False if there is no memory. */
bool lav_score_candidates(LavAligner *aligner, const LavCutoff *cutoffs);

#endif

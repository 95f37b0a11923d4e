/* The pairs of instances that are worth comparing. There are a few for each instance, however large the sides. */
#ifndef LAV_ALIGN_CANDIDATES_H
#define LAV_ALIGN_CANDIDATES_H

#include "align/aligner.h"

/* How many an instance looks for. */
uint32_t lav_candidate_quota(const LavAligner *aligner);

/* Adds those that share rare keys. Their score is a first guess, which is only good for ordering them. */
LavStatus lav_search_candidates(LavAligner *aligner, LavError **err);

/* Adds the pairs, which are in any order and may be there already, with their scores. */
LavStatus lav_add_candidates(LavAligner *aligner, LavPairs pairs, LavKnown known, LavError **err);

/* NULL if they are not a candidate. */
LavCandidate *lav_find_candidate(const LavAligner *aligner, uint32_t left, uint32_t right);

#endif

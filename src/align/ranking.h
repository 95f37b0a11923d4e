/* Candidates from the best down, and instances that a walk down them has taken. */
#ifndef LAV_ALIGN_RANKING_H
#define LAV_ALIGN_RANKING_H

#include "align/aligner.h"

typedef struct {
    float merit;
    uint32_t candidate;
} LavRankedCandidate;

typedef struct {
    LAV_VEC(LavRankedCandidate) order;
    bool *taken[LAV_HANDS];
} LavRanking;

/* NAN leaves the candidate out. */
typedef float LavMerit(const LavAligner *aligner, const LavCandidate *pair, const void *context);

/* Of the open candidates. The instances of those known to be the same are taken. False if there is no memory; free it
 * even so. */
bool lav_rank(const LavAligner *aligner, LavMerit *merit, const void *context, LavRanking *out);
void lav_ranking_free(LavRanking *ranking);

/* Takes both instances, if both are free. */
bool lav_ranking_take(LavRanking *ranking, const LavCandidate *pair);

#endif

/* Rows of one side that are the same throughout would be each other's rivals, and make every pair of theirs seem to be
 * chance. So only the first, the original, is aligned, and its copies follow it in the end. */
#ifndef LAV_ALIGN_COPIES_H
#define LAV_ALIGN_COPIES_H

#include "align/aligner.h"

typedef struct LavCopies {
    uint32_t original; /* itself, unless it is a copy */
    uint32_t next;     /* a later copy of the same original, or 0 */
    uint32_t count;    /* of itself and those later ones */
} LavCopies;

/* One for each instance, on the heap; NULL if there is no memory. An instance that has relations, or is in a known
 * pair, is in no group. */
LavCopies *lav_find_copies(const LavAligner *aligner, LavHand hand);

static inline uint32_t lav_original(const LavAligner *aligner, LavHand hand, uint32_t instance) {
    return aligner->copies[hand][instance].original;
}

/* How many pairs one of originals stands for. */
static inline float lav_pairs_of_copies(const LavAligner *aligner, const LavCandidate *pair) {
    return (float)aligner->copies[LAV_LEFT][pair->of[LAV_LEFT]].count *
           (float)aligner->copies[LAV_RIGHT][pair->of[LAV_RIGHT]].count;
}

/* Of a pair of originals, and of their copies. Which of these gets the one partner is a toss-up. */
float lav_score_of_copies(const LavAligner *aligner, const LavCandidate *pair);

/* Extends the links to the copies, drops what then scores below `least`, and notes in `out` what is left out. False if
 * there is no memory. */
bool lav_link_copies(LavAligner *aligner, float least, LavAlignment *out);

#endif

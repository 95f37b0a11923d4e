/* Pairs of instances that alone have something. */
#ifndef LAV_ALIGN_MARKS_H
#define LAV_ALIGN_MARKS_H

#include "align/aligner.h"

typedef struct {
    uint64_t what;
    LavHand hand;
    uint32_t instance;
} LavMark;
typedef LAV_VEC(LavMark) LavMarks;

void lav_sort_marks(LavMarks marks);
/* Takes sorted marks off the front, up to the next that one instance of each side has. False if there is none. */
bool lav_next_marked_pair(LavMarks *marks, LavPair *out);

/* Where no attribute tells instances apart but several do together, as a country and a year, the search meets too many
 * that share one. This adds the candidates that share all. */
LavStatus lav_add_combinations(LavAligner *aligner, LavError **err);

#endif

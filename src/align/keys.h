/* The keys by which an instance is looked up on the other side: its values, words and rare shingles, all its values
 * together, and the bands of a MinHash signature of its shingles. */
#ifndef LAV_ALIGN_KEYS_H
#define LAV_ALIGN_KEYS_H

#include "align/aligner.h"

typedef struct {
    LAV_VEC(uint32_t) all;
    uint32_t *starts; /* of each instance's, and of none after the last */
} LavSearchKeys;

/* A shingle is rare if the other side has it at most `most_uses` times. False if there is no memory, or after an
 * interruption. Free them even so. */
bool lav_keys_make(const LavAligner *aligner, LavHand hand, uint32_t most_uses, LavSearchKeys *out);
void lav_keys_free(LavSearchKeys *keys);

#endif

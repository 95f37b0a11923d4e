/* Values that are spelt alike. Their similarity is the Jaccard similarity of their shingles, if they have the same
 * digits: "Room 101" is not a misspelt "Room 102". A plain number is only like itself, however it is written. */
#ifndef LAV_LAKE_MEANING_SPELLING_H
#define LAV_LAKE_MEANING_SPELLING_H

#include "lake/meaning/likeness.h"

typedef struct {
    uint64_t digits; /* a hash of them; 0 if it has none */
    uint32_t count;
    uint64_t shingles[LAV_LONGEST_KEPT]; /* distinct, and rising */
} LavSpelling;

/* It has no shingles if it is too long, or has no letter or digit. Lack of memory shows in `scratch`. */
void lav_spell(LavStr text, LavBuf *scratch, LavSpelling *out);
double lav_spellings_alike(const LavSpelling *a, const LavSpelling *b);

#define LAV_SPELT_ALIKE 0.4 /* the usual threshold, which one slip in a word of seven letters passes */

/* It finds every such value. */
extern const LavLikeness lav_likeness_of_spelling;

#endif

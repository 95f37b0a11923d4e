/* Attributes that say the same thing over. Two rows about one hospital share its name, street and telephone, and that
 * is one piece of evidence, not three. Twins show it: instances of one side that share a value. */
#ifndef LAV_ALIGN_TWINS_H
#define LAV_ALIGN_TWINS_H

#include "align/aligner.h"

/* A sample for each attribute. Release it with free(). NULL if there is no memory. */
struct LavTwins *lav_find_twins(const LavSideFacts *facts);

/* Sets the share of each of this round's channels. Running out of memory shows in the round's arena. */
void lav_share_evidence(LavAligner *aligner);

#endif

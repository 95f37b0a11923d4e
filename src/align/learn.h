/* From a round's links to its lessons. */
#ifndef LAV_ALIGN_LEARN_H
#define LAV_ALIGN_LEARN_H

#include "align/aligner.h"

/* Sets `now`, and keeps what it held as `earlier`. The links are `guessed` if only the search has chosen them. */
LavStatus lav_learn(LavAligner *aligner, bool guessed, LavError **err);

/* Of the links and their likely neighbours, in the round's arena. */
LavPairs lav_draw_sample(const LavAligner *aligner, bool guessed);

#endif

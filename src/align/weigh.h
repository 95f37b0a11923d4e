/* The evidence of all channels on a pair of instances. */
#ifndef LAV_ALIGN_WEIGH_H
#define LAV_ALIGN_WEIGH_H

#include "align/aligner.h"

/* Sets each candidate's verdict. */
LavStatus lav_weigh_candidates(LavAligner *aligner, LavError **err);

#endif

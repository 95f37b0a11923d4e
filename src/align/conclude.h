/* From the last round to the alignment that the caller sees. */
#ifndef LAV_ALIGN_CONCLUDE_H
#define LAV_ALIGN_CONCLUDE_H

#include "align/aligner.h"

LavStatus lav_conclude(LavAligner *aligner, LavArena *arena, LavAlignment *out, LavError **err);

#endif

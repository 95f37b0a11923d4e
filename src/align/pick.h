/* From candidates to the aligner's links. */
#ifndef LAV_ALIGN_PICK_H
#define LAV_ALIGN_PICK_H

#include "align/ranking.h"

/* From the best down, each instance once unless `many`. False if there is no memory. */
bool lav_pick_links_by(LavAligner *aligner, LavMerit *merit, const void *context, bool many);
/* The same by their scores, from `least` up. */
bool lav_pick_links(LavAligner *aligner, float least, bool many);

#endif

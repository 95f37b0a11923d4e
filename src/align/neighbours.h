/* Instances that are related to the same ones may be the same, whatever their values. */
#ifndef LAV_ALIGN_NEIGHBOURS_H
#define LAV_ALIGN_NEIGHBOURS_H

#include "align/aligner.h"

/* Makes candidates of the links' neighbours, by the relations that go together. */
LavStatus lav_add_neighbours(LavAligner *aligner, LavPairs links, LavError **err);

/* An instance without values, such as a marriage, is never found by its keys, so nothing shows which relations go
 * together; nor does one that was paired with the wrong namesake. This adds to the sample the likely pairs that its own
 * pairs lead to. A lack of memory marks the round's arena. */
void lav_add_hunches(const LavAligner *aligner, LavPairs *sample);

#endif

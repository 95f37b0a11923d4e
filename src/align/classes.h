/* Classes go together as far as their instances do, and then speak against pairs of instances that cross them. */
#ifndef LAV_ALIGN_CLASSES_H
#define LAV_ALIGN_CLASSES_H

#include "align/aligner.h"

/* Sets the aligner's `kind_links`. A lack of memory marks its round's arena. */
void lav_learn_kinds(LavAligner *aligner, LavPairs links);
/* In bits; never positive. */
float lav_kind_evidence(const LavAligner *aligner, uint32_t left, uint32_t right);

/* Scored by Dice's coefficient over the linked instances, in no order. A lack of memory marks the arena. */
LavPairs lav_align_classes(const LavAligner *aligner, LavPairs links, LavArena *arena);

#endif

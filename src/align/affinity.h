/* Which attributes of two sides mean the same, whether or not any of their instances match. */
#ifndef LAV_ALIGN_AFFINITY_H
#define LAV_ALIGN_AFFINITY_H

#include "align/align.h"

/* The least score at which two attributes are taken to be related. */
#define LAV_RELATED 0.5

typedef struct {
    LavPairs pairs;    /* in order of falling score; an attribute may be in several */
    LavTexts evidence; /* for each pair, such as "names 0.85, shared values 0.40, likeness 0.97" */
} LavAffinities;

/* Gives every pair that anything speaks for. `alignment` is that of the same sides, or NULL. Of an attribute's name
 * that is an IRI, only the local part counts. One without values is judged by its name. */
LavStatus lav_affinities(LavArena *arena, const LavSide *left, const LavSide *right, const LavAlignment *alignment,
                         const LavMonitor *monitor, LavAffinities *out, LavError **err);

#endif

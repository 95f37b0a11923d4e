/* Whether instances that two sources give the same key are the same, or a lav:localId was forgotten. */
#ifndef LAV_LINKS_SHARED_KEYS_H
#define LAV_LINKS_SHARED_KEYS_H

#include "align/align.h"
#include "links/sides.h"

/* Warns of each concept where they seem not to be. `same` are the pairs that the aligner was told of. */
LavStatus lav_check_shared_keys(LavArena *arena, const LavSourceSide *left, const LavSourceSide *right, LavPairs same,
                                const LavAlignment *alignment, const LavMonitor *monitor, LavError **err);

#endif

/* A wrapper's baseline: a small text file beside it that says what its data is normally like. */
#ifndef LAV_EVOLVE_CHECK_BASELINE_H
#define LAV_EVOLVE_CHECK_BASELINE_H

#include "evolve/check/lots.h"

/* Where it goes if the wrapper, one of `model`'s, is described in `file`. NULL if there is no memory. */
const char *lav_baseline_path(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, const char *file);

/* Its text, which has no data if there are no rows. Lack of memory marks the arena. */
LavStr lav_baseline_make(LavArena *arena, const LavWrapper *wrapper, const LavLots *lots);

/* Whether nothing is at `path` but a baseline that this version may replace. */
bool lav_baseline_may_write(LavArena *arena, const char *path);

/* The steps of making one. By the portrait, none of the lots is amiss, but for conflicts. */
LavPortrait lav_baseline_of(LavArena *arena, const LavWrapper *wrapper, const LavLots *lots);
LavStr lav_baseline_text(LavArena *arena, const LavPortrait *baseline);

/* `*out` is NULL if there is no such file. One that is damaged, of a later format or no baseline is an error. */
LavStatus lav_baseline_read(LavArena *arena, const char *path, LavPortrait **out, LavError **err);
/* The wrapper's, for those who leave its faults to `check`: `*out` is NULL after one. */
LavStatus lav_baseline_find(LavArena *arena, const LavModel *model, const LavWrapper *wrapper, LavPortrait **out,
                            LavError **err);

#endif

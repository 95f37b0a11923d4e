/* Drafting a release. */
#ifndef LAV_EVOLVE_WRAP_WRAP_H
#define LAV_EVOLVE_WRAP_WRAP_H

#include "evolve/wrap/draft.h"

/* What follows the source's newest version, or "1". NULL if there is no memory. */
const char *lav_next_version(LavArena *arena, const LavModel *model, const char *source);

/* Without locations, those of the newest release are read again. */
LavStatus lav_draft_release(const LavWrapJob *job, const char *const *locations, size_t count, LavDraftedRelease *out);

#endif

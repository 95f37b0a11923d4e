/* Drafting from a stream. */
#ifndef LAV_EVOLVE_WRAP_STREAM_H
#define LAV_EVOLVE_WRAP_STREAM_H

#include "evolve/wrap/draft.h"

/* Puts excerpts in the place of streams: the records that no release fits, and if there are none, those that `earlier`
 * reads, or else all. `earlier` may be NULL. */
LavStatus lav_narrow_to_records(const LavWrapJob *job, const LavWrapper *earlier, LavDocuments *documents,
                                LavError **err);
/* If the draft is of a stream, it gets the settings that say so. */
void lav_carry_streaming(const LavWrapJob *job, const LavWrapper *earlier, LavDraftedWrapper *draft);

#endif

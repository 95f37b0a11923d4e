/* Making the portrait of rows, in one pass and from sketches. */
#ifndef LAV_EVOLVE_CHECK_OBSERVE_H
#define LAV_EVOLVE_CHECK_OBSERVE_H

#include "engine/load/records.h"
#include "evolve/check/portrait.h"

/* Of `documents` together, but for their unread fields. Seeking duplicates takes most of the time. */
LavStatus lav_observe(LavArena *arena, const LavRecordsJob *job, LavDocuments documents, bool seeks_duplicates,
                      LavPortrait *out, LavError **err);

#endif

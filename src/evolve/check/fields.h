/* The fields of documents that a wrapper's release neither reads nor ignores. */
#ifndef LAV_EVOLVE_CHECK_FIELDS_H
#define LAV_EVOLVE_CHECK_FIELDS_H

#include "engine/load/unread.h"

/* Over all the records of `documents`. With the paths added to its lav:ignores, the wrapper has no such fields left. */
LavStatus lav_unread_fields(LavArena *arena, const LavWrapper *wrapper, LavDocuments documents,
                            const LavMonitor *monitor, LavUnread *out, LavError **err);

#endif

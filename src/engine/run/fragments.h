/* Running a plan's fragments in turn, each where it belongs. */
#ifndef LAV_ENGINE_RUN_FRAGMENTS_H
#define LAV_ENGINE_RUN_FRAGMENTS_H

#include "engine/run/prepare.h"

/* The rows of the last. `arena` is the preparation's. */
LavStatus lav_run_fragments(LavArena *arena, const LavRequest *request, LavPrepared *prepared, LavCursor **out,
                            LavError **err);

#endif

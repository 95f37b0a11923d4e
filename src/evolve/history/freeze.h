/* Freezing a wrapper: its last good rows go into a file beside its own, and one more statement points it there. */
#ifndef LAV_EVOLVE_HISTORY_FREEZE_H
#define LAV_EVOLVE_HISTORY_FREEZE_H

#include "engine/fetch/fetcher.h"

typedef struct {
    const LavModel *model;
    const LavWrapper *wrapper;
    const LavMonitor *monitor;
    LavFetchPolicy fetching; /* with LAV_FETCH_ALWAYS, the rows are those that its source gives now */
    bool replace;            /* a different file where they go is overwritten */
} LavFreezeJob;

typedef struct {
    const char *file; /* absolute */
    uint64_t rows;
    bool unchanged; /* it was frozen already */
} LavFreezeOutcome;

/* Afterwards the job's model is out of date. Whenever it is stopped, the wrapper is frozen or is as it was. */
LavStatus lav_freeze(LavArena *arena, const LavFreezeJob *job, LavFreezeOutcome *out, LavError **err);

#endif

/* The workspace as it was before some releases, or with only the newest. */
#ifndef LAV_EVOLVE_HISTORY_PERIOD_H
#define LAV_EVOLVE_HISTORY_PERIOD_H

#include "engine/fetch/fetcher.h"

typedef struct {
    const LavModel *model;
    LavTexts as_of; /* each "SOURCE=VERSION" */
    bool current;   /* of each source, only the newest release that is left */
    LavFetchPolicy fetching;
    const LavMonitor *monitor;
} LavPeriodJob;

/* `*out` is the job's own model if no release is left out, and otherwise a view that lasts as long as `arena`. In that,
 * a wrapper whose documents have changed under it reads its last good rows. */
LavStatus lav_period_model(LavArena *arena, const LavPeriodJob *job, const LavModel **out, LavError **err);

#endif

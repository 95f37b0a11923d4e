/* Ordering joins by what their filters leave of the cache's tables. */
#ifndef LAV_ENGINE_RUN_GAUGE_H
#define LAV_ENGINE_RUN_GAUGE_H

#include "engine/run/local.h"
#include "engine/split/split.h"

/* Changes the roots of those fragments that SQLite runs. */
LavStatus lav_gauge_joins(const LavLocalJob *job, LavFragments fragments, LavError **err);

#endif

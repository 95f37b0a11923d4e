/* Indexes are made when a plan first wants them, and go with their tables. They never change an answer. */
#ifndef LAV_ENGINE_RUN_INDEXES_H
#define LAV_ENGINE_RUN_INDEXES_H

#include "engine/load/cache.h"
#include "rewrite/access.h"

/* Those that the plan wants and the cache lacks. */
LavStatus lav_indexes_missing(LavCache *cache, LavPlan *plan, LavIndexes *out, LavError **err);
/* For the writer. */
LavStatus lav_indexes_make(LavCache *cache, LavIndexes indexes, LavError **err);

#endif

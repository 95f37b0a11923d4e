/* How the limit on memory is shared out. */
#ifndef LAV_ENGINE_LOAD_ALLOT_H
#define LAV_ENGINE_LOAD_ALLOT_H

#include "engine/load/cache.h"

/* How much of its tables a query keeps in memory. */
uint64_t lav_cache_page_bytes(const LavCache *cache);

#endif

/* Indexes are made when a plan first wants them, and go with their tables. They never change an answer. */
#ifndef LAV_ENGINE_RUN_INDEXES_H
#define LAV_ENGINE_RUN_INDEXES_H

#include "engine/split/split.h"
#include "rewrite/access.h"

/* Those that SQLite's fragments want and the cache lacks. */
LavStatus lav_indexes_missing(LavCache *cache, LavBuilder *b, LavFragments fragments, LavIndexes *out, LavError **err);
/* For the writer. */
LavStatus lav_indexes_make(LavCache *cache, LavIndexes indexes, LavError **err);
/* Makes those that `root` wants on the temporary tables that it was handed, and tells SQLite their sizes. */
LavStatus lav_indexes_for_intake(LavCache *cache, LavBuilder *b, const LavRel *root, LavError **err);

#endif

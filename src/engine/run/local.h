/* A plan, run in the cache's SQLite. */
#ifndef LAV_ENGINE_RUN_LOCAL_H
#define LAV_ENGINE_RUN_LOCAL_H

#include "engine/backend/backend.h"
#include "rewrite/rel.h"

typedef struct {
    LavBuilder *builder;
    LavCache *cache;
    LavWhere where; /* of the query */
} LavLocalJob;

/* `root` is a projection. The cursor ends with `arena`, which must be before the next one starts. */
LavStatus lav_run_locally(LavArena *arena, const LavLocalJob *job, const LavRel *root, LavCursor **out, LavError **err);

#endif

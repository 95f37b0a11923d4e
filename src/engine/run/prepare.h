/* Making the cache ready for a query, and planning the query for what it then holds. */
#ifndef LAV_ENGINE_RUN_PREPARE_H
#define LAV_ENGINE_RUN_PREPARE_H

#include "engine/backend/engines.h"
#include "engine/fetch/fetcher.h"
#include "engine/load/shelf.h"
#include "engine/load/snapshot.h"
#include "engine/split/split.h"

/* A cache whose owner decides what its snapshots hold. */
typedef struct LavLoader {
    LavCache *cache;
    /* In place of fetching, and of lav_snapshots_update(). */
    LavStatus (*load)(struct LavLoader *loader, LavWrappers wrappers, LavSnapshot *out, LavError **err);
} LavLoader;

/* One who runs a plan in parts of its own. Its plans have none of the passes that lav_options_to_split() leaves out. */
typedef struct LavDivider {
    /* Gives statements for SQLite, whose joins are then ordered and indexed. Only the last call counts. */
    LavStatus (*divide)(struct LavDivider *divider, LavPlan *plan, LavFragments *out, LavError **err);
} LavDivider;

typedef struct LavRequest {
    const LavModel *model;
    const LavAlgebra *algebra;
    const LavMonitor *monitor;
    LavCacheShelf *shelf; /* may be NULL; the model outlives it, unless it is a view */
    LavLoader *loader;    /* NULL for the workspace's cache and the wrappers' present documents */
    LavDivider *divider;  /* may be NULL; only for the engine SQLite */
    LavPlanOptions options;
    LavFetchPolicy fetching;
    bool strict; /* a lost value or record, or a doubtful document, is an error */
    LavEngineOptions engine;
} LavRequest;

typedef struct {
    LavCache *cache; /* reading; it is closed with the arena, unless it is a loader's */
    LavOpening opening;
    LavFacts facts;
    LavPlan plan;
    LavFragments fragments;
} LavPrepared;

/* Opens the engine, updates the snapshots that the query needs, merges them, plans it, splits the plan and makes the
 * indexes that it wants.
 * If it never waits and another is writing, it makes do with what the cache has, or with a cache of its own. */
LavStatus lav_prepare(LavArena *arena, const LavRequest *request, LavPrepared *out, LavError **err);
/* The same, unless a wrapper that it needs has no location: then the plan is made without facts or a cache. */
LavStatus lav_prepare_to_show(LavArena *arena, const LavRequest *request, LavPrepared *out, LavError **err);

#endif

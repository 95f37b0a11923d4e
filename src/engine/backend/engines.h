/* What an engine makes of a query before anything is loaded. A new engine is one opener and a row in engines.c. */
#ifndef LAV_ENGINE_BACKEND_ENGINES_H
#define LAV_ENGINE_BACKEND_ENGINES_H

#include "engine/backend/backend.h"
#include "rewrite/plan.h"

typedef struct LavRequest LavRequest;

typedef struct LavOpening {
    LavArena *arena;
    const LavRequest *request;
    const LavNeeds *needs;
    LavWrappers wrappers; /* that the query needs */

    /* For the opener to fill */
    const LavSnapshotFacts **in_place; /* by wrapper: for one that is read at a backend, and so is not loaded */
    LavBackend *home; /* takes the cache's tables whole. Without one, their rows only go to join larger ones */
    LavTexts notes;   /* for `rewrite --as plan`: why a wrapper is copied, or an engine was chosen */
    /* Called once the other wrappers are loaded, and may still set the two above. May be NULL. */
    LavStatus (*settle)(struct LavOpening *opening, const LavFacts *facts, LavError **err);
} LavOpening;

typedef LavStatus LavOpener(LavOpening *opening, LavError **err);

LavOpener lav_duckdb_open, lav_postgres_open, lav_trino_open, lav_auto_open;

LavStatus lav_engine_check(const LavEngineOptions *options, LavError **err);
/* That of the request's engine. */
LavOpener lav_engine_open;

#endif

#include "engine/backend/engines.h"

#include "engine/run/prepare.h"

static const struct {
    const char *name;
    LavOpener *open;
    bool has_server;
} engines[] = {
    [LAV_ENGINE_SQLITE] = {"sqlite", NULL, false},
    [LAV_ENGINE_DUCKDB] = {"duckdb", lav_duckdb_open, false},
    [LAV_ENGINE_POSTGRESQL] = {"postgresql", lav_postgres_open, true},
    [LAV_ENGINE_TRINO] = {"trino", lav_trino_open, true},
    [LAV_ENGINE_AUTO] = {"auto", lav_auto_open, false},
};

LavStatus lav_engine_check(const LavEngineOptions *options, LavError **err) {
    if (!options->server || engines[options->kind].has_server) return LAV_OK;
    return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Add --engine postgresql or --engine trino.",
                    "the engine %s takes no server", engines[options->kind].name);
}

LavStatus lav_engine_open(LavOpening *opening, LavError **err) {
    LavOpener *open = engines[opening->request->engine.kind].open;
    if (!open) return LAV_OK;
    opening->in_place =
        LAV_NEW_ARRAY(opening->arena, const LavSnapshotFacts *, opening->request->model->wrappers.count);
    LAV_TRY(lav_arena_status(opening->arena, err));
    LAV_TRY(open(opening, err));
    return lav_arena_status(opening->arena, err);
}

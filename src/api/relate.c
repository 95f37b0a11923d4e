#include "relate/relate.h"

#include "align/affinity.h"
#include "api/workspace.h"

#define DUPLICATE 0.75
#define PREFILTER 0.5

enum { OPTIONS_VERSION = 1, SAMPLE = 1000 };

static LavStatus settle_share(double *share, double usual, const char *name, LavError **err) {
    if (!(*share >= 0 && *share <= 1))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the threshold \"%s\" is not from 0 to 1", name);
    if (*share == 0) *share = usual;
    return LAV_OK;
}

static LavStatus settle_options(LavRelateOptions *opts, LavError **err) {
    if (opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_RELATE_OPTIONS_INIT.",
                        "this library does not know version %u of the options for relating", opts->version);
    if ((unsigned)opts->matching > LAV_MATCH_SHINGLES)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "there is no way of matching %d", (int)opts->matching);
    if (!opts->sample) opts->sample = SAMPLE;
    LAV_TRY(settle_share(&opts->related, LAV_RELATED, "related", err));
    LAV_TRY(settle_share(&opts->duplicate, DUPLICATE, "duplicate", err));
    return settle_share(&opts->prefilter, PREFILTER, "prefilter", err);
}

LavStatus lav_relate(LavWorkspace *workspace, LavTable *const *tables, size_t count, const LavRelateOptions *opts,
                     LavTableMap **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    if (!count) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "no table is given");
    LavRelateJob job = {.monitor = workspace ? lav_workspace_monitor(workspace) : NULL};
    if (opts) job.options = *opts;
    LAV_TRY(settle_options(&job.options, err));
    if (workspace && !job.options.no_store) job.root = lav_workspace_root(workspace);

    LavArena *arena = lav_arena_new();
    LavTableMap *map = arena ? lav_memdup(arena, &(LavTableMap){.arena = arena}, sizeof *map) : NULL;
    LavStatus st = map ? lav_relate_tables(tables, count, &job, map, err) : lav_fail_nomem(err);
    if (st == LAV_OK) {
        *out = map;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

void lav_table_map_free(LavTableMap *map) {
    if (map) lav_arena_free(map->arena);
}

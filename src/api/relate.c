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

typedef LAV_VEC(LavTable *) Tables;

static LavStatus relate(LavWorkspace *workspace, Tables tables, const LavRelateOptions *opts, bool skips_unreadable,
                        LavTableMap **out, LavError **err) {
    LavRelateJob job = {.monitor = workspace ? lav_workspace_monitor(workspace) : NULL,
                        .skips_unreadable = skips_unreadable};
    if (opts) job.options = *opts;
    LAV_TRY(settle_options(&job.options, err));
    if (workspace && !job.options.no_store) job.root = lav_workspace_root(workspace);

    LavArena *arena = lav_arena_new();
    LavTableMap *map = arena ? lav_memdup(arena, &(LavTableMap){.arena = arena}, sizeof *map) : NULL;
    LavStatus st = map ? lav_relate_tables(tables.items, tables.count, &job, map, err) : lav_fail_nomem(err);
    if (st == LAV_OK) {
        *out = map;
    } else {
        lav_arena_free(arena);
    }
    return st;
}

LavStatus lav_relate(LavWorkspace *workspace, LavTable *const *tables, size_t count, const LavRelateOptions *opts,
                     LavTableMap **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    if (!count) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "no table is given");
    return relate(workspace, (Tables){(LavTable **)tables, count, count}, opts, false, out, err);
}

/* A workspace's wrappers */

static const char *name_of(LavArena *arena, const LavModel *model, const LavWrapper *wrapper) {
    LAV_EACH (other, model->wrappers)
        if (other != wrapper && !other->join && lav_same_text(other->id.name, wrapper->id.name))
            return lav_iri_short(arena, &model->prefixes, wrapper->id.iri);
    return wrapper->id.name;
}

static void free_table(void *table) {
    lav_table_free(table);
}

static LavStatus open_wrapper(LavArena *arena, LavWorkspace *workspace, const LavModel *model,
                              const LavWrapper *wrapper, Tables *tables, LavError **err) {
    LavTable *table = lav_table_new(lav_workspace_monitor(workspace), &(LavTableOptions)LAV_TABLE_OPTIONS_INIT);
    if (!table || !lav_arena_own(arena, table, free_table) || !(table->name = name_of(arena, model, wrapper)))
        return lav_fail_nomem(err);
    table->fetching = lav_workspace_fetching(workspace, false);
    LavError *faults = NULL;
    LavStatus st = lav_table_of_wrapper(table, model, wrapper, &faults);
    if (st != LAV_OK) return lav_leave_table_out(table, st, faults, err);
    return LAV_PUSH(arena, tables, table) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus open_wrappers(LavArena *arena, LavWorkspace *workspace, bool all_releases, Tables *tables,
                               LavError **err) {
    const LavModel *model;
    LAV_TRY(lav_workspace_model(workspace, &model, err));
    LAV_EACH (source, model->sources)
        LAV_EACH (wrapper, source->wrappers)
            if (all_releases || lav_is_newest(wrapper))
                LAV_TRY(open_wrapper(arena, workspace, model, wrapper, tables, err));
    return LAV_OK;
}

LavStatus lav_relate_wrappers(LavWorkspace *workspace, bool all_releases, const LavRelateOptions *opts,
                              LavTableMap **out, LavError **err) {
    lav_api_begin(err);
    *out = NULL;
    Tables tables = {0};
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? open_wrappers(arena, workspace, all_releases, &tables, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = relate(workspace, tables, opts, true, out, err);
    lav_arena_free(arena);
    return st;
}

void lav_table_map_free(LavTableMap *map) {
    if (map) lav_arena_free(map->arena);
}

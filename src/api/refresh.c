#include "api/snapshots.h"
#include "api/workspace.h"
#include "base/file.h"
#include "engine/duckdb/copies.h"
#include "engine/format/report.h"
#include "engine/merge/rdf.h"

static const char *const columns[] = {"wrapper", "documents", "read", "rows", "unreadable"};

static void add_row(LavReport *report, const LavSnapshot *snapshot) {
    lav_report_text(report, snapshot->wrapper->id.name);
    lav_report_count(report, snapshot->documents);
    lav_report_count(report, snapshot->documents_read);
    lav_report_count(report, snapshot->facts.rows);
    lav_report_count(report, lav_snapshot_unreadable(snapshot));
}

static LavStatus sweep_copies(const LavMerging *m, LavSnapshots snapshots, LavError **err) {
    LavDuckSweep sweep = {lav_path_folder(m->arena, lav_cache_path(m->cache)), .monitor = lav_cache_monitor(m->cache)};
    LAV_PUSH(m->arena, &sweep.current, lav_rdf_stamp(m));
    LAV_EACH (snapshot, snapshots) {
        LAV_PUSH(m->arena, &sweep.current, snapshot.facts.generation);
        sweep.have_files_changed |= snapshot.documents_read > 0;
    }
    LAV_TRY(lav_merges_list_stamps(m, &sweep.current, err));
    return lav_duck_copies_sweep(m->arena, &sweep, err);
}

static LavStatus sweep_merges(LavArena *arena, LavCache *cache, const LavModel *model, LavSnapshots snapshots,
                              LavError **err) {
    LavFacts facts = {.snapshots = LAV_NEW_ARRAY(arena, const LavSnapshotFacts *, model->wrappers.count),
                      .merged = LAV_NEW_ARRAY(arena, const LavMergedProperty *, model->properties.count)};
    if (!facts.snapshots || !facts.merged) return lav_fail_nomem(err);
    LAV_EACH (snapshot, snapshots) facts.snapshots[snapshot.wrapper->index] = &snapshots.items[snapshot_index].facts;
    LavMerging merging = {.arena = arena, .cache = cache, .model = model, .facts = &facts};
    LAV_TRY(lav_rdf_tables_sweep(&merging, err));
    LAV_TRY(lav_merges_sweep(&merging, err));
    return sweep_copies(&merging, snapshots, err);
}

static LavFetchPolicy eager_policy(const LavWorkspace *workspace, LavReading how) {
    LavFetchPolicy policy = lav_workspace_fetching(workspace, how.strict);
    policy.ignores_age = true;
    policy.never_waits = false;
    if (how.force && policy.when != LAV_FETCH_NEVER) policy.when = LAV_FETCH_ALWAYS;
    return policy;
}

static LavStatus refresh(LavArena *arena, const LavWorkspace *workspace, LavCache *cache, const LavModel *model,
                         LavReading how, LavReport *report, LavError **err) {
    LavSnapshots snapshots;
    how.fetcher = lav_fetcher_new(arena, model, eager_policy(workspace, how), lav_cache_monitor(cache));
    if (!how.fetcher) return lav_fail_nomem(err);
    LAV_TRY(lav_fetcher_require(how.fetcher, model->wrappers, err));
    LAV_TRY(lav_cache_write(cache, err));
    LAV_TRY(lav_api_read(arena, cache, model, model->wrappers, how, &snapshots, err));
    LAV_TRY(lav_snapshots_sweep(cache, model, err));
    LAV_TRY(sweep_merges(arena, cache, model, snapshots, err));
    LAV_EACH (snapshot, snapshots) add_row(report, &snapshot);
    return lav_cache_read(cache, err);
}

LavStatus lav_workspace_refresh(LavWorkspace *workspace, bool force, bool strict, LavRows **out, LavError **err) {
    const LavModel *model = NULL;
    LavCache *cache = NULL;
    lav_api_begin(err);
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LavArena *arena = lav_arena_new();
    LavStatus st = arena && report ? lav_workspace_model(workspace, &model, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_cache_open(model->root, lav_workspace_monitor(workspace), &cache, err);
    if (st == LAV_OK)
        st = refresh(arena, workspace, cache, model, (LavReading){.force = force, .strict = strict}, report, err);
    if (cache) lav_cache_close(cache);
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}

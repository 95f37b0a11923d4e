/* Checking a whole workspace. Each source and each saved query is tried apart, so that no fault hides another. */
#include <inttypes.h>

#include "api/check_links.h"
#include "api/query.h"
#include "api/snapshots.h"
#include "api/workspace.h"
#include "base/file.h"
#include "engine/format/report.h"

static const char *const columns[] = {"kind", "name", "result"};

typedef struct {
    LavArena *arena;
    LavWorkspace *workspace;
    const LavModel *model;
    bool strict;
    LavFetcher *fetcher;
    LavReport *report;
    LavStatus status; /* of the first fault */
    LavError **err;
} Check;

/* Remembers a fault, and tells whether there is any point in looking for more. */
static bool go_on(Check *check, LavStatus status) {
    bool fatal = status == LAV_ERR_NOMEM || status == LAV_ERR_INTERRUPTED;
    if (check->status == LAV_OK || fatal) check->status = status;
    return !fatal;
}

static void add_row(Check *check, const char *kind, const char *name, const char *result) {
    lav_report_text(check->report, kind);
    lav_report_text(check->report, name);
    lav_report_text(check->report, result);
}

static void add_count(LavBuf *out, uint64_t count, const char *noun) {
    lav_buf_printf(out, "%s %" PRIu64 " %s%s", out->length ? "," : "ok:", count, noun, count == 1 ? "" : "s");
}

static void note_catalog(Check *check) {
    LavBuf result = {0};
    add_count(&result, check->model->concepts.count, "concept");
    add_count(&result, check->model->features.count, "feature");
    add_count(&result, check->model->relations.count, "relation");
    add_row(check, "catalog", "global graph", lav_buf_finish(&result, check->arena));
}

static const char *describe_snapshot(LavArena *arena, const LavSnapshot *snapshot) {
    if (!snapshot) return "no location: it can be rewritten to, but not run";
    LavBuf result = {0};
    uint64_t unreadable = lav_snapshot_unreadable(snapshot);
    add_count(&result, snapshot->documents, "document");
    add_count(&result, snapshot->facts.rows, "row");
    if (unreadable) add_count(&result, unreadable, "unreadable value");
    if (snapshot->strays.count) add_count(&result, snapshot->strays.count, "doubtful document");
    return lav_buf_finish(&result, arena);
}

static LavStatus check_source(Check *check, LavCache *cache, const LavSource *source) {
    LavSnapshots snapshots;
    LavReading how = {.fetcher = check->fetcher, .strict = check->strict};
    LAV_TRY(lav_api_read(check->arena, cache, check->model, source->wrappers, how, &snapshots, check->err));
    LAV_EACH (wrapper, source->wrappers) {
        const LavSnapshot *snapshot = lav_snapshots_find(snapshots, wrapper);
        add_row(check, "wrapper", wrapper->id.name, describe_snapshot(check->arena, snapshot));
    }
    return LAV_OK;
}

static LavStatus check_links(Check *check, LavCache *cache) {
    LavLinkCounts counts;
    LAV_TRY(lav_check_links(check->model, check->status == LAV_OK ? cache : NULL, check->strict,
                            lav_cache_monitor(cache), &counts, check->err));
    if (!counts.has_files) return LAV_OK;
    LavBuf result = {0};
    add_count(&result, counts.accepted, "accepted link");
    add_count(&result, counts.rejected, "rejected link");
    if (counts.dangling) add_count(&result, counts.dangling, "unknown IRI");
    if (counts.merges) add_count(&result, counts.merges, "same-source merge");
    add_row(check, "links", "links/", lav_buf_finish(&result, check->arena));
    return LAV_OK;
}

static LavStatus check_query(Check *check, const char *path) {
    LavQuery *query = NULL;
    LavError *faults = NULL;
    LavStatus st = lav_query_open(check->workspace, path, NULL, &query, &faults);
    size_t warnings = 0;
    if (st == LAV_OK) st = lav_query_check(query, &warnings, &faults);
    if (st == LAV_OK && warnings && check->strict)
        st = lav_fail(&faults, LAV_ERR_QUERY, LAV_IN_FILE(path), "Mend what the warnings name.",
                      "the saved query has warnings");
    const char *result = warnings ? "runs, with warnings" : "ok";
    if (st == LAV_OK) add_row(check, "query", lav_path_relative(check->arena, check->model->root, path), result);
    lav_query_free(query);
    lav_error_append(check->err, faults);
    return st;
}

static void check_queries(Check *check) {
    LavTexts paths = {0};
    if (!go_on(check, lav_saved_queries(check->arena, check->model->root, &paths, check->err))) return;
    LAV_EACH (path, paths)
        if (!go_on(check, check_query(check, path))) return;
}

/* What was read is kept for later queries only if all is well. */
static LavStatus check_all(Check *check, LavCache *cache) {
    check->fetcher = lav_fetcher_new(check->arena, check->model,
                                     lav_workspace_fetching(check->workspace, check->strict), lav_cache_monitor(cache));
    if (!check->fetcher) return lav_fail_nomem(check->err);
    LAV_TRY(lav_fetcher_run(check->fetcher, check->model->wrappers, check->err));
    note_catalog(check);
    LAV_EACH (source, check->model->sources)
        if (!go_on(check, check_source(check, cache, source))) return check->status;
    if (go_on(check, check_links(check, cache))) check_queries(check);
    LAV_TRY(check->status);
    LAV_TRY(lav_arena_status(check->arena, check->err));
    return lav_cache_read(cache, check->err);
}

LavStatus lav_workspace_check(LavWorkspace *workspace, bool strict, LavRows **out, LavError **err) {
    LavCache *cache = NULL;
    lav_api_begin(err);
    Check check = {.arena = lav_arena_new(), .workspace = workspace, .strict = strict, .err = err};
    check.report = lav_report_new(columns, LAV_COUNT(columns));
    LavStatus st = check.arena ? lav_workspace_model(workspace, &check.model, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = lav_cache_open(check.model->root, lav_workspace_monitor(workspace), &cache, err);
    if (st == LAV_OK) st = check_all(&check, cache);
    if (cache) lav_cache_close(cache);
    lav_arena_free(check.arena);
    return lav_report_finish(check.report, st, out, err);
}

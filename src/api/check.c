/* Checking a whole workspace. Each source and each saved query is tried apart, so that no fault hides another. */
#include <inttypes.h>

#include "api/check_links.h"
#include "api/query.h"
#include "api/snapshots.h"
#include "api/workspace.h"
#include "base/file.h"
#include "engine/format/report.h"
#include "evolve/check/coverage.h"

enum { OPTIONS_VERSION = 1 };

static const char *const columns[] = {"kind", "name", "result"};

typedef struct {
    LavArena *arena;
    LavWorkspace *workspace;
    LavCheckOptions opts;
    LavFindings *findings;
    LavExamination exam;
    LavReport *passed;
    LavError *errors; /* of the step in hand */
    LavError **err;
} Check;

static LavStatus take(Check *check, LavStatus status) {
    return lav_findings_take(check->findings, status, &check->errors, check->err);
}

static bool is_all_well(const Check *check) {
    return !lav_findings_count(check->findings, 0, LAV_SEVERITY_FAULT);
}

/* What passed */

static void add_row(Check *check, const char *kind, const char *name, const char *result) {
    lav_report_text(check->passed, kind);
    lav_report_text(check->passed, name);
    lav_report_text(check->passed, result);
}

static void add_count(LavBuf *out, uint64_t count, const char *noun) {
    lav_buf_printf(out, "%s %" PRIu64 " %s%s", out->length ? "," : "ok:", count, noun, count == 1 ? "" : "s");
}

static void note_catalog(Check *check) {
    const LavModel *model = check->exam.model;
    LavBuf result = {0};
    add_count(&result, model->concepts.count, "concept");
    add_count(&result, model->features.count, "feature");
    add_count(&result, model->relations.count, "relation");
    add_row(check, "catalog", "global graph", lav_buf_finish(&result, check->arena));
}

static const char *describe_snapshot(LavArena *arena, const LavSnapshot *snapshot) {
    if (!snapshot) return "no location: it can be rewritten to, but not run";
    LavBuf result = {0};
    uint64_t unreadable = lav_snapshot_unreadable(snapshot);
    add_count(&result, snapshot->documents, "document");
    add_count(&result, snapshot->facts.rows, "row");
    if (unreadable) add_count(&result, unreadable, "unreadable value");
    size_t doubtful = 0;
    LAV_EACH (stray, snapshot->strays) doubtful += !stray.loss;
    if (doubtful) add_count(&result, doubtful, "doubtful document");
    if (snapshot->wrapper->thawed) lav_buf_puts(&result, ", frozen");
    return lav_buf_finish(&result, arena);
}

/* Loading, as a query would */

/* But for the values of features, which have been judged by the baseline. */
static LavStatus report_losses(Check *check, const LavSnapshot *snapshot) {
    const LavWrapper *wrapper = snapshot->wrapper;
    LavSnapshot strays = {wrapper, .strays = snapshot->strays}, values = {.wrapper = wrapper};
    const LavMonitor *monitor = &check->findings->monitor;
    LAV_EACH (lost, snapshot->unreadable)
        if (!check->exam.dossiers[wrapper->index].is_examined || !lost.attribute || !lost.attribute->feature)
            LAV_PUSH(check->arena, &values.unreadable, lost);
    check->findings->topic = lav_topic_of("source", wrapper);
    LAV_TRY(take(check, lav_snapshot_report(&strays, NULL, check->opts.strict, monitor, &check->errors)));
    check->findings->topic.kind = "unreadable";
    return take(check, lav_snapshot_report(&values, NULL, check->opts.strict, monitor, &check->errors));
}

static LavStatus load_source(Check *check, const LavSource *source) {
    const LavExamination *exam = &check->exam;
    LavWrappers readable = {0};
    LAV_EACH (wrapper, source->wrappers)
        if (exam->dossiers[wrapper->index].is_readable) LAV_PUSH(check->arena, &readable, wrapper);
    LavSnapshots snapshots = {LAV_NEW_ARRAY(check->arena, LavSnapshot, readable.count), readable.count};
    LAV_TRY(lav_arena_status(check->arena, check->err));
    check->findings->topic = (LavTopic){"source", .source = source};
    LavStatus st = lav_snapshots_update(check->arena, exam->cache, exam->model, readable,
                                        lav_fetcher_documents(exam->fetcher), false, snapshots.items, &check->errors);
    if (st != LAV_OK) return take(check, st);
    LAV_EACH (snapshot, snapshots) LAV_TRY(report_losses(check, &snapshot));
    LAV_EACH (wrapper, source->wrappers)
        add_row(check, "wrapper", wrapper->id.name,
                describe_snapshot(check->arena, lav_snapshots_find(snapshots, wrapper)));
    return LAV_OK;
}

/* Links and queries */

static LavStatus check_links(Check *check) {
    LavLinkCounts counts;
    check->findings->topic = (LavTopic){.kind = "link"};
    LAV_TRY(take(check, lav_check_links(check->exam.model, is_all_well(check) ? check->exam.cache : NULL,
                                        check->opts.strict, &check->findings->monitor, &counts, &check->errors)));
    if (!counts.has_files) return LAV_OK;
    LavBuf result = {0};
    add_count(&result, counts.accepted, "accepted link");
    add_count(&result, counts.rejected, "rejected link");
    if (counts.dangling) add_count(&result, counts.dangling, "unknown IRI");
    if (counts.merges) add_count(&result, counts.merges, "same-source merge");
    add_row(check, "links", "links/", lav_buf_finish(&result, check->arena));
    return LAV_OK;
}

static LavStatus check_queries(Check *check) {
    const char *root = check->exam.model->root;
    LavTexts paths = {0};
    check->findings->topic = (LavTopic){.kind = "query"};
    LAV_TRY(take(check, lav_saved_queries(check->arena, root, &paths, &check->errors)));
    LAV_EACH (path, paths) {
        size_t first = check->findings->all.count;
        LAV_TRY(lav_examine_query(&check->exam, path, (LavStr){0}, check->err));
        bool has_warnings = lav_findings_count(check->findings, first, LAV_SEVERITY_WARNING) > 0;
        add_row(check, "query", lav_path_relative(check->arena, root, path),
                has_warnings ? "runs, with warnings" : "ok");
    }
    return LAV_OK;
}

/* The whole */

static LavStatus accept_named(Check *check, const char *name) {
    LavSuggestion nearest = {.wanted = name};
    bool is_known = false;
    LAV_EACH (wrapper, check->exam.model->wrappers) {
        bool is_named = !name || lav_same_text(name, wrapper->source->name) || lav_same_text(name, wrapper->id.name);
        check->exam.dossiers[wrapper_index].is_accepted |= is_named;
        is_known |= is_named;
        if (name) lav_suggest(&nearest, wrapper->source->name, wrapper->source->name);
    }
    if (is_known || !name) return LAV_OK;
    return lav_fail(check->err, LAV_ERR_USAGE, LAV_NOWHERE,
                    lav_suggestion_hint(check->arena, &nearest, "Run lavish show to see them."),
                    "the workspace has no source or wrapper %s", name);
}

static LavStatus begin(Check *check) {
    LavExamination *exam = &check->exam;
    const LavMonitor *monitor = &check->findings->monitor;
    LavFetchPolicy policy = lav_workspace_fetching(check->workspace, check->opts.strict);
    exam->findings = check->findings;
    exam->fetcher = lav_fetcher_new(check->arena, exam->model, policy, monitor);
    exam->dossiers = LAV_NEW_ARRAY(check->arena, LavDossier, exam->model->wrappers.count);
    LAV_TRY(lav_arena_status(check->arena, check->err));
    if (check->opts.accept && !check->opts.name_count) LAV_TRY(accept_named(check, NULL));
    for (size_t i = 0; i < check->opts.name_count; i++) LAV_TRY(accept_named(check, check->opts.names[i]));
    LAV_TRY(lav_cache_open(exam->model->root, monitor, &exam->cache, check->err));
    LAV_TRY(lav_examine_copies(exam->model, exam->cache, policy, monitor->outer, check->err));
    check->findings->topic = (LavTopic){.kind = "source"};
    return take(check, lav_fetcher_run(exam->fetcher, exam->model->wrappers, &check->errors));
}

/* All documents are judged before any is loaded, and what was loaded is kept for later queries only if all is well. */
static LavStatus check_all(Check *check) {
    LavExamination *exam = &check->exam;
    check->findings->topic = (LavTopic){.kind = "catalog"};
    LavStatus st = lav_workspace_model(check->workspace, &exam->model, &check->errors);
    if (st != LAV_OK) return take(check, st);
    LAV_TRY(begin(check));
    note_catalog(check);
    LAV_EACH (source, exam->model->sources) LAV_TRY(lav_examine_source(exam, source, check->err));
    LAV_EACH (source, exam->model->sources) LAV_TRY(load_source(check, source));
    LAV_TRY(check_links(check));
    LAV_TRY(check_queries(check));
    LAV_TRY(lav_write_baselines(exam, is_all_well(check) && !check->opts.leaves_files, check->err));
    LAV_TRY(lav_arena_status(check->arena, check->err));
    return is_all_well(check) ? lav_cache_read(exam->cache, check->err) : LAV_OK;
}

static LavStatus run(Check *check, LavRows **findings) {
    if (check->opts.version > OPTIONS_VERSION)
        return lav_fail(check->err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_CHECK_OPTIONS_INIT.",
                        "this library does not know these check options, of version %u", check->opts.version);
    if (check->opts.name_count && !check->opts.accept)
        return lav_fail(check->err, LAV_ERR_USAGE, LAV_NOWHERE,
                        "Add --accept, or leave the name out: the whole workspace is always checked.",
                        "sources are named only to be accepted");
    const LavMonitor *monitor = lav_workspace_monitor(check->workspace);
    if (!(check->findings = lav_findings_new(check->arena, check->opts.strict, monitor)))
        return lav_fail_nomem(check->err);
    LavStatus st = check_all(check);
    if (check->exam.cache) lav_cache_close(check->exam.cache);
    lav_progress(monitor, NULL, 0, 0);
    LAV_TRY(st);
    if (findings)
        LAV_TRY(lav_findings_rows(check->findings, lav_workspace_root(check->workspace), findings, check->err));
    return lav_findings_tell(check->findings, check->err);
}

LavStatus lav_workspace_examine(LavWorkspace *workspace, const LavCheckOptions *opts, LavRows **findings,
                                LavRows **passed, LavError **err) {
    lav_api_begin(err);
    if (findings) *findings = NULL;
    Check check = {.arena = lav_arena_new(), .workspace = workspace, .err = err};
    if (opts) check.opts = *opts;
    check.passed = lav_report_new(columns, LAV_COUNT(columns));
    LavStatus st = check.arena ? run(&check, findings) : lav_fail_nomem(err);
    lav_arena_free(check.arena);
    st = lav_report_finish(check.passed, st, passed, err);
    if (st == LAV_ERR_NOMEM && findings) {
        lav_rows_free(*findings);
        *findings = NULL;
    }
    return st;
}

LavStatus lav_workspace_check(LavWorkspace *workspace, bool strict, LavRows **out, LavError **err) {
    LavCheckOptions opts = {.version = OPTIONS_VERSION, .strict = strict, .leaves_files = true};
    return lav_workspace_examine(workspace, &opts, NULL, out, err);
}

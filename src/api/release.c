/* Trying a release, and registering it. */
#include "evolve/release/release.h"

#include "api/query.h"
#include "api/workspace.h"
#include "engine/format/report.h"
#include "engine/format/writer.h"
#include "evolve/release/words.h"

enum { OPTIONS_VERSION = 1 };

static LavStatus try_release(LavRelease *release, const char *file, const LavReleaseOptions *opts, LavError **err) {
    const LavWorkspace *workspace = release->workspace;
    const char *root = lav_workspace_root(workspace);
    LavTexts queries = {0};
    release->listener = lav_workspace_monitor(workspace);
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_RELEASE_OPTIONS_INIT.",
                        "this library does not know version %u of the release options", opts->version);
    if (!file || !*root)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a release needs a file and a workspace");
    if (opts) release->opts = *opts;
    if (!(release->path = lav_strdup(release->arena, file))) return lav_fail_nomem(err);
    LAV_TRY(lav_check_interrupt(release->listener, err));
    LAV_TRY(lav_saved_queries(release->arena, root, &queries, err));
    return lav_release_measure(release, root, queries, lav_workspace_fetching(workspace, false), err);
}

LavStatus lav_release_try(LavWorkspace *workspace, const char *file, const LavReleaseOptions *opts, LavRelease **out,
                          LavError **err) {
    lav_api_begin(err);
    LavArena *arena = lav_arena_new();
    LavRelease *release = arena ? LAV_NEW(arena, LavRelease) : NULL;
    if (release) *release = (LavRelease){.arena = arena, .workspace = workspace};
    LavStatus st = release ? try_release(release, file, opts, err) : lav_fail_nomem(err);
    *out = st == LAV_OK ? release : NULL;
    if (st != LAV_OK) lav_arena_free(arena);
    return st;
}

void lav_release_free(LavRelease *release) {
    if (release) lav_arena_free(release->arena);
}

LavStatus lav_release_verdict(const LavRelease *release, LavError **err) {
    const LavImpact *impact = release->impact;
    const char *hint = "Mend the release or the query, or use --force to register it all the same.";
    lav_api_begin(err);
    if (!lav_release_is_refused(release)) return LAV_OK;
    LAV_EACH (stake, impact->stakes)
        if (!stake.is_frozen && !stake.is_stuck)
            hint = "Use --freeze to keep the older rows, mend the release or the query, or use --force.";
    LAV_EACH (query, impact->queries)
        if (query.breaks)
            lav_error_add(err, LAV_ERR_QUERY, LAV_IN_FILE(query.path), NULL,
                          "the release would break this saved query: %s", query.breaks);
    lav_hint(err, "%s", hint);
    return LAV_ERR_QUERY;
}

LavStatus lav_release_register(LavRelease *release, LavError **err) {
    LAV_TRY(lav_release_verdict(release, err));
    if (release->is_written) return LAV_OK;
    LavStatus st = lav_release_commit(release, err);
    release->is_written = st == LAV_OK;
    lav_progress(release->listener, NULL, 0, 0);
    lav_workspace_forget_model(release->workspace);
    return st;
}

/* Reports */

static void add_wrapper(LavReport *report, const LavRelease *release, const LavTried *tried) {
    const uint64_t counts[] = {tried->documents, tried->rows, tried->unreadable};
    lav_report_text(report, tried->wrapper->id.name);
    lav_report_text(report, tried->wrapper->source->name);
    lav_report_text(report, tried->wrapper->version);
    lav_report_text(report, lav_place_shown(release->arena, release->file.model, release->file.to));
    lav_report_text(report, lav_release_status(release));
    for (size_t i = 0; i < LAV_COUNT(counts); i++)
        tried->is_read ? lav_report_count(report, counts[i]) : lav_report_text(report, NULL);
}

LavStatus lav_release_wrappers(const LavRelease *release, LavRows **out, LavError **err) {
    static const char *const columns[] = {"wrapper", "source",    "version", "file",
                                          "status",  "documents", "rows",    "unreadable"};
    lav_api_begin(err);
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LAV_EACH (tried, release->impact->wrappers) add_wrapper(report, release, &tried);
    return lav_report_finish(report, lav_arena_status(release->arena, err), out, err);
}

static LavStatus write_rows(const LavRelease *release, LavFormat format, FILE *out, LavError **err) {
    LavRows *rows;
    LAV_TRY(lav_release_wrappers(release, &rows, err));
    LavStatus st = lav_rows_write(rows, format, out, err);
    lav_rows_free(rows);
    return st;
}

LavStatus lav_release_write(const LavRelease *release, LavFormat format, FILE *out, LavError **err) {
    lav_api_begin(err);
    if (format != LAV_FORMAT_TABLE && format != LAV_FORMAT_JSON && format != LAV_FORMAT_JSONL)
        return write_rows(release, format, out, err);
    LavArena *arena = lav_arena_new();
    LavBuf text = {0};
    if (!arena) return lav_fail_nomem(err);
    if (format == LAV_FORMAT_TABLE) {
        lav_release_write_text(arena, release, &text);
    } else {
        lav_release_write_json(arena, release, format == LAV_FORMAT_JSONL, &text);
    }
    LavStatus st = lav_arena_status(arena, err);
    if (st == LAV_OK) st = lav_text_flush(&text, out, err);
    lav_buf_free(&text);
    lav_arena_free(arena);
    return st;
}

LavStatus lav_workspace_release(LavWorkspace *workspace, const char *file, bool replace, LavRows **out,
                                LavError **err) {
    LavRelease *release;
    if (out) *out = NULL;
    LAV_TRY(lav_release_try(workspace, file, &(LavReleaseOptions){OPTIONS_VERSION, .replace = replace}, &release, err));
    LavStatus st = lav_release_register(release, err);
    if (st == LAV_OK) st = lav_release_wrappers(release, out, err);
    lav_release_free(release);
    return st;
}

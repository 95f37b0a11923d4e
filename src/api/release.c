/* Trying a release, and registering it. */
#include "evolve/release/release.h"

#include "api/confine.h"
#include "api/query.h"
#include "catalog/confine/confine.h"
#include "engine/format/report.h"
#include "engine/format/writer.h"
#include "evolve/release/words.h"

enum { OPTIONS_VERSION = 2 };

static LavStatus try_release(LavRelease *release, const char *file, const LavReleaseOptions *opts, LavError **err) {
    const LavWorkspace *workspace = release->workspace;
    const char *root = lav_workspace_root(workspace);
    LavTexts queries = {0};
    release->listener = lav_workspace_monitor(workspace);
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_RELEASE_OPTIONS_INIT.",
                        "this library does not know version %u of the release options", opts->version);
    if (opts) memcpy(&release->opts, opts, opts->version > 1 ? sizeof *opts : offsetof(LavReleaseOptions, text));
    if (!file == !release->opts.text || !*root)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "a release needs a workspace, and a file or else text");
    if (file) LAV_TRY(lav_refuse_confined(workspace, "release a file", err));
    release->path = lav_strdup(release->arena, file);
    release->opts.text = lav_strdup(release->arena, release->opts.text);
    release->opts.revision = lav_strdup(release->arena, release->opts.revision);
    LAV_TRY(lav_arena_status(release->arena, err));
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

const char *lav_release_revision(const LavRelease *release) {
    return release->revision;
}

static const char *advice_on_breaks(const LavRelease *release) {
    bool is_text = release->opts.text;
    LAV_EACH (stake, release->impact->stakes)
        if (!stake.is_frozen && !stake.is_stuck)
            return is_text ? "Freeze the older rows to keep them, mend the release or the query, or force it."
                           : "Use --freeze to keep the older rows, mend the release or the query, or use --force.";
    return is_text ? "Mend the release or the query, or force it."
                   : "Mend the release or the query, or use --force to register it all the same.";
}

static LavStatus fail_overwriting(const LavRelease *release, const char *hint, LavError **err) {
    return lav_fail(err, LAV_ERR_CONFLICT, LAV_IN_FILE(release->file.to), hint,
                    "the workspace already has this release, with other contents");
}

LavStatus lav_release_verdict(const LavRelease *release, LavError **err) {
    LavStatus st = LAV_OK;
    lav_api_begin(err);
    if (lav_release_clashes(release))
        st = fail_overwriting(release, "Give the new release its own version, or force it to overwrite that one.", err);
    bool breaks = false;
    LAV_EACH (query, release->impact->queries) {
        if (!query.breaks || release->opts.force) continue;
        lav_error_add(err, LAV_ERR_QUERY, LAV_IN_FILE(query.path), NULL, "the release would break this saved query: %s",
                      query.breaks);
        breaks = true;
    }
    if (breaks) lav_hint(err, "%s", advice_on_breaks(release));
    return breaks && st == LAV_OK ? LAV_ERR_QUERY : st;
}

LavStatus lav_release_register(LavRelease *release, LavError **err) {
    LAV_TRY(lav_release_verdict(release, err));
    if (release->is_written) return LAV_OK;
    if (release->opts.text && release->file.replaces && !lav_same_text(release->opts.revision, release->revision))
        return fail_overwriting(release, "To overwrite it, give the revision of a dry run whose report says so.", err);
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

static void conceal(LavArena *arena, const LavRelease *release, LavBuf *text) {
    const char *shown = lav_conceal(arena, release->file.model, lav_or_empty(lav_buf_finish(text, arena)));
    lav_buf_puts(text, shown);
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
    if (lav_is_confined(release->workspace)) conceal(arena, release, &text);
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

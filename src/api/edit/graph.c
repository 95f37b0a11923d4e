/* Editing the global graph: the ontologies are read, changed, validated and written under one lock. */
#include "api/edit/effects.h"
#include "api/edit/judge.h"
#include "api/workspace.h"
#include "base/file.h"
#include "base/lock.h"
#include "catalog/build.h"
#include "catalog/edit/basis.h"
#include "catalog/edit/diff.h"
#include "catalog/edit/editor.h"
#include "catalog/install.h"
#include "engine/format/writer.h"

enum { OPTIONS_VERSION = 1 };

typedef struct {
    LavArena *arena;
    const char *root;
    const LavMonitor *monitor;
    LavEditOptions opts;
    LavCatalog *before;
    const char *revision; /* of that */
    LavEditor *editor;
    bool is_valid; /* the edited catalog has passed validation */
    LavBuf diff;
} Job;

static LavStatus expect_revision(const Job *job, const char *revision, LavError **err) {
    LAV_TRY(lav_arena_status(job->arena, err));
    if (lav_same_text(job->revision, revision)) return LAV_OK;
    return lav_fail(err, LAV_ERR_CONFLICT, LAV_NOWHERE, "Read it again, and make your change to that.",
                    "the global graph has changed since it was read");
}

static LavStatus expect_unchanged(const Job *job, LavError **err) {
    LavBuild build;
    LavRdfFiles files = {0};
    LAV_TRY(lav_build_start(&build, job->arena, job->root, NULL, err));
    LAV_TRY(lav_build_read_workspace(&build, &files, err));
    return expect_revision(job, lav_ontologies_revision(job->arena, job->root, files), err);
}

/* An editor of text takes no lock, so the last thing before writing is another look. */
static LavStatus verify(void *context, const LavModel *model, LavWrappers added, LavError **err) {
    Job *job = context;
    (void)added;
    job->is_valid = true;
    LAV_TRY(lav_protect_queries(job->arena, lav_catalog_model(job->before), model, job->monitor, err));
    lav_warn_of_effects(lav_catalog_model(job->before), model, job->monitor);
    return expect_unchanged(job, err);
}

/* The last that begins at or before the place, or else the file's first; NULL if the file has none. */
static const LavWrapper *wrapper_at(const LavModel *model, LavWhere where) {
    const LavWrapper *first = NULL, *found = NULL;
    LAV_EACH (wrapper, model->wrappers) {
        unsigned line = wrapper->id.where.line;
        if (!lav_same_text(wrapper->id.where.file, where.file)) continue;
        if (!first || line < first->id.where.line) first = wrapper;
        if (line <= where.line && (!found || line > found->id.where.line)) found = wrapper;
    }
    return found ? found : first;
}

/* The faults are in a workspace that never came to be, and so are an ontology's lines. */
static LavStatus blame_edit(const Job *job, const LavError *faults, LavError **err) {
    for (const LavError *fault = faults; fault; fault = lav_error_next(fault)) {
        LavWhere where = lav_error_where(fault);
        const LavWrapper *wrapper = wrapper_at(lav_catalog_model(job->before), where);
        if (wrapper) {
            lav_error_add(err, LAV_ERR_MAPPING, where, "Change the wrapper's mapping first.",
                          "the edit would break the wrapper %s: %s", wrapper->id.name, lav_error_message(fault));
        } else {
            lav_error_add(err, LAV_ERR_MAPPING, LAV_IN_FILE(where.file), lav_error_hint(fault),
                          "the edit would leave a fault: %s", lav_error_message(fault));
        }
    }
    return LAV_ERR_MAPPING;
}

static LavStatus install(Job *job, LavInstall *request, LavError **err) {
    LavInstalled *installed = LAV_NEW_ARRAY(job->arena, LavInstalled, request->count);
    LavError *errors = NULL;
    LAV_TRY(lav_arena_status(job->arena, err));
    LavStatus st = lav_catalog_install(job->arena, job->root, request, job->monitor, installed, &errors);
    if (st == LAV_OK) return st;
    if (job->is_valid || (st != LAV_ERR_MAPPING && st != LAV_ERR_SYNTAX)) {
        lav_error_append(err, errors);
        return st;
    }
    st = blame_edit(job, errors, err);
    lav_error_free(errors);
    return st;
}

static LavStatus write_changes(Job *job, LavError **err) {
    LavTexts paths = {0};
    LAV_VEC(LavStr) texts = {0};
    LavRdfFiles files = {0};
    LAV_EACH (ontology, job->editor->ontologies) {
        LavStr text = ontology->file->text;
        bool is_new = !ontology->original.data;
        if (is_new && !text.length) continue;
        if (lav_is_ontology_name(ontology->path)) LAV_PUSH(job->arena, &files, lav_unfinished(ontology->file));
        if (!is_new && lav_str_equal(ontology->original, text)) continue;
        LAV_PUSH(job->arena, &paths, ontology->path);
        LAV_PUSH(job->arena, &texts, text);
        lav_write_text_diff(&job->diff, job->arena, ontology->path + strlen(job->root) + 1, ontology->original, text);
    }
    const char *revision = lav_ontologies_revision(job->arena, job->root, files);
    if (job->diff.failed) return lav_fail_nomem(err);
    LavInstall request = {
        paths.items,       texts.items,      paths.count,   .replace = true, .only_tries = job->opts.dry_run,
        .is_locked = true, .verify = verify, .context = job};
    LAV_TRY(paths.count ? install(job, &request, err) : lav_arena_status(job->arena, err));
    if (!job->opts.dry_run) job->revision = revision;
    return LAV_OK;
}

static LavStatus edit(Job *job, const LavEdit *edits, size_t count, LavError **err) {
    if (job->opts.version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_EDIT_OPTIONS_INIT.",
                        "this library does not know version %u of the edit options", job->opts.version);
    if (!*job->root) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "data files have no global graph");
    LAV_TRY(lav_lock_folder(job->arena, job->root, LAV_LOCK_EXCLUSIVE, job->monitor, err));
    LAV_TRY(lav_catalog_before_change(job->root, &job->before, err));
    job->revision = lav_ontologies_revision(job->arena, job->root, job->before->build.files);
    if (job->opts.revision) LAV_TRY(expect_revision(job, job->opts.revision, err));
    LAV_TRY(lav_editor_new(job->arena, job->before, job->monitor, &job->editor, err));
    for (size_t i = 0; i < count; i++) LAV_TRY(lav_editor_apply(job->editor, &edits[i]));
    return write_changes(job, err);
}

LavStatus lav_workspace_edit(LavWorkspace *workspace, const LavEdit *edits, size_t count, const LavEditOptions *opts,
                             FILE *diff, char revision[LAV_REVISION_SIZE], LavError **err) {
    lav_api_begin(err);
    Job job = {lav_arena_new(), lav_workspace_root(workspace), .monitor = lav_workspace_monitor(workspace)};
    if (opts) job.opts = *opts;
    LavStatus st = job.arena ? edit(&job, edits, count, err) : lav_fail_nomem(err);
    if (st == LAV_OK && !job.opts.dry_run) lav_workspace_forget_model(workspace);
    if (st == LAV_OK && revision) snprintf(revision, LAV_REVISION_SIZE, "%s", job.revision);
    if (st == LAV_OK && diff) st = lav_text_flush(&job.diff, diff, err);
    lav_buf_free(&job.diff);
    lav_arena_free(job.arena);
    lav_catalog_free(job.before);
    return st;
}

#include "evolve/wrap/wrap.h"
#include "evolve/wrap/earlier.h"

#include "api/confine.h"
#include "base/file.h"
#include "catalog/submission.h"
#include "evolve/bootstrap/bootstrap.h"
#include "evolve/wrap/choose.h"
#include "evolve/wrap/seal.h"
#include "table/flags.h"
#include "table/selection.h"

enum { OPTIONS_VERSION = 2 };

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

static LavStatus check_options(const LavWrapOptions *opts, size_t locations, LavError **err) {
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_WRAP_OPTIONS_INIT.",
                        "this library does not know version %u of the options for wrapping", opts->version);
    if (!opts || (opts->source ? !*opts->source : !opts->bootstrap))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE,
                        "Give --source NAME; `lavish show` lists the sources so far. To start from data alone, give "
                        "--bootstrap.",
                        "the source has no name");
    if (opts->bootstrap && !locations)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Name a folder, files, a URL or a database.",
                        "there is no data to bootstrap from");
    if (opts->version > 1 && (opts->as_json ? opts->bootstrap || opts->file : opts->bootstrap && opts->mapping_count))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL,
                        "a bootstrap takes no mappings, and a draft as JSON is neither that nor for a file");
    if (opts->release && !*opts->release)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "the version is empty");
    return LAV_OK;
}

/* A release that is drafted again gets the same names, and so takes the place of the first. */
static void reserve_names(const LavWrapJob *job) {
    LAV_EACH (wrapper, job->model->wrappers)
        if (strcmp(wrapper->source->name, job->source) != 0 || strcmp(wrapper->version, job->version) != 0)
            lav_reserve_name(job->arena, job->taken, wrapper->id.name);
}

static LavStatus start_job(LavWorkspace *workspace, LavWrapJob *job) {
    static const LavTableOptions as_it_comes = LAV_TABLE_OPTIONS_INIT;
    const LavWrapOptions *opts = job->opts;
    LavCatalog *catalog = NULL;
    bool is_file = opts->file && !lav_starts_with(opts->file, "/dev/");
    if (is_file && !opts->replace) LAV_TRY(lav_check_unedited(job->arena, opts->file, job->err));
    const char *folder = is_file                 ? lav_path_folder(job->arena, opts->file)
                         : lav_is_submitted(job) ? lav_workspace_root(workspace)
                                                 : ".";
    LAV_TRY(lav_path_resolve(job->arena, folder, &job->folder, job->err));
    LAV_TRY(lav_selection_of_options(job->arena, opts->reading ? opts->reading : &as_it_comes, &job->given, job->err));
    LAV_TRY(lav_catalog_open(lav_workspace_root(workspace), job->monitor, &catalog, job->err));
    if (!lav_arena_own(job->arena, catalog, free_catalog)) return lav_fail_nomem(job->err);
    job->catalog = &catalog->build;
    job->model = lav_catalog_model(catalog);
    job->version = opts->release     ? opts->release
                   : opts->bootstrap ? "1"
                                     : lav_next_version(job->arena, job->model, job->source);
    job->taken = LAV_NEW(job->arena, LavMap);
    LAV_TRY(lav_arena_status(job->arena, job->err));
    reserve_names(job);
    return LAV_OK;
}

/* What the user must know, also if the draft goes unread */

static void tell(const LavWrapJob *job, const LavDraftedRelease *release) {
    LavWhere where = LAV_IN_FILE(job->opts->file);
    LAV_EACH (wrapper, release->wrappers) {
        const char *name = lav_local_name(wrapper.iri);
        LAV_EACH (remark, wrapper.remarks) lav_warn(job->monitor, LAV_OK, where, NULL, "%s: %s", name, remark);
        LAV_EACH (remark, wrapper.survey->remarks) lav_warn(job->monitor, LAV_OK, where, NULL, "%s: %s", name, remark);
        LAV_EACH (alarm, wrapper.alarms) lav_warn(job->monitor, LAV_ERR_MAPPING, where, NULL, "%s: %s", name, alarm);
        if (wrapper.survey->paged.is_unclear)
            lav_warn(job->monitor, LAV_ERR_SOURCE, where, "Complete the lav:paging in the draft.",
                     "%s: the reply has a next page, but no usual parameter gets it", name);
        LAV_EACH (attribute, wrapper.attributes)
            if (attribute.is_doubtful && attribute.feature)
                lav_warn(job->monitor, LAV_ERR_MAPPING, where, NULL, "%s: %s is commented out, at %s", name,
                         lav_local_name(attribute.feature), attribute.comment);
    }
}

static void pass_if_in_draft(void *context, const LavError *warning) {
    const LavMonitor *listener = ((const LavWrapJob *)context)->monitor;
    if (listener->on_warning && lav_ends_with(lav_or_empty(lav_error_file(warning)), LAV_DRAFT_NAME))
        listener->on_warning(listener->context, warning);
}

static LavStatus try_submitted(const LavWrapJob *job, LavStr text, LavInstalled *out, LavError **err) {
    LavMonitor monitor = {pass_if_in_draft, .context = (void *)job, .outer = job->monitor};
    LavSubmission submission = {job->arena, job->model->root, .text = text, .is_confined = job->fetching.is_confined,
                                .hosts = job->fetching.hosts};
    LavInstall trial = {.replace = true, .only_tries = true};
    LAV_TRY(lav_submit(&submission, &trial, err));
    return lav_catalog_install(job->arena, job->model->root, &trial, &monitor, out, err);
}

static LavStatus try_file(const LavWrapJob *job, const LavDraftedRelease *release, LavStr text, LavInstalled *out,
                          LavError **err) {
    LavMonitor quiet = {.outer = job->monitor};
    const char *path =
        lav_path_join(job->arena, job->folder, job->opts->file ? lav_path_base(job->opts->file) : "draft.trig");
    LAV_EACH (wrapper, job->model->wrappers)
        if (strcmp(wrapper->id.iri, release->wrappers.items[0].iri) == 0) path = wrapper->id.where.file;
    LavInstall trial = {.files = &path, .texts = &text, .count = 1, .replace = true, .only_tries = true};
    return path ? lav_catalog_install(job->arena, job->model->root, &trial, &quiet, out, err) : LAV_ERR_NOMEM;
}

/* `*valid` has the draft's wrappers, unless there is a fault. */
static LavStatus validate(const LavWrapJob *job, const LavDraftedRelease *release, LavStr text, LavWrappers *valid) {
    LavError *faults = NULL;
    LavInstalled tried = {0};
    bool is_submitted = lav_is_submitted(job);
    LavStatus st =
        is_submitted ? try_submitted(job, text, &tried, &faults) : try_file(job, release, text, &tried, &faults);
    const char *advice = job->model->concepts.count ? NULL
                         : is_submitted             ? "The workspace has no global graph. Add its concepts first."
                                        : "The workspace has no global graph. With --bootstrap, wrap drafts one.";
    for (const LavError *fault = st == LAV_ERR_NOMEM ? NULL : faults; fault; fault = lav_error_next(fault))
        lav_warn(job->monitor, LAV_ERR_MAPPING, is_submitted ? lav_error_where(fault) : LAV_IN_FILE(job->opts->file),
                 advice ? advice : lav_error_hint(fault), "the draft can't be released as it is: %s",
                 lav_error_message(fault));
    lav_error_free(faults);
    *valid = tried.wrappers;
    return lav_wrap_goes_on(job, st);
}

static LavStatus draft(const LavWrapJob *job, const char *const *locations, size_t count, LavStr *text) {
    LavDraftedRelease release;
    LavWrappers valid;
    LAV_TRY(lav_screen_locations(job, locations, count));
    for (size_t i = 0; i < count; i++)
        if (lav_is_folder(lav_path_join(job->arena, lav_is_submitted(job) ? job->folder : ".", locations[i])))
            return lav_fail(
                job->err, LAV_ERR_USAGE, LAV_IN_FILE(locations[i]),
                lav_earlier_wrappers(job).count
                    ? "Name its files, with a glob such as *.csv, or name none to read the source's locations again."
                    : "Name its files, with a glob such as *.csv. To draft concepts for all of them, give --bootstrap.",
                "this is a folder");
    LAV_TRY(lav_draft_release(job, locations, count, &release));
    LAV_TRY(lav_check_chosen(job, &release));
    *text = lav_draft_text(job, &release);
    LAV_TRY(lav_arena_status(job->arena, job->err));
    tell(job, &release);
    LAV_TRY(validate(job, &release, *text, &valid));
    if (job->opts->as_json) *text = lav_draft_json(job, &release, *text, valid);
    return lav_arena_status(job->arena, job->err);
}

static LavStatus wrap(LavWorkspace *workspace, LavWrapJob *job, const char *const *locations, size_t count, FILE *out) {
    const LavWrapOptions *opts = job->opts;
    LavStr text = {0};
    if (opts->bootstrap || opts->file)
        LAV_TRY(lav_refuse_confined(workspace, "bootstrap, or draft to a file", job->err));
    job->source = opts->source ? opts->source : lav_default_source(job->arena, locations, count);
    LAV_TRY(start_job(workspace, job));
    LAV_TRY((opts->bootstrap ? lav_bootstrap : draft)(job, locations, count, &text));
    if (opts->bootstrap) lav_workspace_forget_model(workspace);
    if (opts->file && !(text = lav_sealed(job->arena, text)).data) return lav_fail_nomem(job->err);
    return !out || fwrite(text.data, 1, text.length, out) == text.length
               ? LAV_OK
               : lav_fail_errno(job->err, "write the draft", opts->file);
}

LavStatus lav_workspace_wrap(LavWorkspace *workspace, const char *const *locations, size_t count,
                             const LavWrapOptions *opts, FILE *out, LavError **err) {
    LavError *faults = NULL;
    lav_api_begin(err);
    LAV_TRY(check_options(opts, count, err));
    LavWrapOptions known = {0};
    memcpy(&known, opts, opts->version > 1 ? sizeof known : offsetof(LavWrapOptions, as_json));
    LavWrapJob job = {lav_arena_new(), .monitor = lav_workspace_monitor(workspace),
                      .fetching = lav_workspace_fetching(workspace, false), .opts = &known, .err = &faults};
    LavStatus st = job.arena ? wrap(workspace, &job, locations, count, out) : lav_fail_nomem(&faults);
    lav_progress(job.monitor, NULL, 0, 0);
    lav_arena_free(job.arena);
    return lav_with_flags(st, faults, err);
}

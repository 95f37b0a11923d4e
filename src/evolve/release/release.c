#include "evolve/release/release.h"

#include <inttypes.h>

#include "base/file.h"
#include "catalog/catalog.h"
#include "evolve/check/baseline.h"
#include "evolve/history/freeze.h"
#include "evolve/history/past.h"
#include "evolve/release/trial.h"

/* Trying */

static void keep_warning(void *context, const LavError *warning) {
    LavRelease *release = context;
    if (lav_error_status(warning) == LAV_ERR_NOMEM) lav_arena_fail(release->arena);
    LAV_PUSH(release->arena, &release->warnings, lav_strdup(release->arena, lav_error_message(warning)));
    if (release->listener->on_warning) release->listener->on_warning(release->listener->context, warning);
}

static void pass_progress(void *context, const char *task, uint64_t done, uint64_t total) {
    lav_progress(((LavRelease *)context)->listener, task, done, total);
}

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

/* A workspace that only the release makes valid has no "before". */
static LavStatus open_before(LavRelease *release, const char *root, const LavModel **out, LavError **err) {
    LavMonitor *quiet = LAV_NEW(release->arena, LavMonitor);
    LavCatalog *catalog;
    LavError *faults = NULL;
    if (!quiet) return lav_fail_nomem(err);
    quiet->outer = release->listener;
    LavStatus st = lav_catalog_open(root, quiet, &catalog, &faults);
    if (st != LAV_OK) return lav_unless_fatal(st, faults, err);
    *out = lav_catalog_model(catalog);
    return lav_arena_own(release->arena, catalog, free_catalog) ? LAV_OK : lav_fail_nomem(err);
}

static bool has_predecessors(const LavInstalled *file) {
    LAV_EACH (wrapper, file->wrappers)
        LAV_EACH (other, wrapper->source->wrappers)
            if (!LAV_CONTAINS(file->wrappers, other)) return true;
    return file->replaces;
}

/* Its revision names what it overwrites, so that none is had without a report which says so. */
static LavStatus try_text(LavRelease *release, const char *root, LavTrialJob *job, LavError **err) {
    const LavInstalled *file = &release->file;
    LavInstall *install = &job->install;
    release->submission = (LavSubmission){release->arena,
                                          root,
                                          lav_str(release->opts.text),
                                          release->opts.revision,
                                          job->fetching.is_confined,
                                          .hosts = job->fetching.hosts};
    install->replace = true;
    LAV_TRY(lav_submit(&release->submission, install, err));
    LAV_TRY(lav_catalog_install(release->arena, root, install, &release->monitor, &release->file, err));
    install->replace = release->opts.replace &= file->replaces;
    release->revision = file->replaces ? lav_format(release->arena, "%s-%016" PRIx64, release->submission.revision,
                                                    lav_hash(0, lav_str(file->to)))
                                       : release->submission.revision;
    if (release->opts.replace)
        lav_warn(&release->monitor, LAV_ERR_CONFLICT, LAV_IN_FILE(file->to), NULL,
                 "this overwrites another edition of the release");
    return lav_arena_status(release->arena, err);
}

LavStatus lav_release_measure(LavRelease *release, const char *root, LavTexts queries, LavFetchPolicy fetching,
                              LavError **err) {
    LavInstalled *file = &release->file;
    LavTrialJob job = {.queries = queries, .fetching = fetching, .monitor = &release->monitor, .opts = &release->opts};
    release->monitor = (LavMonitor){keep_warning, pass_progress, release, .outer = release->listener};
    job.install = (LavInstall){.files = &release->path,
                               .count = 1,
                               .replace = release->opts.replace,
                               .wrappers_only = true,
                               .only_tries = true};
    LAV_TRY(release->opts.text ? try_text(release, root, &job, err)
                               : lav_catalog_install(release->arena, root, &job.install, job.monitor, file, err));
    job.install.tried = file;
    job.after = file->model;
    job.added = file->wrappers;
    job.is_registered = file->unchanged;
    if (file->unchanged) {
        job.before = job.after;
    } else if (job.queries.count || has_predecessors(file)) {
        LAV_TRY(open_before(release, root, &job.before, err));
    }
    LAV_TRY(lav_trial_run(release->arena, &job, &release->trial, err));
    release->impact = &release->trial->impact;
    return LAV_OK;
}

bool lav_release_is_refused(const LavRelease *release) {
    LAV_EACH (query, release->impact->queries)
        if (query.breaks && !release->opts.force) return true;
    return lav_release_clashes(release);
}

const char *lav_release_status(const LavRelease *release) {
    if (release->file.unchanged) return "unchanged";
    return release->is_written ? "written" : lav_release_is_refused(release) ? "refused" : "would be written";
}

/* Registering. All that takes long or may fail comes first, so that the files change in one short run. */

typedef struct {
    LavRecords records;
    const char *path; /* of its baseline */
    LavStr baseline;
} Newcomer;
typedef LAV_VEC(Newcomer) Newcomers;

static Newcomers prepare_newcomers(LavRelease *release) {
    LavArena *arena = release->arena;
    Newcomers newcomers = {0};
    LAV_EACH (tried, release->impact->wrappers) {
        if (!tried.documents || tried.wrapper->thawed) continue;
        LavRecords records = lav_trial_records(release->trial, tried.wrapper);
        LAV_PUSH(arena, &newcomers,
                 (Newcomer){records, lav_baseline_path(arena, records.job.model, tried.wrapper, release->file.to),
                            lav_baseline_make(arena, tried.wrapper, &tried.lots)});
    }
    return newcomers;
}

static LavStatus freeze_stakes(LavRelease *release, LavError **err) {
    const LavTrial *trial = release->trial;
    LAV_EACH (stake, trial->impact.stakes) {
        LavFreezeJob job = {trial->job.before, stake.wrapper, &trial->quiet, trial->job.fetching,
                            release->opts.replace};
        job.fetching.when = LAV_FETCH_NEVER;
        if (stake.is_frozen) LAV_TRY(lav_freeze(release->arena, &job, &(LavFreezeOutcome){0}, err));
    }
    return LAV_OK;
}

static bool freezes(const LavRelease *release) {
    LAV_EACH (stake, release->impact->stakes)
        if (stake.is_frozen) return true;
    return false;
}

/* Freezing changes the catalog, so text has its revision compared before that. */
static LavStatus confirm_revision(LavRelease *release, LavError **err) {
    const LavTrial *trial = release->trial;
    LavInstalled now;
    if (!release->opts.text || !freezes(release)) return LAV_OK;
    LAV_TRY(
        lav_catalog_install(release->arena, release->file.model->root, &trial->job.install, &trial->quiet, &now, err));
    release->submission.revision = NULL;
    return LAV_OK;
}

static LavStatus write_file(LavRelease *release, LavError **err) {
    LavInstall install = release->trial->job.install;
    install.only_tries = false;
    install.ignored = release->trial->ignored;
    const LavMonitor *monitor = freezes(release) ? NULL : &release->trial->quiet; /* it is too late to stop */
    return lav_catalog_install(release->arena, release->file.model->root, &install, monitor, &(LavInstalled){0}, err);
}

static LavStatus settle_in(LavRelease *release, const Newcomer *newcomer, LavError **err) {
    bool may_write = release->opts.replace || lav_baseline_may_write(release->arena, newcomer->path);
    if (newcomer->baseline.data && may_write) LAV_TRY(lav_file_replace(newcomer->path, newcomer->baseline, err));
    LAV_TRY(lav_past_approve(&newcomer->records, err));
    if (may_write) return LAV_OK;
    return lav_fail(err, LAV_ERR_IO, LAV_IN_FILE(newcomer->path), NULL, "another file is where its baseline would go");
}

/* The release stands without these, so a failure is only a warning. */
static void settle_all(LavRelease *release, Newcomers newcomers) {
    LAV_EACH (newcomer, newcomers) {
        LavError *fault = NULL;
        LavStatus st = settle_in(release, &newcomer, &fault);
        if (fault)
            lav_warn(&release->monitor, st, lav_error_where(fault),
                     "`lavish check` keeps its baseline and its rows too.", "%s is registered, but %s",
                     newcomer.records.job.wrapper->id.name, lav_error_message(fault));
        lav_error_free(fault);
    }
}

LavStatus lav_release_commit(LavRelease *release, LavError **err) {
    Newcomers newcomers = release->file.unchanged ? (Newcomers){0} : prepare_newcomers(release);
    LAV_TRY(lav_arena_status(release->arena, err));
    LAV_TRY(lav_check_interrupt(&release->monitor, err));
    LAV_TRY(confirm_revision(release, err));
    LAV_TRY(freeze_stakes(release, err));
    if (release->file.unchanged) return LAV_OK;
    LAV_TRY(write_file(release, err));
    settle_all(release, newcomers);
    return LAV_OK;
}

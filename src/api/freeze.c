#include "evolve/history/freeze.h"

#include "api/confine.h"
#include "api/show/subject.h"
#include "base/file.h"
#include "engine/format/report.h"

enum { OPTIONS_VERSION = 1 };

static const char *const columns[] = {"wrapper", "file", "status", "rows"};

static void explain_choice(LavArena *arena, const char *name, LavWrappers choices, LavError **err) {
    LavBuf hint = {0};
    LAV_EACH (wrapper, choices) {
        bool has_namesake = lav_same_text(wrapper->id.name, name);
        lav_buf_printf(&hint, "%s%s", wrapper_index ? ", " : "Name one of ",
                       has_namesake ? wrapper->id.iri : wrapper->id.name);
    }
    lav_buf_puts(&hint, choices.count ? "." : "`lavish show` lists the sources and their wrappers.");
    lav_error_add(err, LAV_ERR_QUERY, LAV_NOWHERE, lav_buf_finish(&hint, arena),
                  choices.count ? "\"%s\" stands for several wrappers" : "\"%s\" is no wrapper", name);
}

static LavWrappers declared_in(LavArena *arena, const LavModel *model, const char *file) {
    LavWrappers declared = {0};
    LAV_EACH (wrapper, model->wrappers)
        if (!wrapper->join && lav_is_same_file(wrapper->id.where.file, file)) LAV_PUSH(arena, &declared, wrapper);
    return declared;
}

/* Its file or its source will do if that has only one. */
static LavStatus find_wrapper(LavArena *arena, LavWorkspace *workspace, const char *name, LavFreezeJob *job,
                              LavError **err) {
    LAV_TRY(lav_workspace_model(workspace, &job->model, err));
    LavWrappers choices = lav_is_confined(workspace) ? (LavWrappers){0} : declared_in(arena, job->model, name);
    LAV_TRY(lav_arena_status(arena, err));
    if (!choices.count) {
        LavSubject subject;
        LAV_TRY(lav_subject_find(arena, workspace, name, &subject, err));
        job->model = subject.model;
        choices =
            subject.wrappers.count || !subject.sources.count ? subject.wrappers : subject.sources.items[0]->wrappers;
    }
    if (choices.count != 1) {
        explain_choice(arena, name, choices, err);
        return LAV_ERR_QUERY;
    }
    job->wrapper = choices.items[0];
    return LAV_OK;
}

static LavStatus freeze(LavArena *arena, LavWorkspace *workspace, const char *name, const LavFreezeOptions *opts,
                        LavReport *report, LavError **err) {
    if (!name) return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "no wrapper is given");
    if (opts && opts->version > OPTIONS_VERSION)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Start from LAV_FREEZE_OPTIONS_INIT.",
                        "this library does not know version %u of the freeze options", opts->version);
    LavFreezeJob job = {.monitor = lav_workspace_monitor(workspace),
                        .fetching = lav_workspace_fetching(workspace, false),
                        .replace = opts && opts->replace};
    LavFreezeOutcome outcome;
    LAV_TRY(find_wrapper(arena, workspace, name, &job, err));
    LavStatus st = lav_freeze(arena, &job, &outcome, err);
    lav_progress(job.monitor, NULL, 0, 0);
    LAV_TRY(st);
    lav_workspace_forget_model(workspace);
    lav_report_text(report, job.wrapper->id.name);
    lav_report_text(report, lav_path_relative(arena, job.model->root, outcome.file));
    lav_report_text(report, outcome.unchanged ? "unchanged" : "written");
    lav_report_count(report, outcome.rows);
    return lav_arena_status(arena, err);
}

LavStatus lav_workspace_freeze(LavWorkspace *workspace, const char *name, const LavFreezeOptions *opts, LavRows **out,
                               LavError **err) {
    lav_api_begin(err);
    LavReport *report = lav_report_new(columns, LAV_COUNT(columns));
    LavArena *arena = lav_arena_new();
    LavStatus st = arena && report ? freeze(arena, workspace, name, opts, report, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return lav_report_finish(report, st, out, err);
}

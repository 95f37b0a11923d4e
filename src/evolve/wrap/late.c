#include "evolve/wrap/late.h"

#include "evolve/wrap/maps.h"

static void *search_all(void *argument) {
    LavLateSearch *s = argument;
    LavSelection selection = s->survey->records.selection;
    selection.surveyed = s->records;
    s->paths = (LavTexts){0};
    s->status = LAV_OK;
    LAV_EACH (document, s->survey->documents) {
        LavTexts found;
        if ((s->status = lav_source_all_fields(s->arena, &document, &selection, &s->monitor, &found, NULL)) != LAV_OK)
            break;
        found = lav_fold_maps(s->arena, s->survey->maps, found);
        LAV_EACH (path, found) lav_texts_add_new(s->arena, &s->paths, path);
    }
    if (lav_arena_failed(s->arena)) s->status = LAV_ERR_NOMEM;
    return NULL;
}

LavStatus lav_late_search_start(const LavWrapJob *job, const LavSiteSurvey *survey, LavLateSearch *search) {
    *search = (LavLateSearch){survey, .monitor.outer = job->monitor};
    if (survey->records.language == LAV_PATHS_COLUMNS) return LAV_OK;
    if (!(search->arena = lav_inner_arena(job->arena))) return lav_fail_nomem(job->err);
    LAV_TRY(lav_thread_start(&search->thread, search_all, search, job->err));
    search->is_running = true;
    return LAV_OK;
}

LavStatus lav_late_search_end(const LavWrapJob *job, LavLateSearch *search, LavStatus sampled, LavTexts *paths,
                              bool *are_all) {
    const LavSample *sample = &search->survey->sample;
    *are_all = true;
    if (!search->is_running) return sampled;
    search->monitor.interrupted = sampled != LAV_OK || !sample->is_whole;
    pthread_join(search->thread, NULL);
    LAV_TRY(sampled);
    /* Only now is it known where the sample ends. */
    if (!sample->is_whole) {
        search->monitor.interrupted = false;
        search->records = sample->records;
        search_all(search);
    }
    LAV_EACH (path, search->paths) lav_texts_add_new(job->arena, paths, path);
    *are_all = search->status == LAV_OK;
    return lav_wrap_goes_on(job, search->status);
}

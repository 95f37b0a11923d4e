#include "engine/load/present.h"

static const LavSource *without_absent(LavArena *arena, const LavSource *source) {
    LavSource present = {.name = source->name, .mark = source->mark};
    LAV_EACH (wrapper, source->wrappers)
        if (!wrapper->is_absent) LAV_PUSH(arena, &present.wrappers, wrapper);
    return lav_memdup(arena, &present, sizeof present);
}

LavStatus lav_assign_present(LavArena *arena, const LavAssignJob *job, LavAssignment *out, LavError **err) {
    if (!job->model->is_view) return lav_assign(arena, job, out, err);
    LavModel present = *job->model;
    present.sources = (LavSources){0};
    LAV_EACH (source, job->model->sources) LAV_PUSH(arena, &present.sources, without_absent(arena, source));
    LAV_TRY(lav_arena_status(arena, err));

    LavAssignJob among_present = *job, among_all = *job;
    LavError *faults = NULL;
    among_present.model = &present;
    among_all.ledger = NULL; /* which would remember either contest only until the other */
    LavStatus st = lav_assign(arena, &among_present, out, &faults);
    if (out->undecided || (st != LAV_ERR_DRIFT && st != LAV_ERR_SOURCE && st != LAV_ERR_SYNTAX)) {
        lav_error_append(err, faults);
        return st;
    }
    lav_error_free(faults);
    return lav_assign(arena, &among_all, &(LavAssignment){0}, err);
}

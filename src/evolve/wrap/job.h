/* What all stages of drafting a release share. */
#ifndef LAV_EVOLVE_WRAP_JOB_H
#define LAV_EVOLVE_WRAP_JOB_H

#include "catalog/build.h"
#include "engine/fetch/fetcher.h"
#include "term/numeral.h"

typedef struct {
    LavArena *arena;
    const LavBuild *catalog;
    const LavModel *model;
    const LavMonitor *monitor;
    LavFetchPolicy fetching;
    const LavWrapOptions *opts;
    LavSelection given; /* what the user says of the format and the records */
    const char *source, *version;
    const char *folder; /* from which the draft's relative paths start; absolute */
    LavMap *taken;      /* the names that wrappers have */
    LavError **err;
} LavWrapJob;

/* As the draft writes an IRI. Never NULL. */
static inline const char *lav_short_name(const LavWrapJob *job, const char *iri) {
    return lav_or_empty(lav_iri_short(job->arena, &job->model->prefixes, iri));
}

/* Whether the draft is for lav_submit(), and not for a file. */
static inline bool lav_is_submitted(const LavWrapJob *job) {
    return job->opts->as_json || job->fetching.is_confined;
}

/* For a stage that passes over a fault in the input, but not over one that ends all work. */
static inline LavStatus lav_wrap_goes_on(const LavWrapJob *job, LavStatus status) {
    if (status == LAV_ERR_NOMEM) return lav_fail_nomem(job->err);
    LAV_TRY(lav_check_interrupt(job->monitor, job->err));
    return lav_arena_status(job->arena, job->err);
}

#endif

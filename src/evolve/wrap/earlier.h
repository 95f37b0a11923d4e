/* The wrappers that a draft learns from, and a sample of their last good rows. */
#ifndef LAV_EVOLVE_WRAP_EARLIER_H
#define LAV_EVOLVE_WRAP_EARLIER_H

#include "evolve/check/portrait.h"
#include "evolve/wrap/series.h"
#include "evolve/wrap/survey.h"

/* Those of the job's source that are before its version, the newest first. */
LavWrappers lav_earlier_wrappers(const LavWrapJob *job);

static inline const LavSelection *lav_written_selection(const LavWrapper *wrapper) {
    return &lav_as_written(wrapper)->selection;
}

typedef struct {
    const LavWrapper *wrapper;
    LavSeries *series; /* for each attribute */
    size_t rows;
    LavPortrait *baseline;     /* if there are no rows, and it has one */
    LAV_VEC(size_t) documents; /* a number for each row's */
    LavDocuments others;       /* that it read, and that are not the survey's */
    LavTexts paths;            /* of the fields that those had, as far as is known */
    bool knows_paths;          /* all of them */
} LavEarlierRows;

/* It has the first rows of the last documents, and of up to `records` those that look like a row of the survey's. */
LavStatus lav_earlier_rows(const LavWrapJob *job, const LavWrapper *wrapper, const LavSiteSurvey *survey,
                           uint64_t records, LavEarlierRows *out);

#endif

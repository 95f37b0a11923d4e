/* The fields that show only after the first records. They are looked for on a thread of their own, while the sample is
 * taken. */
#ifndef LAV_EVOLVE_WRAP_LATE_H
#define LAV_EVOLVE_WRAP_LATE_H

#include "base/thread.h"
#include "evolve/wrap/survey.h"

typedef struct {
    const LavSiteSurvey *survey;
    LavArena *arena; /* the thread's */
    LavMonitor monitor;
    pthread_t thread;
    bool is_running;
    uint64_t records;
    LavTexts paths;
    LavStatus status;
} LavLateSearch;

/* `search` must stay where it is until it has ended. */
LavStatus lav_late_search_start(const LavWrapJob *job, const LavSiteSurvey *survey, LavLateSearch *search);
/* Adds what the records have, as far as the survey's sample has read. `sampled` is how taking that went, and is passed
 * on. `*are_all` is false if they have too many different fields. */
LavStatus lav_late_search_end(const LavWrapJob *job, LavLateSearch *search, LavStatus sampled, LavTexts *paths,
                              bool *are_all);

#endif

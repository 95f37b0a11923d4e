/* The options of a job that profiles, read and checked, and the interval that they ask for. */
#ifndef LAV_STREAM_PROFILE_QUESTION_H
#define LAV_STREAM_PROFILE_QUESTION_H

#include "stream/profile/history.h"

typedef struct {
    enum { LAV_BOUND_OPEN, LAV_BOUND_AT, LAV_BOUND_AGO } kind;
    LavTime time; /* or a span */
} LavTimeBound;

typedef struct {
    LavProfiling settings;
    LavTimeBound from, to;
} LavWatchQuestion;

LavStatus lav_watch_question_read(const LavStreamOptions *stream, const LavWatchOptions *opts, LavWatchQuestion *out,
                                  LavError **err);
/* Gives a start, `span` before its end, to a question that has only an end. */
void lav_watch_question_reach(LavWatchQuestion *question, LavTime span);
/* The settings, as a command line has them. */
const char *lav_profiling_recipe(LavArena *arena, LavProfiling settings);

/* Its bounds, where `newest` is the end of the newest bucket, or LAV_FOREVER while more may come. A bound that is not
 * given, or not known yet, is that of all time. */
LavInterval lav_watch_question_bounds(const LavWatchQuestion *question, LavTime newest);

#endif

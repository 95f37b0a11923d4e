/* The time across a drawing. It skips the gaps that would leave the records little room. */
#ifndef LAV_STREAM_PROFILE_AXIS_H
#define LAV_STREAM_PROFILE_AXIS_H

#include "stream/profile/history.h"

enum { LAV_MOST_SKIPS = 4 };

typedef struct {
    LavInterval skips[LAV_MOST_SKIPS]; /* the longest first */
    size_t skip_count;
    LavTime start, length; /* without them */
} LavTimeAxis;

/* `when` is not empty. Lack of memory marks the arena. */
LavTimeAxis lav_time_axis(LavArena *arena, const LavStreamHistory *history, LavInterval when);
/* From 0 to 1. */
double lav_time_axis_place(const LavTimeAxis *axis, LavTime time);
/* `time`, or the end of the skip that it is within. */
LavTime lav_time_axis_shown(const LavTimeAxis *axis, LavTime time);

#endif

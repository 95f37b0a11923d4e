#include "stream/profile/axis.h"

#include <math.h>

/* A gap is skipped if it is so many times as long as all that is shown, and as a bucket. */
enum { OVER_SHOWN = 4, OVER_BUCKET = 100 };
/* Of the axis, for each skip. */
#define SKIP_SHARE 0.03

typedef LAV_VEC(LavInterval) Intervals;

static LavTime length_of(LavInterval when) {
    return when.to - when.from;
}

static int earliest_first(const void *a, const void *b) {
    LavTime x = ((const LavInterval *)a)->from, y = ((const LavInterval *)b)->from;
    return (x > y) - (x < y);
}

static int longest_first(const void *a, const void *b) {
    LavTime x = length_of(*(const LavInterval *)a), y = length_of(*(const LavInterval *)b);
    return x == y ? earliest_first(a, b) : (x < y) - (x > y);
}

/* Between the buckets of all the streams, the longest first. */
static Intervals gaps_in(LavArena *arena, const LavStreamHistory *history, LavInterval when) {
    Intervals buckets = {0}, gaps = {0};
    LAV_EACH (stream, history->streams)
        LAV_EACH (bucket, stream->timeline.buckets)
            if (lav_intervals_meet(bucket.when, when)) LAV_PUSH(arena, &buckets, bucket.when);
    if (!buckets.count) return gaps;
    qsort(buckets.items, buckets.count, sizeof *buckets.items, earliest_first);
    LavTime end = when.from;
    LAV_EACH (bucket, buckets) {
        if (bucket.from > end) LAV_PUSH(arena, &gaps, (LavInterval){end, bucket.from});
        if (bucket.to > end) end = bucket.to;
    }
    if (end < when.to) LAV_PUSH(arena, &gaps, (LavInterval){end, when.to});
    if (gaps.count) qsort(gaps.items, gaps.count, sizeof *gaps.items, longest_first);
    return gaps;
}

LavTimeAxis lav_time_axis(LavArena *arena, const LavStreamHistory *history, LavInterval when) {
    LavTimeAxis axis = {.start = when.from, .length = length_of(when)};
    Intervals gaps = gaps_in(arena, history, when);
    LavTime shown = axis.length;
    for (size_t i = 0; i < gaps.count && i < LAV_MOST_SKIPS; i++) {
        LavTime gap = length_of(axis.skips[i] = gaps.items[i]);
        shown -= gap;
        if (gap / OVER_SHOWN < shown || gap / OVER_BUCKET < history->settings.bucket) continue;
        axis.skip_count = i + 1;
        axis.length = shown;
    }
    return axis;
}

static double clamped(double share) {
    return fmin(fmax(share, 0), 1);
}

double lav_time_axis_place(const LavTimeAxis *axis, LavTime time) {
    LavTime shown = time - axis->start;
    double skips = 0;
    for (const LavInterval *skip = axis->skips; skip < axis->skips + axis->skip_count; skip++) {
        if (time <= skip->from) continue;
        LavTime skipped = (time < skip->to ? time : skip->to) - skip->from;
        shown -= skipped;
        skips += (double)skipped / (double)length_of(*skip);
    }
    double room = 1 - SKIP_SHARE * (double)axis->skip_count;
    return clamped(room * (double)shown / (double)axis->length + SKIP_SHARE * skips);
}

LavTime lav_time_axis_shown(const LavTimeAxis *axis, LavTime time) {
    for (const LavInterval *skip = axis->skips; skip < axis->skips + axis->skip_count; skip++)
        if (skip->from < time && time < skip->to) return skip->to;
    return time;
}

/* A stream's summaries, in buckets of time that coarsen with age.
 *
 * Every bucket is a cell of one nested grid, whose spans are round: 1m, 5m, 15m, 1h, 6h, 1d and so on. So two buckets,
 * of any streams, are either apart or one within the other. The newest are open and take records. The others are
 * closed, and kept as they would be stored, which takes a fraction of the room. */
#ifndef LAV_STREAM_PROFILE_TIMELINE_H
#define LAV_STREAM_PROFILE_TIMELINE_H

#include "stream/profile/summary.h"

typedef struct {
    LavTime from, to; /* `to` is not in it */
} LavInterval;

#define LAV_ALL_TIME ((LavInterval){-LAV_FOREVER, LAV_FOREVER})

static inline bool lav_intervals_meet(LavInterval a, LavInterval b) {
    return a.from < b.to && b.from < a.to;
}

static inline LavInterval lav_interval_hull(LavInterval a, LavInterval b) {
    return (LavInterval){a.from < b.from ? a.from : b.from, a.to > b.to ? a.to : b.to};
}

/* The cell of that span which has `time`. */
static inline LavInterval lav_grid_cell(LavTime time, LavTime span) {
    LavTime from = time - (time % span + span) % span;
    return (LavInterval){from, from + span};
}

/* The span of the grid's next level. */
LavTime lav_coarser_span(LavTime span);

typedef struct {
    LavInterval when;
    LavStreamSummary open; /* with an arena of its own, or none once it is closed */
    LavStr stored;         /* on the heap */
} LavTimeBucket;

enum { LAV_MOST_HELD = 1000 };

/* Set the first three, or four, and leave the rest zero. */
typedef struct {
    LavTime span;       /* of an open bucket */
    size_t keep;        /* closed ones that are not held */
    LavInterval spared; /* no buckets are merged across its ends */
    /* With this, closed buckets are held as they are until they are released. Only beyond LAV_MOST_HELD are they
     * merged, and to no more than this span while that will do. */
    LavTime held_grain;
    LAV_VEC(LavTimeBucket) buckets; /* in order, and only those with records; on the heap */
    size_t closed, held;            /* the held are the last of the closed */
} LavTimeline;

void lav_timeline_free(LavTimeline *timeline);

/* That of the bucket for `time`, which is after all the closed ones. Valid until the next change. NULL if there is no
 * memory. */
LavStreamSummary *lav_timeline_at(LavTimeline *timeline, LavTime time);
/* Closes the oldest open bucket, and merges old ones if there are then too many. False if there is no memory. */
bool lav_timeline_close(LavTimeline *timeline);
/* Lets the held buckets that end by then be merged. False if there is no memory. */
bool lav_timeline_release(LavTimeline *timeline, LavTime until);

/* Of the buckets that meet `when`. Lack of memory marks the arena. */
LavStreamSummary lav_timeline_sum(LavArena *arena, const LavTimeline *timeline, LavInterval when);
/* `when`, with the whole of each bucket that meets it. */
LavInterval lav_timeline_cover(const LavTimeline *timeline, LavInterval when);
uint64_t lav_bucket_records(const LavTimeBucket *bucket);

/* False if there is no memory to read it. */
bool lav_timeline_code(LavCoder *coder, LavTimeline *timeline);

#endif

#include "stream/profile/timeline.h"

#include <assert.h>

#include "base/clock.h"
#include "base/heap.h"
#include "term/cursor.h"

LavTime lav_coarser_span(LavTime span) {
    static const LavTime round[] = {LAV_SECOND,      5 * LAV_SECOND, 15 * LAV_SECOND, LAV_MINUTE, 5 * LAV_MINUTE,
                                    15 * LAV_MINUTE, LAV_HOUR,       6 * LAV_HOUR,    LAV_DAY};
    enum { USUAL_RATIO = 4, GREATEST_RATIO = 6 };
    for (size_t i = 0; i < LAV_COUNT(round); i++) {
        LavTime coarser = round[i] * LAV_TIME_MS;
        if (coarser > span && coarser % span == 0 && coarser / span <= GREATEST_RATIO) return coarser;
    }
    return USUAL_RATIO * span;
}

static void free_bucket(LavTimeBucket *bucket) {
    lav_arena_free(bucket->open.arena);
    free((void *)bucket->stored.data);
}

void lav_timeline_free(LavTimeline *timeline) {
    LAV_EACH (bucket, timeline->buckets) free_bucket(&bucket);
    free(timeline->buckets.items);
}

LavStreamSummary *lav_timeline_at(LavTimeline *timeline, LavTime time) {
    size_t at = timeline->buckets.count;
    while (at && timeline->buckets.items[at - 1].when.from > time) at--;
    bool is_there = at && time < timeline->buckets.items[at - 1].when.to;
    assert(at - is_there >= timeline->closed);
    if (is_there) return &timeline->buckets.items[at - 1].open;
    LavArena *arena = LAV_HEAP_RESERVE(&timeline->buckets, 1) ? lav_arena_new() : NULL;
    if (!arena) return NULL;
    LavTimeBucket *bucket = &timeline->buckets.items[at];
    memmove(bucket + 1, bucket, (timeline->buckets.count++ - at) * sizeof *bucket);
    *bucket = (LavTimeBucket){.when = lav_grid_cell(time, timeline->span), .open.arena = arena};
    return &bucket->open;
}

/* Asking */

static LavStreamSummary read_summary(LavArena *arena, LavStr stored) {
    LavStreamSummary summary = {.arena = arena};
    lav_summary_code(&(LavCoder){.rest = stored, .arena = arena}, &summary);
    return summary;
}

LavStreamSummary lav_timeline_sum(LavArena *arena, const LavTimeline *timeline, LavInterval when) {
    LavStreamSummary sum = {.arena = arena};
    LavArena *scratch = lav_arena_new();
    LAV_EACH (bucket, timeline->buckets) {
        if (!scratch || !lav_intervals_meet(bucket.when, when)) continue;
        LavStreamSummary part = bucket.open.arena ? bucket.open : read_summary(scratch, bucket.stored);
        if (!lav_arena_failed(scratch)) lav_summary_merge(&sum, &part);
        lav_arena_reset(scratch);
    }
    if (!scratch || lav_arena_failed(scratch)) lav_arena_fail(arena);
    lav_arena_free(scratch);
    return sum;
}

LavInterval lav_timeline_cover(const LavTimeline *timeline, LavInterval when) {
    LAV_EACH (bucket, timeline->buckets)
        if (lav_intervals_meet(bucket.when, when)) when = lav_interval_hull(when, bucket.when);
    return when;
}

uint64_t lav_bucket_records(const LavTimeBucket *bucket) {
    return bucket->open.arena ? bucket->open.records : lav_code_word(&(LavCoder){.rest = bucket->stored}, 0);
}

/* Closing and coarsening */

/* Without data if there is no memory. */
static LavStr heap_copy(LavStr bytes) {
    char *copy = lav_realloc(NULL, bytes.length + 1);
    return (LavStr){copy ? memcpy(copy, bytes.data, bytes.length) : NULL, bytes.length};
}

/* Puts one closed bucket, with `summary`, in the place of those that meet `cell`. */
static bool replace(LavTimeline *timeline, LavInterval cell, LavStreamSummary *summary) {
    LavBuf bytes = {0};
    if (!lav_arena_failed(summary->arena)) lav_summary_code(&(LavCoder){.out = &bytes}, summary);
    LavStr stored = bytes.length && !bytes.failed ? heap_copy(lav_buf_str(&bytes)) : (LavStr){0};
    lav_buf_free(&bytes);
    if (!stored.data) return false;
    LavTimeBucket *first = timeline->buckets.items, *end = first + timeline->buckets.count;
    while (first->when.from < cell.from) first++;
    LavTimeBucket *after = first;
    while (after < end && after->when.to <= cell.to) free_bucket(after++);
    *first++ = (LavTimeBucket){.when = cell, .stored = stored};
    memmove(first, after, (size_t)(end - after) * sizeof *first);
    timeline->buckets.count -= (size_t)(after - first);
    timeline->closed -= (size_t)(after - first);
    return true;
}

/* The least cell that has both. There is none across 1970, and the result then reaches into the far future. */
static LavInterval common_cell(LavInterval earlier, LavInterval later) {
    for (LavTime span = earlier.to - earlier.from; span < LAV_FOREVER;) {
        LavInterval cell = lav_grid_cell(earlier.from, span = lav_coarser_span(span));
        if (cell.to >= later.to) return cell;
    }
    return LAV_ALL_TIME;
}

static bool is_inside(LavTime time, LavInterval cell) {
    return cell.from < time && time < cell.to;
}

/* Of the cells that have several of the buckets from `first` to before `end`, no others and nothing later, that which
 * is oldest for its span. So a bucket's span stays about in proportion to its age. */
static bool choose_cell(const LavTimeline *timeline, size_t first, size_t end, LavTime widest, LavInterval *out) {
    const LavTimeBucket *buckets = timeline->buckets.items;
    LavTime start = first ? buckets[first - 1].when.to : -LAV_FOREVER, now = buckets[end - 1].when.to;
    double oldest = -1;
    for (size_t i = first + 1; i < end; i++) {
        LavInterval cell = common_cell(buckets[i - 1].when, buckets[i].when);
        if (cell.from < start || cell.to > now || cell.to - cell.from > widest) continue;
        if (is_inside(timeline->spared.from, cell) || is_inside(timeline->spared.to, cell)) continue;
        double age = (double)(now - cell.to) / (double)(cell.to - cell.from);
        if (age > oldest) oldest = age, *out = cell;
    }
    return oldest >= 0;
}

static bool merge_cell(LavTimeline *timeline, LavInterval cell) {
    LavArena *arena = lav_arena_new();
    if (!arena) return false;
    LavStreamSummary sum = lav_timeline_sum(arena, timeline, cell);
    bool is_done = replace(timeline, cell, &sum);
    lav_arena_free(arena);
    return is_done;
}

static bool coarsen_released(LavTimeline *timeline) {
    for (LavInterval cell = {0};;) {
        size_t released = timeline->closed - timeline->held;
        if (released <= timeline->keep || !choose_cell(timeline, 0, released, LAV_FOREVER, &cell)) return true;
        if (!merge_cell(timeline, cell)) return false;
    }
}

static bool coarsen_held(LavTimeline *timeline, LavTime widest) {
    size_t released = timeline->closed - timeline->held;
    for (LavInterval cell = {0};
         timeline->held > LAV_MOST_HELD && choose_cell(timeline, released, timeline->closed, widest, &cell);) {
        if (!merge_cell(timeline, cell)) return false;
        timeline->held = timeline->closed - released;
    }
    return true;
}

/* One by one, so that what is merged does not depend on how many are released at a time. */
bool lav_timeline_release(LavTimeline *timeline, LavTime until) {
    while (timeline->held && timeline->buckets.items[timeline->closed - timeline->held].when.to <= until) {
        timeline->held--;
        if (!coarsen_released(timeline)) return false;
    }
    return true;
}

bool lav_timeline_close(LavTimeline *timeline) {
    LavTimeBucket *bucket = &timeline->buckets.items[timeline->closed];
    if (!replace(timeline, bucket->when, &bucket->open)) return false;
    timeline->closed++;
    timeline->held++;
    if (!timeline->held_grain) return lav_timeline_release(timeline, LAV_FOREVER);
    return coarsen_held(timeline, timeline->held_grain) && coarsen_held(timeline, LAV_FOREVER);
}

/* Storing */

static bool code_bucket(LavCoder *coder, LavTimeBucket *bucket, bool is_closed) {
    bucket->when.from = lav_code_signed(coder, bucket->when.from);
    bucket->when.to = lav_code_signed(coder, bucket->when.to);
    if (is_closed) {
        uint64_t length = lav_code_word(coder, bucket->stored.length);
        if (coder->out) lav_buf_add(coder->out, bucket->stored);
        if (!coder->out && length <= coder->rest.length) bucket->stored = heap_copy(lav_take(&coder->rest, length));
        return bucket->stored.data != NULL;
    }
    if (!coder->out && !(bucket->open.arena = lav_arena_new())) return false;
    LavCoder own = {coder->out, coder->rest, bucket->open.arena};
    lav_summary_code(&own, &bucket->open);
    coder->rest = own.rest;
    return !lav_arena_failed(own.arena);
}

bool lav_timeline_code(LavCoder *coder, LavTimeline *timeline) {
    uint64_t count = lav_code_word(coder, timeline->buckets.count);
    timeline->closed = lav_code_word(coder, timeline->closed);
    timeline->held = lav_code_word(coder, timeline->held);
    for (size_t i = 0; i < count; i++) {
        if (!coder->out && !LAV_HEAP_PUSH(&timeline->buckets, (LavTimeBucket){0})) return false;
        if (!code_bucket(coder, &timeline->buckets.items[i], i < timeline->closed)) return false;
    }
    return true;
}

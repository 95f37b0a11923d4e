#include "stream/relate/caveats.h"

#include "base/words.h"

/* A stream is seldom thin in a window that has this many of its records on average. */
enum { AMPLE_RECORDS = 4 * LAV_LEAST_RELATED_RECORDS, PATIENCE = 16 };

typedef struct {
    int64_t excess; /* of the windows in which it was thin, over those in which it was not */
    LavInterval last_thin;
    bool is_told;
} Thinness;

struct LavKinCaveats {
    const LavWatch *watch;
    Thinness *streams;
    bool is_widening_told;
};

LavKinCaveats *lav_kin_caveats_new(const LavWatch *watch) {
    LavKinCaveats *caveats = LAV_NEW(watch->arena, LavKinCaveats);
    Thinness *streams = LAV_NEW_ARRAY(watch->arena, Thinness, watch->history->streams.count);
    if (!caveats || !streams) return NULL;
    *caveats = (LavKinCaveats){watch, streams, false};
    return caveats;
}

static uint64_t records_in(const LavTimeline *timeline, LavInterval when) {
    uint64_t records = 0;
    LAV_EACH (bucket, timeline->buckets)
        if (lav_intervals_meet(bucket.when, when)) records += lav_bucket_records(&bucket);
    return records;
}

/* The least round window before `end` that has ample records, or else all that there are. */
static LavTime ample_window(const LavTimeline *timeline, LavTime end) {
    uint64_t all = records_in(timeline, (LavInterval){-LAV_FOREVER, end});
    uint64_t wanted = all < AMPLE_RECORDS ? all : AMPLE_RECORDS;
    LavTime span = timeline->span;
    while (records_in(timeline, (LavInterval){end - span, end}) < wanted) span = lav_coarser_span(span);
    return span;
}

static void warn_of_thin(LavKinCaveats *caveats, size_t index, LavInterval when) {
    const LavWatch *watch = caveats->watch;
    const LavProfiler *stream = watch->history->streams.items[index];
    LavArena *words = watch->scratch;
    if (caveats->streams[index].is_told) return;
    caveats->streams[index].is_told = true;
    LavTime span = when.to - when.from, ample = ample_window(&stream->timeline, when.to);
    const char *hint = ample <= span ? NULL
                       : watch->opts->from && !watch->role->lists_findings
                           ? "Ask --from an earlier time."
                           : LAV_PHRASE(words, "Try --window %s.", lav_span_text(words, ample));
    lav_warn(watch->monitor, LAV_ERR_SOURCE, LAV_NOWHERE, hint,
             "%s is too thin for its relations to show: it has %s in the %s before %s", stream->name,
             lav_amount(words, records_in(&stream->timeline, when), "record"), lav_span_text(words, span),
             lav_time_text(words, when.to));
}

static void warn_of_widening(LavKinCaveats *caveats, LavInterval when) {
    const LavWatch *watch = caveats->watch;
    if (caveats->is_widening_told) return;
    caveats->is_widening_told = true;
    lav_warn(watch->monitor, LAV_ERR_SOURCE, LAV_NOWHERE, "Raise --bucket and --window, or read the streams in step.",
             "a stream was over %d buckets ahead, so changes may be missed: a window is widened to %s", LAV_MOST_HELD,
             lav_interval_text(watch->scratch, when));
}

void lav_kin_caveats_note(LavKinCaveats *caveats, LavInterval meant, LavInterval when,
                          const LavStreamPortrait *portraits) {
    if (when.from < meant.from || when.to > meant.to) warn_of_widening(caveats, when);
    for (size_t i = 0; i < caveats->watch->history->streams.count; i++) {
        Thinness *thinness = &caveats->streams[i];
        if (portraits[i].records >= LAV_LEAST_RELATED_RECORDS) {
            thinness->excess--;
        } else if (portraits[i].records) {
            thinness->last_thin = when;
            if (++thinness->excess >= PATIENCE) warn_of_thin(caveats, i, when);
        }
    }
}

void lav_kin_caveats_finish(LavKinCaveats *caveats) {
    for (size_t i = 0; i < caveats->watch->history->streams.count; i++)
        if (caveats->streams[i].excess > 0) warn_of_thin(caveats, i, caveats->streams[i].last_thin);
}

void lav_kin_caveats_check(LavKinCaveats *caveats, LavInterval when) {
    LAV_EACH (stream, caveats->watch->history->streams)
        if (records_in(&stream->timeline, when) < LAV_LEAST_RELATED_RECORDS) warn_of_thin(caveats, stream_index, when);
}

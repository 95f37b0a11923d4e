#include "stream/profile/history.h"

LavStreamHistory *lav_stream_history_new(LavArena *arena, LavProfiling settings) {
    LavStreamHistory *history = LAV_NEW(arena, LavStreamHistory);
    if (!history) return NULL;
    *history = (LavStreamHistory){.arena = arena, .settings = settings};
    return lav_journal_init(arena, &history->drifts) ? history : NULL;
}

bool lav_stream_history_add(LavStreamHistory *history, const char *name) {
    LavProfiler *profiler = name ? lav_profiler_new(history->arena, name, history->settings) : NULL;
    return profiler && LAV_PUSH(history->arena, &history->streams, profiler);
}

bool lav_stream_history_code(LavCoder *coder, LavStreamHistory *history) {
    LavProfiling *settings = &history->settings;
    settings->bucket = lav_code_signed(coder, settings->bucket);
    settings->keep = lav_code_word(coder, settings->keep);
    settings->attributes = lav_code_word(coder, settings->attributes);
    settings->drift = lav_code_real(coder, settings->drift);
    uint64_t count = lav_code_word(coder, history->streams.count);
    for (size_t i = 0; i < count; i++) {
        const char *name = lav_code_text(coder, coder->out ? history->streams.items[i]->name : NULL);
        if (!coder->out && !lav_stream_history_add(history, name)) return false;
        if (!lav_profiler_code(coder, history->streams.items[i])) return false;
    }
    return lav_journal_code(coder, &history->drifts);
}

LavInterval lav_stream_history_extent(const LavStreamHistory *history) {
    LavInterval extent = {LAV_FOREVER, -LAV_FOREVER};
    LAV_EACH (stream, history->streams)
        LAV_EACH (bucket, stream->timeline.buckets) extent = lav_interval_hull(extent, bucket.when);
    return extent;
}

/* The grid is nested, so one pass will do: a bucket that only the widened interval meets lies within that. */
LavInterval lav_stream_history_cover(const LavStreamHistory *history, LavInterval when) {
    if (when.from >= when.to) return when;
    LavTime span = history->settings.bucket;
    when = lav_interval_hull(lav_grid_cell(when.from, span), lav_grid_cell(when.to - 1, span));
    LAV_EACH (stream, history->streams) when = lav_timeline_cover(&stream->timeline, when);
    return when;
}

LavInterval lav_stream_history_window(const LavStreamHistory *history, LavTime end, LavTime span) {
    LavInterval extent = lav_stream_history_extent(history), when = {end - span, end};
    if (when.from < extent.from) when.from = extent.from;
    if (when.to > extent.to) when.to = extent.to;
    return lav_stream_history_cover(history, when);
}

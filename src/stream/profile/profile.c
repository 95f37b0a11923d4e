#include "stream/profile/profile.h"

#include "stream/profile/chart.h"
#include "stream/profile/views.h"
#include "stream/profile/watch.h"

static LavStatus tell_drift(LavWatch *watch, const LavStreamFinding *drift, LavError **err) {
    LavListing row = {watch->scratch, lav_stream_view_columns(LAV_STREAM_DRIFT), {0}};
    lav_drift_list(&row, watch->history, drift);
    return lav_watch_tell(watch, drift->when, &row, lav_drift_sentence(row.arena, watch->history, drift), err);
}

static LavStatus recall_drift(LavWatch *watch, LavStr saved, LavError **err) {
    (void)saved;
    if (watch->job.feed || !watch->role->lists_findings) return LAV_OK;
    LAV_TRY(lav_watch_check_journal(watch, &watch->history->drifts, err));
    LAV_EACH (drift, watch->history->drifts.findings) LAV_TRY(tell_drift(watch, &drift, err));
    return LAV_OK;
}

static LavStatus answer(LavWatch *watch, LavArena *arena, LavInterval when, LavError **err) {
    LavStreamProfileView view = *(const LavStreamProfileView *)watch->role->state;
    if (watch->is_for_people && view == LAV_STREAM_ATTRIBUTES) {
        LavBuf lines = {0};
        LAV_EACH (stream, watch->history->streams) {
            if (stream_index) lav_buf_putc(&lines, '\n');
            lav_stream_describe(arena, stream, when, &lines);
        }
        return lav_watch_put_lines(watch, arena, &lines, err);
    }
    LavListing rows = {arena, watch->role->columns, {0}};
    LAV_EACH (stream, watch->history->streams) lav_stream_view_list(&rows, view, stream, when);
    return lav_watch_put_rows(watch, &rows, view == LAV_STREAM_BUCKETS ? NULL : &when, err);
}

static void draw(const LavWatch *watch, LavCanvas *canvas) {
    lav_chart_profiles(canvas, watch->history);
}

/* Empty if it has no records. */
static LavInterval recent_buckets(const LavTimeline *timeline) {
    enum { RECENT_BUCKETS = 15 };
    const LavTimeBucket *buckets = timeline->buckets.items;
    size_t count = timeline->buckets.count;
    if (!count) return (LavInterval){0};
    return lav_interval_hull(buckets[count > RECENT_BUCKETS ? count - RECENT_BUCKETS : 0].when,
                             buckets[count - 1].when);
}

static size_t count_lines(LavStr text) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) count += text.data[i] == '\n';
    return count;
}

/* A terminal cuts the panel short, so where the tables may not fit, each stream first gets a line. */
static void summarise(const LavWatch *watch, LavArena *arena, LavBuf *out) {
    enum { SURE_LINES = 22 };
    LavBuf tables = {0};
    lav_watch_summarise_streams(watch, arena, out);
    LAV_EACH (stream, watch->history->streams) {
        if (!stream->timeline.buckets.count) continue;
        lav_buf_putc(&tables, '\n');
        lav_stream_describe(arena, stream, recent_buckets(&stream->timeline), &tables);
    }
    if (watch->history->streams.count > 1 &&
        count_lines(lav_buf_str(out)) + count_lines(lav_buf_str(&tables)) > SURE_LINES) {
        lav_buf_putc(out, '\n');
        LAV_EACH (stream, watch->history->streams)
            lav_stream_outline(arena, stream, recent_buckets(&stream->timeline), out);
    }
    lav_buf_add(out, lav_str(lav_buf_finish(&tables, arena)));
}

LavStatus lav_profile_streams(LavArena *arena, const LavStreamOptions *stream, const LavWatchOptions *opts,
                              LavStreamProfileView view, const LavMonitor *monitor, LavError **err) {
    LavWatchRole role = {.kind = "profile",
                         .state = &view,
                         .columns = lav_stream_view_columns(view),
                         .lists_findings = view == LAV_STREAM_DRIFT,
                         .begin = recall_drift,
                         .on_drift = tell_drift,
                         .answer = answer,
                         .draw = draw,
                         .summarise = summarise};
    return lav_watch(arena, stream, opts, &role, monitor, err);
}

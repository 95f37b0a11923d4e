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

static void summarise(const LavWatch *watch, LavArena *arena, LavBuf *out) {
    enum { RECENT_BUCKETS = 15 };
    lav_watch_summarise_streams(watch, arena, out);
    LAV_EACH (stream, watch->history->streams) {
        const LavTimeline *timeline = &stream->timeline;
        size_t count = timeline->buckets.count;
        if (!count) continue;
        const LavTimeBucket *first = &timeline->buckets.items[count > RECENT_BUCKETS ? count - RECENT_BUCKETS : 0];
        lav_buf_putc(out, '\n');
        lav_stream_describe(arena, stream, lav_interval_hull(first->when, timeline->buckets.items[count - 1].when),
                            out);
    }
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

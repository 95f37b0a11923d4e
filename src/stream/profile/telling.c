/* The part of watch.h that roles speak through. */
#include <inttypes.h>

#include "engine/format/grid.h"
#include "stream/profile/watch.h"
#include "term/cursor.h"

LavInterval lav_watch_interval(const LavWatch *watch) {
    LavInterval extent = lav_stream_history_extent(watch->history);
    if (extent.from >= extent.to) return extent;
    LavInterval asked = lav_watch_question_bounds(&watch->question, extent.to);
    return lav_stream_history_window(watch->history, asked.to, asked.to - asked.from);
}

/* While records come, it is not known what will be the newest. */
static LavInterval bounds_of_findings(const LavWatch *watch) {
    LavTime newest = watch->job.feed ? LAV_FOREVER : lav_stream_history_extent(watch->history).to;
    return lav_watch_question_bounds(&watch->question, newest);
}

static LavStatus put_line(LavWatch *watch, LavStr line, LavError **err) {
    return lav_outlet_put_line(watch->job.outlet, line, (uint64_t[]){lav_hash(0, line), lav_hash(1, line)}, err);
}

LavStatus lav_watch_put_lines(LavWatch *watch, LavArena *arena, LavBuf *lines, LavError **err) {
    LavStr rest = lav_str(lav_buf_finish(lines, arena));
    LAV_TRY(lav_arena_status(arena, err));
    for (; rest.length; lav_take_char(&rest, '\n')) LAV_TRY(put_line(watch, lav_take_until(&rest, "\n"), err));
    return LAV_OK;
}

LavStatus lav_watch_put_rows(LavWatch *watch, const LavListing *rows, const LavInterval *common, LavError **err) {
    if (!watch->is_for_people) return lav_listing_put(rows, watch->job.outlet, err);
    LavBuf lines = {0};
    if (common) lav_buf_printf(&lines, "From %s\n\n", lav_interval_text(rows->arena, *common));
    lav_listing_align(rows, common ? 2 : 0, "", &lines);
    return lav_watch_put_lines(watch, rows->arena, &lines, err);
}

static LavStatus tell(LavWatch *watch, const LavListing *row, const char *sentence, LavError **err) {
    LavBuf shown = {0};
    lav_display(&shown, lav_str(sentence));
    const char *line = lav_buf_finish(&shown, row->arena);
    LAV_TRY(lav_arena_status(row->arena, err));
    if (watch->opts->on_summary) watch->opts->on_summary(watch->opts->context, NULL);
    if (!watch->role->lists_findings) {
        if (watch->job.feed) lav_warn(watch->monitor, LAV_OK, LAV_NOWHERE, NULL, "%s", line);
        return LAV_OK;
    }
    LAV_TRY(watch->is_for_people ? put_line(watch, lav_str(line), err) : lav_listing_put(row, watch->job.outlet, err));
    return lav_outlet_flush(watch->job.outlet, err);
}

LavStatus lav_watch_tell(LavWatch *watch, LavInterval when, const LavListing *row, const char *sentence,
                         LavError **err) {
    LavStatus st = lav_intervals_meet(when, bounds_of_findings(watch)) ? tell(watch, row, sentence, err) : LAV_OK;
    lav_arena_reset(watch->scratch);
    return st;
}

LavStatus lav_watch_check_journal(const LavWatch *watch, const LavJournal *journal, LavError **err) {
    if (!journal->forgotten || journal->forgotten_until <= bounds_of_findings(watch).from) return LAV_OK;
    const char *hint = LAV_PHRASE(watch->scratch, "Ask --from %s or later. A job's own output has them all.",
                                  lav_time_text(watch->scratch, journal->forgotten_until));
    return lav_fail(err, LAV_ERR_SOURCE, LAV_IN_FILE(watch->stream->checkpoint), hint,
                    "it keeps the last %d findings, and has forgotten %" PRIu64, LAV_JOURNAL_SIZE, journal->forgotten);
}

void lav_watch_summarise_streams(const LavWatch *watch, LavArena *arena, LavBuf *out) {
    LavListing rows = {arena, LAV_COLUMNS("stream", "records", "late", "malformed", "buckets", "newest"), {0}};
    LAV_EACH (profiler, watch->history->streams) {
        LavStreamTally tally = lav_feed_tally(watch->job.feed, profiler_index);
        lav_list_text(&rows, tally.name);
        lav_list_count(&rows, tally.used);
        lav_list_count(&rows, tally.late);
        lav_list_count(&rows, tally.malformed);
        lav_list_count(&rows, profiler->timeline.buckets.count);
        lav_list_text(&rows, tally.used ? lav_time_text(arena, lav_grid_cell(tally.newest, LAV_TIME_SECOND).from) : "");
    }
    lav_listing_align(&rows, 0, "", out);
}

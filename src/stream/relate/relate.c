#include "stream/relate/relate.h"

#include <inttypes.h>

#include "stream/profile/watch.h"
#include "stream/relate/caveats.h"
#include "stream/relate/map.h"

#define USUAL_THRESHOLD 0.5
#define CHANGE_COLUMNS LAV_COLUMNS("from", "to", "left", "right", "relation", "change", "score", "detail")

enum { USUAL_WINDOW = 60 }; /* buckets */

typedef struct {
    LavStreamRelateView view;
    LavTime window; /* these two are 0 until they are known */
    double threshold;
    LavKinTracker *tracker; /* NULL if the checkpoint that is asked is not of this command */
    LavKinCaveats *caveats;
} Relating;

/* Changes */

static LavStatus tell_change(void *context, const LavStreamFinding *change, LavError **err) {
    LavWatch *watch = context;
    LavListing row = {watch->scratch, CHANGE_COLUMNS, {0}};
    const char *left = watch->history->streams.items[change->stream]->name;
    const char *right = watch->history->streams.items[change->other_stream]->name;
    const char *relation = lav_kin_names[change->kind];
    lav_list_interval(&row, change->when);
    lav_list_text(&row, left);
    lav_list_text(&row, right);
    lav_list_text(&row, relation);
    lav_list_text(&row, change->ends ? "ends" : "begins");
    lav_list_score(&row, change->score);
    lav_list_text(&row, change->detail);
    const char *sentence = LAV_PHRASE(row.arena, "%s %s and %s are %s%s: %s", lav_time_text(row.arena, change->when.to),
                                      left, right, change->ends ? "no longer " : "", relation, change->detail);
    return lav_watch_tell(watch, (LavInterval){change->when.to - 1, change->when.to}, &row, sentence, err);
}

static void note_window(void *context, LavInterval meant, LavInterval when, const LavStreamPortrait *portraits) {
    const LavWatch *watch = context;
    if (watch->job.feed) lav_kin_caveats_note(((Relating *)watch->role->state)->caveats, meant, when, portraits);
}

static LavStatus advance(LavWatch *watch, LavTime watermark, LavError **err) {
    const Relating *relating = watch->role->state;
    if (!relating->tracker) return LAV_OK;
    LAV_TRY(
        lav_kin_tracker_advance(relating->tracker, watermark, (LavKinListener){tell_change, note_window, watch}, err));
    if (watermark == LAV_FOREVER && watch->role->lists_findings) lav_kin_caveats_finish(relating->caveats);
    return LAV_OK;
}

static LavStatus recall_changes(LavWatch *watch, const Relating *relating, LavError **err) {
    const LavKinTracker *tracker = relating->tracker;
    LavWhere where = LAV_IN_FILE(watch->stream->checkpoint);
    if (!tracker)
        return lav_fail(err, LAV_ERR_CONFLICT, where, "Ask for the relations in an interval, with --from and --to.",
                        "only the checkpoint of `stream relate` has changes");
    if (relating->window != tracker->window || relating->threshold != tracker->threshold)
        return lav_fail(err, LAV_ERR_CONFLICT, where, "Leave out --window and --threshold.",
                        "its changes were found with other settings");
    LAV_TRY(lav_watch_check_journal(watch, &tracker->changes, err));
    LAV_EACH (change, tracker->changes.findings) LAV_TRY(tell_change(watch, &change, err));
    return LAV_OK;
}

/* State */

static void settle(Relating *relating, LavTime window, double threshold) {
    if (!relating->window) relating->window = window;
    if (relating->threshold == 0) relating->threshold = threshold;
}

static LavStatus begin(LavWatch *watch, LavStr saved, LavError **err) {
    Relating *relating = watch->role->state;
    if (!(relating->caveats = lav_kin_caveats_new(watch))) return lav_fail_nomem(err);
    if (relating->window && watch->opts->from && !watch->job.feed && !watch->role->lists_findings)
        lav_warn(watch->monitor, LAV_OK, LAV_NOWHERE, NULL, "--window is not used, since --from gives the start");
    if (watch->job.feed || saved.length) {
        LavKinTracker *tracker =
            lav_kin_tracker_new(watch->arena, watch->history, relating->window, relating->threshold);
        LavCoder coder = {.rest = saved, .arena = watch->scratch};
        if (!tracker || (saved.length && !lav_kin_tracker_code(&coder, tracker))) return lav_fail_nomem(err);
        LAV_TRY(lav_arena_status(coder.arena, err));
        relating->tracker = tracker;
        lav_kin_tracker_hold_buckets(tracker);
        settle(relating, tracker->window, tracker->threshold);
    }
    settle(relating, USUAL_WINDOW * watch->history->settings.bucket, USUAL_THRESHOLD);
    return watch->role->lists_findings && !watch->job.feed ? recall_changes(watch, relating, err) : LAV_OK;
}

static void save(const LavWatch *watch, LavBuf *out) {
    out->failed |= !lav_kin_tracker_code(&(LavCoder){.out = out}, ((Relating *)watch->role->state)->tracker);
}

/* Answers */

static LavStreamSurvey survey_now(const LavWatch *watch, LavArena *arena) {
    const Relating *relating = watch->role->state;
    LavTime newest = lav_stream_history_extent(watch->history).to;
    LavInterval when = lav_stream_history_window(watch->history, newest, relating->window);
    return lav_survey_streams(arena, watch->history, when, relating->threshold);
}

static LavStreamSurvey survey_asked(const LavWatch *watch, LavArena *arena, LavInterval when) {
    if (!watch->opts->from && !watch->opts->to) return survey_now(watch, arena);
    return lav_survey_streams(arena, watch->history, when, ((const Relating *)watch->role->state)->threshold);
}

static LavStatus answer(LavWatch *watch, LavArena *arena, LavInterval when, LavError **err) {
    const Relating *relating = watch->role->state;
    bool is_of_streams = relating->view == LAV_RELATED_STREAMS;
    LavStreamSurvey survey = survey_asked(watch, arena, when);
    lav_kin_caveats_check(relating->caveats, survey.when);
    if (watch->is_for_people && is_of_streams) {
        LavBuf lines = {0};
        lav_survey_describe(arena, &survey, &lines);
        return lav_watch_put_lines(watch, arena, &lines, err);
    }
    LavListing rows = {arena, watch->role->columns, {0}};
    is_of_streams ? lav_survey_list_ties(&survey, &rows) : lav_survey_list_traits(&survey, &rows);
    return lav_watch_put_rows(watch, &rows, &survey.when, err);
}

static void draw(const LavWatch *watch, LavCanvas *canvas) {
    const Relating *relating = watch->role->state;
    LavStreamSurvey survey = survey_asked(watch, canvas->arena, canvas->when);
    lav_draw_stream_map(canvas, &survey);
    if (relating->tracker) lav_draw_kin_history(canvas, relating->tracker);
}

static void summarise(const LavWatch *watch, LavArena *arena, LavBuf *out) {
    LavInterval extent = lav_stream_history_extent(watch->history);
    lav_watch_summarise_streams(watch, arena, out);
    if (extent.from >= extent.to) return;
    LavStreamSurvey survey = survey_now(watch, arena);
    lav_buf_putc(out, '\n');
    lav_survey_describe(arena, &survey, out);
}

/* Options. A question leaves the defaults to its checkpoint. */

static LavStatus read_options(const LavStreamOptions *stream, const LavWatchOptions *opts,
                              const LavStreamRelateOptions *relate, Relating *out, LavError **err) {
    *out = (Relating){.view = relate->view, .threshold = relate->threshold};
    LavWatchQuestion question;
    LAV_TRY(lav_watch_question_read(stream, opts, &question, err));
    LAV_TRY(lav_span_read("--window", relate->window, &out->window, err));
    if (stream->input_count == 1)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Name another.", "it takes two streams or more to relate");
    if (!(relate->threshold >= 0 && relate->threshold <= 1))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, NULL, "--threshold must be above 0, and at most 1");
    if (relate->window && out->window < (stream->input_count ? question.settings.bucket : 1))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Raise it, or lower --bucket.",
                        "--window %s is shorter than a bucket", relate->window);
    if (stream->input_count) settle(out, USUAL_WINDOW * question.settings.bucket, USUAL_THRESHOLD);
    return LAV_OK;
}

LavStatus lav_relate_streams(LavArena *arena, const LavStreamOptions *stream, const LavWatchOptions *opts,
                             const LavStreamRelateOptions *relate, const LavMonitor *monitor, LavError **err) {
    Relating relating;
    LAV_TRY(read_options(stream, opts, relate, &relating, err));
    bool lists_changes = relating.view == LAV_RELATION_CHANGES;
    LavWatchRole role = {.kind = "relate",
                         .recipe =
                             LAV_PHRASE(arena, " --window %" PRId64 "ms --threshold %s", relating.window / LAV_TIME_MS,
                                        lav_rounded_text(arena, relating.threshold)),
                         .state = &relating,
                         .columns = lists_changes                          ? CHANGE_COLUMNS
                                    : relating.view == LAV_RELATED_STREAMS ? LAV_TIE_COLUMNS
                                                                           : LAV_TRAIT_COLUMNS,
                         .lists_findings = lists_changes,
                         .reach = relate->window && !lists_changes ? relating.window : 0,
                         .begin = begin,
                         .save = save,
                         .advance = advance,
                         .answer = answer,
                         .draw = draw,
                         .summarise = summarise};
    return lav_watch(arena, stream, opts, &role, monitor, err);
}

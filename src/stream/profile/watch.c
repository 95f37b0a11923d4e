#include "stream/profile/watch.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/words.h"
#include "stream/checkpoint.h"

enum { STATE_FORMAT = 1, BATCH = 256 };

/* State */

static void save_state(void *context, LavBuf *out) {
    const LavWatch *watch = context;
    LavCoder coder = {.out = out};
    lav_code_word(&coder, STATE_FORMAT);
    out->failed |= !lav_stream_history_code(&coder, watch->history);
    if (watch->role->save) watch->role->save(watch, out);
}

/* Leaves the role's own part in `*state`. */
static LavStatus load_state(LavWatch *watch, LavStr *state, LavError **err) {
    LavCoder coder = {.rest = *state, .arena = watch->arena};
    if (lav_code_word(&coder, 0) != STATE_FORMAT)
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(watch->stream->checkpoint),
                        "Use that version, or start a new job.", "another version of Lavish wrote these profiles");
    if (!lav_stream_history_code(&coder, watch->history)) return lav_fail_nomem(err);
    *state = coder.rest;
    return lav_arena_status(watch->arena, err);
}

/* Opening */

static LavTexts columns_of(const LavWatch *watch) {
    return watch->is_for_people ? (LavTexts){0} : watch->role->columns;
}

static const char *recipe_of(const LavWatch *watch) {
    LavArena *arena = watch->arena;
    const char *recipe = LAV_PHRASE(arena, "%s%s", lav_profiling_recipe(arena, watch->question.settings),
                                    lav_or_empty(watch->role->recipe));
    if (!watch->stream->output) return recipe;
    return LAV_PHRASE(arena, "%s (columns %s)", recipe, lav_or_empty(lav_joined(arena, watch->role->columns)));
}

/* Buckets are not merged across the ends of an interval that is known in advance. */
static void spare_question(LavWatch *watch) {
    LavInterval asked = lav_watch_question_bounds(&watch->question, LAV_FOREVER);
    LavTime span = watch->history->settings.bucket;
    LAV_EACH (stream, watch->history->streams)
        stream->timeline.spared =
            (LavInterval){lav_grid_cell(asked.from, span).from, lav_grid_cell(asked.to - 1, span).to};
}

static LavStatus open_job(LavWatch *watch, LavStr *saved, LavError **err) {
    LavJobPlan plan = {watch->role->kind, recipe_of(watch), columns_of(watch),
                       .lateness = watch->question.settings.bucket, .needs_time = true};
    LAV_TRY(lav_job_open(watch->arena, watch->stream, &plan, watch->monitor, &watch->job, err));
    *saved = watch->job.state;
    if (saved->length) LAV_TRY(load_state(watch, saved, err));
    for (size_t i = watch->history->streams.count; i < lav_feed_width(watch->job.feed); i++)
        if (!lav_stream_history_add(watch->history, lav_feed_tally(watch->job.feed, i).name))
            return lav_fail_nomem(err);
    spare_question(watch);
    return LAV_OK;
}

static LavStatus open_checkpoint(LavWatch *watch, LavStr *saved, LavError **err) {
    const LavStreamOptions *stream = watch->stream;
    LavWhere where = LAV_IN_FILE(stream->checkpoint);
    LavCheckpoint checkpoint;
    if (!(watch->job.resumed = lav_inner_arena(watch->arena))) return lav_fail_nomem(err);
    LAV_TRY(lav_checkpoint_read(watch->job.resumed, stream->checkpoint, &checkpoint, err));
    if (!checkpoint.kind)
        return lav_fail(err, LAV_ERR_IO, where, "Name streams too, to start that job.", "there is no such checkpoint");
    if (!lav_same_text(checkpoint.kind, "profile") && !lav_same_text(checkpoint.kind, "relate"))
        return lav_fail(err, LAV_ERR_CONFLICT, where, "Name that of `stream profile` or `stream relate`.",
                        "this is the checkpoint of `stream %s`, and has no profiles", checkpoint.kind);
    if (!checkpoint.state.length)
        return lav_fail(err, LAV_ERR_IO, where, "Ask again in a moment.", "this job has saved no records yet");
    if (stream->output && lav_is_same_file(stream->output, stream->checkpoint))
        return lav_fail(err, LAV_ERR_USAGE, where, "Name another file.", "the output would replace the checkpoint");
    LAV_TRY(load_state(watch, &checkpoint.state, err));
    if (lav_same_text(checkpoint.kind, watch->role->kind)) *saved = checkpoint.state;
    LavOutletPlan plan = {stream->output, stream->out, stream->format, columns_of(watch), .replaces = stream->replace};
    return lav_outlet_open(watch->arena, &plan, watch->monitor, &watch->job.outlet, err);
}

static LavStatus begin(LavWatch *watch, LavError **err) {
    LAV_TRY(lav_watch_question_read(watch->stream, watch->opts, &watch->question, err));
    if (watch->role->reach) lav_watch_question_reach(&watch->question, watch->role->reach);
    bool counts_back = watch->question.from.kind == LAV_BOUND_AGO || watch->question.to.kind == LAV_BOUND_AGO;
    if (counts_back && watch->role->lists_findings && watch->stream->input_count)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give times, or ask the checkpoint afterwards.",
                        "--from and --to cannot be durations for rows that are written as they are found");
    if (watch->opts->drawing) LAV_TRY(lav_canvas_check_place(watch->arena, watch->opts->drawing, err));
    watch->history = lav_stream_history_new(watch->arena, watch->question.settings);
    watch->scratch = lav_inner_arena(watch->arena);
    LAV_TRY(lav_arena_status(watch->arena, err));
    LavStr saved = {0};
    LAV_TRY(watch->stream->input_count ? open_job(watch, &saved, err) : open_checkpoint(watch, &saved, err));
    if (watch->role->begin) LAV_TRY(watch->role->begin(watch, saved, err));
    lav_arena_reset(watch->job.resumed);
    return watch->role->lists_findings ? lav_outlet_flush(watch->job.outlet, err) : LAV_OK;
}

/* Showing */

static LavStatus draw(LavWatch *watch, LavError **err) {
    LavCanvas canvas = {.arena = lav_arena_new(), .when = lav_watch_interval(watch)};
    if (!canvas.arena) return lav_fail_nomem(err);
    if (canvas.when.from < canvas.when.to) {
        canvas.axis = lav_time_axis(canvas.arena, watch->history, canvas.when);
        watch->role->draw(watch, &canvas);
    } else {
        lav_canvas_heading(&canvas, "No records", "");
    }
    LavStatus st = lav_canvas_save(&canvas, watch->opts->drawing, err);
    lav_buf_free(&canvas.body);
    lav_arena_free(canvas.arena);
    return st;
}

static LavStatus summarise(LavWatch *watch, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavBuf lines = {0};
    if (arena) watch->role->summarise(watch, arena, &lines);
    bool is_whole = arena && !lav_arena_failed(arena) && !lines.failed;
    if (is_whole) watch->opts->on_summary(watch->opts->context, lav_buf_str(&lines).data);
    lav_buf_free(&lines);
    lav_arena_free(arena);
    return is_whole ? LAV_OK : lav_fail_nomem(err);
}

/* Work that is done now and then, and takes a twentieth of the time at most. */
typedef struct {
    LavStatus (*run)(LavWatch *watch, LavError **err);
    int64_t least_pause, next;
    uint64_t count; /* of the records, when it was last done */
} Chore;

static LavStatus do_if_due(LavWatch *watch, Chore *chore, LavError **err) {
    enum { PAUSE_PER_RUN = 20 };
    int64_t start = lav_now();
    if (start < chore->next) return LAV_OK;
    LAV_TRY(chore->run(watch, err));
    int64_t pause = PAUSE_PER_RUN * (lav_now() - start);
    chore->next = start + (pause > chore->least_pause ? pause : chore->least_pause);
    chore->count = lav_feed_count(watch->job.feed);
    return LAV_OK;
}

/* Reading */

typedef struct {
    LavWatch *watch;
    size_t stream;
} Source;

static LavStatus note_drift(void *context, size_t attribute, const LavAttributeDrift *drift, LavError **err) {
    const Source *source = context;
    LavWatch *watch = source->watch;
    LavDifference found = drift->difference;
    LavStreamFinding finding = {drift->when,        source->stream,       attribute,
                                .kind = found.kind, .score = found.share, .detail = found.detail};
    if (!lav_journal_add(&watch->history->drifts, finding)) return lav_fail_nomem(err);
    return watch->role->on_drift ? watch->role->on_drift(watch, &finding, err) : LAV_OK;
}

/* By its own watermark, so that its drift does not depend on how the streams interleave. */
static LavStatus advance_stream(LavWatch *watch, size_t stream, LavError **err) {
    return lav_profiler_advance(watch->history->streams.items[stream],
                                lav_feed_tally(watch->job.feed, stream).watermark,
                                (LavDriftListener){note_drift, &(Source){watch, stream}}, err);
}

static void warn_of_unprofiled(const LavWatch *watch, const LavProfiler *profiler) {
    lav_warn(watch->monitor, LAV_ERR_SOURCE, LAV_NOWHERE, "Raise --attributes, in a new job.",
             "%s has over %zu attributes, so %.*s and any later ones are not profiled", profiler->name,
             profiler->settings.attributes, LAV_STR_ARGS(profiler->first_unprofiled));
}

static LavStatus take(LavWatch *watch, const LavEvent *event, LavFieldNames clock_names, LavError **err) {
    LavProfiler *profiler = watch->history->streams.items[event->stream];
    bool had_room = !profiler->first_unprofiled.data;
    LAV_TRY(lav_profiler_add(profiler, event, lav_event_value(event, clock_names), err));
    if (had_room && profiler->first_unprofiled.data) warn_of_unprofiled(watch, profiler);
    return advance_stream(watch, event->stream, err);
}

/* Takes the records that have come, up to a batch, or else waits a moment for one. */
static LavStatus read_batch(LavWatch *watch, LavFieldNames clock_names, LavError **err) {
    LavFeed *feed = watch->job.feed;
    for (size_t taken = 0; taken < BATCH; taken++) {
        const LavEvent *event;
        LAV_TRY(lav_feed_next(feed, taken ? 0 : LAV_GLANCE, &event, err));
        if (event) LAV_TRY(take(watch, event, clock_names, err));
        for (size_t i = 0; !event && i < lav_feed_width(feed); i++) LAV_TRY(advance_stream(watch, i, err));
        if (watch->role->advance) LAV_TRY(watch->role->advance(watch, lav_feed_watermark(feed), err));
        if (!event) break;
    }
    return LAV_OK;
}

static LavStatus read_streams(LavWatch *watch, LavError **err) {
    LavJob *job = &watch->job;
    LavFieldNames clock_names;
    LAV_TRY(lav_field_names(watch->arena, "--time", watch->stream->time, &clock_names, err));
    Chore summary = {summarise, LAV_SECOND / 2, lav_now() + LAV_SECOND / 2, 0};
    Chore drawing = {draw, 2 * LAV_SECOND, lav_now() + LAV_SECOND, 0};
    while (!lav_feed_has_ended(job->feed) && !lav_interrupted(watch->monitor)) {
        LAV_TRY(read_batch(watch, clock_names, err));
        uint64_t count = lav_feed_count(job->feed);
        if (!watch->opts->on_summary) lav_progress(watch->monitor, "profiling records", count, 0);
        if (watch->opts->on_summary) LAV_TRY(do_if_due(watch, &summary, err));
        if (watch->opts->drawing && drawing.count != count) LAV_TRY(do_if_due(watch, &drawing, err));
        if (lav_job_is_due(job)) LAV_TRY(lav_job_save(job, save_state, watch, err));
    }
    return lav_job_save(job, save_state, watch, err);
}

/* Ending. None of it is saved, since a job that resumes goes on with its open buckets. */

static LavStatus judge_the_rest(LavWatch *watch, LavError **err) {
    LAV_EACH (profiler, watch->history->streams)
        LAV_TRY(lav_profiler_finish(profiler, (LavDriftListener){note_drift, &(Source){watch, profiler_index}}, err));
    return watch->role->advance ? watch->role->advance(watch, LAV_FOREVER, err) : LAV_OK;
}

static const char *bounds_text(LavArena *words, LavInterval asked) {
    if (asked.from == -LAV_FOREVER) return LAV_PHRASE(words, "before %s", lav_time_text(words, asked.to));
    if (asked.to == LAV_FOREVER) return LAV_PHRASE(words, "from %s on", lav_time_text(words, asked.from));
    return LAV_PHRASE(words, "from %s", lav_interval_text(words, asked));
}

static LavStatus check_interval(const LavWatch *watch, LavInterval when, LavError **err) {
    LavArena *words = watch->scratch;
    LavInterval extent = lav_stream_history_extent(watch->history);
    LavInterval asked = lav_watch_question_bounds(&watch->question, extent.to);
    if (asked.from >= asked.to || !lav_intervals_meet(asked, extent))
        return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE,
                        LAV_PHRASE(words, "They reach from %s.", lav_interval_text(words, extent)),
                        "the profiles have nothing %s", bounds_text(words, asked));
    if (when.from < asked.from || when.to > asked.to)
        lav_warn(watch->monitor, LAV_OK, LAV_NOWHERE, NULL, "the interval is widened to the edges of buckets: %s",
                 lav_interval_text(words, when));
    return lav_arena_status(words, err);
}

static LavStatus conclude(LavWatch *watch, LavError **err) {
    LavInterval extent = lav_stream_history_extent(watch->history), when = lav_watch_interval(watch);
    if (watch->opts->on_summary) watch->opts->on_summary(watch->opts->context, NULL);
    if (!lav_interrupted(watch->monitor)) LAV_TRY(judge_the_rest(watch, err));
    if (watch->opts->drawing) LAV_TRY(draw(watch, err));
    if (watch->role->lists_findings || extent.from >= extent.to) return LAV_OK;
    LAV_TRY(check_interval(watch, when, err));
    LavArena *arena = lav_inner_arena(watch->arena);
    return arena ? watch->role->answer(watch, arena, when, err) : lav_fail_nomem(err);
}

LavStatus lav_watch(LavArena *arena, const LavStreamOptions *stream, const LavWatchOptions *opts,
                    const LavWatchRole *role, const LavMonitor *monitor, LavError **err) {
    LavWatch watch = {arena, monitor, stream, opts, role, .is_for_people = stream->format == LAV_FORMAT_TABLE};
    LAV_TRY(begin(&watch, err));
    LAV_EACH (profiler, watch.history->streams)
        if (profiler->first_unprofiled.data) warn_of_unprofiled(&watch, profiler);
    if (watch.job.feed) LAV_TRY(read_streams(&watch, err));
    LAV_TRY(conclude(&watch, err));
    return watch.job.feed ? lav_job_finish(&watch.job, err) : lav_outlet_end(watch.job.outlet, err);
}

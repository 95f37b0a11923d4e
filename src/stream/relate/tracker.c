#include "stream/relate/tracker.h"

/* A relation lasts until it fails by this share of the threshold too, so that one near the threshold doesn't flicker.
 */
#define LENIENCY 0.8

enum { STEPS_PER_WINDOW = 4 };

static size_t state_count(const LavStreamHistory *history) {
    return history->streams.count * history->streams.count * LAV_KIN_KINDS;
}

static bool *state_of(const LavKinTracker *tracker, size_t left, size_t right, LavKinKind kind) {
    return &tracker->holds[(left * tracker->history->streams.count + right) * LAV_KIN_KINDS + kind];
}

bool lav_kin_tracker_holds(const LavKinTracker *tracker, size_t left, size_t right, LavKinKind kind) {
    return *state_of(tracker, left, right, kind);
}

LavKinTracker *lav_kin_tracker_new(LavArena *arena, const LavStreamHistory *history, LavTime window, double threshold) {
    LavKinTracker *tracker = LAV_NEW(arena, LavKinTracker);
    bool *holds = LAV_NEW_ARRAY(arena, bool, state_count(history));
    if (!tracker || !holds) return NULL;
    *tracker = (LavKinTracker){history, window, threshold, .next = -LAV_FOREVER, .holds = holds};
    return lav_journal_init(arena, &tracker->changes) ? tracker : NULL;
}

/* One window */

typedef struct {
    LavKinTracker *tracker;
    LavKinListener listener;
    LavArena *arena;
    LavInterval when;
    const LavStreamPortrait *portraits;
} Window;

static const char *why_it_ends(LavArena *arena, const LavStreamPair *pair, const LavStreamKinship *kinship,
                               LavKinKind kind) {
    for (size_t side = 0; side < 2; side++)
        if (!pair->sides[side]->records) return LAV_PHRASE(arena, "%s has no records", pair->sides[side]->name);
    if (kind == LAV_KIN_SIMILAR) return "their values differ";
    return kinship->on.count ? "neither adds an attribute" : "they share no key";
}

static LavStatus judge_pair(const Window *window, size_t left, size_t right, LavError **err) {
    LavKinTracker *tracker = window->tracker;
    LavArena *arena = window->arena;
    LavStreamPair pair = lav_stream_pair(arena, &window->portraits[left], &window->portraits[right]);
    for (LavKinKind kind = 0; kind < LAV_KIN_KINDS; kind++) {
        bool *holds = state_of(tracker, left, right, kind);
        LavStreamKinship now = lav_stream_kinship(arena, &pair, kind, tracker->threshold);
        if (now.holds == *holds) continue;
        if (*holds && lav_stream_kinship(arena, &pair, kind, LENIENCY * tracker->threshold).holds) continue;
        const char *detail = now.holds ? lav_kinship_text(arena, &pair, &now) : why_it_ends(arena, &pair, &now, kind);
        LavStreamFinding change = {
            window->when,    left, .other_stream = right, .kind = kind, .ends = !now.holds, .score = now.score,
            .detail = detail};
        if (lav_arena_failed(arena) || !lav_journal_add(&tracker->changes, change)) return lav_fail_nomem(err);
        *holds = now.holds;
        LAV_TRY(window->listener.on_change(window->listener.context, &change, err));
    }
    return lav_arena_status(arena, err);
}

static LavStatus judge_pairs(const Window *window, LavError **err) {
    size_t count = window->tracker->history->streams.count;
    for (size_t left = 0; left < count; left++) {
        for (size_t right = left + 1; right < count; right++) {
            uint64_t a = window->portraits[left].records, b = window->portraits[right].records, fewer = a < b ? a : b;
            if (!fewer || fewer >= LAV_LEAST_RELATED_RECORDS) LAV_TRY(judge_pair(window, left, right, err));
        }
    }
    return LAV_OK;
}

/* The window that ends at `next`, without the time before the first record or after `last`. */
static LavInterval next_window(const LavKinTracker *tracker, LavTime last) {
    LavTime first = lav_stream_history_extent(tracker->history).from;
    LavInterval when = {lav_grid_cell(tracker->next - tracker->window, tracker->history->settings.bucket).from,
                        tracker->next};
    if (when.from < first && first < when.to) when.from = first;
    if (when.from < last && last < when.to) when.to = last;
    return when;
}

static LavStatus judge_window(LavKinTracker *tracker, LavTime last, LavKinListener listener, LavError **err) {
    LavInterval meant = next_window(tracker, last), when = lav_stream_history_cover(tracker->history, meant);
    Window window = {tracker, listener, lav_arena_new(), when, NULL};
    if (window.arena) window.portraits = lav_stream_portraits(window.arena, tracker->history, when);
    if (window.portraits) listener.on_window(listener.context, meant, when, window.portraits);
    LavStatus st = window.portraits ? judge_pairs(&window, err) : lav_fail_nomem(err);
    lav_arena_free(window.arena);
    return st;
}

/* Sliding */

static LavTime step_of(const LavKinTracker *tracker) {
    LavTime step = tracker->history->settings.bucket;
    while (lav_coarser_span(step) <= tracker->window / STEPS_PER_WINDOW) step = lav_coarser_span(step);
    return step;
}

/* Every window begins and ends on the grid of this span. */
static LavTime grain_of(const LavKinTracker *tracker) {
    LavTime grain = tracker->history->settings.bucket, step = step_of(tracker);
    while (grain < step && tracker->window % lav_coarser_span(grain) == 0) grain = lav_coarser_span(grain);
    return grain;
}

void lav_kin_tracker_hold_buckets(const LavKinTracker *tracker) {
    LAV_EACH (stream, tracker->history->streams) stream->timeline.held_grain = grain_of(tracker);
}

/* Where a window and the one before it have no records, nothing can change. */
static void skip_silence(LavKinTracker *tracker, LavTime step, LavTime watermark) {
    LavTime since = tracker->next - step - tracker->window, first = watermark;
    LAV_EACH (stream, tracker->history->streams)
        LAV_EACH (bucket, stream->timeline.buckets)
            if (bucket.when.to > since && bucket.when.from < first) first = bucket.when.from;
    if (first >= tracker->next) tracker->next = lav_grid_cell(first, step).to;
}

LavStatus lav_kin_tracker_advance(LavKinTracker *tracker, LavTime watermark, LavKinListener listener, LavError **err) {
    if (watermark < tracker->next) return LAV_OK;
    LavTime step = step_of(tracker);
    LavTime last = watermark == LAV_FOREVER ? lav_stream_history_extent(tracker->history).to : LAV_FOREVER;
    if (watermark == LAV_FOREVER) watermark = lav_grid_cell(last - 1, step).to;
    for (; skip_silence(tracker, step, watermark), tracker->next <= watermark; tracker->next += step)
        LAV_TRY(judge_window(tracker, last, listener, err));
    if (last < LAV_FOREVER) return LAV_OK;
    LAV_EACH (stream, tracker->history->streams)
        if (!lav_timeline_release(&stream->timeline, tracker->next - step - tracker->window))
            return lav_fail_nomem(err);
    return LAV_OK;
}

bool lav_kin_tracker_code(LavCoder *coder, LavKinTracker *tracker) {
    tracker->window = lav_code_signed(coder, tracker->window);
    tracker->threshold = lav_code_real(coder, tracker->threshold);
    tracker->next = lav_code_signed(coder, tracker->next);
    for (size_t i = 0; i < state_count(tracker->history); i++)
        tracker->holds[i] = lav_code_word(coder, tracker->holds[i]);
    return lav_journal_code(coder, &tracker->changes);
}

#include "stream/profile/profiler.h"

static void free_timeline(void *timeline) {
    lav_timeline_free(timeline);
}

LavProfiler *lav_profiler_new(LavArena *arena, const char *name, LavProfiling settings) {
    LavProfiler *profiler = LAV_NEW(arena, LavProfiler);
    if (!profiler) return NULL;
    *profiler = (LavProfiler){.arena = arena,
                              .scratch = lav_inner_arena(arena),
                              .name = name,
                              .settings = settings,
                              .timeline = {.span = settings.bucket, .keep = settings.keep, .spared = LAV_ALL_TIME}};
    return profiler->scratch && lav_arena_own(arena, &profiler->timeline, free_timeline) ? profiler : NULL;
}

/* Records */

static LavStreamAttribute *add_attribute(LavProfiler *profiler, LavStr name) {
    LavArena *arena = profiler->arena;
    LavStreamAttribute *attribute = LAV_NEW(arena, LavStreamAttribute);
    if (!attribute) return NULL;
    *attribute = (LavStreamAttribute){.name = lav_str_copy(arena, name), .number = profiler->attributes.count};
    bool is_added = attribute->name.data && LAV_PUSH(arena, &profiler->attributes, attribute) &&
                    lav_map_put(arena, &profiler->by_name, attribute->name, attribute);
    return is_added ? attribute : NULL;
}

/* NULL if there is no room, or no memory. */
static LavStreamAttribute *find_attribute(LavProfiler *profiler, LavStr name) {
    LavStreamAttribute *known = lav_map_get(&profiler->by_name, name);
    if (known) return known;
    if (profiler->attributes.count < profiler->settings.attributes) return add_attribute(profiler, name);
    if (!profiler->first_unprofiled.data) profiler->first_unprofiled = lav_str_copy(profiler->arena, name);
    return NULL;
}

static void add_value(LavStreamSummary *summary, size_t attribute, const LavEventField *field, LavTime now,
                      bool is_clock) {
    LavFieldSketch *sketch = lav_summary_field(summary, attribute);
    if (!sketch || !field->text.data) return;
    char room[LAV_NUMBER_ROOM];
    LavReadValue value = is_clock ? (LavReadValue){.kind = LAV_READ_AS_TIME, .text = field->text, .time = now}
                                  : lav_read_event_value(field, now, room);
    lav_field_sketch_add(sketch, &value, field->is_listed, summary->records);
}

LavStatus lav_profiler_add(LavProfiler *profiler, const LavEvent *event, const LavEventField *clock, LavError **err) {
    LavStreamSummary *summary = lav_timeline_at(&profiler->timeline, event->time);
    if (!summary) return lav_fail_nomem(err);
    summary->records++;
    LavStreamAttribute **expected = &profiler->leader;
    for (size_t i = 0; i < event->fields.count; i++) {
        const LavEventField *field = &event->fields.items[i];
        if (!*expected || !lav_str_equal((*expected)->name, field->name))
            *expected = find_attribute(profiler, field->name);
        if (*expected) {
            add_value(summary, (*expected)->number, field, event->time, field == clock);
            expected = &(*expected)->follower;
        } else {
            summary->unprofiled += field->text.data != NULL;
        }
    }
    return lav_arena_failed(summary->arena) ? lav_fail_nomem(err) : lav_arena_status(profiler->arena, err);
}

/* Drift */

static LavStatus judge_bucket(LavProfiler *profiler, const LavTimeBucket *bucket, bool is_last,
                              LavDriftListener listener, LavError **err) {
    LAV_EACH (attribute, profiler->attributes) {
        const LavFieldSketch *field = lav_summary_find(&bucket->open, attribute->number);
        if (!attribute->is_watched && !field) continue;
        if (!attribute->is_watched && !lav_drift_watch_init(profiler->arena, &attribute->watch, profiler->judged))
            return lav_fail_nomem(err);
        attribute->is_watched = true;
        lav_arena_reset(profiler->scratch);
        lav_drift_watch_add(&attribute->watch, bucket->when, bucket->open.records, field);
        LavAttributeDrift drift =
            lav_drift_watch_judge(profiler->scratch, &attribute->watch, profiler->settings.drift, is_last);
        LAV_TRY(lav_arena_status(profiler->scratch, err));
        if (drift.difference.kind) LAV_TRY(listener.on_drift(listener.context, attribute->number, &drift, err));
    }
    profiler->judged += bucket->open.records;
    return LAV_OK;
}

LavStatus lav_profiler_advance(LavProfiler *profiler, LavTime watermark, LavDriftListener listener, LavError **err) {
    LavTimeline *timeline = &profiler->timeline;
    while (timeline->closed < timeline->buckets.count) {
        const LavTimeBucket *oldest = &timeline->buckets.items[timeline->closed];
        if (oldest->when.to > watermark) break;
        LAV_TRY(judge_bucket(profiler, oldest, false, listener, err));
        if (!lav_timeline_close(timeline)) return lav_fail_nomem(err);
    }
    return LAV_OK;
}

LavStatus lav_profiler_finish(LavProfiler *profiler, LavDriftListener listener, LavError **err) {
    const LavTimeline *timeline = &profiler->timeline;
    for (size_t i = timeline->closed; i < timeline->buckets.count; i++)
        LAV_TRY(judge_bucket(profiler, &timeline->buckets.items[i], i + 1 == timeline->buckets.count, listener, err));
    return LAV_OK;
}

/* Storing */

static bool code_attribute(LavCoder *coder, LavProfiler *profiler, size_t number) {
    LavStreamAttribute *attribute = coder->out ? profiler->attributes.items[number] : NULL;
    LavStr name = lav_code_bytes(coder, attribute ? attribute->name : (LavStr){0});
    if (!attribute && !(attribute = add_attribute(profiler, name))) return false;
    attribute->is_watched = lav_code_word(coder, attribute->is_watched);
    if (!attribute->is_watched) return true;
    if (!coder->out && !lav_drift_watch_init(profiler->arena, &attribute->watch, 0)) return false;
    return lav_drift_watch_code(coder, &attribute->watch);
}

bool lav_profiler_code(LavCoder *coder, LavProfiler *profiler) {
    profiler->judged = lav_code_word(coder, profiler->judged);
    profiler->first_unprofiled = lav_code_bytes(coder, profiler->first_unprofiled);
    uint64_t count = lav_code_word(coder, profiler->attributes.count);
    for (size_t i = 0; i < count; i++)
        if (!code_attribute(coder, profiler, i)) return false;
    return lav_timeline_code(coder, &profiler->timeline);
}

/* A window ends at the stream's newest time, so it takes a first pass to find that. */
#include "engine/load/sorter.h"

#include "base/heap.h"
#include "engine/load/reach.h"

enum { BETWEEN_REPORTS = 1 << 14 };

typedef struct {
    LavArena *arena; /* for the work */
    const LavSortJob *job;
    LavSorted *out;
    LavArena *out_arena;
    LavTexts paths;
    LavFieldNames time_names; /* the newest release's first */
    bool has_window, chooses_by_time;
    bool takes_arrival; /* a release has no lav:time, so a message may have the broker's */
    LavCutter *cutter;
    uint64_t records;

    LavTime end, now;
    LavTime *starts, earliest_start; /* of each wrapper's window */
    /* A record without a time gets the stream's newest as of the next one that has its own. So it leaves the window no
     * sooner than those around it. */
    LAV_VEC(LavTime) borrowed; /* on the heap */
    size_t lent;

    LavUmpire *umpire;
    LavSheaf *sheaves;    /* by the numbers of the excerpts */
    uint64_t first_lacks; /* these two are of the first record that has drifted */
    LavMap first_fields;
} Sorter;

/* Records and their times */

static LavStatus start_pass(Sorter *s, LavError **err) {
    const LavSortJob *job = s->job;
    return lav_cutter_open(s->arena, job->stream, job->selection, s->paths, job->monitor, &s->cutter, err);
}

static LavStatus next_record(Sorter *s, bool *has_record, LavError **err) {
    if (++s->records % BETWEEN_REPORTS == 0)
        lav_progress(s->job->monitor, "matching records to releases", lav_input_progress(s->cutter->input),
                     s->job->stream->size);
    return lav_cutter_next(s->cutter, has_record, err);
}

static bool read_time(const Sorter *s, LavTime *out) {
    const LavRecordParser *parser = &s->cutter->parser;
    const LavEventField *field = parser->fault ? NULL : lav_event_value(&parser->event, s->time_names);
    *out = parser->event.time;
    return field ? lav_time_read(field->text, out) : s->takes_arrival;
}

static const char *why_timeless(const Sorter *s) {
    if (!s->time_names.count) return "no lav:time says where its time is";
    const LavEventField *field = lav_event_value(&s->cutter->parser.event, s->time_names);
    return field ? LAV_PHRASE(s->out_arena, "its %.*s is no time", LAV_STR_ARGS(field->name))
                 : LAV_PHRASE(s->out_arena, "it has no %.*s", LAV_STR_ARGS(s->time_names.items[0]));
}

/* The window */

/* A time ahead of the clock does not move the window, or one wrong date would empty it. The broker's clock is trusted.
 */
static void note_time(Sorter *s, LavTime time) {
    if (time > s->now && s->time_names.count) {
        if (time < s->out->expires) s->out->expires = time;
    } else if (time > s->end) {
        s->end = time;
    }
    while (s->lent < s->borrowed.count) s->borrowed.items[s->lent++] = s->end;
}

static LavStatus find_end(Sorter *s, LavError **err) {
    LAV_TRY(start_pass(s, err));
    for (bool has_record;;) {
        LavTime time;
        LAV_TRY(next_record(s, &has_record, err));
        if (!has_record) return s->lent = 0, LAV_OK;
        if (read_time(s, &time)) {
            note_time(s, time);
        } else if (!LAV_HEAP_PUSH(&s->borrowed, LAV_FOREVER)) {
            return lav_fail_nomem(err);
        }
    }
}

static void place_windows(Sorter *s) {
    s->earliest_start = s->has_window ? LAV_FOREVER : -LAV_FOREVER;
    LAV_EACH (wrapper, s->job->wrappers) {
        int64_t window = wrapper->remote->stream.window;
        bool is_bounded = window && window < LAV_FOREVER / LAV_TIME_MS;
        LavTime start = s->starts[wrapper_index] = is_bounded ? s->end - window * LAV_TIME_MS : -LAV_FOREVER;
        if (start < s->earliest_start) s->earliest_start = start;
    }
}

/* Sorting */

static bool is_first(LavRecordTally *tally, const Sorter *s) {
    if (!tally->count) tally->line = s->cutter->parser.event.line;
    return !tally->count++;
}

static LavStatus add_to(Sorter *s, size_t excerpt, LavError **err) {
    const LavCutter *cutter = s->cutter;
    return lav_sheaf_add(&s->sheaves[excerpt], cutter->section, cutter->header, &cutter->parser.event, err);
}

static LavStatus note_first_drifted(Sorter *s, const LavRuling *ruling, LavError **err) {
    s->out->drifted.about = lav_strdup(s->out_arena, ruling->standings);
    s->first_lacks = ruling->lacks;
    LAV_EACH (field, s->cutter->parser.event.fields) {
        LavStr name = field.is_listed ? (LavStr){0} : lav_str_copy(s->arena, field.name);
        if (name.data) lav_map_put(s->arena, &s->first_fields, name, s);
    }
    LAV_TRY(lav_arena_status(s->arena, err));
    return add_to(s, LAV_EXCERPT_FIRST_DRIFTED, err);
}

/* Whether one release could be meant for both: they lack the same paths, or one only leaves out some of the other's
 * fields. A later change of schema, or a stray record, would make a draft's fields optional. */
static bool is_like_first_drifted(const Sorter *s, const LavRuling *ruling) {
    size_t own = 0, shared = 0, first = s->first_fields.count;
    if (ruling->lacks == s->first_lacks) return true;
    LAV_EACH (field, s->cutter->parser.event.fields) {
        own += !field.is_listed;
        shared += !field.is_listed && lav_map_get(&s->first_fields, field.name);
    }
    return (shared == own && 2 * shared >= first) || (shared == first && 2 * shared >= own);
}

static LavStatus add_drifted(Sorter *s, const LavRuling *ruling, LavError **err) {
    if (is_first(&s->out->drifted, s)) LAV_TRY(note_first_drifted(s, ruling, err));
    return is_like_first_drifted(s, ruling) ? add_to(s, LAV_EXCERPT_DRIFTED, err) : LAV_OK;
}

static bool needs_time(const Sorter *s, const LavRuling *ruling) {
    LAV_EACH (wrapper, s->job->wrappers)
        if (ruling->standings[wrapper_index] == LAV_STANDS_READING && wrapper->remote->stream.window) return true;
    return s->chooses_by_time;
}

/* One without a time is judged too, since the field may have been renamed with others. */
static LavStatus sort_record(Sorter *s, LavError **err) {
    const char *fault = s->cutter->parser.fault;
    LavTime time = s->now;
    bool is_timeless = (s->has_window || s->chooses_by_time) && !read_time(s, &time);
    if (is_timeless) time = s->lent < s->borrowed.count ? s->borrowed.items[s->lent++] : LAV_FOREVER;
    if (time < s->earliest_start) return LAV_OK;
    if (fault) {
        if (is_first(&s->out->malformed, s)) s->out->malformed.about = lav_strdup(s->out_arena, fault);
        return LAV_OK;
    }
    const LavRuling *ruling;
    LAV_TRY(lav_umpire_rule(s->umpire, s->cutter, time == LAV_FOREVER ? s->now : time, &ruling, err));
    if (ruling->has_drifted) return add_drifted(s, ruling, err);
    if (is_timeless && needs_time(s, ruling)) {
        if (is_first(&s->out->timeless, s)) s->out->timeless.about = why_timeless(s);
        return LAV_OK;
    }
    for (size_t i = 0; i < s->job->wrappers.count; i++)
        if (ruling->standings[i] == LAV_STANDS_READING && time >= s->starts[i])
            LAV_TRY(add_to(s, LAV_EXCERPT_OF_WRAPPERS + i, err));
    return LAV_OK;
}

static LavStatus sort_all(Sorter *s, LavError **err) {
    LAV_TRY(start_pass(s, err));
    for (bool has_record;;) {
        LAV_TRY(next_record(s, &has_record, err));
        if (!has_record) return LAV_OK;
        LAV_TRY(sort_record(s, err));
    }
}

/* The whole */

static size_t count_sheaves(const Sorter *s) {
    return s->sheaves ? LAV_EXCERPT_OF_WRAPPERS + s->job->wrappers.count : 0;
}

static LavStatus prepare(Sorter *s, LavError **err) {
    LavWrappers wrappers = s->job->wrappers;
    for (size_t i = wrappers.count; i-- > 0;) {
        const LavWrapper *wrapper = wrappers.items[i];
        LavFieldNames names;
        LAV_TRY(lav_field_names(s->arena, "lav:time", wrapper->remote->stream.time, &names, err));
        LAV_EACH (name, names) LAV_PUSH(s->arena, &s->time_names, name);
        LAV_EACH (field, wrapper->selection.fields) LAV_PUSH(s->arena, &s->paths, field.path);
        s->has_window |= wrapper->remote->stream.window > 0;
        s->chooses_by_time |= lav_when_reads_time(wrapper);
        s->takes_arrival |= !names.count && lav_has_messages(s->job->stream);
    }
    s->starts = LAV_NEW_ARRAY(s->arena, LavTime, wrappers.count);
    s->sheaves = LAV_NEW_ARRAY(s->arena, LavSheaf, LAV_EXCERPT_OF_WRAPPERS + wrappers.count);
    for (size_t i = 0; i < count_sheaves(s); i++) s->sheaves[i] = (LavSheaf){s->out->copy, .number = i};
    LAV_TRY(lav_arena_status(s->arena, err));
    return lav_umpire_new(s->arena, wrappers, s->job->monitor, &s->umpire, err);
}

static LavStatus sort(Sorter *s, LavError **err) {
    LavSorted *out = s->out;
    out->expires = LAV_FOREVER;
    LAV_TRY(prepare(s, err));
    if (s->has_window) LAV_TRY(find_end(s, err));
    place_windows(s);
    LAV_TRY(sort_all(s, err));
    for (size_t i = 0; i < count_sheaves(s); i++) LAV_TRY(lav_sheaf_flush(&s->sheaves[i], err));
    out->dialect = s->cutter->dialect;
    out->unended = s->cutter->unended;
    LavTexts standings = lav_umpire_standings(s->umpire);
    LAV_EACH (each, standings) LAV_PUSH(s->out_arena, &out->standings, lav_strdup(s->out_arena, each));
    return lav_arena_status(s->out_arena, err);
}

LavStatus lav_sort_records(LavArena *arena, const LavSortJob *job, LavSorted *out, LavError **err) {
    Sorter s = {lav_arena_new(), job, out, arena, .end = -LAV_FOREVER, .now = lav_time_now()};
    LavStatus st = s.arena ? sort(&s, err) : lav_fail_nomem(err);
    for (size_t i = 0; i < count_sheaves(&s); i++) lav_sheaf_free(&s.sheaves[i]);
    free(s.borrowed.items);
    lav_arena_free(s.arena);
    return st;
}

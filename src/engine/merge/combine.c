#include "engine/merge/combine.h"

#include "engine/load/pipe.h"
#include "engine/merge/streams.h"

enum { MAIN_TABLE, EXTRAS_TABLE };

/* How far the contest for one subject's property has come. */
typedef struct {
    const LavWrapper *last_heard;
    size_t best_standing;
} Contest;

/* That among the values of one language. */
typedef struct {
    const char *language;
    Contest contest;
} Voice;
typedef LAV_VEC(Voice) Voices;
typedef LAV_VEC(LavFeedRow) Rows;

/* Feeds come by source and newest first, so the first of a source to give a value is of the release that wins. */
typedef struct {
    const LavLayout *layout;
    LavCombined *out;
    sqlite3 *db;
    LavPipe *pipe;
    LavArena *arena, *row_text;
    size_t subject_width;
    LavValue *row, *extra;
    Contest *contests;                /* for this subject */
    Voices *voices;                   /* the same, for values with a language */
    Rows waiting;                     /* under lav:prefer: the subject's, until it is known who has values */
    const LavWrapper **last_credited; /* by place */
    LavValue *credits;                /* by wrapper: its entry in a provenance */
    uint64_t *last_seen;              /* by wrapper: the last subject that it had, counting from 1 */
} Combiner;

static bool is_deleted(const Combiner *c, const LavMaker *node) {
    LavWrappers replacers = lav_maker_replacers(node, c->layout->conflicts);
    LAV_EACH (replacer, replacers) {
        if (c->last_seen[replacer->index] != c->out->rows) return true;
    }
    return false;
}

/* Lack of memory marks the row's text. */
static Contest *contest_for(Combiner *c, const LavPlace *place, const LavValue *object) {
    Contest *without_language = &c->contests[place->contest];
    if (!place->by_language || place->object.kind != LAV_SHAPE_TAGGED) return without_language;
    const char *language = lav_tagged_read(object->bytes).language;
    if (!language) return without_language;
    Voices *voices = &c->voices[place->contest];
    for (size_t i = 0; i < voices->count; i++)
        if (lav_same_text(voices->items[i].language, language)) return &voices->items[i].contest;
    Voice voice = {.language = lav_strdup(c->row_text, language)};
    return LAV_PUSH(c->row_text, voices, voice) ? &voices->items[voices->count - 1].contest : without_language;
}

static bool is_overridden(const LavPlace *place, const LavWrapper *newer, const LavWrapper *wrapper) {
    return newer && place->newest_wins && newer->source == wrapper->source && newer->release != wrapper->release;
}

static LavStatus send_extra(Combiner *c, size_t place, const LavValue *object, const LavWrapper *wrapper) {
    size_t width = lav_shape_width(c->layout->places.items[place].object);
    c->out->tallies[place].several = true;
    memset(c->extra, 0, c->out->extras_width * sizeof *c->extra);
    c->extra[0] = (LavValue){LAV_VALUE_INTEGER, .integer = (int64_t)place};
    memcpy(c->extra + 1, c->row, c->subject_width * sizeof *c->extra);
    memcpy(c->extra + 1 + c->subject_width, object, width * sizeof *c->extra);
    if (c->layout->provenance) c->extra[1 + c->subject_width + width] = c->credits[wrapper->index];
    return lav_pipe_send(c->pipe, EXTRAS_TABLE, c->extra);
}

static void credit(Combiner *c, size_t place, LavValue *list, const LavWrapper *wrapper) {
    LavValue more = c->credits[wrapper->index];
    if (list->kind == LAV_VALUE_NULL) {
        *list = more;
    } else if (c->last_credited[place] != wrapper) {
        list->bytes = lav_str(lav_format(c->row_text, "%.*s%s", LAV_STR_ARGS(list->bytes), more.bytes.data));
    }
    c->last_credited[place] = wrapper;
}

static LavStatus hear(Combiner *c, const LavClaim *claim, LavFeedRow from) {
    static const LavValue flag = {LAV_VALUE_INTEGER, .integer = 1};
    const LavPlace *place = &c->layout->places.items[claim->place];
    const LavWrapper *wrapper = from.feed->node->wrapper;
    const LavValue *object = place->property->class_iri ? &flag : from.fields + claim->first;
    size_t width = lav_shape_width(place->object), witness = lav_shape_witness(place->object);
    if (object[witness].kind == LAV_VALUE_NULL) return LAV_OK;
    Contest *contest = contest_for(c, place, object);
    if (claim->standing < contest->best_standing || is_overridden(place, contest->last_heard, wrapper)) return LAV_OK;

    LavValue *first = c->row + place->first;
    contest->last_heard = wrapper;
    if (first[witness].kind == LAV_VALUE_NULL) {
        lav_values_copy(c->row_text, first, object, width);
        c->out->tallies[claim->place].subjects++;
    } else if (lav_values_compare(first, object, width) != 0) {
        return send_extra(c, claim->place, object, wrapper);
    }
    if (c->layout->provenance && !lav_arena_failed(c->row_text)) credit(c, claim->place, first + width, wrapper);
    return LAV_OK;
}

static void begin_subject(Combiner *c, const LavValue *subject) {
    lav_arena_reset(c->row_text);
    memset(c->row, 0, c->layout->width * sizeof *c->row);
    memset(c->contests, 0, c->layout->places.count * sizeof *c->contests);
    c->waiting = (Rows){0};
    memset(c->voices, 0, c->layout->places.count * sizeof *c->voices);
    lav_values_copy(c->row_text, c->row, subject, c->subject_width);
    c->out->rows++;
}

static LavStatus hear_row(Combiner *c, LavFeedRow from) {
    for (size_t i = 0; i < from.feed->claims.count; i++) LAV_TRY(hear(c, &from.feed->claims.items[i], from));
    return LAV_OK;
}

/* Each property may order the sources otherwise, so no order of the feeds would have the winner come first. */
static void put_off(Combiner *c, LavFeedRow from) {
    LavValue *fields = LAV_NEW_ARRAY(c->row_text, LavValue, from.feed->fields.count);
    if (!fields) return;
    lav_values_copy(c->row_text, fields, from.fields, from.feed->fields.count);
    LAV_PUSH(c->row_text, &c->waiting, (LavFeedRow){from.feed, fields});
    LAV_EACH (claim, from.feed->claims) {
        const LavPlace *place = &c->layout->places.items[claim.place];
        const LavValue *object = from.fields + claim.first;
        if (!place->is_ranked || object[lav_shape_witness(place->object)].kind == LAV_VALUE_NULL) continue;
        Contest *contest = contest_for(c, place, object);
        if (claim.standing > contest->best_standing) contest->best_standing = claim.standing;
    }
}

static LavStatus take_row(Combiner *c, LavFeedRow from) {
    const LavMaker *node = from.feed->node;
    c->last_seen[node->wrapper->index] = c->out->rows;
    if (is_deleted(c, node)) return LAV_OK;
    if (!c->layout->is_ranked) return hear_row(c, from);
    put_off(c, from);
    return LAV_OK;
}

static LavStatus produce(void *context, LavPipe *pipe, LavError **err) {
    Combiner *c = context;
    LavStreams *streams;
    LavFeedRow next;
    c->pipe = pipe;
    LAV_TRY(lav_streams_open(c->arena, c->db, c->layout, &streams, err));
    LAV_TRY(lav_streams_next(streams, &next, err));
    for (uint64_t taken = 0; next.feed; lav_pipe_progress(pipe, taken)) {
        begin_subject(c, next.fields);
        do {
            LAV_TRY(lav_arena_status(c->row_text, err));
            LAV_TRY(take_row(c, next));
            LAV_TRY(lav_streams_next(streams, &next, err));
            taken++;
        } while (next.feed && lav_values_compare(c->row, next.fields, c->subject_width) == 0);
        for (size_t i = 0; i < c->waiting.count && !lav_arena_failed(c->row_text); i++)
            LAV_TRY(hear_row(c, c->waiting.items[i]));
        LAV_TRY(lav_arena_status(c->row_text, err));
        LAV_TRY(lav_pipe_send(pipe, MAIN_TABLE, c->row));
    }
    return LAV_OK;
}

static LavStatus run(const LavMerging *m, Combiner *c, LavError **err) {
    const LavLayout *layout = c->layout;
    c->row = LAV_NEW_ARRAY(c->arena, LavValue, layout->width);
    c->extra = LAV_NEW_ARRAY(c->arena, LavValue, c->out->extras_width);
    c->contests = LAV_NEW_ARRAY(c->arena, Contest, layout->places.count);
    c->voices = LAV_NEW_ARRAY(c->arena, Voices, layout->places.count);
    c->last_credited = LAV_NEW_ARRAY(c->arena, const LavWrapper *, layout->places.count);
    c->credits = LAV_NEW_ARRAY(c->arena, LavValue, m->model->wrappers.count);
    for (size_t i = 0; layout->provenance && c->credits && i < m->model->wrappers.count; i++)
        c->credits[i] = (LavValue){LAV_VALUE_TEXT, .bytes = lav_str(lav_format(c->arena, "%zu,", i))};
    c->last_seen = LAV_NEW_ARRAY(c->arena, uint64_t, m->model->wrappers.count);
    LavPipeTarget targets[] = {{c->out->table, layout->width}, {c->out->extras, c->out->extras_width}};
    LavPipeJob job = {targets, LAV_COUNT(targets), .produce = produce, .context = c};
    job.task = lav_format(c->arena, "merging %s", layout->subject.space->name);
    LAV_EACH (feed, layout->feeds) job.total += feed.rows;
    LAV_TRY(lav_arena_status(c->arena, err));
    job.stays_on_thread = m->reads_uncommitted;
    c->db = lav_cache_db(m->cache);
    if (!job.stays_on_thread) LAV_TRY(lav_cache_connect(m->cache, &c->db, err));
    return lav_pipe_run(m->cache, &job, err);
}

LavStatus lav_combine(const LavMerging *merging, const LavLayout *layout, LavCombined *combined, LavError **err) {
    Combiner c = {.layout = layout,
                  .out = combined,
                  .arena = lav_arena_new(),
                  .row_text = lav_arena_new(),
                  .subject_width = lav_shape_width(layout->subject)};
    LavStatus st = c.arena && c.row_text ? run(merging, &c, err) : lav_fail_nomem(err);
    lav_arena_free(c.arena);
    lav_arena_free(c.row_text);
    if (!merging->reads_uncommitted) sqlite3_close(c.db);
    return st;
}

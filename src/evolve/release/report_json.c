/* A release's report, as one JSON object. */
#include <inttypes.h>

#include "engine/format/report.h"
#include "evolve/release/release.h"
#include "evolve/release/words.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavBuf *out;
    bool in_one_line;
    unsigned depth;
    bool is_first; /* in the open object or array */
} Json;

static void new_line(Json *j) {
    if (!j->in_one_line) lav_buf_printf(j->out, "\n%*s", (int)j->depth * 2, "");
}

/* `name` is NULL in an array. */
static void begin_value(Json *j, const char *name) {
    if (!j->is_first) lav_buf_putc(j->out, ',');
    if (j->depth) new_line(j);
    if (name) lav_buf_printf(j->out, "\"%s\": ", name);
    j->is_first = false;
}

static void open_with(Json *j, const char *name, char bracket) {
    begin_value(j, name);
    lav_buf_putc(j->out, bracket);
    j->depth++;
    j->is_first = true;
}

static void close_with(Json *j, char bracket) {
    j->depth--;
    if (!j->is_first) new_line(j);
    lav_buf_putc(j->out, bracket);
    j->is_first = false;
}

static void put_bare(Json *j, const char *name, const char *json) {
    begin_value(j, name);
    lav_buf_puts(j->out, json ? json : "null");
}

static void put_text(Json *j, const char *name, const char *text) {
    put_bare(j, name, text ? "" : NULL);
    if (text) lav_write_quoted(j->out, lav_str(text));
}

static void put_flag(Json *j, const char *name, bool flag) {
    put_bare(j, name, flag ? "true" : "false");
}

static void put_count_if(Json *j, const char *name, uint64_t count, bool is_known) {
    put_bare(j, name, is_known ? lav_format(j->arena, "%" PRIu64, count) : NULL);
}

static void put_count(Json *j, const char *name, uint64_t count) {
    put_count_if(j, name, count, true);
}

static void put_texts(Json *j, const char *name, LavTexts texts) {
    open_with(j, name, '[');
    LAV_EACH (text, texts) put_text(j, NULL, text);
    close_with(j, ']');
}

/* An array with an object for each item, whose members `put` writes. */
#define PUT_OBJECTS(j, name, list, put)                                                                                \
    do {                                                                                                               \
        open_with(j, name, '[');                                                                                       \
        for (size_t i = 0; i < (list).count; i++) {                                                                    \
            open_with(j, NULL, '{');                                                                                   \
            put(j, &(list).items[i]);                                                                                  \
            close_with(j, '}');                                                                                        \
        }                                                                                                              \
        close_with(j, ']');                                                                                            \
    } while (0)

/* The parts */

static void put_wrapper(Json *j, const LavTried *tried) {
    put_text(j, "wrapper", tried->wrapper->id.name);
    put_text(j, "source", tried->wrapper->source->name);
    put_text(j, "version", tried->wrapper->version);
    put_count_if(j, "documents", tried->documents, tried->is_read);
    put_count_if(j, "rows", tried->rows, tried->is_read);
    put_count_if(j, "unreadable", tried->unreadable, tried->is_read);
}

static void put_delta(Json *j, const LavDelta *delta) {
    put_text(j, "wrapper", delta->wrapper);
    put_text(j, "change", delta->kind);
    put_text(j, "of", delta->subject);
    put_text(j, "old", delta->old);
    put_text(j, "new", delta->new);
    put_flag(j, "breaking", delta->is_breaking);
    put_text(j, "mapping", lav_effect_name(delta->effect));
}

static void put_twins(Json *j, const LavTwins *twins) {
    put_text(j, "old", twins->old);
    put_text(j, "new", twins->new);
    put_bare(j, "score", lav_score_term(j->arena, twins->score).text.data);
    put_text(j, "command", lav_accept_command(j->arena, twins));
}

static void put_instances(Json *j, const LavInstanceCounts *counts) {
    bool recodes = counts->recodable && counts->twins.count;
    put_text(j, "concept", counts->concept);
    put_count(j, "count", counts->count);
    put_count(j, "new", counts->added);
    put_count(j, "overridden", counts->overridden);
    put_texts(j, "overridden_in", counts->overridden_features);
    put_count(j, "only_in_older", counts->living_on);
    put_count(j, "gone", counts->gone);
    put_count(j, "previous", counts->previous);
    put_count(j, "matched", counts->matched);
    put_flag(j, "few_keys_match", counts->matches_few);
    put_count(j, "keyless", counts->keyless);
    put_count(j, "repeated", counts->repeated);
    PUT_OBJECTS(j, "links", counts->twins, put_twins);
    put_text(j, "recode", recodes ? lav_recode_advice(j->arena, counts, SIZE_MAX) : NULL);
}

static void put_change(Json *j, const LavReleaseChange *change) {
    put_text(j, "source", change->source->name);
    put_text(j, "version", change->version);
    put_text(j, "previous", change->earlier.count ? change->earlier.items[0]->version : NULL);
    PUT_OBJECTS(j, "changes", change->deltas, put_delta);
    PUT_OBJECTS(j, "instances", change->instances, put_instances);
}

static void put_handover(Json *j, const LavHandover *handover) {
    put_text(j, "from", handover->from);
    put_text(j, "to", handover->to);
    put_texts(j, "documents", handover->documents);
}

static void put_state(Json *j, const char *name, const LavQueryState *state) {
    open_with(j, name, '{');
    put_count_if(j, "conjunctive_queries", state->conjunctive_queries, state->is_counted);
    put_count_if(j, "rows", state->rows, state->is_run);
    put_text(j, "error", state->fault);
    close_with(j, '}');
}

static void put_query(Json *j, const LavQueryImpact *query) {
    bool compares = !query->is_affected || (query->before.is_run && query->after.is_run);
    put_text(j, "query", query->name);
    put_flag(j, "affected", query->is_affected);
    put_text(j, "breaks", query->breaks);
    put_texts(j, "gained", query->gained);
    put_texts(j, "lost", query->lost);
    put_state(j, "before", &query->before);
    put_state(j, "after", &query->after);
    put_count_if(j, "added", query->rows.added, compares);
    put_count_if(j, "removed", query->rows.removed, compares);
    put_count_if(j, "changed", query->rows.changed, compares);
}

static void put_stake(Json *j, const LavStake *stake) {
    put_text(j, "wrapper", stake->wrapper->id.name);
    put_count(j, "rows", stake->rows);
    put_count(j, "lost", stake->lost);
    put_flag(j, "unreadable", stake->is_stuck);
    put_flag(j, "freezes", stake->is_frozen);
    put_text(j, "command", lav_freeze_command(j->arena, j->model, stake->wrapper));
}

void lav_release_write_json(LavArena *arena, const LavRelease *release, bool in_one_line, LavBuf *out) {
    const LavImpact *impact = release->impact;
    Json j = {arena, impact->model, out, in_one_line, .is_first = true};
    open_with(&j, NULL, '{');
    put_text(&j, "status", lav_release_status(release));
    put_text(&j, "file", lav_place_shown(arena, impact->model, release->file.to));
    PUT_OBJECTS(&j, "wrappers", impact->wrappers, put_wrapper);
    PUT_OBJECTS(&j, "releases", impact->releases, put_change);
    PUT_OBJECTS(&j, "handovers", impact->handovers, put_handover);
    PUT_OBJECTS(&j, "queries", impact->queries, put_query);
    PUT_OBJECTS(&j, "at_stake", impact->stakes, put_stake);
    put_texts(&j, "warnings", release->warnings);
    close_with(&j, '}');
    lav_buf_putc(out, '\n');
}

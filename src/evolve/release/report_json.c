/* A release's report, as one JSON object. */
#include "base/json.h"
#include "engine/format/report.h"
#include "evolve/release/release.h"
#include "evolve/release/words.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavJsonPen *pen;
} Json;

/* An array with an object for each item, whose members `put` writes. */
#define PUT_OBJECTS(j, name, list, put)                                                                                \
    do {                                                                                                               \
        lav_json_begin((j)->pen, name, '[');                                                                           \
        for (size_t i = 0; i < (list).count; i++) {                                                                    \
            lav_json_begin((j)->pen, NULL, '{');                                                                       \
            put(j, &(list).items[i]);                                                                                  \
            lav_json_end((j)->pen, '}');                                                                               \
        }                                                                                                              \
        lav_json_end((j)->pen, ']');                                                                                   \
    } while (0)

/* The parts */

static void put_wrapper(Json *j, const LavTried *tried) {
    lav_json_put_text(j->pen, "wrapper", tried->wrapper->id.name);
    lav_json_put_text(j->pen, "source", tried->wrapper->source->name);
    lav_json_put_text(j->pen, "version", tried->wrapper->version);
    lav_json_put_count_if(j->pen, "documents", tried->documents, tried->is_read);
    lav_json_put_count_if(j->pen, "rows", tried->rows, tried->is_read);
    lav_json_put_count_if(j->pen, "unreadable", tried->unreadable, tried->is_read);
}

static void put_delta(Json *j, const LavDelta *delta) {
    lav_json_put_text(j->pen, "wrapper", delta->wrapper);
    lav_json_put_text(j->pen, "change", delta->kind);
    lav_json_put_text(j->pen, "of", delta->subject);
    lav_json_put_text(j->pen, "old", delta->old);
    lav_json_put_text(j->pen, "new", delta->new);
    lav_json_put_flag(j->pen, "breaking", delta->is_breaking);
    lav_json_put_text(j->pen, "mapping", lav_effect_name(delta->effect));
}

static void put_twins(Json *j, const LavTwins *twins) {
    lav_json_put_text(j->pen, "old", twins->old);
    lav_json_put_text(j->pen, "new", twins->new);
    lav_json_put_raw(j->pen, "score", lav_score_term(j->arena, twins->score).text.data);
    lav_json_put_text(j->pen, "command", lav_accept_command(j->arena, twins));
}

static void put_instances(Json *j, const LavInstanceCounts *counts) {
    bool recodes = counts->recodable && counts->twins.count;
    lav_json_put_text(j->pen, "concept", counts->concept);
    lav_json_put_count(j->pen, "count", counts->count);
    lav_json_put_count(j->pen, "new", counts->added);
    lav_json_put_count(j->pen, "overridden", counts->overridden);
    lav_json_put_texts(j->pen, "overridden_in", counts->overridden_features);
    lav_json_put_count(j->pen, "only_in_older", counts->living_on);
    lav_json_put_count(j->pen, "gone", counts->gone);
    lav_json_put_count(j->pen, "previous", counts->previous);
    lav_json_put_count(j->pen, "matched", counts->matched);
    lav_json_put_flag(j->pen, "few_keys_match", counts->matches_few);
    lav_json_put_count(j->pen, "keyless", counts->keyless);
    lav_json_put_count(j->pen, "repeated", counts->repeated);
    PUT_OBJECTS(j, "links", counts->twins, put_twins);
    lav_json_put_text(j->pen, "recode", recodes ? lav_recode_advice(j->arena, counts, SIZE_MAX) : NULL);
}

static void put_change(Json *j, const LavReleaseChange *change) {
    lav_json_put_text(j->pen, "source", change->source->name);
    lav_json_put_text(j->pen, "version", change->version);
    lav_json_put_text(j->pen, "previous", change->earlier.count ? change->earlier.items[0]->version : NULL);
    PUT_OBJECTS(j, "changes", change->deltas, put_delta);
    PUT_OBJECTS(j, "instances", change->instances, put_instances);
}

static void put_handover(Json *j, const LavHandover *handover) {
    lav_json_put_text(j->pen, "from", handover->from);
    lav_json_put_text(j->pen, "to", handover->to);
    lav_json_put_texts(j->pen, "documents", handover->documents);
}

static void put_state(Json *j, const char *name, const LavQueryState *state) {
    lav_json_begin(j->pen, name, '{');
    lav_json_put_count_if(j->pen, "conjunctive_queries", state->conjunctive_queries, state->is_counted);
    lav_json_put_count_if(j->pen, "rows", state->rows, state->is_run);
    lav_json_put_text(j->pen, "error", state->fault);
    lav_json_end(j->pen, '}');
}

static void put_query(Json *j, const LavQueryImpact *query) {
    bool compares = !query->is_affected || (query->before.is_run && query->after.is_run);
    lav_json_put_text(j->pen, "query", query->name);
    lav_json_put_flag(j->pen, "affected", query->is_affected);
    lav_json_put_text(j->pen, "breaks", query->breaks);
    lav_json_put_texts(j->pen, "gained", query->gained);
    lav_json_put_texts(j->pen, "lost", query->lost);
    put_state(j, "before", &query->before);
    put_state(j, "after", &query->after);
    lav_json_put_count_if(j->pen, "added", query->rows.added, compares);
    lav_json_put_count_if(j->pen, "removed", query->rows.removed, compares);
    lav_json_put_count_if(j->pen, "changed", query->rows.changed, compares);
}

static void put_stake(Json *j, const LavStake *stake) {
    lav_json_put_text(j->pen, "wrapper", stake->wrapper->id.name);
    lav_json_put_count(j->pen, "rows", stake->rows);
    lav_json_put_count(j->pen, "lost", stake->lost);
    lav_json_put_flag(j->pen, "unreadable", stake->is_stuck);
    lav_json_put_flag(j->pen, "freezes", stake->is_frozen);
    lav_json_put_text(j->pen, "command", lav_freeze_command(j->arena, j->model, stake->wrapper));
}

void lav_release_write_json(LavArena *arena, const LavRelease *release, bool in_one_line, LavBuf *out) {
    const LavImpact *impact = release->impact;
    Json j = {arena, impact->model, &(LavJsonPen){out, .indents = !in_one_line}};
    lav_json_begin(j.pen, NULL, '{');
    lav_json_put_text(j.pen, "status", lav_release_status(release));
    lav_json_put_text(j.pen, "file", lav_place_shown(arena, impact->model, release->file.to));
    if (release->opts.text) lav_json_put_flag(j.pen, "overwrites", release->file.replaces);
    PUT_OBJECTS(&j, "wrappers", impact->wrappers, put_wrapper);
    PUT_OBJECTS(&j, "releases", impact->releases, put_change);
    PUT_OBJECTS(&j, "handovers", impact->handovers, put_handover);
    PUT_OBJECTS(&j, "queries", impact->queries, put_query);
    PUT_OBJECTS(&j, "at_stake", impact->stakes, put_stake);
    lav_json_put_texts(j.pen, "warnings", release->warnings);
    lav_json_end(j.pen, '}');
    lav_buf_putc(out, '\n');
}

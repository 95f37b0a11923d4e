#include "stream/profile/drift.h"

enum { FRESH_RECORDS = 30, RECENT_RECORDS = 500, MIXED_BATCHES = 1 };

static void clear(LavDriftStage *stage) {
    lav_arena_reset(stage->arena);
    *stage = (LavDriftStage){.arena = stage->arena, .field = lav_field_sketch_new(stage->arena)};
}

static bool is_sound(const LavDriftWatch *watch) {
    return !lav_arena_failed(watch->fresh.arena) && !lav_arena_failed(watch->recent.arena) &&
           !lav_arena_failed(watch->usual.arena);
}

bool lav_drift_watch_init(LavArena *arena, LavDriftWatch *watch, uint64_t records_before) {
    *watch = (LavDriftWatch){0};
    LavDriftStage *stages[] = {&watch->fresh, &watch->recent, &watch->usual};
    for (size_t i = 0; i < LAV_COUNT(stages); i++) {
        if (!(stages[i]->arena = lav_inner_arena(arena))) return false;
        clear(stages[i]);
    }
    watch->usual.records = watch->shape.presence.whole = watch->schema.presence.before = records_before;
    return is_sound(watch);
}

static void add(LavDriftStage *stage, LavInterval when, uint64_t records, const LavFieldSketch *field) {
    stage->when = (LavInterval){stage->records ? stage->when.from : when.from, when.to};
    stage->records += records;
    if (field && stage->field) lav_field_sketch_merge(stage->field, field);
}

void lav_drift_watch_add(LavDriftWatch *watch, LavInterval when, uint64_t records, const LavFieldSketch *field) {
    add(&watch->fresh, when, records, field);
    lav_schema_watch_add(&watch->schema, when, lav_shape_of(field, records));
}

static void pour(LavDriftStage *from, LavDriftStage *to) {
    if (to->records) {
        add(to, from->when, from->records, from->field);
    } else {
        LavDriftStage empty = *to;
        *to = *from;
        *from = empty;
    }
    clear(from);
}

static LavShape shape_of(const LavDriftStage *stage) {
    return lav_shape_of(stage->field, stage->records);
}

static LavContrast contrast_of(LavArena *scratch, const LavDriftWatch *watch, const LavDriftStage *stage,
                               double least) {
    return (LavContrast){scratch, watch->usual.field, stage->field, watch->shape, shape_of(stage), watch->churn, least};
}

static void drop_mixed(LavDriftWatch *watch, LavDriftKind reported) {
    if (reported == LAV_DRIFT_TYPE) {
        watch->shape = (LavShape){.presence = watch->shape.presence};
        lav_schema_watch_accept_types(&watch->schema);
    } else if (reported == LAV_DRIFT_NEW || reported == LAV_DRIFT_GONE || reported == LAV_DRIFT_MISSING) {
        watch->shape.presence = (LavProportion){0};
    }
    watch->is_relearning = true;
    watch->mixed = MIXED_BATCHES;
    clear(&watch->fresh);
    clear(&watch->recent);
}

static void learn_shape(LavDriftWatch *watch, LavShape shape) {
    if (!watch->shape.presence.whole) {
        watch->shape.presence = shape.presence;
        lav_schema_watch_accept_presence(&watch->schema, shape.presence);
    }
    if (!watch->shape.types[0].whole) memcpy(watch->shape.types, shape.types, sizeof shape.types);
}

static void start_anew(LavDriftWatch *watch) {
    if (watch->mixed) {
        watch->mixed--;
        clear(&watch->fresh);
        return;
    }
    watch->is_relearning = false;
    learn_shape(watch, shape_of(&watch->fresh));
    watch->churn = (LavChurn){0};
    clear(&watch->usual);
    pour(&watch->fresh, &watch->usual);
}

static bool is_recent_full(const LavDriftWatch *watch) {
    return watch->recent.records >= RECENT_RECORDS || watch->recent.records >= watch->usual.records;
}

static LavAttributeDrift judge_batch(LavArena *scratch, LavDriftWatch *watch, double least, bool is_last) {
    LavContrast contrast = contrast_of(scratch, watch, &watch->fresh, least);
    LavAttributeDrift drift = {lav_contrast(&contrast), watch->fresh.when};
    if (drift.difference.kind) return drift;
    watch->churn = lav_contrast_churn(&contrast);
    /* Only now, since a drift may have begun in its last few records. */
    if (is_recent_full(watch)) {
        lav_shape_add(&watch->shape, shape_of(&watch->recent));
        pour(&watch->recent, &watch->usual);
    }
    bool has_more = watch->recent.records > 0;
    pour(&watch->fresh, &watch->recent);
    if (!has_more || !is_sound(watch) || !(is_recent_full(watch) || is_last)) return drift;
    contrast = contrast_of(scratch, watch, &watch->recent, least);
    return (LavAttributeDrift){lav_contrast(&contrast), watch->recent.when};
}

/* That an attribute or a type has come or gone may show in very few records, so it does not wait for a batch. */
static LavAttributeDrift judge(LavArena *scratch, LavDriftWatch *watch, double least, bool is_last) {
    LavAttributeDrift drift = lav_schema_watch_judge(scratch, &watch->schema, watch->fresh.field, watch->fresh.when.to),
                      none = {0};
    if (drift.difference.kind) return drift;
    if (watch->fresh.records < FRESH_RECORDS && !is_last) return none;
    if (!watch->is_relearning && watch->usual.records) return judge_batch(scratch, watch, least, is_last);
    start_anew(watch);
    return none;
}

LavAttributeDrift lav_drift_watch_judge(LavArena *scratch, LavDriftWatch *watch, double least, bool is_last) {
    LavAttributeDrift drift = is_sound(watch) ? judge(scratch, watch, least, is_last) : (LavAttributeDrift){0};
    if (drift.difference.kind) drop_mixed(watch, drift.difference.kind);
    if (!is_sound(watch)) lav_arena_fail(scratch);
    return drift;
}

static void code_stage(LavCoder *coder, LavDriftStage *stage) {
    LavCoder own = {coder->out, coder->rest, stage->arena};
    stage->when.from = lav_code_signed(&own, stage->when.from);
    stage->when.to = lav_code_signed(&own, stage->when.to);
    stage->records = lav_code_word(&own, stage->records);
    lav_field_sketch_code(&own, &stage->field);
    coder->rest = own.rest;
}

bool lav_drift_watch_code(LavCoder *coder, LavDriftWatch *watch) {
    code_stage(coder, &watch->fresh);
    code_stage(coder, &watch->recent);
    code_stage(coder, &watch->usual);
    lav_proportion_code(coder, &watch->churn.novelty);
    lav_proportion_code(coder, &watch->churn.turnover);
    watch->mixed = (unsigned)lav_code_word(coder, watch->mixed);
    watch->is_relearning = lav_code_word(coder, watch->is_relearning);
    lav_shape_code(coder, &watch->shape);
    lav_schema_watch_code(coder, &watch->schema);
    return is_sound(watch);
}

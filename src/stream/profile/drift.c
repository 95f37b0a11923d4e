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
    watch->usual.records = records_before;
    return is_sound(watch);
}

static void add(LavDriftStage *stage, LavInterval when, uint64_t records, const LavFieldSketch *field) {
    stage->when = (LavInterval){stage->records ? stage->when.from : when.from, when.to};
    stage->records += records;
    if (field && stage->field) lav_field_sketch_merge(stage->field, field);
}

void lav_drift_watch_add(LavDriftWatch *watch, LavInterval when, uint64_t records, const LavFieldSketch *field) {
    add(&watch->fresh, when, records, field);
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

static LavContrast contrast_of(LavArena *scratch, const LavDriftWatch *watch, const LavDriftStage *stage,
                               double least) {
    const LavDriftStage *usual = &watch->usual;
    return (LavContrast){scratch, usual->field, stage->field, usual->records, stage->records, watch->churn, least};
}

static void drop_mixed(LavDriftWatch *watch, LavDriftKind reported) {
    watch->reported = reported;
    watch->mixed = MIXED_BATCHES;
    clear(&watch->fresh);
    clear(&watch->recent);
}

static void start_anew(LavDriftWatch *watch) {
    if (watch->mixed) {
        watch->mixed--;
        clear(&watch->fresh);
        return;
    }
    watch->reported = LAV_DRIFT_NONE;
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
    if (is_recent_full(watch)) pour(&watch->recent, &watch->usual);
    bool has_more = watch->recent.records > 0;
    pour(&watch->fresh, &watch->recent);
    if (!has_more || !is_sound(watch) || !(is_recent_full(watch) || is_last)) return drift;
    contrast = contrast_of(scratch, watch, &watch->recent, least);
    return (LavAttributeDrift){lav_contrast(&contrast), watch->recent.when};
}

/* That an attribute has come or gone shows in very few records, so it does not wait for a batch. */
static LavAttributeDrift judge(LavArena *scratch, LavDriftWatch *watch, double least, bool is_last) {
    LavContrast contrast = contrast_of(scratch, watch, &watch->fresh, least);
    LavAttributeDrift drift = {lav_contrast_existence(&contrast), watch->fresh.when}, none = {0};
    if (drift.difference.kind && drift.difference.kind != watch->reported) return drift;
    if (watch->fresh.records < FRESH_RECORDS && !is_last) return none;
    if (!watch->reported && watch->usual.records) return judge_batch(scratch, watch, least, is_last);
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

static void code_proportion(LavCoder *coder, LavProportion *proportion) {
    proportion->part = lav_code_word(coder, proportion->part);
    proportion->whole = lav_code_word(coder, proportion->whole);
}

bool lav_drift_watch_code(LavCoder *coder, LavDriftWatch *watch) {
    code_stage(coder, &watch->fresh);
    code_stage(coder, &watch->recent);
    code_stage(coder, &watch->usual);
    code_proportion(coder, &watch->churn.novelty);
    code_proportion(coder, &watch->churn.turnover);
    watch->mixed = (unsigned)lav_code_word(coder, watch->mixed);
    watch->reported = (LavDriftKind)lav_code_word(coder, watch->reported);
    return is_sound(watch);
}

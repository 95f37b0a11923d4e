#include "stream/profile/schema.h"

#include "stream/profile/figures.h"

/* A shorter run without a feature is as well explained by its having become rarer. */
enum { LEAST_ABSENCE = 30 };
/* What was said to be gone is back with so many sightings, however far apart. Fewer may be stragglers. */
enum { RETURN_SIGHTINGS = 5 };
/* With so many sightings, over so many times the run before them, more would add little evidence that it is new. */
enum { SETTLING_SIGHTINGS = 64, SETTLING_RATIO = 4 };

/* A batch that surprises less than this is no reason to give up the longer evidence of a share. */
#define NOTABLE (LAV_SURPRISING / 4)

/* One feature */

static void observe(LavFeatureWatch *feature, LavInterval when, LavProportion seen) {
    if (!seen.part) {
        *(feature->since.part ? &feature->after : &feature->before) += seen.whole;
        return;
    }
    if (!feature->since.part) feature->first_seen = when.from;
    feature->since =
        (LavProportion){feature->since.part + seen.part, feature->since.whole + feature->after + seen.whole};
    feature->after = 0;
    feature->last_seen = when.to;
    feature->is_replaced = false;
}

static bool differs_from_none(const LavFeatureWatch *feature, uint64_t run) {
    return lav_surprise(feature->since, (LavProportion){0, run}) >= LAV_SURPRISING;
}

static bool has_come(LavFeatureWatch *feature) {
    LavProportion since = feature->since;
    if (feature->state == LAV_FEATURE_KNOWN || !since.part) return false;
    bool is_back = feature->state == LAV_FEATURE_GONE && since.part >= RETURN_SIGHTINGS;
    bool is_new = is_back || differs_from_none(feature, feature->before);
    if (is_new || (since.part >= SETTLING_SIGHTINGS && since.whole / SETTLING_RATIO >= feature->before))
        feature->state = LAV_FEATURE_KNOWN;
    return is_new;
}

static bool has_gone(LavFeatureWatch *feature) {
    if (feature->after < LEAST_ABSENCE || !differs_from_none(feature, feature->after)) return false;
    bool is_news = feature->state != LAV_FEATURE_GONE && !feature->is_replaced;
    *feature = (LavFeatureWatch){.state = LAV_FEATURE_GONE, .before = feature->after};
    return is_news;
}

/* The attribute */

void lav_schema_watch_add(LavSchemaWatch *watch, LavInterval when, LavShape shape) {
    observe(&watch->presence, when, shape.presence);
    for (size_t i = 0; i < LAV_TYPE_FEATURES; i++) observe(&watch->types[i], when, shape.types[i]);
}

static LavAttributeDrift drift_of(LavDriftKind kind, const LavFeatureWatch *feature, const char *detail,
                                  LavInterval when) {
    return (LavAttributeDrift){{kind, lav_share(feature->since), detail}, when};
}

static const char *share_text(LavArena *arena, const LavFeatureWatch *feature) {
    return lav_percent_text(arena, feature->since.part, feature->since.whole);
}

static LavAttributeDrift judge_presence(LavArena *arena, LavFeatureWatch *feature, const LavFieldSketch *latest,
                                        LavTime now) {
    LavFeatureWatch was = *feature;
    if (has_come(feature))
        return drift_of(
            LAV_DRIFT_NEW, &was,
            LAV_PHRASE(arena, "%s, in %s of the records", lav_field_type(arena, latest), share_text(arena, &was)),
            (LavInterval){was.first_seen, now});
    if (!has_gone(feature)) return (LavAttributeDrift){0};
    return drift_of(LAV_DRIFT_GONE, &was, LAV_PHRASE(arena, "was in %s of the records", share_text(arena, &was)),
                    (LavInterval){was.last_seen, now});
}

static LavAttributeDrift judge_types(LavArena *arena, LavSchemaWatch *watch, LavTime now) {
    for (size_t i = 0; i < LAV_TYPE_FEATURES; i++) {
        LavFeatureWatch was = watch->types[i];
        if (has_come(&watch->types[i]))
            return drift_of(
                LAV_DRIFT_TYPE, &was,
                LAV_PHRASE(arena, "%s went from 0%% to %s", lav_type_feature_names[i], share_text(arena, &was)),
                (LavInterval){was.first_seen, now});
    }
    for (size_t i = 0; i < LAV_TYPE_FEATURES; i++) {
        LavFeatureWatch was = watch->types[i];
        if (has_gone(&watch->types[i]))
            return drift_of(
                LAV_DRIFT_TYPE, &was,
                LAV_PHRASE(arena, "%s went from %s to 0%%", lav_type_feature_names[i], share_text(arena, &was)),
                (LavInterval){was.last_seen, now});
    }
    return (LavAttributeDrift){0};
}

LavAttributeDrift lav_schema_watch_judge(LavArena *arena, LavSchemaWatch *watch, const LavFieldSketch *latest,
                                         LavTime now) {
    LavAttributeDrift drift = judge_presence(arena, &watch->presence, latest, now);
    return drift.difference.kind ? drift : judge_types(arena, watch, now);
}

void lav_schema_watch_accept_types(LavSchemaWatch *watch) {
    for (LavFeatureWatch *type = watch->types; type < watch->types + LAV_TYPE_FEATURES; type++) {
        if (type->since.part && !type->after) type->state = LAV_FEATURE_KNOWN;
        type->is_replaced = true;
    }
}

void lav_schema_watch_accept_presence(LavSchemaWatch *watch, LavProportion presence) {
    if (!presence.part || watch->presence.state == LAV_FEATURE_GONE) return;
    if (lav_surprise(watch->presence.since, presence) < NOTABLE) return;
    watch->presence.state = LAV_FEATURE_KNOWN;
    watch->presence.since = presence;
}

/* Storing */

static void code_feature(LavCoder *coder, LavFeatureWatch *feature) {
    feature->state = (LavFeatureState)lav_code_word(coder, feature->state);
    feature->before = lav_code_word(coder, feature->before);
    feature->after = lav_code_word(coder, feature->after);
    lav_proportion_code(coder, &feature->since);
    feature->first_seen = lav_code_signed(coder, feature->first_seen);
    feature->last_seen = lav_code_signed(coder, feature->last_seen);
    feature->is_replaced = lav_code_word(coder, feature->is_replaced);
}

void lav_schema_watch_code(LavCoder *coder, LavSchemaWatch *watch) {
    code_feature(coder, &watch->presence);
    for (size_t i = 0; i < LAV_TYPE_FEATURES; i++) code_feature(coder, &watch->types[i]);
}

#include "evolve/wrap/propose.h"

static bool has_news(const LavMatcher *m) {
    LAV_EACH (field, m->sample->fields)
        if (!field->origin && !lav_was_there(m, field) && !lav_is_taken(m, field)) return true;
    return false;
}

/* A later release says more only of the instances that it has. */
static bool has_room_for(const LavMatcher *m, const LavFeature *feature, const LavRelation *via) {
    LAV_EACH (target, m->targets) {
        bool is_dealt_with = target->teacher == m->previous ? lav_is_sure(target) : target->chosen != NULL;
        if (is_dealt_with && target->feature == feature && lav_target_via(target) == via) return false;
    }
    if (!m->previous) return true;
    LAV_EACH (instance, m->previous->earlier.wrapper->instances)
        if (instance->via == via && lav_instance_is_a(instance, feature->concept)) return true;
    return false;
}

/* What the previous release had is its to judge. */
static bool is_wanted(const LavMatcher *m, const LavAttribute *attribute) {
    LAV_EACH (target, m->targets)
        if (target->teacher == m->previous && target->feature == attribute->feature && target->known.series->values)
            return false;
    return attribute->feature && has_room_for(m, attribute->feature, attribute->instance->via);
}

static bool is_wanted_from_others(const LavMatcher *m, const LavAttribute *attribute) {
    return is_wanted(m, attribute) && !attribute->local_in && !attribute->feature->is_tagged;
}

static bool has_target(const LavMatcher *m, const LavFeature *feature) {
    LAV_EACH (target, m->targets)
        if (target->feature == feature && (target->known.series->values || target->teacher == m->previous)) return true;
    return false;
}

/* The last release that fills these concepts, since that has the most instances as they are now. */
static bool is_latest(const LavWrapper *wrapper) {
    LAV_EACH (other, wrapper->source->wrappers)
        if (other->release > wrapper->release && !other->rdf &&
            lav_instance_is_a(other->instances.items[0], lav_instance_concept(wrapper->instances.items[0])))
            return false;
    return true;
}

/* Concepts */

static const LavConcept *concept_of(const LavTarget *target) {
    const LavRelation *via = lav_target_via(target);
    return via ? via->from : target->feature->concept;
}

static bool is_active(const LavTarget *target) {
    return target->feature && lav_is_sure(target);
}

static size_t count_features(const LavMatcher *m, const LavConcept *concept) {
    size_t count = 0;
    LAV_EACH (target, m->targets) count += is_active(target) && lav_concepts_in_line(concept_of(target), concept);
    return count;
}

static bool has_key(const LavMatcher *m, const LavConcept *concept) {
    size_t parts = 0;
    LAV_EACH (part, concept->key)
        LAV_EACH (target, m->targets)
            parts += is_active(target) && target->feature == part.feature && !lav_target_via(target);
    return parts >= concept->key.count;
}

static size_t count_relations(const LavModel *model, const LavConcept *a, const LavConcept *b) {
    size_t count = 0;
    LAV_EACH (relation, model->relations)
        count += (lav_concept_is_a(a, relation->from) && lav_concept_is_a(b, relation->to)) ||
                 (lav_concept_is_a(b, relation->from) && lav_concept_is_a(a, relation->to));
    return count;
}

/* Why a record may not be about this too; NULL if it may. */
static const char *doubt_concept(const LavMatcher *m, const LavConcept *concept, LavConcepts kept) {
    size_t relations = 0;
    LAV_EACH (other, kept) {
        if (lav_concepts_in_line(concept, other)) return NULL;
        relations += count_relations(m->job->model, concept, other);
    }
    if (relations != 1)
        return LAV_PHRASE(m->arena, "it is unclear how %s is related to %s here", concept->id.name,
                          kept.items[0]->id.name);
    return has_key(m, concept) ? NULL : LAV_PHRASE(m->arena, "no field is surely the key of %s", concept->id.name);
}

/* A new source's records are about the concept with the most features, and those that one relation ties to it. */
static void keep_connected(LavMatcher *m) {
    LavConcepts kept = {0};
    const LavConcept *main = NULL;
    LAV_EACH (target, m->targets)
        if (is_active(target) && (!main || count_features(m, concept_of(target)) > count_features(m, main)))
            main = concept_of(target);
    if (!main || !LAV_PUSH(m->arena, &kept, main)) return;
    for (size_t before = 0; before < kept.count;) {
        before = kept.count;
        LAV_EACH (target, m->targets)
            if (is_active(target) && !doubt_concept(m, concept_of(target), kept))
                LAV_PUSH_NEW(m->arena, &kept, concept_of(target));
    }
    LAV_EACH (target, m->targets)
        if (is_active(target)) target->chosen->doubt = doubt_concept(m, concept_of(target), kept);
}

LavStatus lav_propose_features(LavMatcher *m) {
    const LavWrapJob *job = m->job;
    LavWrappers earlier = lav_earlier_wrappers(job);
    LAV_EACH (older, earlier) {
        if (!m->previous || older->release >= m->previous->earlier.wrapper->release || !has_news(m)) continue;
        LAV_TRY(lav_match_wrapper(m, older, LAV_TEACHER_OLDER, is_wanted));
        lav_settle(m);
    }
    if (!has_news(m)) return LAV_OK;
    LAV_EACH (wrapper, job->model->wrappers) {
        bool is_own = m->previous && wrapper->source == m->previous->earlier.wrapper->source;
        if (!wrapper->join && !wrapper->rdf && !is_own && is_latest(wrapper))
            LAV_TRY(lav_match_wrapper(m, wrapper, LAV_TEACHER_FOREIGN, is_wanted_from_others));
    }
    LAV_EACH (feature, job->model->features)
        if (!has_target(m, feature) && has_room_for(m, feature, NULL)) LAV_TRY(lav_match_feature(m, feature));
    lav_settle(m);
    if (!m->previous) keep_connected(m);
    return LAV_OK;
}

/* Which features the attributes that fill none might fill, by the values that other sources give them. */
#include "align/affinity.h"
#include "links/propose.h"
#include "links/sides.h"

enum { SAMPLED_RECORDS = 20000 };

typedef struct {
    LavArena *arena; /* for this wrapper and source */
    LavProposing *proposing;
    const LavWrapper *wrapper;
    LavSide **records; /* the wrapper's, read on first use */
    LavSourcePart *part;
} Meeting;

static bool is_idle(const LavAttribute *attribute) {
    return !attribute->feature && !attribute->instance;
}

static bool has_idle_attribute(const LavWrapper *wrapper) {
    LAV_EACH (attribute, wrapper->attributes)
        if (is_idle(attribute)) return true;
    return false;
}

static bool is_wanted(const Meeting *m, const LavFeature *feature) {
    LAV_EACH (attribute, m->wrapper->attributes)
        if (attribute->feature == feature) return false;
    return lav_filter_has_concept(m->proposing->filter, feature->concept) && lav_source_fills(m->part->source, feature);
}

/* Whether a record could speak of it: it is one of the wrapper's concepts, or related to one. */
static bool is_near(const LavModel *model, const LavWrapper *wrapper, const LavConcept *concept) {
    LAV_EACH (instance, wrapper->instances) {
        if (lav_has_kin_among(concept, instance->concepts)) return true;
        LAV_EACH (relation, model->relations) {
            if (lav_instance_is_a(instance, relation->from) && lav_concept_is_a(concept, relation->to)) return true;
            if (lav_instance_is_a(instance, relation->to) && lav_concept_is_a(concept, relation->from)) return true;
        }
    }
    return false;
}

static LavConcepts concepts_with_wanted_features(const Meeting *m) {
    const LavModel *model = m->proposing->linker->model;
    LavConcepts concepts = {0};
    LAV_EACH (feature, model->features)
        if (is_wanted(m, feature) && is_near(model, m->wrapper, feature->concept))
            LAV_PUSH_NEW(m->arena, &concepts, feature->concept);
    return concepts;
}

static void propose_pairs(const Meeting *m, const LavSide *instances, LavAffinities affinities) {
    double least = m->proposing->filter->above > 0 ? m->proposing->filter->above : LAV_RELATED;
    LAV_EACH (pair, affinities.pairs) {
        const LavAttribute *attribute = m->wrapper->attributes.items[pair.left];
        const LavPredicate *predicate =
            lav_map_get(&m->part->predicates, lav_side_attribute_name(instances, pair.right));
        const LavFeature *feature = predicate ? predicate->feature : NULL;
        if (pair.score < least || !is_idle(attribute) || !feature || !is_wanted(m, feature)) continue;
        const char *evidence =
            lav_format(m->arena, "against %s: %s", m->part->source->name, affinities.evidence.items[pair_index]);
        lav_add_proposal(m->proposing, (LavEnds){m->wrapper->id.iri, feature->id.iri, attribute->name}, pair.score,
                         evidence, (LavProposal){NULL, m->wrapper->source, m->part->source, feature->id.name});
    }
}

/* Records that are the same as instances say most about their attributes, so those are aligned first. */
static LavStatus meet(const Meeting *m, LavArena *wrapper_arena, LavError **err) {
    LavLinker *linker = m->proposing->linker;
    LavConcepts concepts = concepts_with_wanted_features(m);
    LavSourceSide source;
    LavAlignment alignment;
    LavAffinities affinities;
    if (!concepts.count) return lav_arena_status(m->arena, err);
    m->proposing->has_compared = true;
    if (!*m->records)
        LAV_TRY(lav_side_of_wrapper(wrapper_arena, &linker->census, m->wrapper, SAMPLED_RECORDS, m->records, err));
    LAV_TRY(lav_census_read(&linker->census, m->part, LAV_DEPTH_FACTS, err));
    LAV_TRY(lav_side_of_part(m->arena, m->part, concepts, &source, err));
    LAV_TRY(lav_align(m->arena, *m->records, source.side, &(LavAlignSettings){.monitor = linker->monitor}, &alignment,
                      err));
    LAV_TRY(lav_affinities(m->arena, *m->records, source.side, &alignment, linker->monitor, &affinities, err));
    propose_pairs(m, source.side, affinities);
    return lav_arena_status(m->arena, err);
}

static LavStatus meet_other_sources(LavProposing *p, LavArena *arena, const LavWrapper *wrapper, LavError **err) {
    LavSide *records = NULL;
    LAV_EACH (part, p->linker->census.parts) {
        if (part.source == wrapper->source || !lav_source_is_readable(part.source)) continue;
        if (!lav_filter_has_sources(p->filter, wrapper->source, part.source)) continue;
        Meeting m = {lav_arena_new(), p, wrapper, &records, &p->linker->census.parts.items[part_index]};
        LavStatus st = m.arena ? meet(&m, arena, err) : lav_fail_nomem(err);
        lav_arena_free(m.arena);
        LAV_TRY(st);
    }
    return LAV_OK;
}

LavStatus lav_find_features(LavProposing *p, LavError **err) {
    LAV_EACH (wrapper, p->linker->model->wrappers) {
        if (wrapper->join || !wrapper->locations.count || !has_idle_attribute(wrapper)) continue;
        if (p->filter->sources.count && !LAV_CONTAINS(p->filter->sources, wrapper->source)) continue;
        LavArena *arena = lav_arena_new();
        LavStatus st = arena ? meet_other_sources(p, arena, wrapper, err) : lav_fail_nomem(err);
        lav_arena_free(arena);
        LAV_TRY(st);
    }
    return LAV_OK;
}

#include "evolve/wrap/contour.h"

static void add_edge(LavArena *arena, LavContour *contour, LavChosenRelation edge) {
    lav_texts_add_new(arena, &contour->concepts, edge.from);
    lav_texts_add_new(arena, &contour->concepts, edge.to);
    LAV_EACH (known, contour->relations)
        if (lav_same_text(known.from, edge.from) && lav_same_text(known.relation, edge.relation) &&
            lav_same_text(known.to, edge.to))
            return;
    LAV_PUSH(arena, &contour->relations, edge);
}

/* As it is drawn */

LavStatus lav_fail_unknown_term(const LavWrapJob *job, const char *kind, const char *iri) {
    return lav_fail(job->err, LAV_ERR_USAGE, LAV_NOWHERE, "Give its whole IRI. It may have been renamed or removed.",
                    "the global graph has no %s <%s>", kind, lav_or_empty(iri));
}

static LavStatus check_concept(const LavWrapJob *job, const char *iri) {
    return iri && lav_model_concept(job->model, iri) ? LAV_OK : lav_fail_unknown_term(job, "concept", iri);
}

LavStatus lav_check_relation(const LavWrapJob *job, const char *iri) {
    LAV_EACH (relation, job->model->relations)
        if (lav_same_text(relation->id.iri, iri)) return LAV_OK;
    return lav_fail_unknown_term(job, "relation", iri);
}

LavStatus lav_draw_contour(const LavWrapJob *job, const LavChosenMapping *chosen, LavDraftedWrapper *draft) {
    LavArena *arena = job->arena;
    LavContour *contour = &draft->contour;
    draft->graph = (LavTexts){0};
    for (size_t i = 0; i < chosen->relation_count; i++) {
        const LavChosenRelation *edge = &chosen->relations[i];
        LAV_TRY(check_concept(job, edge->from));
        LAV_TRY(lav_check_relation(job, edge->relation));
        LAV_TRY(check_concept(job, edge->to));
        add_edge(arena, contour, *edge);
    }
    for (size_t i = 0; i < chosen->concept_count; i++) {
        const char *concept = chosen->concepts[i];
        LAV_TRY(check_concept(job, concept));
        if (lav_texts_have(contour->concepts, lav_str(concept))) continue;
        LAV_PUSH(arena, &contour->concepts, concept);
        LAV_PUSH(arena, &draft->graph, LAV_PHRASE(arena, "%s a G:Concept", lav_short_name(job, concept)));
    }
    LAV_EACH (edge, contour->relations)
        LAV_PUSH(arena, &draft->graph,
                 LAV_PHRASE(arena, "%s %s %s", lav_short_name(job, edge.from), lav_short_name(job, edge.relation),
                            lav_short_name(job, edge.to)));
    return lav_arena_status(arena, job->err);
}

/* As it is proposed */

static const char *concept_of(const LavInstance *instance) {
    return lav_instance_concept(instance)->id.iri;
}

static LavChosenRelation edge_of(LavLink link) {
    return (LavChosenRelation){concept_of(link.from), link.relation->id.iri, concept_of(link.to)};
}

static bool has_part_of(const LavContour *contour, const LavInstance *instance) {
    LAV_EACH (concept, instance->concepts)
        if (lav_texts_have(contour->concepts, lav_str(concept->id.iri))) return true;
    return false;
}

static LavContour guess_contour(const LavWrapJob *job, const LavDraftedWrapper *draft) {
    LavContour contour = {0};
    LAV_EACH (attribute, draft->attributes) {
        const LavFeature *feature = lav_is_mapped(&attribute) ? lav_model_feature(job->model, attribute.feature) : NULL;
        if (feature) lav_texts_add_new(job->arena, &contour.concepts, feature->concept->id.iri);
    }
    if (!draft->previous) return contour;
    LAV_EACH (link, draft->previous->links)
        if (has_part_of(&contour, link.from) && has_part_of(&contour, link.to))
            add_edge(job->arena, &contour, edge_of(link));
    return contour;
}

LavContour lav_contour_of(const LavWrapJob *job, const LavDraftedWrapper *draft, const LavWrapper *valid) {
    LavContour contour = {0};
    if (draft->contour.concepts.count) return draft->contour;
    if (!valid) return guess_contour(job, draft);
    LAV_EACH (instance, valid->instances) lav_texts_add_new(job->arena, &contour.concepts, concept_of(instance));
    LAV_EACH (link, valid->links) add_edge(job->arena, &contour, edge_of(link));
    return contour;
}

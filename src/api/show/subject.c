#include "api/show/subject.h"

#include "api/workspace.h"
#include "base/suggest.h"
#include "catalog/retired.h"

/* Supplies */

static bool fills_relation(const LavWrapper *wrapper, const LavRelation *relation) {
    LAV_EACH (link, wrapper->links)
        if (lav_same_text(link.relation->id.iri, relation->id.iri) && lav_instance_is_a(link.from, relation->from) &&
            lav_instance_is_a(link.to, relation->to))
            return true;
    LAV_EACH (derived, wrapper->joins)
        if (derived->join->relation == relation) return true;
    return false;
}

static void list_supplies(LavSubject *subject, const LavWrapper *wrapper) {
    const LavWrapper *written = lav_as_written(wrapper);
    LAV_EACH (attribute, written->attributes)
        if (attribute->feature) LAV_PUSH(subject->arena, &subject->supplies, (LavSupply){wrapper, attribute, NULL});
    LAV_EACH (relation, subject->model->relations)
        if (fills_relation(wrapper, relation))
            LAV_PUSH(subject->arena, &subject->supplies, (LavSupply){wrapper, NULL, relation});
}

static bool concerns_concept(LavSupply supply, const LavConcept *concept) {
    if (supply.attribute) return lav_concept_is_a(concept, supply.attribute->feature->concept);
    return lav_concept_is_a(concept, supply.relation->from) || lav_concept_is_a(concept, supply.relation->to);
}

bool lav_subject_involves(const LavSubject *subject, LavSupply supply) {
    LAV_EACH (concept, subject->concepts)
        if (concerns_concept(supply, concept)) return true;
    return LAV_CONTAINS(subject->sources, supply.wrapper->source) || LAV_CONTAINS(subject->wrappers, supply.wrapper) ||
           (supply.attribute ? LAV_CONTAINS(subject->features, supply.attribute->feature)
                             : LAV_CONTAINS(subject->relations, supply.relation));
}

/* Names */

const char *lav_subject_name(const LavSubject *subject, const char *iri) {
    const char *name = lav_iri_short(subject->arena, &subject->model->prefixes, iri);
    return name ? name : "";
}

static void write_via(LavBuf *out, const LavSubject *subject, const LavInstance *instance) {
    if (instance->before) write_via(out, subject, instance->before);
    lav_buf_printf(out, "%s%s", instance->before ? "/" : "", lav_subject_name(subject, instance->via->id.iri));
}

const char *lav_subject_via(const LavSubject *subject, const LavAttribute *attribute) {
    if (!attribute || !attribute->feature || !attribute->instance->via) return NULL;
    LavBuf path = {0};
    write_via(&path, subject, attribute->instance);
    return lav_buf_finish(&path, subject->arena);
}

typedef struct {
    const LavModel *model;
    const char *iri;          /* the name read as one */
    LavSuggestion suggestion; /* holds the name as it was given */
    bool found;
} Search;

const char *lav_name_as_iri(LavArena *arena, const LavPrefixes *prefixes, const char *name) {
    if (name[0] == '<' && lav_ends_with(name, ">"))
        return lav_str_copy(arena, (LavStr){name + 1, strlen(name) - 2}).data;
    const char *colon = strchr(name, ':');
    const LavPrefix *prefix = colon ? lav_prefix_find(prefixes, (LavStr){name, (size_t)(colon - name)}) : NULL;
    return prefix && prefix->iri ? lav_format(arena, "%s%s", prefix->iri, colon + 1) : name;
}

static bool matches(Search *search, const LavName *id) {
    bool match = lav_same_text(search->suggestion.wanted, id->name) || (id->iri && lav_same_text(search->iri, id->iri));
    LAV_EACH (alias, id->as)
        match |= lav_same_text(search->iri, alias) || lav_same_text(search->suggestion.wanted, lav_local_name(alias));
    match |= id->iri && (lav_former_name(search->model, id, search->iri, NULL) ||
                         lav_former_name(search->model, id, NULL, search->suggestion.wanted));
    lav_suggest(&search->suggestion, id->name, id->name);
    search->found |= match;
    return match;
}

static LavStatus look_up(LavSubject *subject, const char *name, LavError **err) {
    LavArena *arena = subject->arena;
    const LavModel *model = subject->model;
    Search search = {.model = model, .iri = lav_name_as_iri(arena, &model->prefixes, name), .suggestion.wanted = name};
    LAV_EACH (concept, model->concepts)
        if (matches(&search, &concept->id)) LAV_PUSH(arena, &subject->concepts, concept);
    LAV_EACH (feature, model->features)
        if (matches(&search, &feature->id)) LAV_PUSH(arena, &subject->features, feature);
    LAV_EACH (relation, model->relations)
        if (matches(&search, &relation->id)) LAV_PUSH(arena, &subject->relations, relation);
    LAV_EACH (source, model->sources)
        if (matches(&search, &(LavName){.name = source->name})) LAV_PUSH(arena, &subject->sources, source);
    LAV_EACH (wrapper, model->wrappers)
        if (!wrapper->join && matches(&search, &wrapper->id)) LAV_PUSH(arena, &subject->wrappers, wrapper);
    if (search.found) return LAV_OK;

    const char *hint = lav_suggestion_hint(arena, &search.suggestion, "`lavish show` lists them all.");
    LAV_TRY(lav_arena_status(arena, err));
    return lav_fail(err, LAV_ERR_QUERY, LAV_NOWHERE, hint,
                    "the workspace has no concept, feature, relation, source or wrapper %s", name);
}

LavStatus lav_subject_find(LavArena *arena, LavWorkspace *workspace, const char *name, LavSubject *out,
                           LavError **err) {
    *out = (LavSubject){.arena = arena};
    if (!arena) return lav_fail_nomem(err);
    LAV_TRY(lav_workspace_model(workspace, &out->model, err));
    LAV_EACH (wrapper, out->model->wrappers) list_supplies(out, wrapper);
    if (name) {
        LAV_TRY(look_up(out, name, err));
    } else {
        out->concepts = out->model->concepts;
        LAV_EACH (source, out->model->sources) LAV_PUSH(arena, &out->sources, source);
    }
    return lav_arena_status(arena, err);
}

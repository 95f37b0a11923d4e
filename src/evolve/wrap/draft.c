#include "evolve/wrap/draft.h"

#include "base/identifier.h"
#include "evolve/wrap/steps.h"

LavDraftedWrapper lav_draft_wrapper_start(const LavWrapJob *job, const char *namespace, const char *stem,
                                          const LavSiteSurvey *survey) {
    const char *name = lav_identifier(job->arena, LAV_PHRASE(job->arena, "%s%s", stem, job->version), "wrapper");
    name = lav_or_empty(lav_unique_name(job->arena, job->taken, name));
    return (LavDraftedWrapper){.iri = LAV_PHRASE(job->arena, "%s%s", namespace, name), .survey = survey};
}

/* Its last name, or if that is taken or says nothing, all its names. */
const char *lav_draft_attribute_name(LavArena *arena, LavMap *taken, LavPathLanguage language, const char *path) {
    const char *leaf = lav_identifier(arena, lav_path_leaf(arena, language, path), "key"),
               *whole = lav_identifier(arena, path, "key");
    if (language == LAV_PATHS_JSON && lav_ends_with(path, ".~")) leaf = whole = LAV_PHRASE(arena, "%s_key", leaf);
    lav_reserve_name(arena, taken, "value");
    const char *name = lav_or_empty(lav_unique_name(arena, taken, leaf));
    return strcmp(name, leaf) == 0 || strcmp(leaf, whole) == 0 ? name
                                                               : lav_or_empty(lav_unique_name(arena, taken, whole));
}

bool lav_draft_reads(const LavDraftedWrapper *wrapper, const LavSampledField *field) {
    LAV_EACH (attribute, wrapper->attributes) {
        const LavSampledField *read = attribute.recipe.field;
        if (read && !attribute.is_spare && (read == field || read->origin == field)) return true;
    }
    return false;
}

void lav_draft_ignore_rest(LavArena *arena, LavDraftedWrapper *wrapper) {
    LAV_EACH (map, wrapper->survey->maps) LAV_PUSH(arena, &wrapper->ignores, map);
    LAV_EACH (field, wrapper->survey->sample.fields) {
        bool is_listed = field->origin || lav_starts_with(field->path, "^.") || lav_draft_reads(wrapper, field);
        LAV_EACH (map, wrapper->survey->maps) is_listed |= lav_path_is_within(field->path, lav_str(map));
        if (!is_listed) LAV_PUSH(arena, &wrapper->ignores, field->path);
    }
}

static bool fills_like(const LavDraftedAttribute *attribute, const LavAttribute *earlier) {
    const LavRelation *via = earlier->instance->via;
    const char *last = attribute->via.count ? attribute->via.items[attribute->via.count - 1] : NULL;
    return lav_is_mapped(attribute) && lav_same_text(attribute->feature, earlier->feature->id.iri) &&
           lav_same_text(last, via ? via->id.iri : NULL);
}

LavAttributes lav_draft_unfilled(LavArena *arena, const LavDraftedWrapper *wrapper) {
    LavAttributes unfilled = {0};
    if (!wrapper->previous) return unfilled;
    LAV_EACH (earlier, wrapper->previous->attributes) {
        bool is_filled = !earlier->feature;
        LAV_EACH (attribute, wrapper->attributes) is_filled = is_filled || fills_like(&attribute, earlier);
        if (!is_filled) LAV_PUSH(arena, &unfilled, earlier);
    }
    return unfilled;
}

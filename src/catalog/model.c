#include "catalog/model.h"

#include <limits.h>
#include <stdio.h>

#include "term/cursor.h"

const LavConcept *lav_model_concept(const LavModel *model, const char *iri) {
    return lav_map_get(&model->concept_index, lav_str(iri));
}

const LavFeature *lav_model_feature(const LavModel *model, const char *iri) {
    return lav_map_get(&model->feature_index, lav_str(iri));
}

const LavConcept *lav_model_concept_as(const LavModel *model, LavStr iri) {
    LAV_EACH (concept, model->concepts)
        if (lav_texts_have(concept->id.as, iri)) return concept;
    return NULL;
}

bool lav_model_has_feature_as(const LavModel *model, LavStr iri) {
    LAV_EACH (feature, model->features)
        if (lav_texts_have(feature->id.as, iri)) return true;
    return false;
}

bool lav_model_has_relation_as(const LavModel *model, LavStr iri) {
    LAV_EACH (relation, model->relations)
        if (lav_texts_have(relation->id.as, iri)) return true;
    return false;
}

LavProperties lav_model_properties(const LavModel *model, LavStr predicate) {
    const LavProperties *properties = lav_map_get(&model->predicate_index, predicate);
    return properties ? *properties : (LavProperties){0};
}

bool lav_instance_has_key(const LavInstance *instance) {
    for (size_t i = 0; instance->key && i < lav_instance_concept(instance)->key.count; i++)
        if (!instance->key[i]) return false;
    return instance->key != NULL;
}

bool lav_fills_key(const LavWrapper *wrapper, const LavAttribute *attribute) {
    LAV_EACH (instance, wrapper->instances) {
        size_t parts = lav_instance_concept(instance)->key.count;
        if (lav_vec_find(instance->key, parts, attribute) < parts) return true;
    }
    return false;
}

bool lav_takes_iris(const LavWrapper *wrapper) {
    LAV_EACH (attribute, wrapper->attributes)
        if (attribute->feature && attribute->feature->datatype.type == LAV_TYPE_IRI) return true;
    return wrapper->rdf != LAV_RDF_NONE;
}

static bool fills_all_of(const LavWrapper *wrapper, const LavWrapper *other) {
    LAV_EACH (theirs, other->instances) {
        bool is_filled = false;
        LAV_EACH (ours, wrapper->instances) is_filled |= lav_instance_is_a(ours, lav_instance_concept(theirs));
        if (!is_filled) return false;
    }
    return true;
}

/* A release's relative paths are rewritten for its folder, so their texts may differ. */
static const char *from_top(const LavWrapper *wrapper, LavLocation location, char room[static PATH_MAX]) {
    LavStr folder = lav_str(wrapper->folder), path = lav_str(location.text);
    lav_take_text(&path, LAV_STR("sqlite:"));
    if (location.is_command || !path.length || strchr("/$", *path.data) || strstr(path.data, "://")) return path.data;
    for (;;) {
        if (lav_take_text(&path, LAV_STR("./"))) continue;
        if (!lav_take_text(&path, LAV_STR("../"))) break;
        while (folder.length && folder.data[--folder.length] != '/') continue;
    }
    return snprintf(room, PATH_MAX, "%.*s/%s", LAV_STR_ARGS(folder), path.data) < PATH_MAX ? room : location.text;
}

static bool share_location(const LavWrapper *one, const LavWrapper *other) {
    char rooms[2][PATH_MAX];
    LAV_EACH (ours, one->locations) {
        LAV_EACH (theirs, other->locations)
            if (lav_same_text(from_top(one, ours, rooms[0]), from_top(other, theirs, rooms[1]))) return true;
    }
    return false;
}

bool lav_is_heir(const LavWrapper *wrapper, const LavWrapper *parent) {
    return wrapper == parent || (wrapper->release != parent->release && share_location(wrapper, parent) &&
                                 fills_all_of(wrapper, parent) && fills_all_of(parent, wrapper));
}

LavTexts lav_wrapper_variables(LavArena *arena, const LavWrapper *wrapper) {
    LavTexts names = {0};
    LAV_PUSH(arena, &names, "value");
    LAV_PUSH(arena, &names, "_file");
    LAV_PUSH(arena, &names, "_location");
    LAV_EACH (attribute, wrapper->attributes) LAV_PUSH(arena, &names, attribute->name);
    return names;
}

bool lav_is_unlisted_key(const LavFeature *feature) {
    LAV_EACH (part, feature->concept->key)
        if (part.feature == feature) return !feature->id.as.count;
    return false;
}

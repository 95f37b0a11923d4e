#include "catalog/model.h"

const LavConcept *lav_model_concept(const LavModel *model, const char *iri) {
    return lav_map_get(&model->concept_index, lav_str(iri));
}

const LavFeature *lav_model_feature(const LavModel *model, const char *iri) {
    return lav_map_get(&model->feature_index, lav_str(iri));
}

LavProperties lav_model_properties(const LavModel *model, LavStr predicate) {
    const LavProperties *properties = lav_map_get(&model->predicate_index, predicate);
    return properties ? *properties : (LavProperties){0};
}

LavTexts lav_wrapper_variables(LavArena *arena, const LavWrapper *wrapper) {
    LavTexts names = {0};
    LAV_PUSH(arena, &names, "value");
    LAV_PUSH(arena, &names, "_file");
    LAV_PUSH(arena, &names, "_location");
    LAV_EACH (attribute, wrapper->attributes) LAV_PUSH(arena, &names, attribute->name);
    return names;
}

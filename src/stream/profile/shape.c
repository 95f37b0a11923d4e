#include "stream/profile/shape.h"

#include <math.h>

const char *const lav_type_feature_names[] = {
    "values in lists", "values outside lists", "numbers", "booleans", "times", "texts"};

double lav_share(LavProportion p) {
    return p.whole ? (double)p.part / (double)p.whole : 0;
}

static LavProportion sum_of(LavProportion a, LavProportion b) {
    return (LavProportion){a.part + b.part, a.whole + b.whole};
}

static double log_likelihood(LavProportion p) {
    if (!p.part || p.part >= p.whole) return 0;
    return (double)p.part * log(lav_share(p)) + (double)(p.whole - p.part) * log1p(-lav_share(p));
}

double lav_surprise(LavProportion a, LavProportion b) {
    return log_likelihood(a) + log_likelihood(b) - log_likelihood(sum_of(a, b));
}

void lav_proportion_code(LavCoder *coder, LavProportion *proportion) {
    proportion->part = lav_code_word(coder, proportion->part);
    proportion->whole = lav_code_word(coder, proportion->whole);
}

LavShape lav_shape_of(const LavFieldSketch *field, uint64_t records) {
    if (!field) return (LavShape){.presence = {0, records}};
    uint64_t values = lav_field_values(field);
    LavShape shape = {{field->present, records}, {{field->listed, values}, {values - field->listed, values}}};
    LavProportion *families = shape.types + LAV_TYPE_FEATURES - LAV_VALUE_FAMILIES;
    for (LavValueFamily family = 0; family < LAV_VALUE_FAMILIES; family++)
        families[family] = (LavProportion){lav_field_values_of(field, family), values};
    return shape;
}

void lav_shape_add(LavShape *shape, LavShape more) {
    shape->presence = sum_of(shape->presence, more.presence);
    for (size_t i = 0; i < LAV_TYPE_FEATURES; i++) shape->types[i] = sum_of(shape->types[i], more.types[i]);
}

void lav_shape_code(LavCoder *coder, LavShape *shape) {
    lav_proportion_code(coder, &shape->presence);
    for (size_t i = 0; i < LAV_TYPE_FEATURES; i++) lav_proportion_code(coder, &shape->types[i]);
}

#include "profile/graph.h"

#include <inttypes.h>

#include "catalog/export.h"
#include "catalog/vocabulary.h"
#include "profile/figures.h"

enum { STATED_FREQUENCIES = 10 };

static const char *const properties[LAV_FIGURES] = {
    [LAV_FIGURE_TYPE] = LAV_TERM("type"),
    [LAV_FIGURE_MISSING] = LAV_TERM("missingCount"),
    [LAV_FIGURE_DISTINCT] = LAV_VOID "distinctObjects",
    [LAV_FIGURE_VALUES] = LAV_TERM("valueCount"),
    [LAV_FIGURE_MIN] = LAV_TERM("min"),
    [LAV_FIGURE_Q1] = LAV_TERM("q1"),
    [LAV_FIGURE_MEDIAN] = LAV_TERM("median"),
    [LAV_FIGURE_Q3] = LAV_TERM("q3"),
    [LAV_FIGURE_MAX] = LAV_TERM("max"),
    [LAV_FIGURE_MEAN] = LAV_TERM("mean"),
    [LAV_FIGURE_DEVIATION] = LAV_TERM("deviation"),
    [LAV_FIGURE_SKEWNESS] = LAV_TERM("skewness"),
    [LAV_FIGURE_KURTOSIS] = LAV_TERM("kurtosis"),
    [LAV_FIGURE_MIN_LENGTH] = LAV_TERM("minLength"),
    [LAV_FIGURE_MAX_LENGTH] = LAV_TERM("maxLength"),
    [LAV_FIGURE_ESTIMATED] = LAV_TERM("estimated"),
};

typedef struct {
    LavArena *arena;
    LavGraph *graph;
    const LavWrapper *wrapper;
    const LavTableProfile *profile;
} Stating;

static void say(const Stating *s, const char *subject, const char *predicate, LavTerm object) {
    LavStatement *statement = object.type ? LAV_NEW(s->arena, LavStatement) : NULL;
    if (!statement || lav_arena_failed(s->arena)) return;
    *statement = (LavStatement){.subject = subject, .predicate = predicate, .object = object};
    lav_graph_add(s->arena, s->graph, statement);
}

static void say_node(const Stating *s, const char *subject, const char *predicate, const char *object) {
    if (object) say(s, subject, predicate, lav_node_term(object));
}

/* Gives the new object, a blank node. */
static const char *say_some(const Stating *s, const char *subject, const char *predicate) {
    const char *node = lav_format(s->arena, "_:profile%zu", s->graph->statements.count);
    say_node(s, subject, predicate, node);
    return node;
}

static void say_frequency(const Stating *s, const char *node, LavTerm value, LavFrequency frequency) {
    say(s, node, LAV_RDF "value", value);
    say(s, node, LAV_TERM("count"), lav_count_term(s->arena, frequency.count));
    say(s, node, LAV_TERM("exact"), lav_boolean(!frequency.slack));
}

static void say_frequencies(const Stating *s, const char *node, const LavAttributeProfile *attribute) {
    LAV_EACH (value, attribute->frequent)
        if (value_index < STATED_FREQUENCIES)
            say_frequency(s, say_some(s, node, LAV_TERM("frequentValue")), lav_value_term(attribute, value.text),
                          value);
    LAV_EACH (pattern, attribute->patterns)
        if (pattern_index < STATED_FREQUENCIES)
            say_frequency(s, say_some(s, node, LAV_TERM("frequentPattern")), lav_string(pattern.text), pattern);
}

/* The columns of RDF files are no attributes of their wrapper. */
static const LavFeature *feature_of(const LavWrapper *wrapper, size_t index) {
    return wrapper->rdf ? NULL : wrapper->attributes.items[index]->feature;
}

static void say_attribute(const Stating *s, const char *table, size_t index) {
    const LavAttributeProfile *attribute = &s->profile->attributes.items[index];
    const LavFeature *feature = feature_of(s->wrapper, index);
    const char *node = say_some(s, table, LAV_TERM("attributeProfile"));
    LavTerm figures[LAV_FIGURES];
    lav_attribute_figures(s->arena, s->profile, index, figures);
    say(s, node, LAV_TERM("name"), lav_string(lav_str(attribute->name)));
    if (feature) say_node(s, node, LAV_VOID "property", feature->id.iri);
    for (size_t i = 0; i < LAV_FIGURES; i++)
        if (properties[i]) say(s, node, properties[i], figures[i]);
    say_frequencies(s, node, attribute);
    say(s, node, LAV_TERM("valueSignature"), lav_signature_term(s->arena, &attribute->values));
    say(s, node, LAV_TERM("shingleSignature"), lav_signature_term(s->arena, &attribute->shingles));
}

static void say_key(const Stating *s, const char *table, const LavCandidateKey *key) {
    const char *node = say_some(s, table, LAV_TERM("candidateKey"));
    for (size_t i = 0; i < key->width; i++)
        say(s, node, LAV_TERM("part"), lav_string(lav_str(s->profile->attributes.items[key->attributes[i]].name)));
    say(s, node, LAV_TERM("exact"), lav_boolean(key->is_certain));
}

void lav_profile_state(LavArena *arena, const LavWrapper *wrapper, const LavTableProfile *profile, LavGraph *graph) {
    const Stating s = {arena, graph, wrapper, profile};
    const char *table = say_some(&s, wrapper->id.iri, LAV_TERM("profile"));
    say_node(&s, table, LAV_RDF_TYPE, LAV_TERM("Profile"));
    say(&s, table, LAV_TERM("rows"), lav_count_term(arena, profile->rows));
    say(&s, table, LAV_TERM("seed"),
        lav_literal_of(LAV_TYPE_INTEGER, lav_str(lav_format(arena, "%" PRIu64, profile->seed))));
    LAV_EACH (key, profile->keys) say_key(&s, table, &key);
    for (size_t i = 0; i < profile->attributes.count; i++) say_attribute(&s, table, i);
}

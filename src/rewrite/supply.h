/* What quad templates supply: in which shapes, and from which wrappers. `facts` may be NULL. */
#ifndef LAV_REWRITE_SUPPLY_H
#define LAV_REWRITE_SUPPLY_H

#include "rewrite/facts.h"
#include "rewrite/shape.h"

/* Whether any of its triples can be in the graph. */
static inline bool lav_quad_counts(const LavQuad *quad, LavConflicts conflicts) {
    return conflicts == LAV_CONFLICTS_KEEP || !quad->replaced;
}

/* The wrappers that must each have a node for its triples to last. */
static inline LavWrappers lav_maker_replacers(const LavMaker *node, LavConflicts conflicts) {
    return conflicts == LAV_CONFLICTS_KEEP ? (LavWrappers){0} : node->replaced_by;
}

/* Whether a newer release's values put an older one's out. Classes add up, and a key is the same in every release. */
static inline bool lav_property_is_overridden(const LavProperty *property, LavConflicts conflicts) {
    return conflicts == LAV_CONFLICTS_LATEST && !lav_property_is_typing(property) && property->key_part == LAV_NONE;
}

/* Whether a preferred source's values put another's out too. */
static inline bool lav_property_is_ranked(const LavProperty *property, LavConflicts conflicts) {
    return property->is_ranked && lav_property_is_overridden(property, conflicts);
}

/* The properties whose quads decide this one's triples: itself first. */
static inline LavProperties lav_property_deciders(const LavProperty *property, LavConflicts conflicts) {
    LavProperties deciders = {.items = property->rivals.items, .count = 1};
    if (lav_property_is_overridden(property, conflicts)) deciders.count = property->rivals.count;
    return deciders;
}

/* Whether only values of one language put each other out. */
bool lav_property_is_overridden_by_language(const LavProperty *property, LavConflicts conflicts);
/* Whether each node from this maker has the class, unless lav:replaces has deleted it. */
bool lav_maker_has_class(const LavMaker *node, const char *class_iri);

/* False if lav:replaces has put out all its quads. */
bool lav_property_counts(const LavProperty *property, LavConflicts conflicts);

LavColumnFacts lav_column_facts(const LavFacts *facts, const LavWrapper *wrapper, size_t column);
LavShape lav_maker_shape(const LavMaker *maker, const LavWrapper *wrapper, const LavFacts *facts);
LavShape lav_object_shape(const LavProperty *property, LavConflicts conflicts, const LavFacts *facts);

/* That of a column which has no values yet. LAV_TYPE_NONE is for tagged terms. */
LavDomain lav_least_domain(LavType type);
/* Of one part of the terms that it makes. A class has a flag. */
LavDomain lav_maker_domain(const LavMaker *maker, const LavWrapper *wrapper, size_t part, const LavFacts *facts);
LavDomain lav_object_domain(const LavProperty *property, size_t part, LavConflicts conflicts, const LavFacts *facts);

/* Marks it by its index, and those that it is derived from. */
void lav_mark_wrapper(const LavWrapper *wrapper, bool *wrappers);
/* The same for the wrappers whose rows give or delete the property's triples. */
void lav_mark_suppliers(const LavProperty *property, LavConflicts conflicts, bool *wrappers);

#endif

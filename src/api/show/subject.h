/* What `show` is asked about, and who supplies what. */
#ifndef LAV_API_SHOW_SUBJECT_H
#define LAV_API_SHOW_SUBJECT_H

#include "catalog/model.h"

/* A wrapper fills a feature from an attribute, or else it fills a relation. */
typedef struct {
    const LavWrapper *wrapper;
    const LavAttribute *attribute;
    const LavRelation *relation;
} LavSupply;
typedef LAV_VEC(LavSupply) LavSupplies;

/* All that goes by one name; or with no name, every concept and source. */
typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavSupplies supplies; /* all the model's, in the order of its wrappers */
    LavConcepts concepts;
    LavFeatures features;
    LavRelations relations;
    LAV_VEC(const LavSource *) sources;
    LavWrappers wrappers;
} LavSubject;

/* `name` is local, prefixed or a whole IRI. It is an error if nothing has it. */
LavStatus lav_subject_find(LavArena *arena, LavWorkspace *workspace, const char *name, LavSubject *out, LavError **err);
/* Without its angle brackets, or with its prefix spelt out. NULL if there is no memory. */
const char *lav_name_as_iri(LavArena *arena, const LavPrefixes *prefixes, const char *name);
bool lav_subject_involves(const LavSubject *subject, LavSupply supply);
/* The prefixed name; "" if there is no memory. */
const char *lav_subject_name(const LavSubject *subject, const char *iri);
/* Its lav:via, such as "ex:home/ex:city". NULL if it has none, or is NULL itself. */
const char *lav_subject_via(const LavSubject *subject, const LavAttribute *attribute);

/* The feature or the relation. */
static inline const LavName *lav_supply_property(LavSupply supply) {
    return supply.attribute ? &supply.attribute->feature->id : &supply.relation->id;
}

/* NULL if it is only computed. */
static inline const LavFieldPath *lav_attribute_path(const LavWrapper *wrapper, const LavAttribute *attribute) {
    return attribute->field == LAV_NONE ? NULL : &lav_as_written(wrapper)->selection.fields.items[attribute->field];
}

#endif

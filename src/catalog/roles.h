/* The instances that lav:via names, which are called roles. The others are plain. */
#ifndef LAV_CATALOG_ROLES_H
#define LAV_CATALOG_ROLES_H

#include "catalog/mapping.h"

/* There is one for each start of a path: ( ex:home ex:city ) has two, and shares the first with lav:via ex:home. */
typedef struct LavRole {
    const LavStatement *via; /* the first that names its last relation */
    struct LavRole *before;  /* where that starts; NULL for a plain instance */
    LAV_VEC(const LavAttributeDraft *) attributes;
    const LavRelation *relation;
    const LavConcept *subject, *concept;
    LavInstance *instance;
} LavRole;

/* The instances that a wrapper is to have. */
typedef struct {
    LavBuild *build;
    LavWrapperDraft *draft;
    LavClaims claims;
    LAV_VEC(LavRole *) roles; /* each after the one before it */
    LavConcepts plain;
} LavCast;

/* Finds the roles, and the plain instances that they and the attributes call for. False after a fault. */
bool lav_find_roles(LavCast *cast);
/* NULL without a lav:via. */
LavRole *lav_role_of(const LavCast *cast, const LavAttributeDraft *attribute);

static inline const char *lav_cast_shown(const LavCast *cast, const LavName *name) {
    return lav_shown(cast->build, cast->draft->declaration, name->iri);
}

/* Moves `*concept` down to `other` if that is below it. False if neither is above the other. */
static inline bool lav_narrow(const LavConcept **concept, const LavConcept *other) {
    if (lav_concept_is_a(other, *concept)) *concept = other;
    return lav_concept_is_a(*concept, other);
}

#endif

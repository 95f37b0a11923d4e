/* What a wrapper's named graph says, in the global graph's terms. */
#ifndef LAV_CATALOG_MAPPING_H
#define LAV_CATALOG_MAPPING_H

#include "catalog/build.h"

/* A concept alone, with one of its features, or with a relation to another. */
typedef struct {
    const LavStatement *at;
    const LavConcept *concept;
    const LavFeature *feature;
    const LavRelation *relation;
    const LavConcept *target;
} LavClaim;
typedef LAV_VEC(LavClaim) LavClaims;

/* Gives the draft its instances, their attributes and the links that lav:via and the claims make. */
void lav_make_instances(LavBuild *b, LavWrapperDraft *draft, LavClaims claims);
bool lav_is_named_by_via(const LavWrapperDraft *draft, const LavRelation *relation);
/* Whether one of its lav:joins gives the relation with this IRI. */
bool lav_is_joined(const LavBuild *b, const LavWrapperDraft *draft, const char *relation);
/* Links the instances of a wrapper that has no named graph. */
void lav_infer_links(LavBuild *b, LavWrapperDraft *draft);

#endif

/* How instances are identified: each concept's key, its IRIs, and the space that they lie in. */
#ifndef LAV_CATALOG_KEYS_H
#define LAV_CATALOG_KEYS_H

#include "catalog/build.h"

/* One of the two. */
typedef struct {
    const LavFeature *feature;
    const LavRelation *relation;
    const char *first_iri; /* by which the members are ordered */
} LavKeyMember;
typedef LAV_VEC(LavKeyMember) LavKeyMembers;

/* A concept that has a key of its own, or is one constant instance. */
typedef struct LavOwner {
    LavConcept *concept;
    LavWhere where;
    LavKeyMembers members; /* by IRI */
    enum { LAV_KEY_LISTED, LAV_KEY_EXPANDING, LAV_KEY_EXPANDED } state;
    bool has_own_iri, has_local_ids;
    uint64_t link_digest; /* 0 if no link bears on its IRIs */
    size_t linked_start;  /* with that: how much of its template's start the IRIs that stand for its own begin with */
    struct LavOwner *fellow; /* with that too: itself, or one whose instances are linked with its own */
    struct LavOwner *group;  /* another whose space it shares; NULL for the first of them */
    bool is_spelt_out;
} LavOwner;

typedef struct LavKeys {
    LavBuild *build;
    LAV_VEC(LavOwner *) owners;
    LavMap owner_index; /* from a concept's IRI to the owner of its key */
} LavKeys;

/* NULL if it has no key. */
static inline LavOwner *lav_owner_of(const LavKeys *keys, const LavConcept *concept) {
    return lav_map_get(&keys->owner_index, lav_str(concept->id.iri));
}

bool lav_is_below_fault(const LavBuild *b, const LavConcept *concept);
/* Gives each owner its template. */
void lav_read_iris(LavKeys *keys);

#endif

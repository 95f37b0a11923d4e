/* The IRI under which an instance is in the virtual graph, given the accepted links.
 *
 * First its key *follows*: each instance that the key holds gives way to the least one of its concept that it is linked
 * to. Then the least IRI of its cluster stands for it. */
#ifndef LAV_CATALOG_LINKS_LINKING_H
#define LAV_CATALOG_LINKS_LINKING_H

#include "catalog/identity.h"
#include "catalog/links/clusters.h"

struct LavLinking {
    LavClusters clusters; /* of the links' ends, and of what those become by following */
    LavConcepts holders;  /* that have a key with a relation in it */
    uint64_t digest;
};

LavConcepts lav_key_holders(LavArena *arena, const LavModel *model);

/* One thread's work on names. What it gives lasts until its next call, or until `scratch` is reset, which lack of
 * memory marks. Its owner frees `text`. */
typedef struct {
    const LavLinking *linking; /* NULL if there are no links */
    LavArena *scratch;
    LavBuf text;
} LavNamer;

/* The IRI of a key, which this first makes follow. */
LavStr lav_follow_key(LavNamer *namer, const LavConcept *concept, LavKeyValue *key);
/* The same for any IRI, with the key that it spells. */
LavStr lav_follow_iri(LavNamer *namer, LavStr iri);
/* What stands for an IRI that has followed. */
LavStr lav_linked_name(const LavNamer *namer, LavStr followed);

/* Both steps. Two IRIs are of one instance just if this gives the same. */
static inline LavStr lav_name_of(LavNamer *namer, LavStr iri) {
    return lav_linked_name(namer, lav_follow_iri(namer, iri));
}

#endif

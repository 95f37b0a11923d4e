/* Between an instance's key and its IRI, local ids included. */
#ifndef LAV_CATALOG_IDENTITY_H
#define LAV_CATALOG_IDENTITY_H

#include "catalog/model.h"

/* A key is an array of these, parallel to its concept's. */
typedef struct {
    LavStr text;             /* canonical for its type */
    const LavSource *source; /* whose local id it is, or NULL */
} LavKeyValue;

void lav_key_spell(LavBuf *out, const LavConcept *concept, const LavKeyValue *key);

/* Picks among the keys that a template such as "{a}-{b}" leaves open. */
typedef struct LavKeyChooser {
    bool (*accepts)(struct LavKeyChooser *chooser, const LavKeyValue *key);
} LavKeyChooser;

/* Finds a key that spells `iri`: the first that `chooser` accepts, or with NULL the first. `key` has room for it, and
 * its texts borrow from `iri` or live in `arena`. */
bool lav_key_read(LavArena *arena, const LavConcept *concept, LavStr iri, LavKeyChooser *chooser, LavKeyValue *key);

typedef struct {
    const LavConcept *concept; /* that has the key; NULL if no template gives the IRI */
    const LavSource *source;   /* of the key's first local id; NULL if it has none */
    const LavKeyValue *key;
} LavOwnership;

/* What the IRI alone tells. Of several concepts that may give it, the first. */
LavOwnership lav_identify(LavArena *arena, const LavModel *model, LavStr iri);

#endif

#include "catalog/links/linking.h"

static bool holds_instances(const LavConcept *concept) {
    LAV_EACH (part, concept->key)
        if (part.path.count) return true;
    return false;
}

LavConcepts lav_key_holders(LavArena *arena, const LavModel *model) {
    LavConcepts holders = {0};
    LAV_EACH (concept, model->concepts)
        if (concept->key_owner == concept && holds_instances(concept)) LAV_PUSH(arena, &holders, concept);
    return holders;
}

static LavStr spell(LavNamer *n, const LavConcept *concept, const LavKeyValue *key) {
    n->text.length = 0;
    lav_key_spell(&n->text, concept, key);
    if (n->text.failed) lav_arena_fail(n->scratch);
    return lav_buf_str(&n->text);
}

static bool follow(LavNamer *n, const LavConcept *concept, LavKeyValue *key);

/* This and the next tell whether the key has changed. */
static bool give_way(LavNamer *n, const LavConcept *concept, LavKeyValue *key) {
    LavKeyValue least[LAV_MOST_KEY_PARTS];
    bool changed = follow(n, concept, key);
    LavStr iri = spell(n, concept, key);
    const char *member = lav_has_iris(concept) ? lav_cluster_of(&n->linking->clusters, iri) : NULL;
    for (; member && !lav_str_is(iri, member); member = lav_next_member(member)) {
        if (!lav_key_read(n->scratch, concept, lav_str(member), NULL, least)) continue;
        memcpy(key, least, concept->key.count * sizeof *key);
        return true;
    }
    return changed;
}

static bool follow(LavNamer *n, const LavConcept *concept, LavKeyValue *key) {
    bool changed = false;
    for (size_t part = 0; part < concept->key.count;) {
        const LavConcept *held = lav_held_at(concept, part);
        if (held) changed |= give_way(n, held, key + part);
        part += held ? held->key.count : 1;
    }
    return changed;
}

LavStr lav_follow_key(LavNamer *namer, const LavConcept *concept, LavKeyValue *key) {
    if (namer->linking) follow(namer, concept, key);
    return spell(namer, concept, key);
}

typedef struct {
    LavKeyChooser chooser; /* first, so that a pointer to it is one to the whole */
    LavNamer *namer;
    const LavConcept *concept;
    LavKeyValue *followed;
} Following;

static bool changes(LavKeyChooser *chooser, const LavKeyValue *key) {
    Following *f = (Following *)chooser;
    memcpy(f->followed, key, f->concept->key.count * sizeof *key);
    return follow(f->namer, f->concept, f->followed);
}

LavStr lav_follow_iri(LavNamer *namer, LavStr iri) {
    LavKeyValue key[LAV_MOST_KEY_PARTS], followed[LAV_MOST_KEY_PARTS];
    if (!namer->linking || !namer->linking->holders.count) return iri;
    if (iri.data == namer->text.data) iri = lav_str_copy(namer->scratch, iri);
    if (!iri.data) return LAV_STR("");
    LAV_EACH (holder, namer->linking->holders) {
        Following f = {{changes}, namer, holder, followed};
        if (lav_key_read(namer->scratch, holder, iri, &f.chooser, key)) return spell(namer, holder, followed);
    }
    return iri;
}

LavStr lav_linked_name(const LavNamer *namer, LavStr followed) {
    const char *least = namer->linking ? lav_cluster_of(&namer->linking->clusters, followed) : NULL;
    return least ? lav_str(least) : followed;
}

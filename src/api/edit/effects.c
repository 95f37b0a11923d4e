#include "api/edit/effects.h"

#include "catalog/retired.h"

/* Without a named graph, a wrapper fills whatever relations there are between its concepts. */
static void warn_of_inferred(const LavModel *before, const LavModel *after, const LavMonitor *monitor) {
    LAV_EACH (old, before->wrappers) {
        LAV_EACH (new, after->wrappers) {
            if (old->join || !lav_same_text(old->id.iri, new->id.iri) || new->join) continue;
            if (old->links.count == new->links.count) continue;
            lav_warn(monitor, LAV_ERR_MAPPING, new->id.where,
                     "If that is wrong, give it a named graph that lists those that it fills.",
                     "the wrapper %s now fills %s relations than before", new->id.name,
                     new->links.count > old->links.count ? "more" : "fewer");
        }
    }
}

/* It is the same across renamings. */
static uint64_t add_term(uint64_t hash, const LavModel *model, const LavName *term) {
    return lav_hash(hash, lav_str(lav_first_name(model, term)->iri));
}

/* Of all that decides the IRIs of its instances. */
static uint64_t naming_of(const LavModel *model, const LavConcept *concept) {
    const LavIriTemplate *template = concept->iri;
    uint64_t hash = lav_hash(template->encoding, lav_str(template->texts[template->count]));
    for (size_t i = 0; i < template->count; i++) {
        LavKeyPart part = concept->key.items[template->keys[i]];
        hash = lav_hash(lav_hash(hash, lav_str(template->texts[i])), lav_str(part.feature->datatype.iri));
        hash = add_term(hash, model, &part.feature->id);
        LAV_EACH (relation, part.path) hash = add_term(hash, model, &relation->id);
    }
    return hash;
}

static bool is_filled(const LavModel *model, const LavConcept *concept) {
    LAV_EACH (wrapper, model->wrappers)
        LAV_EACH (instance, wrapper->instances)
            if (LAV_CONTAINS(instance->concepts, concept)) return true;
    return false;
}

/* NULL if it is gone. */
static const LavConcept *concept_after(const LavModel *before, const LavConcept *old, const LavModel *after) {
    const char *first = lav_first_name(before, &old->id)->iri;
    const LavRetired *retired = lav_retired(after, lav_str(first));
    return lav_model_concept(after, retired && retired->present ? retired->present : first);
}

static void warn_of_identities(const LavModel *before, const LavModel *after, const LavMonitor *monitor) {
    LAV_EACH (old, before->concepts) {
        const LavConcept *new = concept_after(before, old, after);
        if (!old->iri || !new || !is_filled(before, old)) continue;
        if (!new->iri) {
            lav_warn(monitor, LAV_ERR_MAPPING, LAV_NOWHERE, "Each record then has a blank node of its own.",
                     "%s has no key any more, so wrappers no longer join on it", new->id.name);
        } else if (naming_of(before, old) != naming_of(after, new)) {
            lav_warn(monitor, LAV_ERR_MAPPING, LAV_NOWHERE,
                     "Links and queries that name one by its old IRI miss it. `lavish check` finds such links.",
                     "the instances of %s may get other IRIs", new->id.name);
        }
    }
}

void lav_warn_of_effects(const LavModel *before, const LavModel *after, const LavMonitor *monitor) {
    warn_of_inferred(before, after, monitor);
    warn_of_identities(before, after, monitor);
}

/* lav:localId: a key's value that means something only inside its source, whose name goes before it in the IRI. */
#include "catalog/keys.h"
#include "term/iri.h"

/* The IRIs that a source gives to a concept's instances, with the marks as part of the template. */
typedef struct {
    const LavIriTemplate *template;
    const LavConcept *concept;
    const LavSource *source;
    LavWhere where;
} Scheme;
typedef LAV_VEC(Scheme) Schemes;

static const LavStatement *setting_of(LavBuild *b, const LavAttributeDraft *draft) {
    return lav_at_most_one(b, draft->about, LAV_TERM("localId"));
}

static bool is_in_key(const LavWrapper *wrapper, const LavAttribute *attribute) {
    LAV_EACH (instance, wrapper->instances)
        if (instance->key && lav_vec_find(instance->key, lav_instance_concept(instance)->key.count, attribute) <
                                 lav_instance_concept(instance)->key.count)
            return true;
    return false;
}

static void read_setting(LavBuild *b, const LavWrapperDraft *draft, const LavAttributeDraft *each) {
    const LavStatement *at = setting_of(b, each);
    LavAttribute *attribute = each->attribute;
    LavSource *source = lav_unfinished(draft->wrapper->source);
    if (!lav_expect_flag(b, at)) return;
    if (!is_in_key(draft->wrapper, attribute)) {
        lav_fault(b, at->where, "Move it to the attribute that fills an identifier, or make this feature one.",
                  "%s has lav:localId, but fills no key", attribute->name);
        return;
    }
    attribute->local_in = source;
    if (!source->mark) source->mark = lav_format(b->arena, "%s:", lav_iri_encoded(b->arena, lav_str(source->name)));
    LAV_PUSH_NEW(b->arena, &((LavFeature *)lav_unfinished(attribute->feature))->local_in, source);
}

/* Its instances would be others than the rest of the source's, and count twice. */
static void warn_if_forgotten(LavBuild *b, const LavWrapperDraft *draft, const LavAttributeDraft *each) {
    const LavAttribute *attribute = each->attribute;
    const LavSource *source = draft->wrapper->source;
    if (!attribute->feature || !LAV_CONTAINS(attribute->feature->local_in, source) || setting_of(b, each)) return;
    lav_warn(b->monitor, LAV_ERR_MAPPING, attribute->where, "Add lav:localId true, or false if that is meant.",
             "%s has no lav:localId, but elsewhere in %s %s is a local id", attribute->name, source->name,
             lav_shown_name(b, &attribute->feature->id));
}

/* Collisions */

/* Without a template, if no part of the instance's key is local. */
static Scheme scheme_of(LavBuild *b, const LavInstance *instance) {
    const LavConcept *concept = lav_instance_concept(instance)->key_owner;
    Scheme scheme = {.concept = concept};
    if (!concept || !instance->key) return scheme;
    LavIriTemplate marked = *concept->iri;
    if (!(marked.texts = lav_memdup(b->arena, (const void *)marked.texts, (marked.count + 1) * sizeof(const char *))))
        return scheme;
    for (size_t gap = 0; gap < marked.count; gap++) {
        const LavAttribute *attribute = instance->key[marked.keys[gap]];
        if (!attribute || !attribute->local_in) continue;
        marked.texts[gap] = lav_format(b->arena, "%s%s", marked.texts[gap], attribute->local_in->mark);
        scheme.source = attribute->local_in;
        scheme.where = attribute->where;
    }
    if (scheme.source && !lav_arena_failed(b->arena)) scheme.template = lav_memdup(b->arena, &marked, sizeof marked);
    return scheme;
}

/* Within one source, concepts whose templates overlap share their instances as they would without local ids. */
static bool collide(const Scheme *local, const Scheme *other) {
    if (!lav_encodes(other->template->encoding) || !lav_templates_overlap(local->template, other->template))
        return false;
    return local->source != other->source || !lav_templates_overlap(local->concept->iri, other->concept->iri);
}

/* No value has a colon, so only a template that has one, or gaps side by side, can make this fail. */
static void check_scheme(LavBuild *b, const Scheme *scheme, Schemes known) {
    const char *name = lav_shown_name(b, &scheme->concept->id);
    if (!lav_encodes(scheme->template->encoding)) {
        lav_fault(b, scheme->where, "Remove its lav:blank or lav:encoding, or put the source's name in with lav:expr.",
                  "%s can't have local ids, since it doesn't encode its key into an IRI", name);
        return;
    }
    LAV_EACH (other, known) {
        if (!collide(scheme, &other)) continue;
        lav_fault(b, scheme->where,
                  "A local id is written SOURCE:VALUE. Tell them apart in a lav:iri, with \"/\" in place of \":\".",
                  "the IRIs of %s with local ids of %s could also be those of %s%s%s", name, scheme->source->name,
                  lav_shown_name(b, &other.concept->id), other.source ? " in " : "",
                  other.source ? other.source->name : "");
        return;
    }
}

static bool is_known(Schemes known, const Scheme *scheme) {
    LAV_EACH (other, known) {
        bool same = other.concept == scheme->concept;
        for (size_t i = 0; same && i < other.template->count; i++)
            same = strcmp(other.template->texts[i], scheme->template->texts[i]) == 0;
        if (same) return true;
    }
    return false;
}

static void check_schemes(LavBuild *b) {
    Schemes known = {0};
    LAV_EACH (owner, b->keys->owners)
        LAV_PUSH(b->arena, &known, (Scheme){.template = owner->concept->iri, .concept = owner->concept});
    LAV_EACH (wrapper, b->model->wrappers) {
        LAV_EACH (instance, wrapper->instances) {
            Scheme scheme = scheme_of(b, instance);
            if (!scheme.template || is_known(known, &scheme)) continue;
            check_scheme(b, &scheme, known);
            LAV_PUSH(b->arena, &known, scheme);
            lav_owner_of(b->keys, scheme.concept)->has_local_ids = true;
        }
    }
}

void lav_read_local_ids(LavBuild *b) {
    if (b->faults.count) return;
    LAV_EACH (draft, b->drafts)
        LAV_EACH (each, draft->attributes) read_setting(b, draft, &each);
    bool any = false;
    LAV_EACH (feature, b->model->features) any |= feature->local_in.count > 0;
    if (!any || lav_arena_failed(b->arena)) return;
    LAV_EACH (draft, b->drafts)
        LAV_EACH (each, draft->attributes) warn_if_forgotten(b, draft, &each);
    check_schemes(b);
}

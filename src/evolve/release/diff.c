/* Pairing two releases' wrappers, and comparing what they fill. */
#include "evolve/release/differ.h"
#include "evolve/release/words.h"

const char *lav_effect_name(LavEffect effect) {
    static const char *const names[] = {
        [LAV_EFFECT_ABSORBED] = "absorbed", [LAV_EFFECT_GAINED] = "gained", [LAV_EFFECT_LOST] = "lost"};
    return names[effect];
}

LavWrappers lav_wrappers_of_version(LavArena *arena, const LavSource *source, const char *version) {
    LavWrappers release = {0};
    LAV_EACH (wrapper, source->wrappers)
        if (strcmp(wrapper->version, version) == 0) LAV_PUSH(arena, &release, wrapper);
    return release;
}

void lav_delta_add(LavDiffer *d, LavDelta delta) {
    delta.wrapper = (d->new.wrapper ? d->new.wrapper : d->old.wrapper)->id.name;
    LAV_PUSH(d->arena, &d->deltas, delta);
}

void lav_delta_add_if_changed(LavDiffer *d, LavDelta delta) {
    if (!lav_same_text(delta.old, delta.new)) lav_delta_add(d, delta);
}

/* Features */

static const char *shown(const LavDiffer *d, const LavName *id) {
    return lav_term_shown(d->arena, d->model, id->iri);
}

static void add_route(const LavDiffer *d, LavBuf *out, const LavInstance *instance) {
    if (!instance || !instance->via) return;
    add_route(d, out, instance->before);
    lav_buf_printf(out, "%s%s", instance->before ? "/" : " via ", shown(d, &instance->via->id));
}

static const char *named_at(const LavDiffer *d, const LavName *id, const LavInstance *instance) {
    LavBuf out = {0};
    lav_buf_puts(&out, shown(d, id));
    add_route(d, &out, instance);
    return lav_buf_finish(&out, d->arena);
}

const char *lav_filled_by(const LavDiffer *d, const LavAttribute *attribute) {
    return attribute->feature ? named_at(d, &attribute->feature->id, attribute->instance) : NULL;
}

const LavAttribute *lav_filler_of(const LavDiffer *d, const LavWrapper *wrapper, const char *filled) {
    LAV_EACH (attribute, wrapper->attributes) {
        bool may_be = filled && attribute->feature && strstr(filled, attribute->feature->id.name);
        if (may_be && lav_same_text(lav_filled_by(d, attribute), filled)) return attribute;
    }
    return NULL;
}

bool lav_release_fills(const LavDiffer *d, LavWrappers release, const char *filled) {
    LAV_EACH (wrapper, release)
        if (lav_filler_of(d, wrapper, filled)) return true;
    return false;
}

/* For a wrapper that has no counterpart. */
static void add_own_features(LavDiffer *d, const LavWrapper *wrapper, LavWrappers others, LavDelta delta) {
    LAV_EACH (attribute, wrapper->attributes) {
        delta.subject = lav_filled_by(d, attribute);
        if (delta.subject && !lav_release_fills(d, others, delta.subject)) lav_delta_add(d, delta);
    }
}

/* Relations */

static void list_relations(const LavDiffer *d, const LavWrapper *wrapper, LavTexts *out) {
    LAV_EACH (link, wrapper->links) lav_texts_add_new(d->arena, out, shown(d, &link.relation->id));
    LAV_EACH (derived, wrapper->joins) lav_texts_add_new(d->arena, out, shown(d, &derived->join->relation->id));
}

static void add_own_relations(LavDiffer *d, const LavWrapper *wrapper, LavWrappers others, LavDelta delta) {
    LavTexts own = {0}, theirs = {0};
    list_relations(d, wrapper, &own);
    LAV_EACH (other, others) list_relations(d, other, &theirs);
    LAV_EACH (relation, own) {
        delta.subject = relation;
        if (!lav_texts_have(theirs, lav_str(relation))) lav_delta_add(d, delta);
    }
}

/* Keys */

/* NULL if its instances are blank nodes. */
static const char *key_shown(const LavDiffer *d, const LavInstance *instance) {
    LavTexts parts = {0};
    if (!lav_instance_has_key(instance)) return NULL;
    LAV_EACH (part, lav_instance_concept(instance)->key)
        LAV_PUSH(d->arena, &parts,
                 instance->key[part_index]->local_in ? lav_format(d->arena, "%s (local)", part.name) : part.name);
    return lav_joined(d->arena, parts);
}

static void diff_keys(LavDiffer *d) {
    LAV_EACH (old, d->old.wrapper->instances) {
        const char *subject = named_at(d, &lav_instance_concept(old)->id, old);
        LAV_EACH (new, d->new.wrapper->instances) {
            if (!lav_same_text(subject, named_at(d, &lav_instance_concept(new)->id, new))) continue;
            const char *was = key_shown(d, old), *is = key_shown(d, new);
            LavDelta delta = {was ? is ? "key changed" : "key lost" : "key gained", subject, was, is, was != NULL,
                              .effect = was ? LAV_EFFECT_LOST : LAV_EFFECT_GAINED};
            lav_delta_add_if_changed(d, delta);
        }
    }
}

/* Wrappers */

static void diff_wrappers(LavDiffer *d, const LavWrapper *old, const LavWrapper *new) {
    d->old.wrapper = old;
    d->new.wrapper = new;
    if (old && new) {
        lav_diff_settings(d);
        lav_diff_fields(d);
        diff_keys(d);
    } else if (old) {
        lav_delta_add(d, (LavDelta){"wrapper gone", .old = old->id.name, .is_breaking = true});
        add_own_features(d, old, d->new.release, (LavDelta){"feature lost", .is_breaking = true, LAV_EFFECT_LOST});
    } else {
        lav_delta_add(d, (LavDelta){"wrapper added", .new = new->id.name});
        add_own_features(d, new, d->old.release, (LavDelta){"feature gained", .effect = LAV_EFFECT_GAINED});
    }
    if (old)
        add_own_relations(d, old, d->new.release, (LavDelta){"relation lost", .is_breaking = true, LAV_EFFECT_LOST});
    if (new) add_own_relations(d, new, d->old.release, (LavDelta){"relation gained", .effect = LAV_EFFECT_GAINED});
}

/* Zero if nothing suggests that one succeeds the other. */
static size_t kinship(const LavDiffer *d, const LavWrapper *old, const LavWrapper *new) {
    size_t shared = 0;
    if (strcmp(old->id.iri, new->id.iri) == 0) return SIZE_MAX;
    LAV_EACH (attribute, old->attributes) shared += lav_filler_of(d, new, lav_filled_by(d, attribute)) != NULL;
    bool are_alone = d->old.release.count == 1 && d->new.release.count == 1;
    return 2 * shared +
           (are_alone || ((shared || old->rdf) && lav_same_text(old->selection.records, new->selection.records)));
}

size_t lav_wrapper_kinship(LavArena *arena, const LavModel *model, const LavWrapper *old, const LavWrapper *new) {
    return kinship(&(LavDiffer){.arena = arena, .model = model}, lav_as_written(old), lav_as_written(new));
}

/* Gives the closest two that are still single to each other. `elders` is parallel to the new release. */
static bool pair_closest(const LavDiffer *d, const LavWrapper **elders) {
    size_t best = 0, heir = 0;
    const LavWrapper *elder = NULL;
    LAV_EACH (old, d->old.release) {
        if (lav_vec_find(elders, d->new.release.count, old) < d->new.release.count) continue;
        LAV_EACH (new, d->new.release) {
            size_t score = elders[new_index] ? 0 : kinship(d, old, new);
            if (score <= best) continue;
            best = score;
            heir = new_index;
            elder = old;
        }
    }
    if (elder) elders[heir] = elder;
    return elder != NULL;
}

/* Freezing changes nothing of the source's shape. */
static LavWrappers as_written(LavArena *arena, LavWrappers release) {
    LavWrappers written = {0};
    LAV_EACH (wrapper, release) LAV_PUSH(arena, &written, lav_as_written(wrapper));
    return written;
}

LavDeltas lav_diff(LavArena *arena, const LavModel *model, LavWrappers old, LavWrappers new) {
    old = as_written(arena, old);
    new = as_written(arena, new);
    LavDiffer d = {arena, model, .old.release = old, .new.release = new};
    const LavWrapper **elders = LAV_NEW_ARRAY(arena, const LavWrapper *, new.count);
    if (!elders) return d.deltas;
    while (pair_closest(&d, elders)) continue;
    LAV_EACH (wrapper, new) diff_wrappers(&d, elders[wrapper_index], wrapper);
    LAV_EACH (wrapper, old)
        if (lav_vec_find(elders, new.count, wrapper) == new.count) diff_wrappers(&d, wrapper, NULL);
    return d.deltas;
}

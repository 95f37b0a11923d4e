/* Relations. A pair is stated as `C p D`, or is one of all that an owl:ObjectProperty's domains and ranges make. */
#include "base/words.h"
#include "catalog/edit/terms.h"

#define OBJECT_PROPERTY LAV_OWL "ObjectProperty"

static const char *pair_name(const LavEditor *editor, const LavGraphEntry *pair) {
    return LAV_PHRASE(editor->scratch, "%s -%s-> %s", lav_short_name(editor, pair->concept->iri),
                      lav_short_name(editor, pair->iri), lav_short_name(editor, pair->target->iri));
}

typedef LAV_VEC(LavGraphEntry *) Pairs;

/* Either end may be NULL, for any. */
static Pairs pairs_of(const LavEditor *editor, const char *iri, const LavGraphEntry *from, const LavGraphEntry *to) {
    Pairs found = {0};
    LAV_EACH (pair, editor->entries)
        if (!pair->is_gone && lav_same_text(pair->iri, iri) && (!from || pair->concept == from) &&
            (!to || pair->target == to))
            LAV_PUSH(editor->scratch, &found, pair);
    return found;
}

/* `*out` is NULL without a name. */
static LavStatus find_end(const LavEditor *editor, const char *name, LavGraphEntry **out) {
    *out = NULL;
    return name && *name ? lav_find_entry(editor, LAV_EDIT_CONCEPT, name, NULL, out) : LAV_OK;
}

LavStatus lav_find_pair(const LavEditor *editor, const LavEdit *edit, LavGraphEntry **out) {
    LavGraphEntry *from, *to, *any;
    LAV_TRY(find_end(editor, edit->concept_name, &from));
    LAV_TRY(find_end(editor, edit->target, &to));
    LAV_TRY(lav_find_entry(editor, LAV_EDIT_RELATION, edit->term, from, &any));
    Pairs found = pairs_of(editor, any->iri, from, to), all = pairs_of(editor, any->iri, NULL, NULL);
    bool is_about_one = edit->action == LAV_EDIT_REMOVE || edit->new_target || edit->key;
    *out = found.count ? found.items[0] : NULL;
    if (found.count == 1 || (found.count && !is_about_one)) return LAV_OK;
    LavTexts names = {0};
    LAV_EACH (pair, all) LAV_PUSH(editor->scratch, &names, pair_name(editor, pair));
    return lav_refuse_edit(editor,
                           lav_format(editor->scratch, "Give the concept and the target of one of: %s.",
                                      lav_joined(editor->scratch, names)),
                           found.count ? "%s joins several pairs of concepts" : "%s does not join those concepts",
                           lav_short_name(editor, any->iri));
}

/* Domains and ranges */

static bool is_object_property(const LavEditor *editor, const char *iri) {
    return lav_find_one(editor, iri, LAV_RDF_TYPE, OBJECT_PROPERTY) != NULL;
}

static bool is_by_property(const LavEditor *editor, const LavGraphEntry *pair) {
    return is_object_property(editor, pair->iri) && lav_find_one(editor, pair->iri, LAV_DOMAIN, pair->concept->iri) &&
           lav_find_one(editor, pair->iri, LAV_RANGE, pair->target->iri);
}

/* Whether the concept is the property's one domain, or its one range. */
static bool is_only(const LavEditor *editor, const LavGraphEntry *pair, const char *side,
                    const LavGraphEntry *concept) {
    size_t count = lav_find_all(editor, pair->iri, side, concept->iri).count;
    return count && count == lav_find_all(editor, pair->iri, side, NULL).count;
}

/* Like the concept's other relations, or else like the concept. */
static bool wants_property(const LavEditor *editor, const LavGraphEntry *pair) {
    LAV_EACH (other, editor->entries)
        if (other != pair && !other->is_gone && other->kind == LAV_EDIT_RELATION && other->concept == pair->concept)
            return is_by_property(editor, other);
    return lav_is_owl_class(editor, pair->concept);
}

static LavStatus state_pair(LavEditor *editor, const LavGraphEntry *pair) {
    const char *from = pair->concept->iri, *to = pair->target->iri;
    bool is_declared = is_object_property(editor, pair->iri);
    if (is_declared && is_only(editor, pair, LAV_DOMAIN, pair->concept))
        return lav_affirm(editor, lav_assertion(pair->iri, LAV_RANGE, to));
    if (is_declared && is_only(editor, pair, LAV_RANGE, pair->target))
        return lav_affirm(editor, lav_assertion(pair->iri, LAV_DOMAIN, from));
    if (is_declared || pairs_of(editor, pair->iri, NULL, NULL).count > 1 || !wants_property(editor, pair))
        return lav_affirm(editor, lav_assertion(from, pair->iri, to));
    LAV_TRY(lav_affirm(editor, lav_assertion(pair->iri, LAV_RDF_TYPE, OBJECT_PROPERTY)));
    LAV_TRY(lav_affirm(editor, lav_assertion(pair->iri, LAV_DOMAIN, from)));
    return lav_affirm(editor, lav_assertion(pair->iri, LAV_RANGE, to));
}

/* The last pair of a property takes its declaration along, which would be a fault without one. */
static LavStatus retract_from_property(LavEditor *editor, const LavGraphEntry *pair) {
    bool has_one_domain = is_only(editor, pair, LAV_DOMAIN, pair->concept);
    bool has_one_range = is_only(editor, pair, LAV_RANGE, pair->target);
    if (!has_one_domain && !has_one_range)
        return lav_refuse_edit(editor, "Change its rdfs:domain and rdfs:range by hand.",
                               "%s is one of the pairs that several domains and ranges make", pair_name(editor, pair));
    if (has_one_domain) LAV_TRY(lav_retract(editor, lav_find_all(editor, pair->iri, LAV_RANGE, pair->target->iri)));
    if (has_one_range) LAV_TRY(lav_retract(editor, lav_find_all(editor, pair->iri, LAV_DOMAIN, pair->concept->iri)));
    if (!has_one_domain || !has_one_range) return LAV_OK;
    return lav_retract(editor, lav_find_all(editor, pair->iri, LAV_RDF_TYPE, OBJECT_PROPERTY));
}

static LavStatus retract_pair(LavEditor *editor, const LavGraphEntry *pair) {
    if (is_by_property(editor, pair)) LAV_TRY(retract_from_property(editor, pair));
    return lav_retract(editor, lav_find_all(editor, pair->concept->iri, pair->iri, pair->target->iri));
}

/* Edits */

static LavStatus expect_new_pair(const LavEditor *editor, const LavGraphEntry *pair) {
    if (!pairs_of(editor, pair->iri, pair->concept, pair->target).count) return LAV_OK;
    return lav_refuse_edit(editor, "Choose another name.", "the global graph already has %s", pair_name(editor, pair));
}

LavStatus lav_add_relation(LavEditor *editor, const LavEdit *edit, LavGraphEntry **out) {
    LavGraphEntry *from, *to;
    LAV_TRY(find_end(editor, edit->concept_name, &from));
    LAV_TRY(find_end(editor, edit->target, &to));
    if (!from || !to)
        return lav_fail(editor->err, LAV_ERR_USAGE, LAV_NOWHERE, NULL,
                        "the new relation %s needs a concept and a target", edit->term);
    LavGraphEntry pair = {LAV_EDIT_RELATION, .concept = from, .target = to};
    LAV_TRY(lav_name_new_entry(editor, edit->term, &pair));
    LAV_TRY(expect_new_pair(editor, &pair));
    return (*out = lav_add_entry(editor, pair)) ? state_pair(editor, *out) : lav_fail_nomem(editor->err);
}

LavStatus lav_retarget(LavEditor *editor, LavGraphEntry *pair, const char *name) {
    LavGraphEntry *target, old = *pair, new = *pair;
    LAV_TRY(lav_find_entry(editor, LAV_EDIT_CONCEPT, name, NULL, &target));
    if ((new.target = target) == old.target) return LAV_OK;
    LAV_TRY(expect_new_pair(editor, &new));
    *pair = new;
    bool is_declared = is_by_property(editor, &old);
    if (is_declared && !is_only(editor, &old, LAV_DOMAIN, old.concept)) {
        LAV_TRY(retract_pair(editor, &old));
        return state_pair(editor, pair);
    }
    if (is_declared) LAV_TRY(lav_redirect(editor, old.iri, LAV_RANGE, old.target->iri, target->iri));
    return lav_redirect(editor, old.concept->iri, old.iri, old.target->iri, target->iri);
}

LavStatus lav_remove_pair(LavEditor *editor, LavGraphEntry *pair) {
    if (pairs_of(editor, pair->iri, NULL, NULL).count == 1) return lav_purge(editor, pair);
    if (pairs_of(editor, pair->iri, pair->concept, NULL).count == 1) LAV_TRY(lav_leave_key(editor, pair, false));
    LAV_TRY(retract_pair(editor, pair));
    lav_drop_entry(editor, pair);
    return LAV_OK;
}

/* A wrapper's named graph, held against the global graph and the wrapper's attributes. */
#include "catalog/mapping.h"

static bool is_sound(const LavBuild *b, const LavName *name) {
    return !lav_is_faulty(b, name->iri);
}

static bool read_feature_claim(LavBuild *b, LavClaim *claim) {
    const LavStatement *at = claim->at;
    claim->feature = lav_expect_feature(b, at, lav_expect_iri(b, at));
    if (!claim->concept || !claim->feature || !is_sound(b, &claim->feature->id)) return false;
    if (lav_concept_is_a(claim->concept, claim->feature->concept)) return true;
    const char *hint = lav_format(b->arena, "It belongs to %s.", lav_shown(b, at, claim->feature->concept->id.iri));
    if (!b->lacks_ontology)
        lav_fault(b, at->where, hint, "%s is not a feature of %s", lav_shown_object(b, at),
                  lav_shown(b, at, at->subject));
    return false;
}

static bool read_taxonomy_claim(LavBuild *b, const LavClaim *claim) {
    const LavStatement *at = claim->at;
    const LavConcept *parent = lav_expect_concept(b, at, lav_expect_iri(b, at));
    if (!claim->concept || !parent) return false;
    if (lav_concept_is_a(claim->concept, parent)) return true;
    if (!b->lacks_ontology)
        lav_fault(b, at->where, "A named graph is a part of the global graph. State it there first.",
                  "%s is not below %s in the global graph", lav_shown(b, at, at->subject), lav_shown_object(b, at));
    return false;
}

static bool read_relation_claim(LavBuild *b, LavClaim *claim) {
    const LavStatement *at = claim->at;
    const LavRelations *namesakes = lav_expect_relations(b, at, at->predicate);
    claim->target = lav_expect_concept(b, at, lav_expect_iri(b, at));
    if (!claim->concept || !namesakes || !claim->target || lav_is_faulty(b, at->predicate)) return false;
    LAV_EACH (relation, *namesakes) {
        claim->relation = relation;
        if (lav_concept_is_a(claim->concept, relation->from) && lav_concept_is_a(claim->target, relation->to))
            return true;
    }
    const LavRelation *known = namesakes->items[0];
    const char *hint = lav_format(b->arena, "It leads from %s to %s.", lav_shown(b, at, known->from->id.iri),
                                  lav_shown(b, at, known->to->id.iri));
    if (!b->lacks_ontology)
        lav_fault(b, at->where, hint, "%s does not lead from %s to %s", lav_shown(b, at, at->predicate),
                  lav_shown(b, at, at->subject), lav_shown_object(b, at));
    return false;
}

/* False if the statement is faulty. Of the rest, only some claim anything: MDM repeats the global graph's others. */
static bool read_claim(LavBuild *b, const LavStatement *at, LavClaims *claims) {
    bool is_identifier = lav_says(at, LAV_SUBCLASS_OF) && lav_object_is(at, LAV_IDENTIFIER);
    if (is_identifier || lav_says_type(at, LAV_G_FEATURE)) return lav_expect_feature(b, at, at->subject) != NULL;
    bool is_typed =
        lav_says_type(at, LAV_G_CONCEPT) || lav_says_type(at, LAV_OWL "Class") || lav_says_type(at, LAV_RDFS "Class");
    bool has_feature = lav_says(at, LAV_G_HAS_FEATURE), has_parent = lav_says(at, LAV_SUBCLASS_OF);
    if (!is_typed && !has_feature && !has_parent && lav_is_vocabulary(at->predicate)) return true;
    LavClaim claim = {.at = at, .concept = lav_expect_concept(b, at, at->subject)};
    bool sound = is_typed      ? claim.concept != NULL
                 : has_feature ? read_feature_claim(b, &claim)
                 : has_parent  ? read_taxonomy_claim(b, &claim)
                               : read_relation_claim(b, &claim);
    return sound && LAV_PUSH(b->arena, claims, claim);
}

static bool fills(const LavWrapper *wrapper, const LavFeature *feature) {
    LAV_EACH (attribute, wrapper->attributes)
        if (attribute->feature == feature) return true;
    return false;
}

static void check_features_are_filled(LavBuild *b, LavWrapperDraft *draft, LavClaims claims) {
    LAV_EACH (claim, claims) {
        if (!claim.feature || fills(draft->wrapper, claim.feature)) continue;
        lav_fault(b, claim.at->where, "Link an attribute to it with owl:sameAs, or take it out of the named graph.",
                  "%s has no attribute for %s", lav_shown(b, claim.at, draft->wrapper->id.iri),
                  lav_shown_object(b, claim.at));
        draft->is_unclear = true;
    }
}

/* Keys */

static void find_key(LavBuild *b, const LavWrapperDraft *draft, LavInstance *instance) {
    LavFeatures key = lav_instance_concept(instance)->key;
    if (!key.count || !(instance->key = LAV_NEW_ARRAY(b->arena, const LavAttribute *, key.count))) return;
    LAV_EACH (attribute, instance->attributes) {
        size_t part = LAV_INDEX_OF(key, attribute->feature);
        if (part == key.count) continue;
        if (instance->key[part])
            lav_fault(b, attribute->where, "If they identify different things, tell those apart with lav:via.",
                      "the attributes %s and %s both fill the identifier %s", instance->key[part]->name,
                      attribute->name, lav_shown(b, draft->declaration, attribute->feature->id.iri));
        instance->key[part] = attribute;
    }
}

bool lav_instance_has_key(const LavInstance *instance) {
    for (size_t i = 0; instance->key && i < lav_instance_concept(instance)->key.count; i++)
        if (!instance->key[i]) return false;
    return instance->key != NULL;
}

static void report_missing_key(LavBuild *b, const LavWrapperDraft *draft, const LavInstance *instance, bool joins) {
    const LavStatement *at = draft->declaration;
    const LavConcept *concept = lav_instance_concept(instance);
    LavBuf missing = {0};
    LAV_EACH (feature, concept->key)
        if (!instance->key[feature_index])
            lav_buf_printf(&missing, "%s%s", missing.length ? " and " : "", lav_shown(b, at, feature->id.iri));
    const char *lacking = lav_buf_finish(&missing, b->arena);
    if (!lacking) return;
    const char *via = instance->via ? lav_shown(b, at, instance->via->id.iri) : "";
    const char *hint = lav_format(b->arena, "Link an attribute to %s with owl:sameAs%s%s.", lacking,
                                  instance->via ? " and lav:via " : "", via);
    const char *wrapper = lav_shown(b, at, at->subject), *filled = lav_shown(b, at, concept->id.iri);
    if (joins) {
        lav_warn(b->monitor, LAV_ERR_MAPPING, at->where, hint,
                 "%s fills %s without its identifier %s, so those instances are blank nodes", wrapper, filled, lacking);
    } else {
        lav_fault(b, at->where, hint, "%s can't be joined: it fills %s without its identifier %s", wrapper, filled,
                  lacking);
    }
}

static void check_keys(LavBuild *b, const LavWrapperDraft *draft) {
    bool joins = false;
    LAV_EACH (instance, draft->instances) {
        if (!is_sound(b, &lav_instance_concept(instance)->id)) return;
        find_key(b, draft, instance);
        joins = joins || lav_instance_has_key(instance);
    }
    LAV_EACH (instance, draft->instances)
        if (instance->key && !lav_instance_has_key(instance)) report_missing_key(b, draft, instance, joins);
}

static bool is_clear(const LavBuild *b, const LavWrapperDraft *draft) {
    return !draft->is_unclear && !b->lacks_ontology && !lav_arena_failed(b->arena);
}

void lav_read_mapping(LavBuild *b, LavWrapperDraft *draft) {
    LavClaims claims = {0};
    if (draft->mapping)
        LAV_EACH (statement, draft->mapping->statements)
            if (!read_claim(b, statement, &claims)) draft->is_unclear = true;
    if (is_clear(b, draft)) check_features_are_filled(b, draft, claims);
    if (is_clear(b, draft)) lav_make_instances(b, draft, claims);
    if (!is_clear(b, draft)) return;
    if (!draft->instances.count)
        lav_fault(b, draft->declaration->where, "Link its attributes to features with owl:sameAs.",
                  "%s fills nothing in the global graph", lav_shown(b, draft->declaration, draft->wrapper->id.iri));
    if (!claims.count) lav_infer_links(b, draft);
    check_keys(b, draft);
}

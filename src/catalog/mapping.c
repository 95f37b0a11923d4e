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
static bool read_claim(LavBuild *b, const LavWrapperDraft *draft, const LavStatement *at, LavClaims *claims) {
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
    /* The far end of a join is no instance of this wrapper's. */
    if (claim.relation && lav_is_joined(b, draft, at->predicate))
        claim = (LavClaim){.at = at, .concept = claim.concept};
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

static void check_identifier_is_filled_once(LavBuild *b, const LavWrapperDraft *draft, const LavAttribute *first) {
    LAV_EACH (attribute, first->instance->attributes)
        if (attribute != first && attribute->feature == first->feature)
            lav_fault(b, attribute->where, "If they identify different things, tell those apart with lav:via.",
                      "the attributes %s and %s both fill the identifier %s", first->name, attribute->name,
                      lav_shown(b, draft->declaration, attribute->feature->id.iri));
}

/* NULL if the wrapper lacks the relation there. */
static const LavInstance *follow(LavBuild *b, const LavWrapperDraft *draft, const LavInstance *from,
                                 const LavRelation *relation) {
    const LavInstance *found = NULL;
    LAV_EACH (link, draft->wrapper->links) {
        if (link.from != from || strcmp(link.relation->id.iri, relation->id.iri) != 0) continue;
        if (found)
            lav_fault(b, draft->declaration->where, "Name the one that is meant with lav:via.",
                      "%s is in a key, but leads to two instances here", lav_shown_name(b, &relation->id));
        found = link.to;
    }
    return found;
}

static const LavAttribute *find_key_part(LavBuild *b, const LavWrapperDraft *draft, const LavInstance *instance,
                                         LavKeyPart part) {
    LAV_EACH (relation, part.path)
        if (!(instance = follow(b, draft, instance, relation))) return NULL;
    LAV_EACH (attribute, instance->attributes) {
        if (attribute->feature != part.feature) continue;
        if (!part.path.count) check_identifier_is_filled_once(b, draft, attribute);
        return attribute;
    }
    return NULL;
}

static void find_key(LavBuild *b, const LavWrapperDraft *draft, LavInstance *instance) {
    const LavConcept *concept = lav_instance_concept(instance);
    if (!concept->key.count && !concept->iri) return;
    if (!(instance->key = LAV_NEW_ARRAY(b->arena, const LavAttribute *, concept->key.count + 1))) return;
    LAV_EACH (part, concept->key) instance->key[part_index] = find_key_part(b, draft, instance, part);
}

static void add_path_to(LavBuild *b, const LavInstance *instance, LavRelations *path) {
    if (instance->before) add_path_to(b, instance->before, path);
    if (instance->via) LAV_PUSH(b->arena, path, instance->via);
}

/* Such as "ex:teamId with owl:sameAs and lav:via ex:home". */
static void write_linking(LavBuf *out, LavBuild *b, const LavStatement *at, const LavInstance *instance,
                          LavKeyPart part) {
    LavRelations path = {0};
    add_path_to(b, instance, &path);
    LAV_EACH (relation, part.path) LAV_PUSH(b->arena, &path, relation);
    lav_buf_printf(out, "%s with owl:sameAs", lav_shown(b, at, part.feature->id.iri));
    if (path.count) lav_buf_puts(out, path.count > 1 ? " and lav:via (" : " and lav:via");
    LAV_EACH (relation, path) lav_buf_printf(out, " %s", lav_shown(b, at, relation->id.iri));
    if (path.count > 1) lav_buf_puts(out, " )");
}

static void report_missing_key(LavBuild *b, const LavWrapperDraft *draft, const LavInstance *instance, bool joins) {
    const LavStatement *at = draft->declaration;
    const LavConcept *concept = lav_instance_concept(instance);
    LavBuf missing = {0}, advice = {0};
    LAV_EACH (part, concept->key) {
        if (instance->key[part_index]) continue;
        lav_buf_puts(&advice, missing.length ? ", and one to " : "Link an attribute to ");
        write_linking(&advice, b, at, instance, part);
        if (missing.length) lav_buf_puts(&missing, " and ");
        LAV_EACH (relation, part.path) lav_buf_printf(&missing, "%s/", lav_shown(b, at, relation->id.iri));
        lav_buf_puts(&missing, lav_shown(b, at, part.feature->id.iri));
    }
    lav_buf_putc(&advice, '.');
    const char *lacking = lav_buf_finish(&missing, b->arena), *hint = lav_buf_finish(&advice, b->arena);
    const char *wrapper = lav_shown(b, at, at->subject), *filled = lav_shown(b, at, concept->id.iri);
    if (!lacking) return;
    if (!joins) {
        lav_fault(b, at->where, hint, "%s can't be joined: it fills %s without its identifier %s", wrapper, filled,
                  lacking);
    } else if (draft->wrapper->needs_key) {
        lav_fault(b, at->where, hint, "%s has lav:needsKey, but fills %s without its identifier %s", wrapper, filled,
                  lacking);
    } else {
        lav_warn(b->monitor, LAV_ERR_MAPPING, at->where, hint,
                 "%s fills %s without its identifier %s, so those instances are blank nodes", wrapper, filled, lacking);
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
            if (!read_claim(b, draft, statement, &claims)) draft->is_unclear = true;
    if (is_clear(b, draft)) check_features_are_filled(b, draft, claims);
    if (is_clear(b, draft)) lav_make_instances(b, draft, claims);
    if (!is_clear(b, draft)) return;
    if (!draft->instances.count)
        lav_fault(b, draft->declaration->where, "Link its attributes to features with owl:sameAs.",
                  "%s fills nothing in the global graph", lav_shown(b, draft->declaration, draft->wrapper->id.iri));
    if (!claims.count) lav_infer_links(b, draft);
    check_keys(b, draft);
}

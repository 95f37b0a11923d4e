/* Each concept's key: stated, inherited, and with its relations followed to features. */
#include "catalog/keys.h"

#include "catalog/retired.h"

/* As stated */

static bool declares_identifier(const LavStatement *statement) {
    return (lav_says(statement, LAV_SUBCLASS_OF) || lav_says(statement, LAV_RDFS "subPropertyOf")) &&
           lav_object_is(statement, LAV_IDENTIFIER);
}

static const LavName *member_name(LavKeyMember member) {
    return member.feature ? &member.feature->id : &member.relation->id;
}

static int compare_members(const void *a, const void *b) {
    return strcmp(((const LavKeyMember *)a)->first_iri, ((const LavKeyMember *)b)->first_iri);
}

static bool has_member(LavKeyMembers members, LavKeyMember wanted) {
    LAV_EACH (member, members)
        if (member_name(member) == member_name(wanted)) return true;
    return false;
}

static void add_member(LavBuild *b, LavKeyMembers *members, LavKeyMember member) {
    member.first_iri = lav_first_name(b->model, member_name(member))->iri;
    if (!has_member(*members, member)) LAV_PUSH(b->arena, members, member);
}

static bool same_members(LavKeyMembers a, LavKeyMembers b) {
    LAV_EACH (member, a)
        if (!has_member(b, member)) return false;
    return a.count == b.count;
}

static void add_key(LavKeys *keys, LavConcept *concept, LavKeyMembers members, LavWhere where) {
    LavBuild *b = keys->build;
    LavOwner *owner = lav_owner_of(keys, concept);
    if (owner && !same_members(members, owner->members)) {
        lav_fault(b, where, "A concept has one key, which may have several features.", "%s already has a key, at %s",
                  lav_shown_name(b, &concept->id), lav_shown_place(b, owner->where));
        lav_mark_faulty(b, concept->id.iri);
    }
    if (owner || !(owner = LAV_NEW(b->arena, LavOwner))) return;
    LAV_SORT(members, compare_members);
    *owner = (LavOwner){.concept = concept, .where = where, .members = members};
    lav_map_put(b->arena, &keys->owner_index, lav_str(concept->id.iri), owner);
    LAV_PUSH(b->arena, &keys->owners, owner);
}

static void read_identifiers(LavKeys *keys, LavConcept *concept) {
    LavKeyMembers key = {0};
    LavWhere where = LAV_NOWHERE;
    LAV_EACH (feature, concept->features) {
        LavStatements about = lav_graph_about(&keys->build->graphs.global, feature->id.iri);
        LAV_EACH (statement, about) {
            if (!declares_identifier(statement)) continue;
            if (!key.count) where = statement->where;
            add_member(keys->build, &key, (LavKeyMember){.feature = feature});
        }
    }
    if (key.count) add_key(keys, concept, key, where);
}

static const LavRelation *key_relation(LavBuild *b, const LavConcept *concept, const LavStatement *member,
                                       LavRelations namesakes) {
    const LavRelation *found = NULL;
    LAV_EACH (relation, namesakes) {
        if (!lav_concept_is_a(concept, relation->from)) continue;
        if (found && !lav_concepts_in_line(found->to, relation->to)) {
            lav_fault(b, member->where, "A relation in a key leads to one concept. Give each a relation of its own.",
                      "%s leads from %s to both %s and %s", lav_shown_object(b, member),
                      lav_shown(b, member, concept->id.iri), lav_shown(b, member, found->to->id.iri),
                      lav_shown(b, member, relation->to->id.iri));
            return NULL;
        }
        if (!found || lav_concept_is_a(found->to, relation->to)) found = relation;
    }
    if (!found)
        lav_fault(b, member->where, "A key lists the relations that lead from the concept, or from one above it.",
                  "%s does not lead from %s", lav_shown_object(b, member), lav_shown(b, member, concept->id.iri));
    return found;
}

static const LavFeature *key_feature(LavBuild *b, const LavConcept *concept, const LavStatement *member) {
    const LavFeature *feature = lav_expect_feature(b, member, lav_expect_iri(b, member));
    if (!feature || lav_concept_is_a(concept, feature->concept)) return feature;
    lav_fault(b, member->where, "A key lists the concept's own features, or inherited ones.",
              "%s is not a feature of %s", lav_shown_object(b, member), lav_shown(b, member, concept->id.iri));
    return NULL;
}

static void read_key_list(LavKeys *keys, LavConcept *concept, const LavStatement *head) {
    LavBuild *b = keys->build;
    LavStatements listed = {0};
    LavKeyMembers key = {0};
    bool whole = lav_graph_list(b->arena, &b->graphs.global, head, &listed) && listed.count;
    if (!whole) {
        lav_fault(b, head->where, "Write them in parentheses: ( ex:a ex:b ).", "owl:hasKey takes a list of features");
        listed.count = 0;
    }
    LAV_EACH (at, listed) {
        const LavRelations *relations = lav_map_get(&b->relations, at->object.text);
        LavKeyMember member = {.feature = relations ? NULL : key_feature(b, concept, at),
                               .relation = relations ? key_relation(b, concept, at, *relations) : NULL};
        whole &= member.feature || member.relation;
        if (whole) add_member(b, &key, member);
    }
    if (whole) {
        add_key(keys, concept, key, head->where);
    } else {
        lav_mark_faulty(b, concept->id.iri);
    }
}

static bool states_identity(const LavStatement *statement) {
    return lav_says(statement, LAV_OWL "hasKey") || lav_says(statement, LAV_TERM("iri")) ||
           lav_says(statement, LAV_TERM("blank")) || lav_says(statement, LAV_TERM("encoding"));
}

/* A template without gaps needs no key. */
static void read_constant(LavKeys *keys, LavConcept *concept) {
    const LavStatement *iri = lav_graph_find(&keys->build->graphs.global, concept->id.iri, LAV_TERM("iri"));
    if (iri && lav_type_is_literal(iri->object.type) && !strchr(lav_object(iri), '{') && !lav_owner_of(keys, concept))
        add_key(keys, concept, (LavKeyMembers){0}, iri->where);
}

static void read_own_keys(LavKeys *keys) {
    LavBuild *b = keys->build;
    LAV_EACH (statement, b->graphs.global.statements) {
        if (declares_identifier(statement) && !lav_is_vocabulary(statement->subject))
            lav_expect_feature(b, statement, statement->subject);
        if (states_identity(statement)) lav_expect_concept(b, statement, statement->subject);
    }
    LAV_EACH (concept, b->concepts) {
        read_identifiers(keys, concept);
        LavStatements about = lav_graph_about(&b->graphs.global, concept->id.iri);
        LAV_EACH (statement, about)
            if (lav_says(statement, LAV_OWL "hasKey")) read_key_list(keys, concept, statement);
        read_constant(keys, concept);
    }
}

/* Inherited */

bool lav_is_below_fault(const LavBuild *b, const LavConcept *concept) {
    LAV_EACH (ancestor, concept->ancestors)
        if (lav_is_faulty(b, ancestor->id.iri)) return true;
    return false;
}

static void fault_second_key(LavBuild *b, const LavConcept *concept, const LavOwner *one, const LavOwner *other) {
    if (lav_is_below_fault(b, concept)) return;
    lav_mark_faulty(b, concept->id.iri);
    const char *name = lav_shown_name(b, &concept->id), *above = lav_shown_name(b, &other->concept->id);
    if (one->concept == concept) {
        lav_fault(b, one->where, "A key is inherited. Remove this one, or the rdfs:subClassOf.",
                  "%s has a second key below %s, which has one", name, above);
    } else {
        lav_fault(b, concept->id.where, "Remove one of the keys, or one rdfs:subClassOf.",
                  "%s inherits two keys, from %s and %s", name, lav_shown_name(b, &one->concept->id), above);
    }
}

static int compare_depths(const void *left, const void *right) {
    const LavConcept *a = *(const LavConcept *const *)left, *b = *(const LavConcept *const *)right;
    if (a->ancestors.count != b->ancestors.count) return a->ancestors.count < b->ancestors.count ? -1 : 1;
    return lav_compare_iris(left, right);
}

/* From the top down, so that a second key is reported where it first appears. */
static void inherit_keys(LavKeys *keys) {
    LavBuild *b = keys->build;
    LAV_SORT(b->concepts, compare_depths);
    LAV_EACH (concept, b->concepts) {
        LavOwner *found = NULL;
        LAV_EACH (ancestor, concept->ancestors) {
            LavOwner *owner = lav_owner_of(keys, ancestor);
            if (found && owner && owner != found) fault_second_key(b, concept, found, owner);
            if (!found) found = owner;
        }
        if (found) lav_map_put(b->arena, &keys->owner_index, lav_str(concept->id.iri), found);
    }
    LAV_SORT(b->concepts, lav_compare_iris);
}

/* Expanded */

static bool expand(LavKeys *keys, LavOwner *owner);

static bool add_feature_part(LavBuild *b, LavOwner *owner, const LavFeature *feature) {
    if (!feature->is_tagged)
        return LAV_PUSH(b->arena, &owner->concept->key, (LavKeyPart){.feature = feature, .name = feature->id.name});
    lav_fault(b, owner->where, "Make it a string. For IRIs that are taken as they are, see lav:encoding \"none\".",
              "%s can't be in a key, as its type is %s", lav_shown_name(b, &feature->id),
              lav_shown_name(b, &(LavName){.iri = feature->datatype.iri}));
    return false;
}

static bool add_relation_parts(LavKeys *keys, LavOwner *owner, const LavRelation *relation) {
    LavBuild *b = keys->build;
    LavOwner *target = lav_owner_of(keys, relation->to);
    const char *concept = lav_shown_name(b, &owner->concept->id), *name = lav_shown_name(b, &relation->id);
    if (lav_is_below_fault(b, relation->to) || (!target && b->lacks_ontology)) return false;
    if (!target || !target->members.count) {
        lav_fault(b, owner->where, "Give that concept a key, or take the relation out of this one.",
                  "the key of %s holds %s, but %s has no key", concept, name, lav_shown_name(b, &relation->to->id));
        return false;
    }
    if (target->state == LAV_KEY_EXPANDING) {
        lav_fault(b, owner->where, "Take a relation out of one of the keys, and identify that concept by features.",
                  "the key of %s depends on itself, through %s", concept, name);
        return false;
    }
    if (!expand(keys, target)) return false;
    LAV_EACH (far, target->concept->key) {
        LavKeyPart part = {.feature = far.feature, .name = lav_format(b->arena, "%s.%s", relation->id.name, far.name)};
        LAV_PUSH(b->arena, &part.path, relation);
        LAV_EACH (step, far.path) LAV_PUSH(b->arena, &part.path, step);
        LAV_PUSH(b->arena, &owner->concept->key, part);
    }
    return !lav_arena_failed(b->arena);
}

/* False if the key is faulty. */
static bool expand(LavKeys *keys, LavOwner *owner) {
    LavBuild *b = keys->build;
    LavConcept *concept = owner->concept;
    if (owner->state == LAV_KEY_EXPANDED) return !lav_is_faulty(b, concept->id.iri);
    bool whole = true;
    owner->state = LAV_KEY_EXPANDING;
    LAV_EACH (member, owner->members)
        whole &= member.feature ? add_feature_part(b, owner, member.feature)
                                : add_relation_parts(keys, owner, member.relation);
    owner->state = LAV_KEY_EXPANDED;
    if (concept->key.count > LAV_MOST_KEY_PARTS) {
        lav_fault(b, owner->where, "Identify it, or a concept that its key leads to, by fewer features.",
                  "the key of %s has more than %d parts", lav_shown_name(b, &concept->id), LAV_MOST_KEY_PARTS);
        whole = false;
    }
    if (!whole) lav_mark_faulty(b, concept->id.iri);
    return whole;
}

void lav_read_keys(LavBuild *b) {
    LavKeys *keys = b->keys = LAV_NEW(b->arena, LavKeys);
    if (!keys) return;
    keys->build = b;
    read_own_keys(keys);
    inherit_keys(keys);
    if (lav_arena_failed(b->arena)) return;
    LAV_EACH (owner, keys->owners) expand(keys, owner);
    lav_read_iris(keys);
    LAV_EACH (concept, b->concepts) {
        const LavOwner *owner = lav_owner_of(keys, concept);
        if (owner) {
            concept->key_owner = owner->concept;
            concept->key = owner->concept->key;
            concept->iri = owner->concept->iri;
        }
        /* What follows needs to know only whether a concept's key can be trusted. */
        if (lav_is_below_fault(b, concept)) lav_mark_faulty(b, concept->id.iri);
    }
}

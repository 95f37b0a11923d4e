/* The things that a wrapper's rows describe.
 *
 * A role is an instance that lav:via names. The other instances are plain: one for each concept that the attributes,
 * the roles' relations or the named graph call for, unless one below it is called for too. */
#include "catalog/mapping.h"

typedef struct {
    const LavStatement *via; /* the first that names it */
    const LavRelation *relation;
    const LavConcept *subject, *concept;
    LavInstance *instance;
} Role;

typedef struct {
    LavBuild *build;
    LavWrapperDraft *draft;
    LavClaims claims;
    LAV_VEC(Role) roles;
    LavConcepts plain;
} Plan;

static const char *shown(const Plan *plan, const LavName *name) {
    return lav_shown(plan->build, plan->draft->declaration, name->iri);
}

/* Roles */

static Role *role_of(const Plan *plan, const char *relation) {
    for (size_t i = 0; i < plan->roles.count; i++)
        if (lav_object_is(plan->roles.items[i].via, relation)) return &plan->roles.items[i];
    return NULL;
}

static bool plays(const LavAttributeDraft *attribute, const Role *role) {
    return attribute->via && lav_object_is(attribute->via, lav_object(role->via));
}

/* Moves `*concept` down to `other` if that is below it. False if neither is above the other. */
static bool narrow(const LavConcept **concept, const LavConcept *other) {
    if (lav_concept_is_a(other, *concept)) *concept = other;
    return lav_concept_is_a(*concept, other);
}

static bool describes_target(const Plan *plan, const Role *role, const LavRelation *relation) {
    LAV_EACH (attribute, plan->draft->attributes)
        if (plays(&attribute, role) && !lav_concepts_in_line(attribute.attribute->feature->concept, relation->to))
            return false;
    return true;
}

static bool has_subject(const Plan *plan, const LavRelation *relation) {
    LAV_EACH (concept, plan->plain)
        if (lav_concepts_in_line(concept, relation->from)) return true;
    LAV_EACH (claim, plan->claims)
        if (lav_concept_is_a(claim.concept, relation->from)) return true;
    return false;
}

static void fault_role_choices(Plan *plan, const Role *role, LavRelations choices) {
    LavBuild *b = plan->build;
    LavBuf hint = {0};
    lav_buf_puts(&hint, "Say which, in its named graph:");
    LAV_EACH (relation, choices)
        lav_buf_printf(&hint, "\n  %s { %s %s %s . }", shown(plan, &plan->draft->wrapper->id),
                       shown(plan, &relation->from->id), shown(plan, &relation->id), shown(plan, &relation->to->id));
    lav_fault(b, role->via->where, lav_buf_finish(&hint, b->arena), "lav:via %s is ambiguous",
              lav_shown_object(b, role->via));
}

/* Several relations may have the role's IRI. The named graph tells which is meant, or else the attributes do. */
static bool choose_relation(Plan *plan, Role *role) {
    LavBuild *b = plan->build;
    LAV_EACH (claim, plan->claims) {
        if (!claim.relation || !lav_object_is(role->via, claim.relation->id.iri)) continue;
        if (role->relation && narrow(&role->subject, claim.concept) && narrow(&role->concept, claim.target)) continue;
        if (role->relation) {
            lav_fault(b, claim.at->where, "Keep one of them.",
                      "lav:via names %s, so it can join only one pair of concepts", shown(plan, &claim.relation->id));
            return false;
        }
        *role = (Role){role->via, claim.relation, claim.concept, claim.target, NULL};
    }
    if (role->relation) return true;
    const LavRelations *namesakes = lav_map_get(&b->relations, role->via->object.text);
    LavRelations fitting = {0}, anchored = {0};
    LAV_EACH (relation, *namesakes) {
        if (!describes_target(plan, role, relation)) continue;
        LAV_PUSH(b->arena, &fitting, relation);
        if (has_subject(plan, relation)) LAV_PUSH(b->arena, &anchored, relation);
    }
    LavRelations choices = anchored.count ? anchored : fitting;
    if (choices.count > 1) {
        fault_role_choices(plan, role, choices);
        return false;
    }
    const LavRelation *relation = choices.count ? choices.items[0] : namesakes->items[0];
    *role = (Role){role->via, relation, relation->from, relation->to, NULL};
    return true;
}

static bool narrow_to_features(Plan *plan, Role *role) {
    bool fits = true;
    /* Twice, because a later feature may lead down to a concept that is below two earlier ones. */
    LAV_EACH (attribute, plan->draft->attributes)
        if (plays(&attribute, role)) narrow(&role->concept, attribute.attribute->feature->concept);
    LAV_EACH (attribute, plan->draft->attributes) {
        const LavFeature *feature = attribute.attribute->feature;
        if (!plays(&attribute, role) || narrow(&role->concept, feature->concept)) continue;
        lav_fault(plan->build, attribute.via->where,
                  "With lav:via, an attribute describes the far end of the relation.",
                  "%s leads to %s, but %s is a feature of %s", shown(plan, &role->relation->id),
                  shown(plan, &role->concept->id), shown(plan, &feature->id), shown(plan, &feature->concept->id));
        fits = false;
    }
    return fits;
}

static bool find_roles(Plan *plan) {
    LavArena *arena = plan->build->arena;
    LAV_EACH (attribute, plan->draft->attributes) {
        const LavFeature *feature = attribute.attribute->feature;
        if (attribute.via && !role_of(plan, lav_object(attribute.via)))
            LAV_PUSH(arena, &plan->roles, (Role){.via = attribute.via});
        if (feature && !attribute.via) LAV_PUSH_NEW(arena, &plan->plain, feature->concept);
    }
    bool found = true;
    for (size_t i = 0; i < plan->roles.count; i++) {
        Role *role = &plan->roles.items[i];
        if (!choose_relation(plan, role) || !narrow_to_features(plan, role)) found = false;
    }
    if (found)
        LAV_EACH (role, plan->roles) LAV_PUSH_NEW(arena, &plan->plain, role.subject);
    return found;
}

/* The named graph's concepts */

static bool is_described(const Plan *plan, const LavConcept *concept) {
    LAV_EACH (plain, plan->plain)
        if (lav_concept_is_a(plain, concept)) return true;
    LAV_EACH (role, plan->roles)
        if (lav_concept_is_a(role.concept, concept)) return true;
    return false;
}

/* A concept that is listed makes a plain instance more specific, or else the roles, or else is a new instance. */
static void place_concept(Plan *plan, const LavConcept *concept) {
    if (is_described(plan, concept)) return;
    bool narrows_plain = false, narrows_role = false;
    LAV_EACH (plain, plan->plain) narrows_plain |= lav_concept_is_a(concept, plain);
    for (size_t i = 0; !narrows_plain && i < plan->roles.count; i++)
        narrows_role |= narrow(&plan->roles.items[i].concept, concept);
    if (!narrows_role) LAV_PUSH(plan->build->arena, &plan->plain, concept);
}

/* `C G:hasFeature f` is about the roles that have f, unless a plain instance has it. */
static void place_feature(Plan *plan, const LavClaim *claim) {
    LAV_EACH (attribute, plan->draft->attributes)
        if (attribute.attribute->feature == claim->feature && !attribute.via) return;
    LAV_EACH (attribute, plan->draft->attributes) {
        Role *role = attribute.attribute->feature == claim->feature ? role_of(plan, lav_object(attribute.via)) : NULL;
        if (role && !is_described(plan, claim->concept)) narrow(&role->concept, claim->concept);
    }
}

static void place_claims(Plan *plan) {
    LAV_EACH (claim, plan->claims)
        if (claim.feature) place_feature(plan, &claim);
    LAV_EACH (claim, plan->claims) {
        place_concept(plan, claim.concept);
        if (claim.target) place_concept(plan, claim.target);
    }
}

/* Instances */

static LavInstance *add_instance(Plan *plan, const LavConcept *concept, const LavRelation *via) {
    LavArena *arena = plan->build->arena;
    LavInstance *instance = LAV_NEW(arena, LavInstance);
    if (!instance) return NULL;
    *instance = (LavInstance){.concepts = concept->ancestors, .via = via, .iri_column = LAV_NONE};
    LAV_PUSH(arena, &plan->draft->instances, instance);
    LAV_PUSH(arena, &plan->draft->wrapper->instances, instance);
    return instance;
}

static bool is_most_specific(const Plan *plan, const LavConcept *concept) {
    LAV_EACH (other, plan->plain)
        if (other != concept && lav_concept_is_a(other, concept)) return false;
    return true;
}

/* The one plain instance of the concept, or if there is none, the one role. */
static LavInstance *instance_of(Plan *plan, const LavConcept *concept, LavWhere where) {
    LavInstance *found = NULL;
    LAV_EACH (instance, plan->draft->instances) {
        if (!lav_instance_is_a(instance, concept) || (found && !found->via && instance->via)) continue;
        if (!found) {
            found = instance;
            continue;
        }
        const char *hint = found->via ? "Map this in a wrapper of its own over the same documents."
                                      : "Tell them apart with lav:via, or give each a wrapper of its own.";
        lav_fault(plan->build, where, hint, "%s is ambiguous here: it may be the wrapper's %s or its %s",
                  shown(plan, &concept->id),
                  shown(plan, found->via ? &found->via->id : &lav_instance_concept(found)->id),
                  shown(plan, instance->via ? &instance->via->id : &lav_instance_concept(instance)->id));
        plan->draft->is_unclear = true;
        return NULL;
    }
    return found;
}

static void assign_attributes(Plan *plan) {
    LAV_EACH (draft, plan->draft->attributes) {
        LavAttribute *attribute = draft.attribute;
        if (!attribute->feature) continue;
        const Role *role = draft.via ? role_of(plan, lav_object(draft.via)) : NULL;
        LavInstance *instance =
            role ? role->instance : instance_of(plan, attribute->feature->concept, attribute->where);
        attribute->instance = instance;
        if (instance) LAV_PUSH(plan->build->arena, &instance->attributes, attribute);
    }
}

static void add_link(Plan *plan, const LavInstance *from, const LavRelation *relation, const LavInstance *to) {
    LAV_EACH (link, plan->draft->links)
        if (link.from == from && link.to == to && strcmp(link.relation->id.iri, relation->id.iri) == 0) return;
    if (from && to) LAV_PUSH(plan->build->arena, &plan->draft->links, (LavLink){from, to, relation});
}

static void link_instances(Plan *plan) {
    LAV_EACH (role, plan->roles)
        add_link(plan, instance_of(plan, role.subject, role.via->where), role.relation, role.instance);
    LAV_EACH (claim, plan->claims) {
        if (!claim.relation || role_of(plan, claim.relation->id.iri)) continue;
        const LavInstance *from = instance_of(plan, claim.concept, claim.at->where);
        const LavInstance *to = instance_of(plan, claim.target, claim.at->where);
        const char *relation = shown(plan, &claim.relation->id);
        if (from && from == to)
            lav_fault(plan->build, claim.at->where,
                      lav_format(plan->build->arena, "Mark the attributes of its far end with lav:via %s.", relation),
                      "%s would lead from each %s to itself", relation, shown(plan, &lav_instance_concept(from)->id));
        add_link(plan, from, claim.relation, to);
    }
}

void lav_make_instances(LavBuild *b, LavWrapperDraft *draft, LavClaims claims) {
    Plan plan = {.build = b, .draft = draft, .claims = claims};
    if (!find_roles(&plan) || lav_arena_failed(b->arena)) {
        draft->is_unclear = true;
        return;
    }
    place_claims(&plan);
    LAV_EACH (concept, plan.plain)
        if (is_most_specific(&plan, concept)) add_instance(&plan, concept, NULL);
    LAV_EACH (role, plan.roles)
        plan.roles.items[role_index].instance = add_instance(&plan, role.concept, role.relation);
    assign_attributes(&plan);
    link_instances(&plan);
}

/* The things that a wrapper's rows describe.
 *
 * Besides its roles, it has a plain instance for each concept that the attributes, the roles' relations or the named
 * graph call for, unless one below it is called for too. */
#include "catalog/roles.h"

/* The named graph's concepts */

static bool is_described(const LavCast *cast, const LavConcept *concept) {
    LAV_EACH (plain, cast->plain)
        if (lav_concept_is_a(plain, concept)) return true;
    LAV_EACH (role, cast->roles)
        if (lav_concept_is_a(role->concept, concept)) return true;
    return false;
}

/* A concept that is listed makes a plain instance more specific, or else the roles, or else is a new instance. */
static void place_concept(LavCast *cast, const LavConcept *concept) {
    if (is_described(cast, concept)) return;
    bool narrows_plain = false, narrows_role = false;
    LAV_EACH (plain, cast->plain) narrows_plain |= lav_concept_is_a(concept, plain);
    for (size_t i = 0; !narrows_plain && i < cast->roles.count; i++)
        narrows_role |= lav_narrow(&cast->roles.items[i]->concept, concept);
    if (!narrows_role) LAV_PUSH(cast->build->arena, &cast->plain, concept);
}

/* `C G:hasFeature f` is about the roles that have f, unless a plain instance has it. */
static void place_feature(LavCast *cast, const LavClaim *claim) {
    LAV_EACH (attribute, cast->draft->attributes)
        if (attribute.attribute->feature == claim->feature && !attribute.via.count) return;
    LAV_EACH (attribute, cast->draft->attributes) {
        LavRole *role = attribute.attribute->feature == claim->feature ? lav_role_of(cast, &attribute) : NULL;
        if (role && !is_described(cast, claim->concept)) lav_narrow(&role->concept, claim->concept);
    }
}

static void place_claims(LavCast *cast) {
    LAV_EACH (claim, cast->claims)
        if (claim.feature) place_feature(cast, &claim);
    LAV_EACH (claim, cast->claims) {
        place_concept(cast, claim.concept);
        if (claim.target) place_concept(cast, claim.target);
    }
}

/* Instances */

static LavInstance *add_instance(LavCast *cast, const LavConcept *concept, const LavRelation *via) {
    LavArena *arena = cast->build->arena;
    LavInstance *instance = LAV_NEW(arena, LavInstance);
    if (!instance) return NULL;
    *instance = (LavInstance){.concepts = concept->ancestors, .via = via, .iri_column = LAV_NONE};
    LAV_PUSH(arena, &cast->draft->instances, instance);
    LAV_PUSH(arena, &cast->draft->wrapper->instances, instance);
    return instance;
}

static bool is_most_specific(const LavCast *cast, const LavConcept *concept) {
    LAV_EACH (other, cast->plain)
        if (other != concept && lav_concept_is_a(other, concept)) return false;
    return true;
}

/* The one plain instance of the concept, or if there is none, the one role. */
static LavInstance *instance_of(LavCast *cast, const LavConcept *concept, LavWhere where) {
    LavInstance *found = NULL;
    LAV_EACH (instance, cast->draft->instances) {
        if (!lav_instance_is_a(instance, concept) || (found && !found->via && instance->via)) continue;
        if (!found) {
            found = instance;
            continue;
        }
        const char *hint = found->via ? "Map this in a wrapper of its own over the same documents."
                                      : "Tell them apart with lav:via, or give each a wrapper of its own.";
        lav_fault(cast->build, where, hint, "%s is ambiguous here: it may be the wrapper's %s or its %s",
                  lav_cast_shown(cast, &concept->id),
                  lav_cast_shown(cast, found->via ? &found->via->id : &lav_instance_concept(found)->id),
                  lav_cast_shown(cast, instance->via ? &instance->via->id : &lav_instance_concept(instance)->id));
        cast->draft->is_unclear = true;
        return NULL;
    }
    return found;
}

static void assign_attributes(LavCast *cast) {
    LAV_EACH (draft, cast->draft->attributes) {
        LavAttribute *attribute = draft.attribute;
        if (!attribute->feature) continue;
        const LavRole *role = lav_role_of(cast, &draft);
        LavInstance *instance =
            role ? role->instance : instance_of(cast, attribute->feature->concept, attribute->where);
        attribute->instance = instance;
        if (instance) LAV_PUSH(cast->build->arena, &instance->attributes, attribute);
    }
}

static void add_link(LavCast *cast, const LavInstance *from, const LavRelation *relation, const LavInstance *to) {
    LAV_EACH (link, cast->draft->wrapper->links)
        if (link.from == from && link.to == to && strcmp(link.relation->id.iri, relation->id.iri) == 0) return;
    if (from && to) LAV_PUSH(cast->build->arena, &cast->draft->wrapper->links, (LavLink){from, to, relation});
}

bool lav_is_named_by_via(const LavWrapperDraft *draft, const LavRelation *relation) {
    LAV_EACH (instance, draft->instances)
        if (instance->via && strcmp(instance->via->id.iri, relation->id.iri) == 0) return true;
    return false;
}

static void link_instances(LavCast *cast) {
    LAV_EACH (role, cast->roles) {
        const LavInstance *from =
            role->before ? role->before->instance : instance_of(cast, role->subject, role->via->where);
        add_link(cast, from, role->relation, role->instance);
    }
    LAV_EACH (claim, cast->claims) {
        if (!claim.relation || lav_is_named_by_via(cast->draft, claim.relation)) continue;
        const LavInstance *from = instance_of(cast, claim.concept, claim.at->where);
        const LavInstance *to = instance_of(cast, claim.target, claim.at->where);
        const char *relation = lav_cast_shown(cast, &claim.relation->id);
        if (from && from == to)
            lav_fault(cast->build, claim.at->where,
                      lav_format(cast->build->arena, "Mark the attributes of its far end with lav:via %s.", relation),
                      "%s would lead from each %s to itself", relation,
                      lav_cast_shown(cast, &lav_instance_concept(from)->id));
        add_link(cast, from, claim.relation, to);
    }
}

void lav_make_instances(LavBuild *b, LavWrapperDraft *draft, LavClaims claims) {
    LavCast cast = {.build = b, .draft = draft, .claims = claims};
    if (!lav_find_roles(&cast)) {
        draft->is_unclear = true;
        return;
    }
    place_claims(&cast);
    LAV_EACH (concept, cast.plain)
        if (is_most_specific(&cast, concept)) add_instance(&cast, concept, NULL);
    LAV_EACH (role, cast.roles) {
        if (!(role->instance = add_instance(&cast, role->concept, role->relation))) return;
        role->instance->before = role->before ? role->before->instance : NULL;
    }
    assign_attributes(&cast);
    link_instances(&cast);
}

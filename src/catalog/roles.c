#include "catalog/roles.h"

static LavRole *role_after(const LavCast *cast, const LavRole *before, const LavStatement *step) {
    LAV_EACH (role, cast->roles)
        if (role->before == before && lav_object_is(role->via, lav_object(step))) return role;
    return NULL;
}

LavRole *lav_role_of(const LavCast *cast, const LavAttributeDraft *attribute) {
    LavRole *role = NULL;
    LAV_EACH (step, attribute->via) role = role_after(cast, role, step);
    return role;
}

static void add_roles(LavCast *cast, const LavAttributeDraft *attribute) {
    LavArena *arena = cast->build->arena;
    LavRole *role = NULL;
    LAV_EACH (step, attribute->via) {
        LavRole *before = role;
        if ((role = role_after(cast, before, step))) continue;
        if (!(role = LAV_NEW(arena, LavRole)) || !LAV_PUSH(arena, &cast->roles, role)) return;
        *role = (LavRole){.via = step, .before = before};
    }
    if (role) LAV_PUSH(arena, &role->attributes, attribute);
}

/* Several relations may have a role's IRI. The named graph tells which is meant, or else the attributes do. */

static bool describes_target(const LavRole *role, const LavRelation *relation) {
    LAV_EACH (draft, role->attributes)
        if (!lav_concepts_in_line(draft->attribute->feature->concept, relation->to)) return false;
    return true;
}

static bool is_plain(const LavCast *cast, const LavConcept *concept) {
    LAV_EACH (plain, cast->plain)
        if (lav_concepts_in_line(plain, concept)) return true;
    return false;
}

static bool has_namesake(const LavCast *cast, const LavRole *role) {
    LAV_EACH (other, cast->roles)
        if (other != role && lav_object_is(other->via, lav_object(role->via))) return true;
    return false;
}

/* The named graph's concepts may be those from which a namesake starts. */
static bool has_subject(const LavCast *cast, const LavRole *role, const LavRelation *relation) {
    if (role->before) return lav_concepts_in_line(role->before->concept, relation->from);
    LAV_EACH (claim, cast->claims)
        if (lav_concept_is_a(claim.concept, relation->from) && !has_namesake(cast, role)) return true;
    return is_plain(cast, relation->from);
}

/* Among namesakes, the claim's subject tells which it is about. */
static bool is_about(const LavCast *cast, LavClaim claim, const LavRole *role) {
    if (!claim.relation || !lav_object_is(role->via, claim.relation->id.iri)) return false;
    if (role->before) return lav_concepts_in_line(role->before->concept, claim.concept);
    return !has_namesake(cast, role) || is_plain(cast, claim.concept);
}

static void choose(LavRole *role, const LavRelation *relation, const LavConcept *subject, const LavConcept *concept) {
    role->relation = relation;
    role->subject = subject;
    role->concept = concept;
}

static bool choose_by_claims(const LavCast *cast, LavRole *role) {
    LAV_EACH (claim, cast->claims) {
        if (!is_about(cast, claim, role)) continue;
        if (!role->relation) choose(role, claim.relation, claim.concept, claim.target);
        if (lav_narrow(&role->subject, claim.concept) && lav_narrow(&role->concept, claim.target)) continue;
        lav_fault(cast->build, claim.at->where, "Keep one of them.",
                  "lav:via names %s, so it can join only one pair of concepts",
                  lav_cast_shown(cast, &claim.relation->id));
        return false;
    }
    return true;
}

static void fault_choices(const LavCast *cast, const LavRole *role, LavRelations choices) {
    LavBuild *b = cast->build;
    LavBuf hint = {0};
    lav_buf_puts(&hint, "Say which, in its named graph:");
    LAV_EACH (relation, choices)
        lav_buf_printf(&hint, "\n  %s { %s %s %s . }", lav_cast_shown(cast, &cast->draft->wrapper->id),
                       lav_cast_shown(cast, &relation->from->id), lav_cast_shown(cast, &relation->id),
                       lav_cast_shown(cast, &relation->to->id));
    lav_fault(b, role->via->where, lav_buf_finish(&hint, b->arena), "lav:via %s is ambiguous",
              lav_shown_object(b, role->via));
}

static bool choose_by_attributes(const LavCast *cast, LavRole *role) {
    LavBuild *b = cast->build;
    const LavRelations *namesakes = lav_map_get(&b->relations, role->via->object.text);
    LavRelations fitting = {0}, anchored = {0};
    LAV_EACH (relation, *namesakes) {
        if (!describes_target(role, relation)) continue;
        LAV_PUSH(b->arena, &fitting, relation);
        if (has_subject(cast, role, relation)) LAV_PUSH(b->arena, &anchored, relation);
    }
    LavRelations choices = anchored.count ? anchored : fitting;
    if (choices.count > 1) {
        fault_choices(cast, role, choices);
        return false;
    }
    const LavRelation *relation = choices.count ? choices.items[0] : namesakes->items[0];
    choose(role, relation, relation->from, relation->to);
    return true;
}

/* Narrowing */

static bool narrow_to_features(const LavCast *cast, LavRole *role) {
    bool fits = true;
    /* Twice, because a later feature may lead down to a concept that is below two earlier ones. */
    LAV_EACH (draft, role->attributes) lav_narrow(&role->concept, draft->attribute->feature->concept);
    LAV_EACH (draft, role->attributes) {
        const LavFeature *feature = draft->attribute->feature;
        if (lav_narrow(&role->concept, feature->concept)) continue;
        lav_fault(cast->build, draft->via.items[draft->via.count - 1]->where,
                  "With lav:via, an attribute describes the far end of the relation.",
                  "%s leads to %s, but %s is a feature of %s", lav_cast_shown(cast, &role->relation->id),
                  lav_cast_shown(cast, &role->concept->id), lav_cast_shown(cast, &feature->id),
                  lav_cast_shown(cast, &feature->concept->id));
        fits = false;
    }
    return fits;
}

static bool narrow_the_one_before(const LavCast *cast, const LavRole *role) {
    LavRole *before = role->before;
    if (!before || lav_narrow(&before->concept, role->subject)) return true;
    lav_fault(cast->build, role->via->where, "Each relation in the list starts where the one before it ends.",
              "%s leads to %s, but %s leads from %s", lav_cast_shown(cast, &before->relation->id),
              lav_cast_shown(cast, &before->concept->id), lav_cast_shown(cast, &role->relation->id),
              lav_cast_shown(cast, &role->subject->id));
    return false;
}

static bool settle(const LavCast *cast, LavRole *role) {
    if (role->before && !role->before->relation) return false;
    if (!choose_by_claims(cast, role) || (!role->relation && !choose_by_attributes(cast, role))) return false;
    return narrow_the_one_before(cast, role) && narrow_to_features(cast, role);
}

bool lav_find_roles(LavCast *cast) {
    LavArena *arena = cast->build->arena;
    LAV_EACH (draft, cast->draft->attributes) {
        const LavFeature *feature = draft.attribute->feature;
        add_roles(cast, &cast->draft->attributes.items[draft_index]);
        if (feature && !draft.via.count) LAV_PUSH_NEW(arena, &cast->plain, feature->concept);
    }
    if (lav_arena_failed(arena)) return false;
    bool found = true;
    LAV_EACH (role, cast->roles) found &= settle(cast, role);
    LAV_EACH (role, cast->roles)
        if (found && !role->before) LAV_PUSH_NEW(arena, &cast->plain, role->subject);
    return found && !lav_arena_failed(arena);
}

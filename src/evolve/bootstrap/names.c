/* The names of concepts, features and relations. Each is as short as it can be while no other term of the workspace has
 * it, so that a walk needs no prefix, and no walk that works today becomes ambiguous. */
#include "evolve/bootstrap/schema.h"

typedef struct {
    const char **name;
    LavTexts wanted, owner;     /* the second goes before the first, where that won't do */
    const LavEntity *from, *to; /* of a relation */
} Claim;

/* A relation that is named as another is. */
typedef struct {
    const char **name, **original;
} Namesake;

typedef struct {
    LavSchema *s;
    LAV_VEC(Claim) claims;
    LAV_VEC(Namesake) namesakes;
    LavMap taken;
    bool is_capital;
} Namer;

static void reserve(Namer *n, const LavName *id) {
    if (!lav_starts_with(id->iri, n->s->prefix.iri)) lav_reserve_name(n->s->arena, &n->taken, id->name);
}

static bool is_free(const Namer *n, const char *name) {
    char *folded = lav_strdup(n->s->arena, name);
    for (char *c = folded; c && *c; c++) *c = lav_ascii_lower(*c);
    return folded && !lav_map_get(&n->taken, lav_str(folded));
}

/* NULL if there is no memory. */
static Claim *claim(Namer *n, const char **name, LavTexts wanted, LavTexts owner) {
    bool is_vague = !wanted.count || lav_ascii_is_digit(*wanted.items[0]) ||
                    (wanted.count == 1 && lav_word_is_in(wanted.items[0], "id key value as where limit offset prefix"));
    if (is_vague) wanted = lav_words_after(n->s->arena, owner, wanted);
    bool is_added = LAV_PUSH(n->s->arena, &n->claims, (Claim){name, wanted, .owner = owner});
    return is_added ? &n->claims.items[n->claims.count - 1] : NULL;
}

/* One that a walk can have as it is. */
static const char *spelt(const Namer *n, LavTexts words) {
    const char *name = lav_words_camel(n->s->arena, words, n->is_capital);
    return *name && !lav_ascii_is_digit(*name) ? name
                                               : LAV_PHRASE(n->s->arena, "%c%s", n->is_capital ? 'N' : 'n', name);
}

static bool is_contested(const Namer *n, const Claim *claim, const LavMap *wishes) {
    const char *name = spelt(n, claim->wanted);
    return lav_map_get(wishes, lav_str(name)) != claim || !is_free(n, name);
}

static bool has_owner(const Claim *claim) {
    return claim->wanted.count >= claim->owner.count &&
           lav_words_equal((LavTexts){claim->wanted.items, claim->owner.count, 0}, claim->owner);
}

/* Where several want one name, none gets it, unless it starts with its owner's already. */
static void grant(Namer *n) {
    LavArena *arena = n->s->arena;
    LavMap wishes = {0}; /* to the one claim, or else to the namer */
    LAV_EACH (claim, n->claims) {
        LavStr name = lav_str(spelt(n, claim.wanted));
        lav_map_put(arena, &wishes, name, lav_map_get(&wishes, name) ? (void *)n : &n->claims.items[claim_index]);
    }
    /* The name of Customer has a better right to customerName than the customer.name of Order has. */
    LAV_EACH (claim, n->claims)
        if (is_contested(n, &n->claims.items[claim_index], &wishes) && !has_owner(&claim))
            lav_map_put(arena, &wishes, lav_str(spelt(n, lav_words_after(arena, claim.owner, claim.wanted))), n);
    LAV_EACH (claim, n->claims) {
        const char *name = spelt(n, claim.wanted);
        if (!is_contested(n, &n->claims.items[claim_index], &wishes) || (has_owner(&claim) && is_free(n, name)))
            *claim.name = lav_or_empty(lav_unique_name(arena, &n->taken, name));
    }
    LAV_EACH (claim, n->claims) {
        if (*claim.name) continue;
        const char *name = spelt(n, lav_words_after(arena, claim.owner, claim.wanted));
        *claim.name = lav_or_empty(lav_unique_name(arena, &n->taken, name));
    }
}

/* Concepts */

static void name_concepts(LavSchema *s) {
    Namer n = {s, .is_capital = true};
    LAV_EACH (concept, s->job->model->concepts) reserve(&n, &concept->id);
    LAV_EACH (entity, s->entities) {
        LavTexts owner = entity->parent ? entity->parent->subject : entity->subject;
        if (!entity->parent && (!owner.count || lav_ascii_is_digit(*owner.items[0]) ||
                                !is_free(&n, lav_words_camel(s->arena, owner, true))))
            owner = lav_words(s->arena, s->job->source);
        if (!entity->is_link) claim(&n, &entity->concept, entity->subject, owner);
    }
    /* Tables of one name are numbered. */
    LAV_EACH (claim, n.claims)
        if (lav_words_equal(claim.owner, claim.wanted)) n.claims.items[claim_index].owner = (LavTexts){0};
    grant(&n);
}

/* Features and relations */

bool lav_is_key_member(const LavEntity *entity, const LavReference *reference) {
    if (entity->is_target || !lav_is_likely(reference->guess)) return false;
    LAV_EACH (column, reference->columns)
        if (!LAV_CONTAINS(entity->key, column)) return false;
    return true;
}

static bool is_relation(const LavEntity *entity, const LavSchemaColumn *column) {
    LAV_EACH (reference, entity->references)
        if (LAV_CONTAINS(reference->columns, column) && lav_is_likely(reference->guess)) return true;
    return false;
}

/* A relation takes the place of its columns, unless the key needs them. */
static bool is_feature(const LavEntity *entity, const LavSchemaColumn *column) {
    bool is_replaced = false;
    LAV_EACH (reference, entity->references)
        if (LAV_CONTAINS(reference->columns, column) && lav_is_likely(reference->guess))
            is_replaced |= !LAV_CONTAINS(entity->key, column) || lav_is_key_member(entity, reference);
    return !is_replaced;
}

/* customer_id gives customer, and manager_id manager. */
static LavTexts relation_words(LavArena *arena, const LavReference *reference) {
    const LavSchemaColumn *column = reference->columns.items[0];
    LavTexts name = lav_words_singular(arena, column->sense), subject = reference->target->subject;
    if (lav_names_identifier(name)) name = lav_words_but_last(name);
    bool says_no_more = lav_words_equal(name, lav_words_after(arena, subject, reference->target->key.items[0]->sense));
    return !name.count || says_no_more || column->is_inherited || reference->columns.count > 1 ? subject : name;
}

/* Those that lead from different concepts to one may share a name: Order and Invoice both have a customer. */
static void claim_relation(Namer *n, const LavEntity *from, LavReference *reference, LavTexts name) {
    LAV_EACH (other, n->claims) {
        if (other.to != reference->target || other.from == from || !lav_words_equal(other.wanted, name)) continue;
        n->claims.items[other_index].from = from;
        LAV_PUSH(n->s->arena, &n->namesakes, (Namesake){&reference->relation, other.name});
        return;
    }
    Claim *added = claim(n, &reference->relation, name, lav_words(n->s->arena, "has"));
    if (added) added->from = from, added->to = reference->target;
}

static void claim_relations(Namer *n, const LavEntity *entity) {
    LavArena *arena = n->s->arena;
    if (entity->is_link) {
        claim(n, &entity->references.items[1]->relation, entity->subject, lav_words(arena, "has"));
        return;
    }
    LAV_EACH (reference, entity->references) {
        LavTexts name = relation_words(arena, reference);
        const LavSchemaColumn *column = reference->columns.items[0];
        bool is_taken = !is_relation(entity, column) && lav_words_equal(name, column->name);
        claim_relation(n, entity, reference, is_taken ? lav_words_after(arena, lav_words(arena, "has"), name) : name);
    }
}

static void name_properties(LavSchema *s) {
    Namer n = {.s = s};
    LAV_EACH (feature, s->job->model->features) reserve(&n, &feature->id);
    LAV_EACH (relation, s->job->model->relations) reserve(&n, &relation->id);
    LAV_EACH (entity, s->entities) {
        LavTexts owner = lav_words(s->arena, entity->concept);
        /* In a script without capitals, a feature could be named just like a concept. */
        if (entity->concept && !lav_ascii_is_letter(*entity->concept))
            lav_reserve_name(s->arena, &n.taken, entity->concept);
        LAV_EACH (column, entity->columns) {
            LavTexts name = is_relation(entity, column) ? lav_words_after(s->arena, owner, column->name) : column->name;
            if (!entity->is_link && is_feature(entity, column)) claim(&n, &column->feature, name, owner);
        }
        claim_relations(&n, entity);
    }
    grant(&n);
    LAV_EACH (namesake, n.namesakes) *namesake.name = *namesake.original;
}

void lav_name_terms(LavSchema *s) {
    name_concepts(s);
    name_properties(s);
}

/* The concepts and their keys. */
#include "base/ascii.h"
#include "import/draft/draft.h"

static bool is_fresh(const LavTermMap *identity) {
    return !identity->text.texts.count;
}

/* The map that refers to this one's blank nodes, if there is just one reference, and that within the record. */
static const LavTriplesMap *only_child(const LavMapping *mapping, const LavTriplesMap *map) {
    const LavTriplesMap *found = NULL;
    if (!is_fresh(map->subject)) return NULL;
    LAV_EACH (pair, map->pairs)
        if (pair.conditions.count) return NULL;
    LAV_EACH (child, mapping->maps) {
        LAV_EACH (pair, child->pairs) {
            if (child->left_out || pair.parent != map) continue;
            if (pair.conditions.count || found) return NULL;
            found = child;
        }
    }
    return found;
}

/* Of maps that refer to each other in a circle, none is nested. */
bool lav_map_is_nested(const LavMapping *mapping, const LavTriplesMap *map) {
    enum { DEEPEST = 32 };
    size_t depth = 0;
    while (depth <= DEEPEST && (map = only_child(mapping, map))) depth++;
    return depth && depth <= DEEPEST;
}

bool lav_identity_is_computed(const LavTermMap *identity) {
    const LavStencil *stencil = &identity->text;
    if (!stencil->references.count) return identity->makes == LAV_MAKES_BLANK && !is_fresh(identity);
    LAV_EACH (text, stencil->texts)
        if (strpbrk(text, "{}")) return true;
    return identity->escape != LAV_ESCAPE_NONE && !strchr(stencil->texts.items[0], ':');
}

/* Finding a concept */

static bool is_same_identity(const LavTermMap *a, const LavTermMap *b) {
    if (is_fresh(a) || a->makes != b->makes || a->text.texts.count != b->text.texts.count) return a == b;
    LAV_EACH (text, a->text.texts)
        if (strcmp(text, b->text.texts.items[text_index]) != 0) return false;
    return a->escape == b->escape || lav_stencil_is_constant(&a->text);
}

static bool is_same_set(LavTexts a, LavTexts b) {
    size_t shared = 0;
    LAV_EACH (one, a)
        LAV_EACH (other, b) shared += strcmp(one, other) == 0;
    return shared == a.count && shared == b.count;
}

LavDraftConcept *lav_draft_concept(const LavDraft *draft, const LavTermMap *identity, LavTexts classes) {
    LAV_EACH (concept, draft->concepts)
        if (is_same_identity(concept->identity, identity) && is_same_set(concept->term.as, classes)) return concept;
    return NULL;
}

/* Adding one */

/* What its IRIs call it: the last word of the path before the first gap. */
static const char *name_in_template(LavArena *arena, const LavTermMap *identity) {
    if (identity->makes != LAV_MAKES_IRI) return NULL;
    const char *path = identity->text.texts.items[0], *host = strstr(path, "://");
    if (host) path = host + strlen("://") + strcspn(host + strlen("://"), "/");
    size_t end = strlen(path);
    while (end && lav_ascii_is_one_of(path[end - 1], "/#:_-=")) end--;
    const char *word = lav_local_name(lav_or_empty(lav_str_copy(arena, (LavStr){path, end}).data));
    return lav_ascii_is_letter(*word) ? word : NULL;
}

static void add_concept(LavDraft *draft, const LavTermMap *identity, LavTexts classes, const char *otherwise) {
    LavArena *arena = draft->arena;
    if (lav_draft_concept(draft, identity, classes)) return;
    const char *name = classes.count ? lav_local_name(classes.items[0]) : name_in_template(arena, identity);
    LavDraftTerm term = {
        .where = identity->where, .as = classes, .wanted = lav_capitalised(arena, name ? name : otherwise, "Thing")};
    LavDraftConcept *concept =
        lav_memdup(arena, &(LavDraftConcept){.term = term, .identity = identity}, sizeof *concept);
    if (concept) LAV_PUSH(arena, &draft->concepts, concept);
}

LavDraftMember *lav_draft_add_member(const LavDraft *draft, LavDraftConcept *concept, LavDraftMember member) {
    LavDraftMember *added = lav_memdup(draft->arena, &member, sizeof member);
    return added && LAV_PUSH(draft->arena, &concept->members, added) ? added : NULL;
}

/* Keys */

static void add_key_part(const LavDraft *draft, LavDraftConcept *concept, const char *name) {
    LavDraftMember part = {.term = {.where = concept->term.where, .wanted = name}, .role = LAV_DRAFT_KEY};
    LAV_PUSH(draft->arena, &concept->key, lav_draft_add_member(draft, concept, part));
}

static void add_key(const LavDraft *draft, LavDraftConcept *concept) {
    const LavTermMap *identity = concept->identity;
    if (lav_identity_is_computed(identity)) {
        add_key_part(draft, concept, identity->makes == LAV_MAKES_IRI ? "iri" : "label");
        LAV_PUSH(draft->arena, &concept->template, "");
        LAV_PUSH(draft->arena, &concept->template, "");
        return;
    }
    concept->template = identity->text.texts;
    concept->escape = identity->escape;
    LAV_EACH (reference, identity->text.references)
        add_key_part(draft, concept, lav_reference_name(draft->arena, reference));
}

/* A reference by template gives its object no class, so it can't lead to the concept that has one. It leads to a
 * concept above that, and walks can follow it. */
static void find_parent(const LavDraft *draft, LavDraftConcept *concept) {
    if (!concept->term.as.count || !concept->identity->text.references.count) return;
    LavDraftConcept *parent = concept->parent = lav_draft_concept(draft, concept->identity, (LavTexts){0});
    if (!parent || parent->has_children) return;
    parent->has_children = true;
    parent->identity = concept->identity; /* the same, but a subject's references are the better names for its key */
    parent->term.wanted = lav_format(draft->arena, "Any%s", concept->term.wanted);
}

void lav_draft_concepts(LavDraft *draft) {
    LAV_EACH (map, draft->mapping->maps)
        if (!map->left_out) add_concept(draft, map->subject, map->classes, lav_map_name(draft->arena, map));
    LAV_EACH (map, draft->mapping->maps) {
        if (map->left_out) continue;
        LAV_EACH (pair, map->pairs)
            if (pair.object && lav_object_is_instance(pair.object))
                add_concept(draft, pair.object, (LavTexts){0}, lav_local_name(pair.predicate));
    }
    LAV_EACH (concept, draft->concepts) find_parent(draft, concept);
    LAV_EACH (concept, draft->concepts)
        if (!concept->parent) add_key(draft, concept);
}

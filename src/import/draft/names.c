/* A term keeps the mapping's IRI where it alone has that. Otherwise it gets a name of its own, and lav:as. */
#include "base/ascii.h"
#include "base/file.h"
#include "catalog/vocabulary.h"
#include "import/draft/draft.h"

/* A term, and the concept that it is or belongs to. */
typedef struct {
    LavDraftTerm *term;
    const LavDraftConcept *concept;
    const LavDraftMember *member; /* NULL for the concept itself */
} Named;

typedef struct {
    LavDraft *draft;
    const char *namespace;
    LAV_VEC(Named) terms; /* concepts first */
    /* Sets of names. A walk tells terms by their local names, and a concept from a feature by its place. */
    LavMap existing, concepts, members, sources;
    LavMap iris;
} Namer;

static void reserve_existing(Namer *n, LavMap *names, const LavName *id, const char *replaced) {
    if (lav_same_text(id->where.file, replaced)) return;
    lav_map_put(n->draft->arena, &n->existing, lav_str(id->name), id);
    lav_reserve_name(n->draft->arena, names, id->name);
}

/* A source's name is also that of its folder. */
static void reserve_source(Namer *n, const LavWrapper *wrapper) {
    lav_reserve_name(n->draft->arena, &n->sources, wrapper->source->name);
    lav_reserve_name(n->draft->arena, &n->sources, lav_path_base(wrapper->folder));
}

static void reserve_workspace(Namer *n, const LavModel *model, const char *replaced) {
    LAV_EACH (concept, model->concepts) reserve_existing(n, &n->concepts, &concept->id, replaced);
    LAV_EACH (feature, model->features) reserve_existing(n, &n->members, &feature->id, replaced);
    LAV_EACH (relation, model->relations) reserve_existing(n, &n->members, &relation->id, replaced);
    LAV_EACH (wrapper, model->wrappers)
        if (!lav_starts_with(wrapper->source->wrappers.items[0]->id.iri, n->namespace)) reserve_source(n, wrapper);
}

/* Terms that keep their IRI */

/* The catalog gives these a meaning, or takes them for annotations, or reads them as another IRI. */
static bool is_spoken_for(const char *iri) {
    static const char *const namespaces[] = {"http://purl.org/dc/",
                                             "http://www.w3.org/2004/02/skos/core#",
                                             "http://www.w3.org/ns/prov#",
                                             LAV_SECURE_SCHEMA,
                                             LAV_GLOBAL,
                                             LAV_SOURCE};
    for (size_t i = 0; i < LAV_COUNT(namespaces); i++)
        if (lav_starts_with(iri, namespaces[i])) return true;
    return lav_is_vocabulary(iri) || strcmp(iri, LAV_IDENTIFIER) == 0;
}

static const LavDraftConcept *topmost(const LavDraftConcept *concept) {
    return concept->parent ? concept->parent : concept;
}

/* One relation's name may join several pairs of concepts, if its start tells which is meant. */
static bool may_share(Named a, Named b) {
    return a.member && b.member && a.member->target && b.member->target && topmost(a.concept) != topmost(b.concept);
}

static bool can_keep_iri(const Namer *n, Named named) {
    if (named.term->as.count != 1) return false;
    const char *iri = named.term->as.items[0], *local = lav_local_name(iri);
    if (!*local || is_spoken_for(iri) || lav_map_get(&n->existing, lav_str(local))) return false;
    LAV_EACH (other, n->terms)
        if (other.term != named.term && lav_texts_have(other.term->as, lav_str(iri)) && !may_share(named, other))
            return false;
    return true;
}

static void keep_iris(Namer *n) {
    LAV_EACH (named, n->terms) {
        if (!can_keep_iri(n, named)) continue;
        named.term->iri = named.term->as.items[0];
        lav_reserve_name(n->draft->arena, named.member ? &n->members : &n->concepts, lav_local_name(named.term->iri));
    }
}

/* Terms that get one */

static bool is_contested(const Namer *n, Named named) {
    if (lav_map_get(&n->existing, lav_str(named.term->wanted))) return true;
    LAV_EACH (other, n->terms)
        if (other.member && other.concept != named.concept && strcasecmp(other.term->wanted, named.term->wanted) == 0)
            return true;
    return false;
}

/* "headsign" of a Trip is trip_headsign, but its "trip_id" says so already. */
static const char *qualified(const Namer *n, Named named) {
    const char *concept = lav_identifier(n->draft->arena, lav_local_name(named.concept->term.iri), "thing"),
               *wanted = named.term->wanted;
    size_t length = strlen(concept);
    if (strncasecmp(wanted, concept, length) == 0 && wanted[length] == '_') return wanted;
    return lav_or_empty(lav_format(n->draft->arena, "%c%s_%s", lav_ascii_lower(*concept), concept + 1, wanted));
}

static const char *own_iri(Namer *n, const char *name) {
    LavArena *arena = n->draft->arena;
    const char *iri = lav_format(arena, "%s%s", n->namespace, lav_or_empty(name));
    for (unsigned number = 2; iri && lav_map_get(&n->iris, lav_str(iri)); number++)
        iri = lav_format(arena, "%s%s_%u", n->namespace, lav_or_empty(name), number);
    return iri && lav_map_put(arena, &n->iris, lav_str(iri), iri) ? iri : "";
}

static void coin_iris(Namer *n) {
    LAV_EACH (named, n->terms) {
        if (named.term->iri) continue;
        const char *wanted = named.member && is_contested(n, named) ? qualified(n, named) : named.term->wanted;
        named.term->iri =
            own_iri(n, lav_unique_name(n->draft->arena, named.member ? &n->members : &n->concepts, wanted));
    }
    LAV_EACH (wrapper, n->draft->wrappers) {
        wrapper->source = lav_unique_name(n->draft->arena, &n->sources, lav_map_name(n->draft->arena, wrapper->map));
        wrapper->iri = own_iri(n, lav_format(n->draft->arena, "%s_v1", lav_or_empty(wrapper->source)));
    }
}

/* Prefixes */

static bool is_free(const LavPrefixes *prefixes, LavPrefix wanted) {
    const LavPrefix *known = lav_prefix_find(prefixes, lav_str(wanted.name));
    return !known || lav_same_text(known->iri, wanted.iri);
}

static bool is_used(const Namer *n, const char *namespace) {
    LAV_EACH (named, n->terms) {
        if (named.member && named.member->range && lav_starts_with(named.member->range, namespace)) return true;
        LAV_EACH (as, named.term->as)
            if (lav_starts_with(as, namespace)) return true;
    }
    return false;
}

/* Files that disagree about a prefix would take it away from the workspace's queries. */
static void add_prefix(const Namer *n, const LavPrefixes *workspace, LavPrefix prefix, const char *otherwise) {
    LavPrefixes *own = &n->draft->prefixes;
    for (unsigned number = 1; prefix.name && !(is_free(workspace, prefix) && is_free(own, prefix)); number++)
        prefix.name = number == 1 ? otherwise : lav_format(n->draft->arena, "%s%u", otherwise, number);
    if (prefix.name && !lav_prefix_find(own, lav_str(prefix.name))) LAV_PUSH(n->draft->arena, own, prefix);
}

static void choose_prefixes(const Namer *n, const char *name, const LavModel *model) {
    const LavPrefixes built_in = lav_built_in_prefixes(n->draft->arena),
                      *workspace = model ? &model->prefixes : &built_in;
    const LavPrefixes *declared = &n->draft->mapping->prefixes;
    LAV_EACH (prefix, *declared) {
        if (prefix_index < built_in.count || lav_starts_with(prefix.iri, LAV_SECURE_SCHEMA) || !is_used(n, prefix.iri))
            continue;
        add_prefix(n, workspace, prefix, *prefix.name ? prefix.name : "ns");
    }
    add_prefix(n, workspace, (LavPrefix){"", n->namespace}, lav_ascii_is_letter(*name) ? name : "ns");
    LAV_EACH (prefix, built_in) add_prefix(n, &built_in, prefix, prefix.name);
}

void lav_draft_names(LavDraft *draft, const char *name, const char *namespace, const LavModel *workspace,
                     const char *replaced) {
    Namer n = {.draft = draft, .namespace = namespace};
    LAV_EACH (concept, draft->concepts) LAV_PUSH(draft->arena, &n.terms, (Named){&concept->term, concept, NULL});
    LAV_EACH (concept, draft->concepts)
        LAV_EACH (member, concept->members) LAV_PUSH(draft->arena, &n.terms, (Named){&member->term, concept, member});
    if (lav_arena_failed(draft->arena)) return;
    if (workspace) reserve_workspace(&n, workspace, replaced);
    keep_iris(&n);
    coin_iris(&n);
    choose_prefixes(&n, name, workspace);
}

#include "rewrite/walk/lookup.h"

#include "base/suggest.h"
#include "rewrite/walk/scan.h"

static bool mentions(LavMention name, const LavName *id) {
    return name.iri ? lav_same_text(name.iri, id->iri) : lav_same_text(name.text, id->name);
}

const char *lav_mentioned_formerly(const LavModel *model, LavMention name, const LavName *id) {
    const LavRetired *former = lav_former_name(model, id, name.iri, name.text);
    return former ? former->id.name : NULL;
}

bool lav_mentions_concept(const LavModel *model, LavMention name) {
    LAV_EACH (concept, model->concepts)
        if (mentions(name, &concept->id) || lav_mentioned_formerly(model, name, &concept->id)) return true;
    return false;
}

bool lav_mentions_feature(const LavModel *model, LavMention name) {
    LAV_EACH (feature, model->features)
        if (mentions(name, &feature->id)) return true;
    return false;
}

bool lav_concepts_are_kin(const LavConcept *a, const LavConcept *b) {
    return lav_concept_is_a(a, b) || lav_concept_is_a(b, a);
}

static bool has_feature(const LavConcept *concept, const LavFeature *feature) {
    return !concept || lav_concept_is_a(concept, feature->concept);
}

/* Spelling */

static bool is_namesake(const LavName *a, const LavName *b) {
    return lav_same_text(a->name, b->name) && !lav_same_text(a->iri, b->iri);
}

static void spell(LavBuf *out, const LavWalk *walk, const LavName *id, bool is_ambiguous) {
    LavStr name = lav_str(id->name);
    LavPiece read = lav_scanner(name, LAV_NOWHERE).piece;
    bool plain =
        !is_ambiguous && read.kind == LAV_PIECE_NAME && read.text.length == name.length && !lav_piece_prefix(read).data;
    lav_buf_puts(out, plain ? id->name : lav_iri_short(walk->arena, &walk->prefixes, id->iri));
}

void lav_spell_node(LavBuf *out, const LavWalk *walk, const LavConcept *concept, const char *alias) {
    bool has_namesake = false;
    LAV_EACH (other, walk->model->concepts) has_namesake |= is_namesake(&other->id, &concept->id);
    /* A concept may begin a line, where this word begins a clause. */
    LavScanner in = lav_scanner(lav_str(concept->id.name), LAV_NOWHERE);
    spell(out, walk, &concept->id, has_namesake || lav_scanner_at_word(&in, "where"));
    if (alias) lav_buf_printf(out, " as %s", alias);
}

void lav_spell_feature(LavBuf *out, const LavWalk *walk, const LavConcept *concept, const LavFeature *feature) {
    bool has_namesake = false;
    LAV_EACH (other, walk->model->features)
        has_namesake |= has_feature(concept, other) && is_namesake(&other->id, &feature->id);
    spell(out, walk, &feature->id, has_namesake);
}

void lav_spell_relation(LavBuf *out, const LavWalk *walk, const LavRelation *relation) {
    bool has_namesake = false;
    LAV_EACH (other, walk->model->relations) has_namesake |= is_namesake(&other->id, &relation->id);
    spell(out, walk, &relation->id, has_namesake);
}

void lav_spell_arrow(LavBuf *out, const LavWalk *walk, const LavRelation *relation, bool backward, bool optional) {
    lav_buf_puts(out, backward ? " <-" : " -");
    lav_spell_relation(out, walk, relation);
    lav_buf_printf(out, "%s%s ", optional ? "?" : "", backward ? "-" : "->");
}

static void spell_edge(LavBuf *out, const LavWalk *walk, const LavRelation *relation) {
    lav_spell_node(out, walk, relation->from, NULL);
    lav_spell_arrow(out, walk, relation, false, false);
    lav_spell_node(out, walk, relation->to, NULL);
}

/* Looking up */

typedef struct {
    const LavWalk *walk;
    LavMention name;
    LAV_VEC(const LavName *) found; /* with different IRIs */
    LAV_VEC(const LavName *) others;
    bool by_alias; /* a former name, or one from lav:as, counts where no term has it as its own */
} Search;

static Search search_for(const LavWalk *walk, LavMention name) {
    return (Search){.walk = walk, .name = name};
}

static LavSuggestion nearest_other(const Search *search) {
    const LavWalk *walk = search->walk;
    LavMention name = search->name;
    LavSuggestion nearest = {.wanted = name.iri ? lav_local_name(name.iri) : name.text};
    LAV_EACH (id, search->others)
        lav_suggest(&nearest, id->name, name.iri ? lav_iri_short(walk->arena, &walk->prefixes, id->iri) : id->name);
    return nearest;
}

static bool mentions_alias(const LavModel *model, LavMention name, const LavName *id) {
    if (lav_mentioned_formerly(model, name, id)) return true;
    LAV_EACH (iri, id->as)
        if (name.iri ? lav_same_text(name.iri, iri) : lav_same_text(name.text, lav_local_name(iri))) return true;
    return false;
}

/* True if `id` is a new match. */
static bool offer(Search *search, const LavName *id) {
    const LavWalk *walk = search->walk;
    if (!(search->by_alias ? mentions_alias(walk->model, search->name, id) : mentions(search->name, id))) {
        LAV_PUSH(walk->arena, &search->others, id);
        return false;
    }
    LAV_EACH (found, search->found)
        if (lav_same_text(found->iri, id->iri)) return false;
    return LAV_PUSH(walk->arena, &search->found, id);
}

static bool goes_on_by_alias(Search *search) {
    return search->by_alias = !search->by_alias && !search->found.count;
}

static LavStatus accept_found(const Search *search, LavError **err) {
    const LavWalk *walk = search->walk;
    LavMention name = search->name;
    const LavName *id = search->found.items[0];
    const LavRetired *former = lav_former_name(walk->model, id, name.iri, name.text);
    lav_remind(walk->reminder, former ? former : lav_retired(walk->model, lav_str(id->iri)),
               name.iri ? &walk->prefixes : NULL, name.where);
    return lav_arena_status(walk->arena, err);
}

static LavStatus fail_with(const Search *search, LavBuf *hint, const char *message, LavError **err) {
    const char *advice = lav_buf_finish(hint, search->walk->arena);
    LAV_TRY(lav_arena_status(search->walk->arena, err));
    return lav_fail(err, LAV_ERR_QUERY, search->name.where, advice, "%s", message);
}

static LavStatus fail_ambiguous(const Search *search, const char *kind, LavError **err) {
    const LavWalk *walk = search->walk;
    LavBuf hint = {0};
    lav_buf_puts(&hint, "Write one of these:");
    LAV_EACH (id, search->found) {
        lav_buf_puts(&hint, LAV_CHOICE);
        spell(&hint, walk, id, true);
    }
    return fail_with(search, &hint, lav_format(walk->arena, "several %ss are called %s", kind, search->name.text), err);
}

static LavStatus fail_unknown(const Search *search, LavSuggestion nearest, const char *kind, LavError **err) {
    LavArena *arena = search->walk->arena;
    LavBuf hint = {0};
    lav_buf_puts(&hint, lav_suggestion_hint(arena, &nearest, "Run lavish show to see what it has."));
    return fail_with(search, &hint, lav_format(arena, "the global graph has no %s %s", kind, search->name.text), err);
}

/* Lists where the features of that name belong. */
static LavStatus fail_misplaced_feature(const Search *search, const char *message, LavError **err) {
    const LavWalk *walk = search->walk;
    LavBuf hint = {0};
    LAV_EACH (feature, walk->model->features) {
        if (!mentions(search->name, &feature->id)) continue;
        lav_buf_puts(&hint, hint.length ? " or " : "Did you mean ");
        lav_spell_node(&hint, walk, feature->concept, NULL);
        lav_buf_putc(&hint, '(');
        lav_spell_feature(&hint, walk, feature->concept, feature);
        lav_buf_putc(&hint, ')');
    }
    lav_buf_putc(&hint, '?');
    return fail_with(search, &hint, message, err);
}

LavStatus lav_lookup_concept(const LavWalk *walk, LavMention name, const LavConcept **out, LavError **err) {
    Search search = search_for(walk, name);
    do {
        LAV_EACH (concept, walk->model->concepts)
            if ((!search.by_alias || lav_mentioned_formerly(walk->model, name, &concept->id)) &&
                offer(&search, &concept->id))
        *out = concept;
    } while (goes_on_by_alias(&search));
    if (search.found.count == 1) return accept_found(&search, err);
    if (search.found.count) return fail_ambiguous(&search, "concept", err);
    if (lav_mentions_feature(walk->model, name))
        return fail_misplaced_feature(&search, lav_format(walk->arena, "%s is a feature, not a concept", name.text),
                                      err);
    LavSuggestion nearest = nearest_other(&search);
    LAV_EACH (node, walk->nodes)
        if (node->alias) lav_suggest(&nearest, node->alias, node->alias);
    return fail_unknown(&search, nearest, "concept", err);
}

static LavStatus fail_no_such_feature(const Search *search, const LavConcept *concept, LavError **err) {
    const LavWalk *walk = search->walk;
    const char *message = lav_format(walk->arena, "%s has no feature %s", concept->id.name, search->name.text);
    if (lav_mentions_feature(walk->model, search->name)) return fail_misplaced_feature(search, message, err);
    LavBuf hint = {0};
    LAV_EACH (relation, walk->model->relations) {
        if (!mentions(search->name, &relation->id) || !lav_concept_is_a(concept, relation->from)) continue;
        lav_buf_puts(&hint, "It is a relation. Write:" LAV_CHOICE);
        spell_edge(&hint, walk, relation);
        return fail_with(search, &hint, message, err);
    }
    const char *advice = lav_format(walk->arena, "Run lavish show %s to see its features.", concept->id.name);
    LavSuggestion nearest = nearest_other(search);
    lav_buf_puts(&hint, lav_suggestion_hint(walk->arena, &nearest, advice));
    return fail_with(search, &hint, message, err);
}

LavStatus lav_lookup_feature(const LavWalk *walk, const LavConcept *concept, LavMention name, const LavFeature **out,
                             LavError **err) {
    Search search = search_for(walk, name);
    do {
        LAV_EACH (feature, walk->model->features)
            if (has_feature(concept, feature) && offer(&search, &feature->id)) *out = feature;
    } while (goes_on_by_alias(&search));
    if (search.found.count == 1) return accept_found(&search, err);
    if (search.found.count) return fail_ambiguous(&search, "feature", err);
    if (concept) return fail_no_such_feature(&search, concept, err);
    if (lav_mentions_concept(walk->model, name))
        return lav_fail(err, LAV_ERR_QUERY, name.where,
                        "Put features in brackets after their concept, and -- or an arrow between concepts.",
                        "%s is a concept, not a feature", name.text);
    LAV_EACH (other, walk->model->concepts) offer(&search, &other->id);
    return fail_unknown(&search, nearest_other(&search), "concept or feature", err);
}

static LavStatus fail_no_such_relation(Search *search, const LavConcept *from, const LavConcept *to, LavError **err) {
    const LavWalk *walk = search->walk;
    LAV_EACH (relation, walk->model->relations) offer(search, &relation->id);
    if (!search->found.count && lav_mentions_feature(walk->model, search->name))
        return fail_misplaced_feature(
            search, lav_format(walk->arena, "%s is a feature, not a relation", search->name.text), err);
    if (!search->found.count) return fail_unknown(search, nearest_other(search), "relation", err);
    LavBuf hint = {0};
    lav_buf_puts(&hint, "The global graph has:");
    LAV_EACH (relation, walk->model->relations) {
        if (!mentions(search->name, &relation->id)) continue;
        lav_buf_puts(&hint, LAV_CHOICE);
        spell_edge(&hint, walk, relation);
    }
    const char *message =
        lav_format(walk->arena, "%s does not lead from %s to %s", search->name.text, from->id.name, to->id.name);
    return fail_with(search, &hint, message, err);
}

LavStatus lav_lookup_relation(const LavWalk *walk, const LavConcept *from, LavMention name, const LavConcept *to,
                              const LavRelation **out, LavError **err) {
    Search search = search_for(walk, name);
    do {
        LAV_EACH (relation, walk->model->relations) {
            bool fits = lav_concepts_are_kin(from, relation->from) && lav_concepts_are_kin(to, relation->to);
            if (fits && offer(&search, &relation->id)) *out = relation;
        }
    } while (goes_on_by_alias(&search));
    if (search.found.count == 1) return accept_found(&search, err);
    return search.found.count ? fail_ambiguous(&search, "relation", err)
                              : fail_no_such_relation(&search, from, to, err);
}

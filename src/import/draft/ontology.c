/* What an ontology adds to a draft: words. Its axioms would add triples that the mapping does not make. */
#include "base/file.h"
#include "base/suggest.h"
#include "import/draft/draft.h"
#include "import/foreign.h"

typedef struct {
    LavDraft *draft;
    const LavMonitor *monitor;
    const char *name; /* of its file */
    LavGraph graph;
    LavMap seen; /* the mapping's IRIs */
    size_t described;
} Ontology;

/* English, or else without a language, or else the first. */
static LavTerm annotation(const Ontology *ontology, const char *iri, const char *property) {
    LavStatements about = lav_graph_about(&ontology->graph, iri);
    LavTerm best = {0};
    LAV_EACH (statement, about) {
        LavTerm text = statement->object;
        if (!lav_says(statement, property) || !lav_type_is_literal(text.type)) continue;
        if (lav_same_text(text.language, "en") || (text.language && lav_starts_with(text.language, "en-"))) return text;
        if (!best.type || (best.language && !text.language)) best = text;
    }
    return best;
}

static bool take_words(const Ontology *ontology, LavDraftTerm *term, const char *iri) {
    term->label = annotation(ontology, iri, LAV_RDFS "label");
    term->comment = annotation(ontology, iri, LAV_RDFS "comment");
    if (!term->comment.type)
        term->comment = annotation(ontology, iri, "http://www.w3.org/2004/02/skos/core#definition");
    return term->label.type || term->comment.type;
}

/* Only in the ontology's own namespace, since of other vocabularies it mentions what it happens to need. */
static void warn_if_undefined(const Ontology *ontology, const char *iri, LavWhere where) {
    LavArena *arena = ontology->draft->arena;
    size_t length = (size_t)(lav_local_name(iri) - iri);
    if (!length || lav_graph_about(&ontology->graph, iri).count) return;
    const char *namespace = lav_or_empty(lav_str_copy(arena, (LavStr){iri, length}).data);
    const char *bare = lav_or_empty(lav_str_copy(arena, (LavStr){iri, length - 1}).data);
    if (!lav_graph_typed(&ontology->graph, namespace, LAV_OWL "Ontology") &&
        !lav_graph_typed(&ontology->graph, bare, LAV_OWL "Ontology"))
        return;
    LavSuggestion suggestion = {.wanted = iri + length};
    LAV_EACH (statement, ontology->graph.statements)
        if (lav_starts_with(statement->subject, namespace))
            lav_suggest(&suggestion, statement->subject + length, statement->subject + length);
    lav_warn(ontology->monitor, LAV_ERR_MAPPING, where, lav_suggestion_hint(arena, &suggestion, NULL),
             "%s does not define %s", ontology->name,
             lav_or_empty(lav_iri_short(arena, &ontology->draft->mapping->prefixes, iri)));
}

static void annotate(Ontology *ontology, LavDraftTerm *term) {
    bool has_words = false;
    LAV_EACH (iri, term->as) {
        if (!has_words) has_words = take_words(ontology, term, iri);
        if (lav_map_get(&ontology->seen, lav_str(iri))) continue;
        lav_map_put(ontology->draft->arena, &ontology->seen, lav_str(iri), iri);
        warn_if_undefined(ontology, iri, term->where);
    }
    ontology->described += has_words;
}

/* A concept without a class is best called by the range of the relation that leads to it. */
static void name_by_range(Ontology *ontology, const LavDraftMember *relation) {
    LavDraftTerm *target = &relation->target->term;
    const LavStatement *range = lav_graph_find(&ontology->graph, relation->term.as.items[0], LAV_RDFS "range");
    if (target->as.count || relation->target->has_children || target->label.type || target->comment.type) return;
    if (!range || range->object.type != LAV_TYPE_IRI ||
        !lav_graph_typed(&ontology->graph, lav_object(range), LAV_OWL "Class"))
        return;
    if (!take_words(ontology, target, lav_object(range))) return;
    target->wanted = lav_capitalised(ontology->draft->arena, lav_local_name(lav_object(range)), target->wanted);
    ontology->described++;
}

LavStatus lav_draft_annotate(LavDraft *draft, const char *path, const LavMonitor *monitor, const char **summary,
                             LavError **err) {
    Ontology ontology = {.draft = draft, .monitor = monitor, .name = lav_path_base(path)};
    const LavRdfFile *file = NULL;
    LAV_TRY(lav_foreign_read(draft->arena, path, &file, &ontology.graph, err));
    LAV_EACH (concept, draft->concepts) {
        annotate(&ontology, &concept->term);
        LAV_EACH (member, concept->members) {
            annotate(&ontology, &member->term);
            if (member->target) name_by_range(&ontology, member);
        }
    }
    if (!ontology.described)
        lav_warn(monitor, LAV_ERR_MAPPING, LAV_IN_FILE(path), "Is it the ontology that the mapping was written for?",
                 "this ontology has no label or comment for any of the mapping's terms");
    *summary = lav_format(draft->arena, "labels and comments of %zu term%s from %s", ontology.described,
                          ontology.described == 1 ? "" : "s", ontology.name);
    return lav_arena_status(draft->arena, err);
}

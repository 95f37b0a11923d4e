/* Reading what a statement should hold, or saying what it holds instead. */
#include <limits.h>

#include "base/suggest.h"
#include "catalog/build.h"

const char *lav_term_kind(const LavBuild *b, const char *iri) {
    if (lav_model_concept(b->model, iri)) return "concept";
    if (lav_model_feature(b->model, iri)) return "feature";
    return lav_map_get(&b->relations, lav_str(iri)) ? "relation" : NULL;
}

static void suggest_name(LavSuggestion *suggestion, const LavName *name) {
    lav_suggest(suggestion, name->name, name->iri);
}

static void fault_unknown(LavBuild *b, const LavStatement *at, const char *iri, const char *kind,
                          LavSuggestion *suggestion, const char *advice) {
    if (b->lacks_ontology || lav_is_faulty(b, iri)) return;
    const char *actual = lav_term_kind(b, iri), *shown = lav_shown(b, at, iri);
    if (suggestion->best) suggestion->best = lav_shown(b, at, suggestion->best);
    if (actual) {
        const char *hint = lav_suggestion_hint(b->arena, suggestion, lav_format(b->arena, "Name a %s here.", kind));
        lav_fault(b, at->where, hint, "%s is a %s, not a %s", shown, actual, kind);
    } else {
        lav_fault(b, at->where, lav_suggestion_hint(b->arena, suggestion, advice), "the global graph has no %s %s",
                  kind, shown);
    }
}

const LavConcept *lav_expect_concept(LavBuild *b, const LavStatement *at, const char *iri) {
    const LavConcept *found = iri ? lav_model_concept(b->model, iri) : NULL;
    if (found || !iri) return found;
    LavSuggestion suggestion = {.wanted = lav_local_name(iri)};
    LAV_EACH (concept, b->concepts) suggest_name(&suggestion, &concept->id);
    fault_unknown(b, at, iri, "concept", &suggestion, "Declare it in an ontology with \"a G:Concept\".");
    return NULL;
}

const LavFeature *lav_expect_feature(LavBuild *b, const LavStatement *at, const char *iri) {
    const LavFeature *found = iri ? lav_model_feature(b->model, iri) : NULL;
    if (found || !iri) return found;
    LavSuggestion suggestion = {.wanted = lav_local_name(iri)};
    LAV_EACH (feature, b->model->features) suggest_name(&suggestion, &feature->id);
    fault_unknown(b, at, iri, "feature", &suggestion, "Give it to a concept in an ontology with G:hasFeature.");
    return NULL;
}

const LavRelations *lav_expect_relations(LavBuild *b, const LavStatement *at, const char *iri) {
    const LavRelations *found = iri ? lav_map_get(&b->relations, lav_str(iri)) : NULL;
    if (found || !iri) return found;
    LavSuggestion suggestion = {.wanted = lav_local_name(iri)};
    LAV_EACH (relation, b->model->relations) suggest_name(&suggestion, &relation->id);
    fault_unknown(b, at, iri, "relation", &suggestion, "State it between two concepts in an ontology.");
    return NULL;
}

bool lav_expect_term(LavBuild *b, const LavStatement *at) {
    if (lav_term_kind(b, at->subject)) return true;
    if (!b->lacks_ontology && lav_mark_faulty(b, at->subject))
        lav_fault(b, at->where, "Check its spelling, or declare it.",
                  "%s belongs on a concept, a feature or a relation, which %s is not", lav_shown(b, at, at->predicate),
                  lav_shown(b, at, at->subject));
    return false;
}

LavAttribute *lav_expect_attribute(LavBuild *b, const LavStatement *at, const LavWrapper *wrapper, const char *name) {
    LavSuggestion suggestion = {.wanted = name};
    LAV_EACH (attribute, wrapper->attributes) {
        if (strcmp(attribute->name, name) == 0) return lav_unfinished(attribute);
        lav_suggest(&suggestion, attribute->name, attribute->name);
    }
    lav_fault(b, at->where, lav_suggestion_hint(b->arena, &suggestion, "Add it with S:hasAttribute."),
              "%s has no attribute %s", lav_shown(b, at, wrapper->id.iri), name);
    return NULL;
}

static void fault_object(LavBuild *b, const LavStatement *statement, const char *wanted, const char *hint) {
    const char *predicate = lav_shown(b, statement, statement->predicate);
    lav_fault(b, statement->where, hint, "%s takes %s, not %s",
              lav_says(statement, LAV_RDF "first") ? "this list" : predicate, wanted, lav_shown_object(b, statement));
}

const char *lav_expect_iri(LavBuild *b, const LavStatement *statement) {
    if (!statement) return NULL;
    if (statement->object.type == LAV_TYPE_IRI) return lav_object(statement);
    fault_object(b, statement, "an IRI", "Write one name, such as ex:name, without quotes or brackets.");
    return NULL;
}

const char *lav_expect_text(LavBuild *b, const LavStatement *statement) {
    if (!statement) return NULL;
    if (lav_type_is_literal(statement->object.type)) return lav_object(statement);
    fault_object(b, statement, "text", "Write it in double quotes.");
    return NULL;
}

bool lav_expect_flag(LavBuild *b, const LavStatement *statement) {
    if (!statement) return false;
    LavStr text = statement->object.text;
    if (lav_str_is(text, "true") || lav_str_is(text, "1")) return true;
    if (!lav_str_is(text, "false") && !lav_str_is(text, "0"))
        fault_object(b, statement, "true or false", "Write true, or leave it out.");
    return false;
}

const LavStatement *lav_at_most_one(LavBuild *b, LavStatements about, const char *predicate) {
    const LavStatement *first = NULL;
    LAV_EACH (statement, about) {
        if (!lav_says(statement, predicate)) continue;
        if (!first) {
            first = statement;
            continue;
        }
        lav_fault(b, statement->where, "Keep one of them.", "%s is both %s and %s", lav_shown(b, statement, predicate),
                  lav_shown_object(b, first), lav_shown_object(b, statement));
    }
    return first;
}

void lav_expect_texts(LavBuild *b, LavStatements about, const char *predicate, LavTexts *texts) {
    LAV_EACH (statement, about)
        if (lav_says(statement, predicate) && lav_expect_text(b, statement))
            LAV_PUSH(b->arena, texts, lav_object(statement));
}

unsigned lav_expect_count(LavBuild *b, const LavStatement *statement, unsigned least) {
    enum { MOST_DIGITS = 9 };
    const char *text = statement ? lav_object(statement) : NULL;
    if (!text) return 0;
    size_t digits = strspn(text, "0123456789");
    unsigned count = digits && digits <= MOST_DIGITS && !text[digits] ? (unsigned)strtoul(text, NULL, 10) : UINT_MAX;
    if (count >= least && count != UINT_MAX) return count;
    lav_fault(b, statement->where, NULL, "%s takes a whole number from %u, not %s",
              lav_shown(b, statement, statement->predicate), least, lav_shown_object(b, statement));
    return 0;
}

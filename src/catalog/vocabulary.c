/* Terms that are misspelt or misplaced, either of which would otherwise be passed over in silence. */
#include "catalog/vocabulary.h"

#include "base/ascii.h"
#include "base/suggest.h"
#include "catalog/build.h"

typedef enum {
    ANYWHERE = 0,
    ON_CONCEPT = 1 << 0,
    ON_SOURCE = 1 << 1,
    ON_WRAPPER = 1 << 2,
    ON_ATTRIBUTE = 1 << 3,
    ON_JOIN = 1 << 4,
    ON_PAGING = 1 << 5,
    ON_AUTH = 1 << 6,
} Place;

typedef struct {
    const char *iri;
    unsigned places;
} Term;

static const Term terms[] = {
    {.iri = LAV_G_CONCEPT},
    {.iri = LAV_G_FEATURE},
    {.iri = LAV_G_HAS_FEATURE},
    {.iri = LAV_G_HAS_DATATYPE},
    {.iri = LAV_S_DATA_SOURCE},
    {.iri = LAV_S_WRAPPER},
    {.iri = LAV_S_ATTRIBUTE},
    {.iri = LAV_S_HAS_WRAPPER},
    {.iri = LAV_S_HAS_ATTRIBUTE, .places = ON_WRAPPER},
    {.iri = LAV_SUBCLASS_OF},
    {.iri = LAV_RDFS "domain"},
    {.iri = LAV_RDFS "range"},
    {.iri = LAV_RDFS "member"}, /* these four are no slips for the lav: terms of the same name */
    {.iri = LAV_RDFS "Datatype"},
    {.iri = LAV_XSD "Name"},
    {.iri = LAV_RDF "first"},
    {.iri = LAV_SAME_AS},
    {.iri = LAV_OWL "hasKey"},
    {.iri = LAV_TERM("iri"), .places = ON_CONCEPT},
    {.iri = LAV_TERM("blank"), .places = ON_CONCEPT},
    {.iri = LAV_TERM("encoding"), .places = ON_CONCEPT},
    {.iri = LAV_TERM("as"), .places = ON_CONCEPT},
    {.iri = LAV_TERM("prefer"), .places = ON_CONCEPT},
    {.iri = LAV_TERM("source"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("version"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("location"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("format"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("records"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("missing"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("when"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("filter"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("replaces"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("needsKey"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("verbatim"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("combine"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("separator"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("namespaces"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("charset"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("member"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("headerRow"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("footerRows"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("quotes"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("shortRows"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("unpivot"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("method"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("body"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("proxy"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("auth"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("paging"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("forEach"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("parallel"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("retries"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("rateLimit"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("timeout"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("maxAge"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("stream"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("time"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("window"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("emptyOn"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("command"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("header"), .places = ON_WRAPPER | ON_AUTH},
    {.iri = LAV_TERM("query"), .places = ON_WRAPPER | ON_AUTH},
    {.iri = LAV_TERM("page"), .places = ON_PAGING},
    {.iri = LAV_TERM("offset"), .places = ON_PAGING},
    {.iri = LAV_TERM("cursor"), .places = ON_PAGING},
    {.iri = LAV_TERM("first"), .places = ON_PAGING},
    {.iri = LAV_TERM("next"), .places = ON_PAGING},
    {.iri = LAV_TERM("hasMore"), .places = ON_PAGING},
    {.iri = LAV_TERM("isLast"), .places = ON_PAGING},
    {.iri = LAV_TERM("total"), .places = ON_PAGING},
    {.iri = LAV_TERM("pageCount"), .places = ON_PAGING},
    {.iri = LAV_TERM("items"), .places = ON_PAGING},
    {.iri = LAV_TERM("maxPages"), .places = ON_PAGING},
    {.iri = LAV_TERM("bearer"), .places = ON_AUTH},
    {.iri = LAV_TERM("apiKey"), .places = ON_AUTH},
    {.iri = LAV_TERM("user"), .places = ON_AUTH},
    {.iri = LAV_TERM("password"), .places = ON_AUTH},
    {.iri = LAV_TERM("tokenUrl"), .places = ON_AUTH},
    {.iri = LAV_TERM("clientId"), .places = ON_AUTH},
    {.iri = LAV_TERM("clientSecret"), .places = ON_AUTH},
    {.iri = LAV_TERM("scope"), .places = ON_AUTH},
    {.iri = LAV_TERM("base"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("join"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("relation"), .places = ON_JOIN},
    {.iri = LAV_TERM("parent"), .places = ON_JOIN},
    {.iri = LAV_TERM("on"), .places = ON_JOIN},
    {.iri = LAV_TERM("reads"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("attribute"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("name"), .places = ON_ATTRIBUTE | ON_SOURCE},
    {.iri = LAV_TERM("path"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("optional"), .places = ON_WRAPPER | ON_ATTRIBUTE},
    {.iri = LAV_TERM("split"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("decimalMark"), .places = ON_WRAPPER | ON_ATTRIBUTE},
    {.iri = LAV_TERM("recode"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("expr"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("dateFormat"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("lang"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("datatype"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("via"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("localId"), .places = ON_ATTRIBUTE},
    {.iri = LAV_TERM("ignores"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("frozen"), .places = ON_WRAPPER},
    {.iri = LAV_TERM("holds"), .places = ON_WRAPPER},
};

static const Term *find_term(const char *iri) {
    for (size_t i = 0; i < LAV_COUNT(terms); i++)
        if (strcmp(terms[i].iri, iri) == 0) return &terms[i];
    return NULL;
}

bool lav_is_known_term(const char *iri) {
    return find_term(iri) != NULL;
}

static bool is_mdm_name(const char *iri) {
    return lav_starts_with(iri, LAV_GLOBAL) || lav_starts_with(iri, LAV_SOURCE);
}

bool lav_is_vocabulary(const char *iri) {
    static const char *const namespaces[] = {LAV_RDF, LAV_RDFS, LAV_OWL, LAV_XSD, LAV_VOCABULARY};
    for (size_t i = 0; i < LAV_COUNT(namespaces); i++)
        if (lav_starts_with(iri, namespaces[i])) return true;
    return is_mdm_name(iri) && find_term(iri);
}

/* We know all of lav:, but only a part of the other vocabularies, so there it takes a near miss to make a fault. */
static void check_spelling(LavBuild *b, const LavStatement *at, const char *iri) {
    bool ours = lav_starts_with(iri, LAV_VOCABULARY);
    if (!(lav_is_vocabulary(iri) || is_mdm_name(iri)) || find_term(iri)) return;
    LavSuggestion suggestion = {.wanted = lav_local_name(iri)};
    for (size_t i = 0; i < LAV_COUNT(terms); i++) {
        const char *term = terms[i].iri, *name = lav_local_name(term);
        if (ours || (is_mdm_name(iri) && is_mdm_name(term)) ||
            lav_ascii_equal_in_any_case(lav_str(name), lav_str(suggestion.wanted)))
            lav_suggest(&suggestion, name, term);
    }
    if (!ours && !suggestion.best) return;
    if (suggestion.best) suggestion.best = lav_shown(b, at, suggestion.best);
    const char *hint = lav_suggestion_hint(b->arena, &suggestion, "The reference for wrappers lists the lav: terms.");
    lav_fault(b, at->where, hint, "there is no term %s", lav_shown(b, at, iri));
    lav_mark_faulty(b, iri);
    if (lav_says(at, LAV_RDF_TYPE) || lav_says(at, iri)) lav_mark_faulty(b, at->subject);
    if (is_mdm_name(iri) && lav_says(at, iri)) lav_mark_faulty(b, lav_object(at));
}

static void check_terms(LavBuild *b, const LavGraph *graph) {
    LAV_EACH (statement, graph->statements) {
        bool is_type = lav_says(statement, LAV_RDF_TYPE) && statement->object.type == LAV_TYPE_IRI;
        check_spelling(b, statement, is_type ? lav_object(statement) : statement->predicate);
    }
}

static bool is_about_global_graph(const LavStatement *statement) {
    return lav_says(statement, LAV_G_HAS_FEATURE) || lav_says_type(statement, LAV_G_CONCEPT) ||
           lav_says_type(statement, LAV_G_FEATURE) || lav_says(statement, LAV_OWL "hasKey");
}

typedef struct {
    LavMap sources, wrappers, attributes, joins, pagings, auths; /* sets of nodes */
    LavMap reported;
} Roles;

static unsigned places_of(const LavBuild *b, const Roles *roles, const LavGraph *graph, const char *node) {
    /* Reading the global graph checks that it is a concept. */
    if (graph == &b->graphs.global) return ON_CONCEPT;
    unsigned places = ANYWHERE;
    if (graph != &b->graphs.source) return places;
    if (lav_map_get(&roles->attributes, lav_str(node))) places |= ON_ATTRIBUTE;
    if (lav_map_get(&roles->wrappers, lav_str(node))) places |= ON_WRAPPER;
    if (lav_map_get(&roles->sources, lav_str(node))) places |= ON_SOURCE;
    if (lav_map_get(&roles->joins, lav_str(node))) places |= ON_JOIN;
    if (lav_map_get(&roles->pagings, lav_str(node))) places |= ON_PAGING;
    if (lav_map_get(&roles->auths, lav_str(node))) places |= ON_AUTH;
    return places;
}

static void fault_misplaced(LavBuild *b, const LavStatement *at, unsigned places) {
    const char *term = lav_shown(b, at, at->predicate), *subject = lav_shown(b, at, at->subject);
    if (places & ON_CONCEPT) {
        lav_fault(b, at->where, "Move it to a file in ontologies/.", "%s belongs in the global graph",
                  lav_says(at, LAV_RDF_TYPE) ? subject : term);
    } else if (places & ON_WRAPPER) {
        lav_fault(b, at->where, "A wrapper is declared \"a S:Wrapper\" in a file in wrappers/, outside any braces.",
                  "%s belongs on a wrapper, which %s is not", term, subject);
    } else if (places & (ON_PAGING | ON_AUTH)) {
        const char *owner = places & ON_PAGING ? "lav:paging" : "lav:auth";
        lav_fault(b, lav_only_line(at->where), lav_format(b->arena, "Write %s [ %s … ].", owner, term),
                  "%s belongs in a wrapper's %s", term, owner);
    } else if (places & ON_JOIN) {
        lav_fault(b, at->where, "A join is what follows a wrapper's lav:join.", "%s belongs on a join, which %s is not",
                  term, subject);
    } else {
        lav_fault(b, at->where, "An attribute is what follows a wrapper's S:hasAttribute.",
                  "%s belongs on an attribute, which %s is not", term, subject);
    }
}

static void check_places(LavBuild *b, Roles *roles, const LavGraph *graph) {
    LAV_EACH (statement, graph->statements) {
        const Term *term = find_term(statement->predicate);
        unsigned wanted = term ? term->places : ANYWHERE;
        if (graph == &b->graphs.source && is_about_global_graph(statement)) wanted = ON_CONCEPT;
        if (wanted == ANYWHERE || lav_is_faulty(b, statement->subject)) continue;
        unsigned actual = places_of(b, roles, graph, statement->subject);
        if (wanted & actual || (!actual && b->lacks_wrappers && wanted != ON_CONCEPT)) continue;
        /* Of something that is nothing we know, once is enough. */
        LavStr subject = lav_str(statement->subject);
        if (!(actual & ~ON_CONCEPT) && lav_map_get(&roles->reported, subject)) continue;
        lav_map_put(b->arena, &roles->reported, subject, statement);
        fault_misplaced(b, statement, wanted);
    }
}

static void note_roles(LavBuild *b, Roles *roles, const LavGraph *graph) {
    LAV_EACH (statement, graph->statements) {
        LavStr subject = lav_str(statement->subject);
        if (lav_says(statement, LAV_S_HAS_WRAPPER) || lav_says_type(statement, LAV_S_DATA_SOURCE))
            lav_map_put(b->arena, &roles->sources, subject, statement);
        if (graph == &b->graphs.source && lav_says_type(statement, LAV_S_WRAPPER))
            lav_map_put(b->arena, &roles->wrappers, subject, statement);
        if (graph == &b->graphs.source && lav_says_type(statement, LAV_S_ATTRIBUTE))
            lav_map_put(b->arena, &roles->attributes, subject, statement);
        if (lav_says(statement, LAV_TERM("join")))
            lav_map_put(b->arena, &roles->joins, statement->object.text, statement);
        if (lav_says(statement, LAV_TERM("paging")))
            lav_map_put(b->arena, &roles->pagings, statement->object.text, statement);
        if (lav_says(statement, LAV_TERM("auth")))
            lav_map_put(b->arena, &roles->auths, statement->object.text, statement);
        if (!lav_says(statement, LAV_S_HAS_ATTRIBUTE) && !lav_says(statement, LAV_TERM("reads"))) continue;
        lav_map_put(b->arena, &roles->attributes, statement->object.text, statement);
        /* The fault is the wrapper's. */
        if (graph != &b->graphs.source) lav_mark_faulty(b, lav_object(statement));
    }
}

void lav_check_vocabulary(LavBuild *b) {
    LavGraphList graphs = {0};
    LAV_PUSH(b->arena, &graphs, &b->graphs.global);
    LAV_PUSH(b->arena, &graphs, &b->graphs.source);
    LAV_EACH (graph, b->graphs.named) LAV_PUSH(b->arena, &graphs, graph);
    Roles roles = {0};
    LAV_EACH (graph, graphs) {
        check_terms(b, graph);
        note_roles(b, &roles, graph);
    }
    LAV_EACH (graph, graphs) check_places(b, &roles, graph);
}

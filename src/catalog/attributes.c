/* A wrapper's signature, and the expressions over it. */
#include "base/suggest.h"
#include "catalog/build.h"
#include "sparql/parse.h"

/* Expressions */

typedef enum { OVER_DOCUMENT, OVER_ROW, OVER_VALUE } Scope;

/* Out of its scope ?value keeps its place, under a name that no expression can spell. */
static LavTexts variables_in(LavArena *arena, const LavWrapper *wrapper, Scope scope) {
    LavTexts names = lav_wrapper_variables(arena, wrapper);
    if (lav_arena_failed(arena)) return names;
    if (scope != OVER_VALUE) names.items[LAV_VAR_VALUE] = "";
    if (scope == OVER_DOCUMENT) names.items[LAV_VAR_TIME] = "_time";
    if (scope == OVER_DOCUMENT) names.count = LAV_VAR_ATTRIBUTES;
    return names;
}

static void fault_variable(LavBuild *b, const LavStatement *at, const char *name, LavTexts known, Scope scope) {
    static const char *const advice[] = {
        [OVER_DOCUMENT] = "It chooses documents, so it can use only ?_file and ?_location, and in a stream ?_time.",
        [OVER_ROW] = "It can use the wrapper's attributes by name, ?_file and ?_location.",
        [OVER_VALUE] = "It can use ?value, the wrapper's attributes by name, ?_file and ?_location.",
    };
    LavSuggestion suggestion = {.wanted = name};
    LAV_EACH (candidate, known)
        if (*candidate) lav_suggest(&suggestion, candidate, candidate);
    if (suggestion.best) suggestion.best = lav_format(b->arena, "?%s", suggestion.best);
    lav_fault(b, at->where, lav_suggestion_hint(b->arena, &suggestion, advice[scope]), "%s has no variable ?%s",
              lav_shown(b, at, at->predicate), name);
}

static LavWhere inside_quotes(const LavStatement *at) {
    LavWhere where = at->where;
    LavStr token = at->token;
    if (token.length) where.column = at->column + (token.length >= 6 && token.data[1] == token.data[0] ? 3 : 1);
    return where;
}

static const LavExpr *read_expr(LavBuild *b, const LavWrapper *wrapper, const LavStatement *at, Scope scope) {
    if (!lav_expect_text(b, at)) return NULL;
    LavTexts names = variables_in(b->arena, wrapper, scope), known = names;
    const LavExpr *expr = NULL;
    LavError *errors = NULL;
    if (lav_arena_failed(b->arena)) return NULL;
    if (lav_sparql_parse_expr(b->arena, at->object.text, inside_quotes(at), &at->file->prefixes, &names, &expr,
                              &errors) != LAV_OK) {
        lav_faults_copy(b, errors);
        lav_error_free(errors);
        return NULL;
    }
    for (size_t i = known.count; i < names.count; i++) fault_variable(b, at, names.items[i], known, scope);
    return names.count == known.count ? expr : NULL;
}

/* An expression sees the attributes as they were read, and one that is only computed was not read. */
static void check_inputs(LavBuild *b, const LavWrapper *wrapper, const LavAttributeDraft *draft) {
    LavVars vars = {0};
    if (draft->attribute->expr) lav_expr_vars(b->arena, draft->attribute->expr, &vars);
    LAV_EACH (var, vars) {
        const LavAttribute *input =
            var < LAV_VAR_ATTRIBUTES ? NULL : wrapper->attributes.items[var - LAV_VAR_ATTRIBUTES];
        if (!input || input->field != LAV_NONE) continue;
        const char *hint = input == draft->attribute ? "An attribute's own value is ?value."
                                                     : "Repeat its expression here, or give it a lav:path.";
        lav_fault(b, lav_at_most_one(b, draft->about, LAV_TERM("expr"))->where, hint,
                  "?%s never has a value here, because lav:expr sees attributes before they are computed", input->name);
    }
}

/* One attribute */

static void read_field(LavBuild *b, LavWrapper *wrapper, const LavAttributeDraft *draft) {
    LavAttribute *attribute = draft->attribute;
    const LavStatement *path = lav_at_most_one(b, draft->about, LAV_TERM("path"));
    bool optional = lav_expect_flag(b, lav_at_most_one(b, draft->about, LAV_TERM("optional")));
    LavFieldPath field = {attribute->name, optional, attribute->where};
    if (path && lav_expect_text(b, path)) {
        field = (LavFieldPath){lav_object(path), optional, path->where};
    } else if (attribute->expr && !lav_expr_reads(attribute->expr, LAV_VAR_VALUE)) {
        return;
    }
    attribute->field = wrapper->selection.fields.count;
    /* A faulty expression may not have needed the default path, so that must not be blamed. */
    bool in_doubt =
        !path && (!*attribute->name || (!attribute->expr && lav_at_most_one(b, draft->about, LAV_TERM("expr"))));
    if (!in_doubt) LAV_PUSH(b->arena, &wrapper->selection.fields, field);
}

/* False if it is unclear what the attribute fills. */
static bool read_feature(LavBuild *b, const LavAttributeDraft *draft) {
    const LavStatement *link = NULL;
    LAV_EACH (statement, draft->about) {
        if (!lav_says(statement, LAV_SAME_AS)) continue;
        if (link) {
            lav_fault(b, statement->where, "An attribute fills one feature. Use another attribute for the second.",
                      "the attribute %s is linked to two features, %s and %s", draft->attribute->name,
                      lav_shown_object(b, link), lav_shown_object(b, statement));
            return false;
        }
        link = statement;
    }
    const LavFeature *feature = lav_expect_feature(b, link, lav_expect_iri(b, link));
    draft->attribute->feature = feature;
    return !link || (feature && !lav_is_faulty(b, feature->id.iri));
}

static bool read_via(LavBuild *b, LavAttributeDraft *draft) {
    const LavStatement *via = lav_at_most_one(b, draft->about, LAV_TERM("via"));
    LavStatements steps = {0};
    if (!via) return true;
    if (!lav_graph_list(b->arena, &b->graphs.source, via, &steps)) {
        steps.count = 0;
        LAV_PUSH(b->arena, &steps, via);
    } else if (!steps.count) {
        lav_fault(b, via->where, "Name a relation, list several that follow each other, or leave it out.",
                  "lav:via is an empty list");
    }
    bool sound = steps.count > 0;
    LAV_EACH (step, steps)
        sound &= lav_expect_relations(b, step, lav_expect_iri(b, step)) && !lav_is_faulty(b, lav_object(step));
    if (sound && draft->attribute->feature) draft->via = steps;
    return sound;
}

static bool read_attribute(LavBuild *b, LavWrapper *wrapper, LavAttributeDraft *draft) {
    LavAttribute *attribute = draft->attribute;
    lav_read_recode(b, wrapper, draft);
    attribute->expr = read_expr(b, wrapper, lav_at_most_one(b, draft->about, LAV_TERM("expr")), OVER_VALUE);
    read_field(b, wrapper, draft);
    lav_read_attribute_steps(b, draft);
    bool has_feature = read_feature(b, draft);
    if (has_feature) lav_read_qualifiers(b, wrapper, draft);
    return read_via(b, draft) && has_feature && !lav_is_faulty(b, draft->node);
}

/* The signature */

/* What holds for one wrapper only, of an attribute that several share, is on a node that the wrapper lav:reads. */
static LavMap find_readings(LavBuild *b, LavStatements about) {
    LavMap attributes = {0}, readings = {0};
    LAV_EACH (statement, about)
        if (lav_says(statement, LAV_S_HAS_ATTRIBUTE))
            lav_map_put(b->arena, &attributes, statement->object.text, statement);
    LAV_EACH (reads, about) {
        if (!lav_says(reads, LAV_TERM("reads"))) continue;
        const LavStatement *of =
            lav_at_most_one(b, lav_graph_about(&b->graphs.source, lav_object(reads)), LAV_TERM("attribute"));
        if (of && lav_map_get(&attributes, of->object.text) && !lav_map_get(&readings, of->object.text)) {
            lav_map_put(b->arena, &readings, of->object.text, lav_object(reads));
        } else {
            lav_fault(b, reads->where, "Write [ lav:attribute ex:a ; lav:path \"…\" ], once for an attribute.",
                      "lav:reads must name another of the wrapper's attributes");
        }
    }
    return readings;
}

static LavStatements statements_about(LavBuild *b, const char *node, const LavMap *readings) {
    const LavGraph *graph = &b->graphs.source;
    const char *reading = lav_map_get(readings, lav_str(node));
    LavStatements shared = lav_graph_about(graph, node), all = {0};
    if (!reading) return shared;
    LavStatements own = lav_graph_about(graph, reading);
    LAV_EACH (statement, shared) LAV_PUSH(b->arena, &all, statement);
    LAV_EACH (statement, own) LAV_PUSH(b->arena, &all, statement);
    return all;
}

static const char *read_name(LavBuild *b, const LavStatement *has, LavStatements about) {
    const LavStatement *named = lav_at_most_one(b, about, LAV_TERM("name"));
    const char *name = has->object.type == LAV_TYPE_IRI ? lav_local_name(lav_object(has)) : "";
    if (named && !(name = lav_expect_text(b, named))) return "";
    if (!*name && !lav_is_faulty(b, lav_object(has)))
        lav_fault(b, has->where, "Give it one with lav:name.", "this attribute has no name");
    return name;
}

static void add_attribute(LavBuild *b, LavWrapperDraft *draft, LavMap *names, const LavStatement *has,
                          LavStatements about) {
    if (lav_type_is_literal(has->object.type)) {
        lav_fault(b, has->where, "Write [ lav:name \"…\" ; owl:sameAs ex:feature ].", "%s is text, not an attribute",
                  lav_shown_object(b, has));
        draft->is_unclear = true;
        return;
    }
    LavAttribute *attribute = LAV_NEW(b->arena, LavAttribute);
    if (!attribute) return;

    *attribute = (LavAttribute){read_name(b, has, about), has->where, .field = LAV_NONE, .column = LAV_NONE};
    if (*attribute->name && lav_map_get(names, lav_str(attribute->name)))
        lav_fault(b, has->where, "Give each its own lav:name; they may still share a lav:path.",
                  "%s has two attributes named %s", lav_shown(b, has, has->subject), attribute->name);
    lav_map_put(b->arena, names, lav_str(attribute->name), attribute);
    LAV_PUSH(b->arena, &draft->attributes, (LavAttributeDraft){attribute, lav_object(has), .about = about});
    LAV_PUSH(b->arena, &draft->wrapper->attributes, attribute);
}

void lav_read_attributes(LavBuild *b, LavWrapperDraft *draft) {
    LavWrapper *wrapper = draft->wrapper;
    LavStatements about = lav_graph_about(&b->graphs.source, wrapper->id.iri);
    LavMap names = {0}, readings = find_readings(b, about);
    lav_read_wrapper_steps(b, wrapper, about);
    LAV_EACH (statement, about)
        if (lav_says(statement, LAV_S_HAS_ATTRIBUTE))
            add_attribute(b, draft, &names, statement, statements_about(b, lav_object(statement), &readings));
    lav_apply_attribute_links(b, draft);
    for (size_t i = 0; i < draft->attributes.count; i++)
        if (!read_attribute(b, wrapper, &draft->attributes.items[i])) draft->is_unclear = true;
    LAV_EACH (attribute, draft->attributes) check_inputs(b, wrapper, &attribute);
    wrapper->when = read_expr(b, wrapper, lav_at_most_one(b, about, LAV_TERM("when")), OVER_DOCUMENT);
    wrapper->filter = read_expr(b, wrapper, lav_at_most_one(b, about, LAV_TERM("filter")), OVER_ROW);
}

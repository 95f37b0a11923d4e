/* lav:join: a relation between the rows of two wrappers. Each pair of wrappers gives a derived one. */
#include "base/suggest.h"
#include "catalog/mapping.h"

#define EXAMPLE "Write lav:join [ lav:relation ex:r ; lav:parent \"source\" ; lav:on ( \"ours\" \"theirs\" ) ]."

/* One lav:join, as it is written. */
typedef struct {
    LavBuild *build;
    const LavWrapperDraft *child;
    const LavStatement *at;
    LavRelations relations; /* those with its IRI that lead from one of the child's instances */
    LavStatements on;       /* a child's attribute, then a parent's, and so on */
} Stated;

bool lav_is_joined(const LavBuild *b, const LavWrapperDraft *draft, const char *relation) {
    LavStatements about = lav_graph_about(&b->graphs.source, draft->wrapper->id.iri);
    LAV_EACH (join, about) {
        if (!lav_says(join, LAV_TERM("join"))) continue;
        const LavStatement *named = lav_graph_find(&b->graphs.source, lav_object(join), LAV_TERM("relation"));
        if (named && lav_object_is(named, relation)) return true;
    }
    return false;
}

static const char *shown(const Stated *s, const LavName *name) {
    return lav_shown(s->build, s->at, name->iri);
}

/* The two ends */

static bool fills(const LavWrapper *wrapper, const LavConcept *concept) {
    LAV_EACH (instance, wrapper->instances)
        if (lav_instance_is_a(instance, concept)) return true;
    return false;
}

/* The one plain instance of a concept that the wrapper fills, or else the one role. */
static LavInstance *instance_at(const Stated *s, const LavWrapper *wrapper, const LavConcept *concept) {
    const LavInstance *found = NULL;
    LAV_EACH (instance, wrapper->instances) {
        if (!lav_instance_is_a(instance, concept) || (found && !found->via && instance->via)) continue;
        if (found) {
            lav_fault(s->build, s->at->where, "Map the one that is meant in a wrapper of its own.",
                      "the join is ambiguous: %s has several instances of %s", shown(s, &wrapper->id),
                      shown(s, &concept->id));
            return NULL;
        }
        found = instance;
    }
    return lav_unfinished(found);
}

/* An attribute without a feature becomes the instance's, so that their lists pair up. */
static bool add_condition(const Stated *s, LavJoinEnd *end, const LavStatement *name) {
    LavAttribute *attribute = lav_expect_attribute(s->build, name, end->wrapper, lav_object(name));
    if (!attribute) return false;
    if (!attribute->instance) attribute->instance = end->instance;
    if (attribute->instance == end->instance) return LAV_PUSH(s->build->arena, &end->on, attribute);
    lav_fault(s->build, name->where, "Join on another attribute with the same lav:path, and without owl:sameAs.",
              "the attribute %s of %s belongs to another instance than the %s that is joined", attribute->name,
              shown(s, &end->wrapper->id), shown(s, &lav_instance_concept(end->instance)->id));
    return false;
}

/* `first` is its first name in lav:on. */
static bool read_end(const Stated *s, const LavWrapper *wrapper, const LavConcept *concept, size_t first,
                     LavJoinEnd *end) {
    LavInstance *instance = instance_at(s, wrapper, concept);
    if (!instance) return false;
    instance->is_joined = true;
    *end = (LavJoinEnd){.wrapper = wrapper, .instance = instance};
    bool sound = true;
    for (size_t i = first; i < s->on.count; i += 2) sound &= add_condition(s, end, s->on.items[i]);
    return sound;
}

static bool is_text_or_integer(LavDatatype datatype) {
    return datatype.type == LAV_TYPE_STRING || datatype.type == LAV_TYPE_INTEGER;
}

static bool check_types(const Stated *s, const LavAttribute *ours, const LavAttribute *theirs) {
    LavDatatype a = lav_attribute_datatype(ours), b = lav_attribute_datatype(theirs);
    if (a.iri && b.iri && (lav_datatype_equal(a, b) || (is_text_or_integer(a) && is_text_or_integer(b)))) return true;
    lav_fault(s->build, s->at->where,
              "Join on attributes of one datatype, or on ones without owl:sameAs, which are text.",
              "the types of %s and %s can't be compared in a join", ours->name, theirs->name);
    return false;
}

/* Derived wrappers */

static void derive(const Stated *s, const LavRelation *relation, const LavWrapper *parent) {
    LavArena *arena = s->build->arena;
    LavWrapper *child = s->child->wrapper, *derived = LAV_NEW(arena, LavWrapper);
    LavJoin *join = LAV_NEW(arena, LavJoin);
    if (!derived || !join) return;
    join->relation = relation;
    bool has_child = read_end(s, child, relation->from, 0, &join->child);
    if (!read_end(s, parent, relation->to, 1, &join->parent) || !has_child) return;
    for (size_t i = 0; i < join->child.on.count && i < join->parent.on.count; i++)
        if (!check_types(s, join->child.on.items[i], join->parent.on.items[i])) return;
    *derived = (LavWrapper){
        .id = child->id, .source = child->source, .version = child->version, .release = child->release, .join = join};
    derived->id.name = lav_format(arena, "%s⋈%s", child->id.name, parent->id.name);
    if (parent->locations.count) derived->locations = child->locations;
    LAV_PUSH(arena, &child->joins, derived);
}

static bool has_attribute(const LavWrapper *wrapper, const char *name) {
    LAV_EACH (attribute, wrapper->attributes)
        if (strcmp(attribute->name, name) == 0) return true;
    return false;
}

static bool has_conditions(const Stated *s, const LavWrapper *parent) {
    for (size_t i = 1; i < s->on.count; i += 2)
        if (!has_attribute(parent, lav_object(s->on.items[i]))) return false;
    return true;
}

/* A wrapper that lacks the attributes merely mentions the concept, unless none of its release has them. */
static bool is_parent(const Stated *s, const LavWrapper *wrapper, const LavConcept *concept) {
    if (!fills(wrapper, concept)) return false;
    if (has_conditions(s, wrapper)) return true;
    LAV_EACH (other, wrapper->source->wrappers)
        if (other->release == wrapper->release && fills(other, concept) && has_conditions(s, other)) return false;
    return true;
}

static const LavSource *expect_source(const Stated *s, const LavStatement *at) {
    LavBuild *b = s->build;
    LavSuggestion suggestion = {.wanted = lav_expect_text(b, at)};
    if (!suggestion.wanted) return NULL;
    LAV_EACH (source, b->model->sources) {
        if (strcmp(source->name, suggestion.wanted) == 0) return source;
        lav_suggest(&suggestion, source->name, source->name);
    }
    if (!b->lacks_wrappers)
        lav_fault(b, at->where,
                  lav_suggestion_hint(b->arena, &suggestion, "Name the lav:source of the parent's wrappers."),
                  "there is no source %s", suggestion.wanted);
    return NULL;
}

static void read_parent(const Stated *s, const LavStatement *at) {
    const LavSource *source = expect_source(s, at);
    if (!source) return;
    bool found = s->build->lacks_wrappers;
    LAV_EACH (wrapper, source->wrappers) {
        if (s->build->drafts.items[wrapper->index]->is_unclear) return;
        LAV_EACH (relation, s->relations) {
            if (!is_parent(s, wrapper, relation->to)) continue;
            derive(s, relation, wrapper);
            found = true;
        }
    }
    const LavRelation *relation = s->relations.items[0];
    if (!found)
        lav_fault(s->build, at->where, "Name a source that fills the relation's far end.",
                  "%s leads to %s, which no wrapper of %s fills", shown(s, &relation->id), shown(s, &relation->to->id),
                  source->name);
}

/* As stated */

static bool read_relations(Stated *s, const LavStatement *at) {
    LavBuild *b = s->build;
    const LavRelations *namesakes = lav_expect_relations(b, at, lav_expect_iri(b, at));
    if (!namesakes || lav_is_faulty(b, lav_object(at))) return false;
    LAV_EACH (relation, *namesakes)
        if (fills(s->child->wrapper, relation->from)) LAV_PUSH(b->arena, &s->relations, relation);
    if (!s->relations.count)
        lav_fault(b, at->where, "State the join in the wrapper that the relation leads from.",
                  "%s leads from %s, which %s does not fill", lav_shown_object(b, at),
                  shown(s, &namesakes->items[0]->from->id), shown(s, &s->child->wrapper->id));
    return s->relations.count > 0;
}

static bool read_conditions(Stated *s, const LavStatement *at) {
    LavBuild *b = s->build;
    bool sound = lav_graph_list(b->arena, &b->graphs.source, at, &s->on) && s->on.count && s->on.count % 2 == 0;
    if (!sound) {
        lav_fault(b, at->where, "List an attribute of this wrapper and then the parent's that it must equal.",
                  "lav:on takes a list of names, in pairs");
        return false;
    }
    LAV_EACH (name, s->on) sound &= lav_expect_text(b, name) != NULL;
    return sound;
}

static void read_join(LavBuild *b, const LavWrapperDraft *child, const LavStatement *at) {
    static const char *const needed[] = {LAV_TERM("relation"), LAV_TERM("parent"), LAV_TERM("on")};
    Stated s = {.build = b, .child = child, .at = at};
    for (size_t i = 0; i < LAV_COUNT(needed); i++) {
        if (lav_graph_find(&b->graphs.source, lav_object(at), needed[i])) continue;
        if (!lav_is_faulty(b, lav_object(at)))
            lav_fault(b, at->where, EXAMPLE, "this join has no %s", lav_shown(b, at, needed[i]));
        return;
    }
    LavStatements about = lav_graph_about(&b->graphs.source, lav_object(at));
    bool has_relations = read_relations(&s, lav_at_most_one(b, about, LAV_TERM("relation")));
    if (!read_conditions(&s, lav_at_most_one(b, about, LAV_TERM("on"))) || !has_relations) return;
    LAV_EACH (statement, about)
        if (lav_says(statement, LAV_TERM("parent"))) read_parent(&s, statement);
}

/* Right after their child, so that the model's wrappers stay in the order of sources and releases. */
static void list_derived_wrappers(LavBuild *b) {
    LavWrapperDrafts written = b->drafts;
    b->drafts = (LavWrapperDrafts){0};
    LAV_EACH (child, written) {
        LAV_PUSH(b->arena, &b->drafts, child);
        LAV_EACH (derived, child->wrapper->joins) {
            LavWrapperDraft draft = {.wrapper = lav_unfinished(derived), .declaration = child->declaration};
            LAV_PUSH(b->arena, &b->drafts, lav_memdup(b->arena, &draft, sizeof draft));
        }
    }
    if (lav_arena_failed(b->arena)) return;
    b->model->wrappers.count = 0;
    LAV_EACH (draft, b->drafts) {
        draft->wrapper->index = draft_index;
        LAV_PUSH(b->arena, &b->model->wrappers, draft->wrapper);
    }
}

void lav_read_joins(LavBuild *b) {
    LAV_EACH (draft, b->drafts) {
        LavStatements about = lav_graph_about(&b->graphs.source, draft->wrapper->id.iri);
        LAV_EACH (statement, about)
            if (lav_says(statement, LAV_TERM("join")) && !draft->is_unclear && !b->lacks_ontology)
                read_join(b, draft, statement);
    }
    list_derived_wrappers(b);
}

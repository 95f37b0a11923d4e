#include "rewrite/translate/match.h"

#include "rewrite/supply.h"
#include "rewrite/translate/graph.h"
#include "rewrite/translate/statements.h"

typedef enum { SUBJECT, OBJECT, END_COUNT } End;

static LavSlot slot_at(const LavTriple *triple, End end) {
    return end == SUBJECT ? triple->subject : triple->object;
}

static bool holds_var(const LavTriple *triple, End end, LavVar var) {
    return slot_at(triple, end).is_var && slot_at(triple, end).var == var;
}

static LavShape shape_at(const LavTranslator *t, const LavProperty *property, End end) {
    return end == SUBJECT ? lav_shape_node(property->space, false) : lav_object_shape(property, lav_conflicts(t), NULL);
}

/* Provenance names the wrappers that are read, and switching a pass off must not change it. */
static bool applies(const LavTranslator *t, LavPass pass) {
    return lav_pass_on(t, pass) || t->options->provenance;
}

static bool constant_fits(LavTranslator *t, LavSlot slot, const LavProperty *property, End end) {
    if (slot.is_var) return true;
    if (end == OBJECT && property->class_iri)
        return slot.term.type == LAV_TYPE_IRI && lav_str_is(slot.term.text, property->class_iri);
    LavBinding encoded;
    return lav_binding_encode(t->b, lav_term_canonical(t->arena, slot.term), shape_at(t, property, end), &encoded);
}

static bool is_in_graph(const LavTranslator *t, const LavProperty *property) {
    if (!t->graph->is_named) return lav_property_counts(property, lav_conflicts(t));
    LAV_EACH (quad, property->quads)
        if (lav_graph_has_wrapper(t, quad->wrapper)) return true;
    return false;
}

static bool is_excluded(const LavMatch *match, const LavProperty *property) {
    if (property->is_unlisted && match->triple.predicate.is_var) return true;
    return lav_texts_have(match->excluded, lav_str(property->predicate));
}

static LavMatch match_triple(LavTranslator *t, LavTriple triple, LavTexts excluded) {
    LavMatch match = {triple,         {0}, lav_rdf_may_match(t, triple), lav_asks_of_wrappers(t, triple), excluded,
                      LAV_TRIPLE_READ};
    LavProperties all =
        triple.predicate.is_var ? t->model->properties : lav_model_properties(t->model, triple.predicate.term.text);
    LAV_EACH (property, all) {
        if (is_in_graph(t, property) && !is_excluded(&match, property) &&
            constant_fits(t, triple.object, property, OBJECT) && constant_fits(t, triple.subject, property, SUBJECT))
            LAV_PUSH(t->arena, &match.properties, property);
    }
    return match;
}

static bool can_give(const LavTranslator *t, const LavMatch *match, End end, LavShape shape) {
    LAV_EACH (property, match->properties) {
        if (lav_shapes_overlap(shape_at(t, property, end), shape)) return true;
    }
    return lav_match_is_open(match);
}

/* Whether every other place of the variable can give a term of this shape. */
static bool can_join(const LavTranslator *t, LavMatches matches, const LavMatch *self, const LavScope *known,
                     LavSlot slot, LavShape shape) {
    if (!slot.is_var) return true;
    const LavBinding *outside = lav_scope_find(known, slot.var);
    if (outside && !outside->optional && !lav_shapes_overlap(outside->shape, shape)) return false;
    for (const LavMatch *other = matches.items; other < matches.items + matches.count; other++) {
        for (End end = SUBJECT; other != self && end < END_COUNT; end++) {
            if (holds_var(&other->triple, end, slot.var) && !can_give(t, other, end, shape)) return false;
        }
    }
    return true;
}

/* narrow-shapes: in `?p ex:playsFor ?team . ?team ?property ?value`, only teams' properties can give the second
 * triple. The others' wrappers are not loaded, and ?team is joined by its key, not as a tagged term. */
static void narrow_shapes(LavTranslator *t, LavMatches matches, const LavScope *known) {
    for (bool narrowed = true; narrowed;) {
        narrowed = false;
        for (size_t i = 0; i < matches.count && !lav_builder_stopped(t->b); i++) {
            LavMatch *match = &matches.items[i];
            size_t kept = 0;
            LAV_EACH (property, match->properties) {
                if (can_join(t, matches, match, known, match->triple.subject, shape_at(t, property, SUBJECT)) &&
                    can_join(t, matches, match, known, match->triple.object, shape_at(t, property, OBJECT)))
                    match->properties.items[kept++] = property;
            }
            narrowed |= kept < match->properties.count;
            match->properties.count = kept;
        }
    }
}

static size_t count_places(LavMatches matches, LavVar var) {
    size_t places = 0;
    LAV_EACH (match, matches) places += holds_var(&match.triple, SUBJECT, var) + holds_var(&match.triple, OBJECT, var);
    return places;
}

static LavScope cases_at(const LavTranslator *t, const LavMatch *match, End end) {
    LavScope cases = {0};
    if (lav_match_is_open(match)) return cases;
    LAV_EACH (property, match->properties) {
        LavBinding one = {.var = slot_at(&match->triple, end).var, .shape = shape_at(t, property, end)};
        bool is_new = true;
        LAV_EACH (known, cases) is_new &= !lav_shape_alike(known.shape, one.shape);
        if (one.shape.kind != LAV_SHAPE_NODE) return (LavScope){0};
        if (is_new) LAV_PUSH(t->arena, &cases, one);
    }
    return cases;
}

LavScope lav_match_cases(LavTranslator *t, LavMatches matches, size_t most) {
    LAV_EACH (match, matches) {
        for (End end = SUBJECT; applies(t, LAV_PASS_NARROW_SHAPES) && end < END_COUNT; end++) {
            LavSlot slot = slot_at(&match.triple, end);
            LavScope cases =
                slot.is_var && count_places(matches, slot.var) > 1 ? cases_at(t, &match, end) : (LavScope){0};
            if (cases.count > 1 && cases.count <= most) return cases;
        }
    }
    return (LavScope){0};
}

/* Whether a node from this maker has a triple of `match` wherever the row has what that triple needs. */
static bool maker_implies(const LavMaker *node, const LavMatch *match) {
    const LavProperty *wanted = match->properties.items[0];
    return wanted->class_iri ? lav_maker_has_class(node, wanted->class_iri) : node->space == wanted->space;
}

static bool end_implies(const LavTranslator *t, const LavMatch *other, End end, const LavMatch *match) {
    if (other->role != LAV_TRIPLE_READ || lav_match_is_open(other)) return false;
    if (!holds_var(&other->triple, end, match->triple.subject.var)) return false;
    LAV_EACH (property, other->properties) {
        LAV_EACH (quad, property->quads) {
            if (!lav_quad_counts(quad, lav_conflicts(t))) continue;
            const LavMaker *node = end == SUBJECT ? quad->subject : quad->object;
            if (node->kind != LAV_MAKER_NODE || !maker_implies(node, match)) return false;
            if (end == OBJECT && lav_maker_replacers(node, lav_conflicts(t)).count) return false; /* 3 */
            if (end == OBJECT && quad->wrapper->join && t->graph->is_named) return false;         /* 4 */
        }
    }
    return true;
}

static bool is_implied(const LavTranslator *t, LavMatches matches, const LavMatch *match) {
    for (const LavMatch *other = matches.items; other < matches.items + matches.count; other++) {
        if (other != match && (end_implies(t, other, SUBJECT, match) || end_implies(t, other, OBJECT, match)))
            return true;
    }
    return false;
}

static LavTripleRole possible_role(const LavMatch *match) {
    if (!match->triple.subject.is_var || match->triple.predicate.is_var || match->properties.count == 0)
        return LAV_TRIPLE_READ;
    const LavProperty *property = match->properties.items[0];
    if (property->class_iri) return match->triple.object.is_var ? LAV_TRIPLE_READ : LAV_TRIPLE_IMPLIED;
    return match->properties.count == 1 && !lav_match_is_open(match) && property->key_part != LAV_NONE
               ? LAV_TRIPLE_IN_KEY
               : LAV_TRIPLE_READ;
}

/* drop-implied: `?x a C` and `?x key ?k` would load every wrapper that so much as mentions a C. They need not be read
 * if another triple has ?x, provided that:
 *   1. that triple is read itself;
 *   2. each of its makers of ?x gives the class, or makes nodes with that key;
 *   3. where ?x is its object, no lav:replaces can have deleted ?x, since what points to a deleted node stays;
 *   4. in a named graph, ?x is not the parent in a lav:join, whose triples are in a graph of its own. */
static void drop_implied(const LavTranslator *t, LavMatches matches, LavTripleRole role) {
    for (size_t i = 0; i < matches.count; i++) {
        LavMatch *match = &matches.items[i];
        if (possible_role(match) == role && is_implied(t, matches, match)) match->role = role;
    }
}

LavMatches lav_match_pattern(LavTranslator *t, const LavOp *bgp, const LavScope *known) {
    LavMatches matches = {0};
    LAV_EACH (triple, bgp->triples) LAV_PUSH(t->arena, &matches, match_triple(t, triple, (LavTexts){0}));
    if (applies(t, LAV_PASS_NARROW_SHAPES)) narrow_shapes(t, matches, known);
    if (applies(t, LAV_PASS_DROP_IMPLIED)) {
        drop_implied(t, matches, LAV_TRIPLE_IMPLIED);
        drop_implied(t, matches, LAV_TRIPLE_IN_KEY);
    }
    return matches;
}

LavMatch lav_match_alone(LavTranslator *t, LavTriple triple, LavTexts excluded, const LavScope *known) {
    LavMatch match = match_triple(t, triple, excluded);
    if (applies(t, LAV_PASS_NARROW_SHAPES)) narrow_shapes(t, (LavMatches){&match, 1, 1}, known);
    return match;
}

LavMatch lav_match_onwards(LavTranslator *t, LavTriple triple, LavShape subject) {
    LavMatch match = match_triple(t, triple, (LavTexts){0});
    if (!applies(t, LAV_PASS_NARROW_SHAPES) || subject.kind == LAV_SHAPE_TAGGED) return match;
    LavProperties all = match.properties;
    LAV_VEC(const LavSpace *) spaces = {0};
    match.properties = (LavProperties){0};
    LAV_PUSH(t->arena, &spaces, subject.space);
    LAV_EACH (space, spaces) {
        LAV_EACH (property, all) {
            if (property->space != space) continue;
            LAV_PUSH(t->arena, &match.properties, property);
            LAV_PUSH_NEW(t->arena, &spaces, shape_at(t, property, OBJECT).space);
        }
    }
    return match;
}

/* Diagrams of the global graph: a card for each concept, with its features as rows. */
#include "draw/subjects.h"

/* Captions */

LavCaption lav_term_caption(LavArena *arena, const LavName *id, LavHue hue) {
    const char *tip = id->iri;
    if (id->label) tip = LAV_PHRASE(arena, "%s\n%s", tip, id->label);
    if (id->comment) tip = LAV_PHRASE(arena, "%s\n%s", tip, id->comment);
    return (LavCaption){.text = id->name, .tip = tip, .hue = hue};
}

LavCaption lav_concept_caption(LavArena *arena, const LavModel *model, const LavConcept *concept) {
    LavCaption caption = lav_term_caption(arena, &concept->id, LAV_HUE_CONCEPT);
    LAV_EACH (other, model->concepts)
        if (other != concept && lav_same_text(other->id.name, concept->id.name))
            caption.text = lav_iri_short(arena, &model->prefixes, concept->id.iri);
    return caption;
}

LavCaption lav_feature_caption(LavArena *arena, const LavModel *model, const LavFeature *feature) {
    LavCaption caption = lav_term_caption(arena, &feature->id, LAV_HUE_FEATURE);
    LAV_EACH (other, feature->concept->features)
        if (other != feature && lav_same_text(other->id.name, feature->id.name))
            caption.text = lav_iri_short(arena, &model->prefixes, feature->id.iri);
    LAV_EACH (part, feature->concept->key) caption.is_key |= !part.path.count && part.feature == feature;
    if (feature->datatype.type != LAV_TYPE_STRING)
        caption.note = feature->datatype.type == LAV_TYPE_IRI ? "IRI" : lav_local_name(feature->datatype.iri);
    return caption;
}

/* Any part of the graph */

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavConcepts concepts;   /* those shown; card i is concept i */
    LavRelations relations; /* likewise */
    LavTerms marked;        /* in focus, or with a wrapper inside its contour */
    const LavWrapper *wrapper;
    LavDiagram diagram;
} Picture;

static LavTone tone_of(const Picture *p, bool is_marked) {
    if (p->wrapper) return is_marked ? LAV_TONE_PLAIN : LAV_TONE_FAINT;
    return is_marked ? LAV_TONE_FOCUS : LAV_TONE_PLAIN;
}

static const char *attributes_filling(const Picture *p, const LavFeature *feature) {
    LavBuf names = {0};
    LAV_EACH (attribute, p->wrapper->attributes)
        if (attribute->feature == feature) lav_buf_printf(&names, "%s%s", names.length ? ", " : "← ", attribute->name);
    return lav_buf_finish(&names, p->arena);
}

static LavCaption row_of(const Picture *p, const LavFeature *feature) {
    LavCaption row = lav_feature_caption(p->arena, p->model, feature);
    row.tone = tone_of(p, LAV_CONTAINS(p->marked.features, feature));
    row.notes_attribute = p->wrapper && row.tone != LAV_TONE_FAINT;
    if (row.notes_attribute) row.note = attributes_filling(p, feature);
    return row;
}

/* The key comes first, and what is outside the contour last. */
static int rank_of(LavCaption row) {
    return 2 * (row.tone == LAV_TONE_FAINT) + !row.is_key;
}

static int by_rank(const void *a, const void *b) {
    const LavCaption *one = a, *other = b;
    int order = LAV_COMPARE(rank_of(*one), rank_of(*other));
    return order ? order : strcmp(lav_or_empty(one->text), lav_or_empty(other->text));
}

static void add_card(Picture *p, const LavConcept *concept) {
    LavCard card = {.title = lav_concept_caption(p->arena, p->model, concept)};
    card.title.tone = tone_of(p, LAV_CONTAINS(p->marked.concepts, concept));
    LAV_EACH (feature, concept->features) LAV_PUSH(p->arena, &card.rows, row_of(p, feature));
    LAV_SORT(card.rows, by_rank);
    LAV_PUSH(p->arena, &p->diagram.cards, card);
}

static void add_arrow(Picture *p, const LavConcept *from, const LavConcept *to, LavArrowKind kind, LavCaption label) {
    LavArrow arrow = {
        {LAV_INDEX_OF(p->concepts, from), LAV_TITLE}, {LAV_INDEX_OF(p->concepts, to), LAV_TITLE}, kind, label};
    if (arrow.from.card < p->concepts.count && arrow.to.card < p->concepts.count)
        LAV_PUSH(p->arena, &p->diagram.arrows, arrow);
}

static void add_relation(Picture *p, const LavRelation *relation) {
    LavCaption label = lav_term_caption(p->arena, &relation->id, LAV_HUE_CONCEPT);
    label.tone = tone_of(p, LAV_CONTAINS(p->marked.relations, relation));
    LAV_EACH (part, relation->from->key) label.is_key |= part.path.count && part.path.items[0] == relation;
    add_arrow(p, relation->from, relation->to, LAV_ARROW_RELATION, label);
}

static bool is_above(const LavConcept *upper, const LavConcept *lower) {
    return lav_concept_is_a(lower, upper) && !lav_concept_is_a(upper, lower);
}

static bool is_parent(const LavConcept *parent, const LavConcept *child) {
    if (parent == child || !lav_concept_is_a(child, parent)) return false;
    LAV_EACH (between, child->ancestors)
        if (is_above(between, child) && is_above(parent, between)) return false;
    return true;
}

static void add_parents(Picture *p, const LavConcept *concept) {
    LavCaption label = {.text = "is a", .tone = tone_of(p, p->wrapper && LAV_CONTAINS(p->marked.concepts, concept))};
    LAV_EACH (parent, concept->ancestors)
        if (is_parent(parent, concept)) add_arrow(p, concept, parent, LAV_ARROW_IS_A, label);
}

static LavDiagram finish(Picture *p, const char *title) {
    p->diagram.title = title;
    LAV_EACH (concept, p->concepts) add_card(p, concept);
    LAV_EACH (relation, p->relations) add_relation(p, relation);
    LAV_EACH (concept, p->concepts) add_parents(p, concept);
    return p->diagram;
}

/* The three kinds */

LavDiagram lav_global_diagram(LavArena *arena, const LavModel *model) {
    Picture p = {arena, model, model->concepts, .relations = model->relations};
    return finish(&p, model->concepts.count ? "The global graph" : "The global graph has no concepts");
}

static void show_relation(Picture *p, const LavRelation *relation) {
    LAV_PUSH_NEW(p->arena, &p->concepts, relation->from);
    LAV_PUSH_NEW(p->arena, &p->concepts, relation->to);
    LAV_PUSH_NEW(p->arena, &p->relations, relation);
}

/* With all that it inherits. */
static void show_around(Picture *p, const LavConcept *concept) {
    LAV_EACH (ancestor, concept->ancestors) LAV_PUSH_NEW(p->arena, &p->concepts, ancestor);
    LAV_EACH (other, p->model->concepts)
        if (is_parent(concept, other)) LAV_PUSH_NEW(p->arena, &p->concepts, other);
    LAV_EACH (relation, p->model->relations)
        if (lav_concept_is_a(concept, relation->from) || lav_concept_is_a(concept, relation->to))
            show_relation(p, relation);
}

LavDiagram lav_neighbourhood_diagram(LavArena *arena, const LavModel *model, LavTerms focus) {
    Picture p = {arena, model, .marked = focus};
    LAV_EACH (concept, focus.concepts) show_around(&p, concept);
    LAV_EACH (feature, focus.features) show_around(&p, feature->concept);
    LAV_EACH (relation, focus.relations) {
        show_around(&p, relation->from);
        show_around(&p, relation->to);
    }
    const LavName *id = focus.concepts.count   ? &focus.concepts.items[0]->id
                        : focus.features.count ? &focus.features.items[0]->id
                                               : &focus.relations.items[0]->id;
    return finish(&p, LAV_PHRASE(arena, "Around %s", id->name));
}

LavDiagram lav_mapping_diagram(LavArena *arena, const LavModel *model, const LavWrapper *wrapper,
                               LavRelations relations) {
    Picture p = {arena, model, model->concepts, model->relations, .wrapper = lav_as_written(wrapper)};
    LAV_EACH (relation, relations) {
        LAV_PUSH(arena, &p.marked.relations, relation);
        LAV_PUSH_NEW(arena, &p.marked.concepts, relation->from);
        LAV_PUSH_NEW(arena, &p.marked.concepts, relation->to);
    }
    LAV_EACH (instance, wrapper->instances)
        LAV_EACH (concept, instance->concepts) LAV_PUSH_NEW(arena, &p.marked.concepts, concept);
    LAV_EACH (attribute, p.wrapper->attributes)
        if (attribute->feature) LAV_PUSH(arena, &p.marked.features, attribute->feature);
    if (p.marked.concepts.count) p.diagram.contour = wrapper->id.name;
    return finish(&p,
                  LAV_PHRASE(arena, "%s (%s, release %s) %s", wrapper->id.name, wrapper->source->name, wrapper->version,
                             wrapper->rdf ? "reads RDF, and has no mapping" : "on the global graph"));
}

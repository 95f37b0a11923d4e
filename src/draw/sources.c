/* The diagram of the source graph: sources, their wrappers with the attributes, and the features that those fill. */
#include "draw/subjects.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavMap ports; /* of the features, by IRI */
    LavDiagram diagram;
} Picture;

/* Features stand in the order in which attributes ask for them, so that few arrows cross. */
static LavPort port_of(Picture *p, const LavFeature *feature) {
    const LavConcept *concept = feature->concept;
    const LavPort *known = lav_map_get(&p->ports, lav_str(feature->id.iri));
    if (known) return *known;
    LavPort port = {.card = p->diagram.cards.count};
    LAV_EACH (other, concept->features)
        if ((known = lav_map_get(&p->ports, lav_str(other->id.iri)))) port.card = known->card;
    if (port.card == p->diagram.cards.count &&
        !LAV_PUSH(p->arena, &p->diagram.cards, (LavCard){.title = lav_concept_caption(p->arena, p->model, concept)}))
        return port;
    LavCard *card = &p->diagram.cards.items[port.card];
    port.row = card->rows.count;
    LAV_PUSH(p->arena, &card->rows, lav_feature_caption(p->arena, p->model, feature));
    if ((known = lav_memdup(p->arena, &port, sizeof port)))
        lav_map_put(p->arena, &p->ports, lav_str(feature->id.iri), known);
    return port;
}

static LavCaption attribute_caption(const Picture *p, const LavWrapper *wrapper, const LavAttribute *attribute) {
    LavCaption caption = {.text = attribute->name, .hue = LAV_HUE_ATTRIBUTE};
    const char *path = lav_path_read_by(wrapper, attribute);
    caption.tip = path ? LAV_PHRASE(p->arena, "%s\nreads %s", attribute->name, path) : attribute->name;
    if (!attribute->feature) return caption;
    /* Among many releases an arrow is hard to follow, so a feature of another name is spelt out. */
    const char *feature = attribute->feature->id.name;
    if (attribute->instance->via) {
        caption.note = LAV_PHRASE(p->arena, "→ %s via %s", feature, attribute->instance->via->id.name);
    } else if (!lav_same_text(feature, attribute->name)) {
        caption.note = LAV_PHRASE(p->arena, "→ %s", feature);
    }
    return caption;
}

static void add_wrapper(Picture *p, size_t source, const LavWrapper *wrapper) {
    const LavWrapper *written = lav_as_written(wrapper);
    LavCard card = {.title = lav_term_caption(p->arena, &wrapper->id, LAV_HUE_WRAPPER)};
    size_t index = p->diagram.cards.count;
    card.title.note = LAV_PHRASE(p->arena, "release %s", wrapper->version);
    LAV_EACH (attribute, written->attributes) LAV_PUSH(p->arena, &card.rows, attribute_caption(p, written, attribute));
    LAV_PUSH(p->arena, &p->diagram.cards, card);
    LAV_PUSH(p->arena, &p->diagram.arrows,
             (LavArrow){{source, LAV_TITLE}, {index, LAV_TITLE}, LAV_ARROW_HAS, {.hue = LAV_HUE_SOURCE}});
    LAV_EACH (attribute, written->attributes) {
        if (!attribute->feature) continue;
        LavArrow arrow = {
            {index, attribute_index}, port_of(p, attribute->feature), LAV_ARROW_FILLS, {.hue = LAV_HUE_ATTRIBUTE}};
        LAV_PUSH(p->arena, &p->diagram.arrows, arrow);
    }
}

LavDiagram lav_source_diagram(LavArena *arena, const LavModel *model, LavWrappers wrappers) {
    Picture p = {arena, model, .diagram.is_by_hue = true};
    size_t source = 0;
    LAV_EACH (wrapper, wrappers) {
        if (!wrapper_index || wrapper->source != wrappers.items[wrapper_index - 1]->source) {
            const char *name = wrapper->source->name;
            source = p.diagram.cards.count;
            LAV_PUSH(arena, &p.diagram.cards, (LavCard){.title = {.text = name, .tip = name, .hue = LAV_HUE_SOURCE}});
        }
        add_wrapper(&p, source, wrapper);
    }
    return p.diagram;
}

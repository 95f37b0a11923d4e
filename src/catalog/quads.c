/* Compiling each valid wrapper to quad templates, and gathering those into properties. */
#include "catalog/build.h"

typedef struct {
    LavBuild *build;
    LavArena *arena;
    LavMap constants, properties;
} Compiler;

static const LavMaker *constant(Compiler *c, const char *iri) {
    LavMaker *maker = lav_map_get(&c->constants, lav_str(iri));
    if (maker || !(maker = LAV_NEW(c->arena, LavMaker))) return maker;
    *maker = (LavMaker){.kind = LAV_MAKER_CONSTANT, .constant = lav_iri(lav_str(iri)), .column = LAV_NONE};
    lav_map_put(c->arena, &c->constants, lav_str(iri), maker);
    return maker;
}

static const LavMaker *value_of(Compiler *c, const LavAttribute *attribute) {
    LavMaker maker = {.kind = attribute->feature->is_tagged ? LAV_MAKER_TAGGED : LAV_MAKER_LITERAL,
                      .column = attribute->column,
                      .datatype = lav_attribute_datatype(attribute)};
    return lav_memdup(c->arena, &maker, sizeof maker);
}

/* Properties */

static void index_property(Compiler *c, LavProperty *property) {
    LavModel *model = c->build->model;
    LavSpace *space = lav_unfinished(property->space);
    LavStr predicate = lav_str(property->predicate);
    LavProperties *namesakes = lav_map_get(&model->predicate_index, predicate);
    if (!namesakes && !(namesakes = LAV_NEW(c->arena, LavProperties))) return;
    lav_map_put(c->arena, &model->predicate_index, predicate, namesakes);
    LAV_PUSH(c->arena, &property->rivals, property);
    LAV_EACH (other, *namesakes) {
        if (other->space != space || other->class_iri || property->class_iri) continue;
        LAV_PUSH(c->arena, &property->rivals, other);
        LAV_PUSH(c->arena, &((LavProperty *)lav_unfinished(other))->rivals, property);
    }
    LAV_PUSH(c->arena, namesakes, property);
    LAV_PUSH(c->arena, &space->properties, property);
    LAV_PUSH(c->arena, &model->properties, property);
}

static LavProperty *property_of(Compiler *c, const LavQuad *quad) {
    const LavMaker *object = quad->object, *class = object->kind == LAV_MAKER_CONSTANT ? object : NULL;
    const LavMaker *datatype = object->kind == LAV_MAKER_LITERAL ? constant(c, object->datatype.iri) : NULL;
    const void *identity[] = {quad->subject->space, quad->predicate, class, object->space, datatype};
    LavStr key = {(const char *)identity, sizeof identity};
    LavProperty *property = lav_map_get(&c->properties, key);
    if (property) return property;
    if (!(key = lav_str_copy(c->arena, key)).data || !(property = LAV_NEW(c->arena, LavProperty))) return NULL;
    *property = (LavProperty){.index = c->build->model->properties.count,
                              .space = quad->subject->space,
                              .predicate = quad->predicate->constant.text.data,
                              .class_iri = class ? class->constant.text.data : NULL,
                              .key_part = LAV_NONE};
    lav_map_put(c->arena, &c->properties, key, property);
    index_property(c, property);
    return property;
}

static bool gives_key_part(const LavQuad *quad, size_t part) {
    return quad->object->kind == LAV_MAKER_LITERAL && quad->subject->key[part] == quad->object->column;
}

/* Concepts that share a space need not agree on what, if anything, their keys are called. */
static bool is_key_part(const LavProperty *property, size_t part, LavMakers nodes) {
    LAV_EACH (quad, property->quads)
        if (!gives_key_part(quad, part)) return false;
    LAV_EACH (node, nodes) {
        bool has_it = node->key[part] == LAV_NONE;
        LAV_EACH (quad, node->quads) has_it |= quad->property == property;
        if (!has_it) return false;
    }
    return property->rivals.count == 1;
}

static void find_key_parts(Compiler *c) {
    const LavModel *model = c->build->model;
    LavMakers *nodes = LAV_NEW_ARRAY(c->arena, LavMakers, model->spaces.count);
    if (lav_arena_failed(c->arena)) return;
    LAV_EACH (wrapper, model->wrappers)
        LAV_EACH (instance, wrapper->instances)
            if (!wrapper->is_absent) LAV_PUSH(c->arena, &nodes[instance->node->space->index], instance->node);
    LAV_EACH (property, model->properties)
        for (size_t part = 0; part < property->space->key.count; part++)
            if (is_key_part(property, part, nodes[property->space->index]))
                ((LavProperty *)lav_unfinished(property))->key_part = part;
}

/* Quads */

static size_t standing_of(const Compiler *c, const LavName *term, const LavSource *source) {
    size_t place = LAV_INDEX_OF(term->preferred, source);
    return place < term->preferred.count ? c->build->model->sources.count - place : 0;
}

/* `iri` is one of the term's, or rdf:type. Gives its property; NULL if there is no memory. */
static LavProperty *add_quad(Compiler *c, const LavMaker *node, const LavName *term, const char *iri,
                             const LavMaker *object) {
    LavMaker *subject = lav_unfinished(node);
    LavWrapper *wrapper = lav_unfinished(node->wrapper);
    const LavMaker *predicate = constant(c, iri);
    LavQuad *quad = LAV_NEW(c->arena, LavQuad);
    if (!predicate || !object || !quad) return NULL;
    *quad = (LavQuad){.subject = subject, .predicate = predicate, .object = object, .wrapper = wrapper};
    quad->standing = standing_of(c, term, wrapper->source);
    LavProperty *property = property_of(c, quad);
    if (!property) return NULL;
    quad->property = property;
    LAV_PUSH(c->arena, &property->quads, quad);
    LAV_PUSH(c->arena, &subject->quads, quad);
    LAV_PUSH(c->arena, &wrapper->quads, quad);
    return property;
}

static void add_values(Compiler *c, const LavAttribute *attribute) {
    const LavMaker *node = attribute->instance->node;
    const LavName *id = &attribute->feature->id;
    if (lav_is_unlisted_key(attribute->feature)) {
        LavProperty *property = add_quad(c, node, id, id->iri, value_of(c, attribute));
        if (property) property->is_unlisted = true;
    }
    LAV_EACH (iri, id->as) {
        LavProperty *property = add_quad(c, node, id, iri, value_of(c, attribute));
        if (property) property->has_languages |= lav_qualifies(attribute->language);
    }
}

static void add_links(Compiler *c, const LavMaker *from, const LavRelation *relation, const LavMaker *to) {
    LAV_EACH (iri, relation->id.as) add_quad(c, from, &relation->id, iri, to);
}

static void add_quads(Compiler *c, const LavWrapper *wrapper) {
    LAV_EACH (instance, wrapper->instances) {
        LAV_EACH (concept, instance->concepts)
            LAV_EACH (class, concept->id.as)
                add_quad(c, instance->node, &concept->id, LAV_RDF_TYPE, constant(c, class));
        LAV_EACH (attribute, instance->attributes) add_values(c, attribute);
    }
    LAV_EACH (link, wrapper->links) add_links(c, link.from->node, link.relation, link.to->node);
    if (wrapper->join) add_links(c, wrapper->nodes.items[0], wrapper->join->relation, wrapper->nodes.items[1]);
}

void lav_compile_quads(LavBuild *b) {
    Compiler c = {.build = b, .arena = b->arena};
    LAV_EACH (wrapper, b->model->wrappers)
        if (lav_source_counts(b, wrapper->source) && !wrapper->is_absent) add_quads(&c, wrapper);
    find_key_parts(&c);
}

/* Compiling each valid wrapper to the columns of its snapshot and the quad templates over them. */
#include "base/ascii.h"
#include "catalog/build.h"

typedef struct {
    LavBuild *build;
    LavArena *arena;
    LavMap tables, constants, properties;
} Compiler;

/* The model is const for its readers only. All that it points to was made by this build. */
static void *unfinished(const void *part) {
    return (void *)part;
}

/* Columns */

static const char *table_name(Compiler *c, const LavWrapper *wrapper) {
    const char *name = wrapper->id.name;
    LavStr reserved = LAV_STR("sqlite"), start = {name, strnlen(name, reserved.length)};
    char *safe = lav_format(c->arena, "%s%s", lav_ascii_equal_in_any_case(start, reserved) ? "_" : "", name);
    for (char *colon = safe; colon && (colon = strchr(colon, ':'));) *colon = '_';
    return lav_unique_name(c->arena, &c->tables, safe);
}

static size_t add_column(Compiler *c, LavWrapper *wrapper, LavMap *names, LavSnapshotColumn column) {
    column.name = lav_unique_name(c->arena, names, column.name);
    LAV_PUSH(c->arena, &wrapper->columns, column);
    return wrapper->columns.count - 1;
}

static LavSnapshotColumn instance_column(Compiler *c, const LavInstance *instance, const char *suffix, LavType type) {
    const LavName *id = instance->via ? &instance->via->id : &lav_instance_concept(instance)->id;
    return (LavSnapshotColumn){lav_format(c->arena, "_%s%s", id->name, suffix), lav_datatype_of(type), NULL};
}

static bool is_spelt_out(const LavSpace *space) {
    return space->key.count && !space->iri;
}

static void add_node(Compiler *c, LavWrapper *wrapper, LavMap *names, LavInstance *instance) {
    const LavSpace *space = lav_instance_concept(instance)->space;
    LavMaker *node = LAV_NEW(c->arena, LavMaker);
    size_t *key = LAV_NEW_ARRAY(c->arena, size_t, space->key.count + 1);
    if (!node || !key) return;
    *node = (LavMaker){.kind = LAV_MAKER_NODE, .wrapper = wrapper, .space = space, .key = key};
    node->column = add_column(c, wrapper, names, instance_column(c, instance, "", LAV_TYPE_INTEGER));
    node->has_key = lav_instance_has_key(instance);
    if (is_spelt_out(space)) {
        if (node->has_key)
            instance->iri_column = add_column(c, wrapper, names, instance_column(c, instance, "_iri", LAV_TYPE_STRING));
        key[0] = instance->iri_column;
    } else {
        for (size_t i = 0; i < space->key.count; i++) key[i] = instance->key[i] ? instance->key[i]->column : LAV_NONE;
    }
    instance->node = node;
    LAV_PUSH(c->arena, &wrapper->nodes, node);
}

static void add_columns(Compiler *c, const LavWrapperDraft *draft) {
    LavMap names = {0};
    lav_unique_name(c->arena, &names, "rowid");
    LAV_EACH (each, draft->attributes) {
        LavAttribute *attribute = each.attribute;
        if (!attribute->feature) continue;
        LavSnapshotColumn column = {attribute->name, attribute->feature->datatype, attribute};
        attribute->column = add_column(c, draft->wrapper, &names, column);
    }
    LAV_EACH (instance, draft->instances) add_node(c, draft->wrapper, &names, instance);
}

/* Quads */

static const LavMaker *constant(Compiler *c, const char *iri) {
    LavMaker *maker = lav_map_get(&c->constants, lav_str(iri));
    if (maker || !(maker = LAV_NEW(c->arena, LavMaker))) return maker;
    *maker = (LavMaker){.kind = LAV_MAKER_CONSTANT, .constant = lav_iri(lav_str(iri)), .column = LAV_NONE};
    lav_map_put(c->arena, &c->constants, lav_str(iri), maker);
    return maker;
}

static const LavMaker *literal(Compiler *c, const LavAttribute *attribute) {
    LavMaker *maker = LAV_NEW(c->arena, LavMaker);
    if (maker)
        *maker = (LavMaker){
            .kind = LAV_MAKER_LITERAL, .column = attribute->column, .datatype = attribute->feature->datatype};
    return maker;
}

static void index_property(Compiler *c, LavProperty *property) {
    LavModel *model = c->build->model;
    LavSpace *space = unfinished(property->space);
    LavStr predicate = lav_str(property->predicate);
    LavProperties *namesakes = lav_map_get(&model->predicate_index, predicate);
    if (!namesakes && !(namesakes = LAV_NEW(c->arena, LavProperties))) return;
    lav_map_put(c->arena, &model->predicate_index, predicate, namesakes);
    LAV_PUSH(c->arena, &property->rivals, property);
    LAV_EACH (other, *namesakes) {
        if (other->space != space || other->class_iri || property->class_iri) continue;
        LAV_PUSH(c->arena, &property->rivals, other);
        LAV_PUSH(c->arena, &((LavProperty *)unfinished(other))->rivals, property);
    }
    LAV_PUSH(c->arena, namesakes, property);
    LAV_PUSH(c->arena, &space->properties, property);
    LAV_PUSH(c->arena, &model->properties, property);
}

static size_t key_part_of(const LavQuad *quad) {
    for (size_t i = 0; quad->object->kind == LAV_MAKER_LITERAL && i < quad->subject->space->key.count; i++)
        if (quad->subject->key[i] == quad->object->column) return i;
    return LAV_NONE;
}

static LavProperty *property_of(Compiler *c, const LavQuad *quad) {
    const LavMaker *class = quad->object->kind == LAV_MAKER_CONSTANT ? quad->object : NULL;
    const void *identity[] = {quad->subject->space, quad->predicate, class, quad->object->space};
    LavStr key = {(const char *)identity, sizeof identity};
    LavProperty *property = lav_map_get(&c->properties, key);
    if (property) return property;
    if (!(key = lav_str_copy(c->arena, key)).data || !(property = LAV_NEW(c->arena, LavProperty))) return NULL;
    *property = (LavProperty){.index = c->build->model->properties.count,
                              .space = quad->subject->space,
                              .predicate = quad->predicate->constant.text.data,
                              .class_iri = class ? class->constant.text.data : NULL,
                              .key_part = key_part_of(quad)};
    lav_map_put(c->arena, &c->properties, key, property);
    index_property(c, property);
    return property;
}

static void add_quad(Compiler *c, LavWrapper *wrapper, const LavInstance *about, const char *iri,
                     const LavMaker *object) {
    LavMaker *subject = unfinished(about->node);
    const LavMaker *predicate = constant(c, iri);
    LavQuad *quad = LAV_NEW(c->arena, LavQuad);
    if (!subject || !predicate || !object || !quad) return;
    *quad = (LavQuad){.subject = subject, .predicate = predicate, .object = object, .wrapper = wrapper};
    LavProperty *property = property_of(c, quad);
    if (!property) return;
    quad->property = property;
    LAV_PUSH(c->arena, &property->quads, quad);
    LAV_PUSH(c->arena, &subject->quads, quad);
    LAV_PUSH(c->arena, &wrapper->quads, quad);
}

static void add_quads(Compiler *c, const LavWrapperDraft *draft) {
    LAV_EACH (instance, draft->instances) {
        LAV_EACH (concept, instance->concepts)
            add_quad(c, draft->wrapper, instance, LAV_RDF_TYPE, constant(c, concept->id.iri));
        LAV_EACH (attribute, instance->attributes)
            add_quad(c, draft->wrapper, instance, attribute->feature->id.iri, literal(c, attribute));
    }
    LAV_EACH (link, draft->links) add_quad(c, draft->wrapper, link.from, link.relation->id.iri, link.to->node);
}

/* lav:replaces */

static void replace_properties(const LavMaker *old, const LavMaker *new) {
    LAV_EACH (quad, old->quads)
        LAV_EACH (newer, new->quads)
            if (quad->predicate == newer->predicate && !quad->property->class_iri)
                ((LavQuad *)unfinished(quad))->replaced = true;
}

static bool covers(const LavWrapper *wrapper, const LavInstance *old) {
    LAV_EACH (new, wrapper->instances)
        if (lav_instance_is_a(old, lav_instance_concept(new))) return true;
    return false;
}

/* The wrapper maps a property if it gives it to any instance that may be the same node. */
static void replace_instance(Compiler *c, const LavInstance *old, const LavWrapper *wrapper) {
    LavMaker *node = unfinished(old->node);
    LAV_PUSH(c->arena, &node->replaced_by, wrapper);
    LAV_EACH (new, wrapper->instances) {
        const LavConcept *concept = lav_instance_concept(new);
        bool shares_key = concept->iri && concept->iri == lav_instance_concept(old)->iri;
        if (shares_key || lav_instance_is_a(old, concept)) replace_properties(node, new->node);
    }
}

static void replace_older_releases(Compiler *c, const LavWrapper *wrapper) {
    LAV_EACH (older, wrapper->source->wrappers) {
        if (older->release == wrapper->release) return;
        LAV_EACH (old, older->instances)
            if (covers(wrapper, old)) replace_instance(c, old, wrapper);
    }
}

void lav_compile_quads(LavBuild *b) {
    Compiler c = {.build = b, .arena = b->arena};
    LAV_EACH (draft, b->drafts) {
        LavWrapper *wrapper = draft->wrapper;
        wrapper->table = table_name(&c, wrapper);
        add_columns(&c, draft);
        add_quads(&c, draft);
        if (lav_arena_failed(b->arena)) return;
        if (wrapper->replaces) replace_older_releases(&c, wrapper);
        wrapper->fingerprint = lav_fingerprint(b->arena, wrapper);
    }
}

#include "rewrite/supply.h"

bool lav_property_is_overridden_by_language(const LavProperty *property, LavConflicts conflicts) {
    LAV_EACH (rival, property->rivals) {
        if (rival->has_languages) return lav_property_is_overridden(property, conflicts);
    }
    return false;
}

bool lav_maker_has_class(const LavMaker *node, const char *class_iri) {
    LAV_EACH (quad, node->instance->node->quads) {
        if (lav_same_text(quad->property->class_iri, class_iri)) return true;
    }
    return false;
}

bool lav_property_counts(const LavProperty *property, LavConflicts conflicts) {
    LAV_EACH (quad, property->quads) {
        if (lav_quad_counts(quad, conflicts)) return true;
    }
    return false;
}

LavColumnFacts lav_column_facts(const LavFacts *facts, const LavWrapper *wrapper, size_t column) {
    const LavSnapshotFacts *snapshot = facts ? facts->snapshots[wrapper->index] : NULL;
    return snapshot ? snapshot->columns[column] : (LavColumnFacts){0};
}

LavShape lav_maker_shape(const LavMaker *maker, const LavWrapper *wrapper, const LavFacts *facts) {
    if (maker->kind == LAV_MAKER_CONSTANT || maker->kind == LAV_MAKER_TAGGED) return LAV_TAGGED;
    LavColumnFacts column = lav_column_facts(facts, wrapper, maker->column);
    if (maker->kind == LAV_MAKER_NODE) return lav_shape_node(maker->space, !column.keyed);
    LavShape shape = lav_shape_literal(maker->datatype);
    shape.regular |= column.regular;
    shape.small = column.small;
    return shape;
}

LavShape lav_object_shape(const LavProperty *property, LavConflicts conflicts, const LavFacts *facts) {
    const LavQuad *any = property->quads.items[0];
    LavShape shape = lav_maker_shape(any->object, any->wrapper, NULL);
    if (!facts || property->class_iri) return shape;
    shape.regular = shape.small = shape.kind == LAV_SHAPE_LITERAL;
    shape.blanks = shape.space && !shape.space->key.count;
    LAV_EACH (quad, property->quads) {
        if (lav_quad_counts(quad, conflicts))
            shape = lav_shape_union(shape, lav_maker_shape(quad->object, quad->wrapper, facts));
    }
    return shape;
}

LavDomain lav_least_domain(LavType type) {
    switch (type) {
    case LAV_TYPE_NONE: return (LavDomain){.kind = LAV_DOMAIN_BYTES};
    case LAV_TYPE_BOOLEAN:
    case LAV_TYPE_INTEGER: return (LavDomain){.kind = LAV_DOMAIN_INTEGER};
    case LAV_TYPE_DECIMAL: return (LavDomain){.kind = LAV_DOMAIN_EXACT};
    case LAV_TYPE_FLOAT:
    case LAV_TYPE_DOUBLE: return (LavDomain){.kind = LAV_DOMAIN_REAL};
    default: return (LavDomain){.kind = LAV_DOMAIN_TEXT};
    }
}

LavDomain lav_maker_domain(const LavMaker *maker, const LavWrapper *wrapper, size_t part, const LavFacts *facts) {
    if (maker->kind == LAV_MAKER_CONSTANT) return lav_least_domain(LAV_TYPE_INTEGER);
    if (lav_maker_is_value(maker) || part >= maker->space->key.count)
        return lav_column_facts(facts, wrapper, maker->column).domain;
    if (maker->key[part] == LAV_NONE) return lav_least_domain(maker->space->key.items[part].datatype.type);
    return lav_column_facts(facts, wrapper, maker->key[part]).domain;
}

LavDomain lav_object_domain(const LavProperty *property, size_t part, LavConflicts conflicts, const LavFacts *facts) {
    LavDomain domain = {.kind = LAV_DOMAIN_NULL};
    LAV_EACH (quad, property->quads) {
        if (lav_quad_counts(quad, conflicts))
            domain = lav_domain_union(domain, lav_maker_domain(quad->object, quad->wrapper, part, facts));
    }
    return domain;
}

void lav_mark_wrapper(const LavWrapper *wrapper, bool *wrappers) {
    const LavJoin *join = wrapper->join;
    wrappers[wrapper->index] = true;
    if (join) wrappers[join->child.wrapper->index] = wrappers[join->parent.wrapper->index] = true;
}

void lav_mark_suppliers(const LavProperty *property, LavConflicts conflicts, bool *wrappers) {
    LAV_EACH (quad, property->quads) {
        if (!lav_quad_counts(quad, conflicts)) continue;
        lav_mark_wrapper(quad->wrapper, wrappers);
        LavWrappers replacers = lav_maker_replacers(quad->subject, conflicts);
        LAV_EACH (replacer, replacers) wrappers[replacer->index] = true;
    }
}

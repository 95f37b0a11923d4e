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

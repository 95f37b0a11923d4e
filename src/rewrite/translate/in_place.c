/* A property gets a column in its space's virtual table if each node has at most one value. That is so if the node
 * decides the value, as it does a class or a part of its key. Otherwise it takes that:
 *   1. no snapshot has a node in two rows, or gives it the property twice in one;
 *   2. of two wrappers that may have the same node, one overrides the other;
 *   3. no rival property and no language has a part in that;
 *   4. of several wrappers, none gives blank nodes whose keys have gaps, for each part is settled on its own. */
#include "rewrite/translate/in_place.h"

#include "rewrite/supply.h"
#include "rewrite/translate/property.h"
#include "rewrite/virtual.h"

/* It grows as the query's properties are met. */
typedef struct LavGrowingMerge {
    LavShape subject;
    LavStoredTable table;
    LavVirtualMerge merge;
    LavMap feeds; /* by maker */
} Growing;

/* Whether it can be merged */

static const LavSnapshotFacts *facts_of(const LavTranslator *t, const LavMaker *node) {
    return t->facts->snapshots[node->wrapper->index];
}

static bool may_be_blank(const LavTranslator *t, const LavMaker *node) {
    return lav_maker_shape(node, node->wrapper, t->facts).blanks;
}

static bool is_in_key(const LavMaker *node, size_t column) {
    for (size_t i = 0; i < node->space->key.count; i++)
        if (node->key[i] == column) return true;
    return false;
}

static bool is_in_one_row(const LavTranslator *t, const LavMaker *node) {
    const LavSnapshotFacts *facts = facts_of(t, node);
    if (may_be_blank(t, node) && !facts->flat) return false;
    if (!node->has_key) return true;
    for (size_t i = 0; facts->in_place && i < facts->in_place->unique.count; i++) {
        bool within_key = true;
        LAV_EACH (column, facts->in_place->unique.items[i]) within_key &= is_in_key(node, column);
        if (within_key) return true;
    }
    return false;
}

static bool is_decided_by_node(const LavProperty *property) {
    return property->class_iri || property->key_part != LAV_NONE;
}

static int compare_quads(const void *a, const void *b) {
    const LavQuad *x = *(const LavQuad *const *)a, *y = *(const LavQuad *const *)b;
    if (x->standing != y->standing) return LAV_COMPARE(y->standing, x->standing);
    if (x->wrapper != y->wrapper) return LAV_COMPARE(y->wrapper->index, x->wrapper->index);
    return LAV_COMPARE(x->subject->column, y->subject->column);
}

/* As where another release reads its database. */
static bool has_no_rows(const LavSnapshotFacts *facts) {
    for (size_t i = 0; facts->in_place && i < facts->in_place->conditions.count; i++)
        if (lav_never_holds(facts->in_place->conditions.items[i])) return true;
    return false;
}

/* Those that count, each before any that it overrides. */
static LavQuads ranked_quads(LavTranslator *t, const LavProperty *property) {
    LavQuads quads = {0};
    LAV_EACH (quad, property->quads)
        if (lav_quad_counts(quad, lav_conflicts(t)) && !has_no_rows(facts_of(t, quad->subject)))
            LAV_PUSH(t->arena, &quads, quad);
    LAV_SORT(quads, compare_quads);
    return quads;
}

static bool overrides(const LavTranslator *t, const LavQuad *quad, const LavQuad *other) {
    LavConflicts conflicts = lav_conflicts(t);
    if (!lav_property_is_overridden(quad->property, conflicts)) return false;
    if (lav_property_is_overridden_by_language(quad->property, conflicts)) return false; /* 3 */
    if (quad->wrapper->source == other->wrapper->source) return quad->wrapper->release > other->wrapper->release;
    return lav_property_is_ranked(quad->property, conflicts) && quad->standing > other->standing;
}

static bool has_one_value(const LavTranslator *t, const LavProperty *property, LavQuads quads) {
    /* Its provenance would be all the wrappers that agree. */
    if (is_decided_by_node(property)) return quads.count == 1 || !t->options->provenance;
    LavShape object = lav_object_shape(property, lav_conflicts(t), t->facts);
    if (lav_property_deciders(property, lav_conflicts(t)).count > 1) return false;     /* 3 */
    if (quads.count > 1 && object.blanks && lav_shape_width(object) > 1) return false; /* 4 */
    const LavQuad *last_keyed = NULL;
    LAV_EACH (quad, quads) {
        if (!is_in_one_row(t, quad->subject)) return false; /* 1 */
        if (quad_index && quads.items[quad_index - 1]->subject == quad->subject) return false;
        if (!quad->subject->has_key) continue;
        if (last_keyed && !overrides(t, last_keyed, quad)) return false; /* 2 */
        last_keyed = quad;
    }
    return true;
}

static bool is_read_in_place(const LavTranslator *t, const LavProperty *property) {
    bool in_place = false;
    LAV_EACH (quad, property->quads) {
        if (!lav_quad_counts(quad, lav_conflicts(t))) continue;
        const LavSnapshotFacts *facts = t->facts->snapshots[quad->wrapper->index];
        /* A derived wrapper has other wrappers' blank nodes. */
        if (!facts || quad->wrapper->join) return false;
        in_place |= facts->in_place != NULL;
    }
    return in_place;
}

/* The table */

static void add_column(LavTranslator *t, Growing *g, const char *name, LavVirtualColumn column) {
    LAV_PUSH(t->arena, &g->table.columns, (LavStoredColumn){.name = name});
    LAV_PUSH(t->arena, &g->merge.columns, column);
}

/* NULL if memory has run out. */
static Growing *table_for(LavTranslator *t, LavShape subject) {
    LAV_EACH (known, t->merges)
        if (known->subject.space == subject.space && known->subject.blanks == subject.blanks) return known;
    Growing *g = LAV_NEW(t->arena, Growing);
    if (!g) return NULL;
    g->subject = subject;
    g->table = (LavStoredTable){.name = subject.space->name, .key_count = lav_shape_width(subject), .merge = &g->merge};
    LAV_EACH (part, subject.space->key) add_column(t, g, part.name, (LavVirtualColumn){0});
    if (subject.blanks) add_column(t, g, ":blank", (LavVirtualColumn){0});
    for (size_t i = 0; i < g->table.columns.count; i++)
        g->table.columns.items[i].facts.complete = !subject.blanks || i == lav_shape_witness(subject);
    LAV_PUSH(t->arena, &t->merges, g);
    return lav_arena_failed(t->arena) ? NULL : g;
}

/* Likewise. */
static LavVirtualFeed *feed_for(LavTranslator *t, Growing *g, const LavMaker *node) {
    LavVirtualFeed *feed = lav_map_get(&g->feeds, (LavStr){(const char *)&node, sizeof(const LavMaker *)});
    if (feed || !(feed = LAV_NEW(t->arena, LavVirtualFeed))) return feed;
    *feed = (LavVirtualFeed){node, lav_snapshot_scan(t, node->wrapper), .unique = is_in_one_row(t, node)};
    LavBinding own = lav_require(t, lav_maker_binding(t, node, node->wrapper, &feed->scan), &feed->conditions);
    lav_require_lasting(t, node, &own, &feed->conditions);
    feed->key = lav_binding_widen(t->b, &own, g->subject).parts;
    feed->witness = lav_binding_witness(&own);
    /* One that only mentions the nodes says little of how many they are. */
    if (feed->unique && facts_of(t, node)->rows > g->table.rows) g->table.rows = facts_of(t, node)->rows;
    LAV_PUSH(t->arena, &g->merge.feeds, feed);
    lav_map_put(t->arena, &g->feeds, (LavStr){(const char *)&feed->node, sizeof(const LavMaker *)}, feed);
    return feed;
}

static LavBinding object_of(LavTranslator *t, const LavQuad *quad, LavVirtualFeed *feed, LavShape shape) {
    if (quad->property->class_iri) return lav_binding_of(t->b, shape, &lav_true, false);
    if (quad->property->key_part != LAV_NONE)
        return lav_binding_of(t->b, shape, lav_scalar_at(feed->key, quad->property->key_part),
                              may_be_blank(t, feed->node));
    LavBinding object = lav_maker_binding(t, quad->object, quad->wrapper, &feed->scan);
    return lav_binding_widen(t->b, &object, shape);
}

/* The object's parts, and then any provenance. */
static LavScalars claimed_by(LavTranslator *t, const LavQuad *quad, const LavBinding *object) {
    LavScalars values = object->parts;
    if (!t->options->provenance) return values;
    const LavScalar *credit = lav_wrapper_provenance(t, quad->wrapper);
    LAV_PUSH(t->arena, &values, lav_binary(t->b, LAV_SCALAR_WHEN, lav_binding_is_bound(t->b, object), credit));
    return values;
}

static void add_property(LavTranslator *t, Growing *g, const LavProperty *property, LavQuads quads) {
    LavShape shape = lav_object_shape(property, lav_conflicts(t), t->facts);
    const char *name = lav_local_name(property->class_iri ? property->class_iri : property->predicate);
    LavVirtualColumn column = {.property = property, .unanimous = is_decided_by_node(property)};
    size_t first = g->merge.columns.count;
    for (size_t i = 0; i < lav_shape_width(shape); i++)
        add_column(t, g, lav_shape_part_name(t->arena, shape, i, name), column);
    if (t->options->provenance) add_column(t, g, "provenance", column);
    LAV_EACH (quad, quads) {
        LavVirtualFeed *feed = feed_for(t, g, quad->subject);
        if (lav_arena_failed(t->arena)) return;
        LavBinding object = object_of(t, quad, feed, shape);
        LavScalars values = claimed_by(t, quad, &object);
        LAV_EACH (value, values)
            LAV_PUSH(t->arena, &g->merge.columns.items[first + value_index].claims,
                     (LavVirtualClaim){feed, value, !object.optional && !shape.blanks});
    }
}

const LavMergedProperty *lav_merge_in_place(LavTranslator *t, const LavProperty *property) {
    if (!is_read_in_place(t, property)) return NULL;
    LavQuads quads = ranked_quads(t, property);
    if (!quads.count || !has_one_value(t, property, quads)) return NULL;
    bool blanks = false;
    LAV_EACH (quad, quads) blanks |= may_be_blank(t, quad->subject);
    Growing *g = table_for(t, lav_shape_node(property->space, blanks));
    if (!g) return NULL;
    size_t first = 0, width = lav_shape_width(lav_object_shape(property, lav_conflicts(t), t->facts));
    while (first < g->merge.columns.count && g->merge.columns.items[first].property != property) first++;
    if (first == g->merge.columns.count) add_property(t, g, property, quads);
    LavMergedProperty merged = {&g->table, blanks, .column = first, .provenance = first + width};
    return lav_arena_failed(t->arena) ? NULL : lav_memdup(t->arena, &merged, sizeof merged);
}

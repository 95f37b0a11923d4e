#include "engine/merge/layout.h"

/* Half of what SQLite allows a table. */
enum { WIDEST = 1000 };

/* No feature's name has a colon. */
#define BLANK_COLUMN ":blank"

const char *lav_subject_column(LavShape subject, size_t part) {
    return part < subject.space->key.count ? subject.space->key.items[part].name : BLANK_COLUMN;
}

const char *lav_object_column(LavArena *arena, const char *name, LavShape object, size_t part) {
    const char *joined =
        lav_shape_width(object) > 1 ? lav_format(arena, "%s:%s", name, lav_subject_column(object, part)) : NULL;
    return joined ? joined : name;
}

const char *lav_provenance_column(LavArena *arena, const char *name) {
    const char *joined = lav_format(arena, "%s::from", name);
    return joined ? joined : name;
}

/* Signatures */

static uint64_t hash_snapshot(uint64_t hash, const LavWrapper *wrapper, const LavFacts *facts) {
    const LavSnapshotFacts *snapshot = facts->snapshots[wrapper->index];
    hash = lav_hash(lav_hash(hash, lav_str(wrapper->table)), lav_str(wrapper->source->name));
    return lav_hash_number(lav_hash_number(hash, wrapper->release), snapshot ? snapshot->generation : 0);
}

static uint64_t hash_maker(uint64_t hash, const LavMaker *maker) {
    hash = lav_hash_number(hash, maker->column);
    if (maker->kind == LAV_MAKER_TAGGED) return hash;
    if (maker->kind == LAV_MAKER_LITERAL) return lav_hash(hash, lav_str(maker->datatype.iri));
    if (maker->kind == LAV_MAKER_CONSTANT) return lav_hash(hash, maker->constant.text);
    const LavSpace *space = maker->space;
    hash = lav_hash(hash, lav_str(space->name));
    LAV_EACH (key, space->key) hash = lav_hash_number(lav_hash(hash, lav_str(key.name)), maker->key[key_index]);
    return hash;
}

static uint64_t hash_quads(uint64_t hash, const LavMerging *m, const LavProperty *property) {
    LAV_EACH (quad, property->quads) {
        hash = lav_hash_number(hash, lav_quad_counts(quad, m->conflicts));
        if (!lav_quad_counts(quad, m->conflicts)) continue;
        hash = hash_maker(hash_maker(hash_snapshot(hash, quad->wrapper, m->facts), quad->subject), quad->object);
        if (m->provenance) hash = lav_hash_number(hash, quad->wrapper->index);
        if (lav_property_is_ranked(property, m->conflicts)) hash = lav_hash_number(hash, quad->standing);
        LavWrappers replacers = lav_maker_replacers(quad->subject, m->conflicts);
        LAV_EACH (replacer, replacers) hash = hash_snapshot(hash, replacer, m->facts);
    }
    return hash;
}

uint64_t lav_property_signature(const LavMerging *m, const LavProperty *property) {
    uint64_t hash = lav_hash(0, lav_str(property->predicate));
    LavProperties deciders = lav_property_deciders(property, m->conflicts);
    hash = lav_hash_number(hash, property->key_part);
    LAV_EACH (decider, deciders) hash = hash_quads(hash, m, decider);
    return hash;
}

/* Properties */

bool lav_layout_has_room(const LavMerging *m, LavProperties properties) {
    size_t width = 0;
    LAV_EACH (property, properties)
        width += lav_shape_width(lav_object_shape(property, m->conflicts, m->facts)) + m->provenance;
    return width <= WIDEST;
}

static bool is_supplied_by(const LavProperty *property, LavConflicts conflicts, const bool *wrappers) {
    LAV_EACH (quad, property->quads) {
        if (!lav_quad_counts(quad, conflicts)) continue;
        if (!wrappers[quad->wrapper->index]) return false;
        LavWrappers replacers = lav_maker_replacers(quad->subject, conflicts);
        LAV_EACH (replacer, replacers) {
            if (!wrappers[replacer->index]) return false;
        }
    }
    return true;
}

static LavProperties properties_within(const LavMerging *m, const LavSpace *space, const bool *wrappers,
                                       LavProperties needed) {
    LavProperties within = {0};
    LAV_EACH (property, space->properties) {
        LavProperties deciders = lav_property_deciders(property, m->conflicts);
        bool decided = !property->is_unlisted || LAV_CONTAINS(needed, property);
        LAV_EACH (decider, deciders) decided &= is_supplied_by(decider, m->conflicts, wrappers);
        if (decided) LAV_PUSH(m->arena, &within, property);
    }
    return within;
}

/* A row stays for a node that lav:replaces has deleted, so there the key alone would give a triple too many. */
static bool key_is_enough(const LavProperty *property, LavConflicts conflicts) {
    LAV_EACH (quad, property->quads) {
        if (lav_maker_replacers(quad->subject, conflicts).count) return false;
    }
    return property->key_part != LAV_NONE;
}

static void add_places(const LavMerging *m, LavLayout *layout, LavProperties properties) {
    LavMap names = {0};
    lav_unique_name(m->arena, &names, "rowid");
    LAV_EACH (key, layout->subject.space->key) lav_unique_name(m->arena, &names, key.name);
    LAV_EACH (property, properties) {
        LavPlace place = {.property = property, .object = lav_object_shape(property, m->conflicts, m->facts)};
        place.newest_wins = lav_property_is_overridden(property, m->conflicts);
        place.by_language = lav_property_is_overridden_by_language(property, m->conflicts);
        place.is_ranked = lav_property_is_ranked(property, m->conflicts);
        layout->is_ranked |= place.is_ranked;
        while (!LAV_CONTAINS(property->rivals, properties.items[place.contest])) place.contest++;
        if (m->provenance || !key_is_enough(property, m->conflicts)) {
            const char *name = lav_local_name(property->class_iri ? property->class_iri : property->predicate);
            place.name = lav_unique_name(m->arena, &names, *name ? name : "value");
            place.first = layout->width;
            layout->width += lav_shape_width(place.object) + m->provenance;
        }
        LAV_PUSH(m->arena, &layout->places, place);
    }
}

/* Feeds */

static void add_fields(LavArena *arena, LavFeed *feed, const LavMaker *maker, LavShape shape) {
    if (maker->kind == LAV_MAKER_CONSTANT) return;
    for (size_t i = 0; maker->kind == LAV_MAKER_NODE && i < maker->space->key.count; i++)
        LAV_PUSH(arena, &feed->fields, maker->key[i]);
    if (lav_maker_is_value(maker) || shape.blanks) LAV_PUSH(arena, &feed->fields, maker->column);
}

static void add_claims(const LavMerging *m, const LavLayout *layout, LavFeed *feed) {
    add_fields(m->arena, feed, feed->node, layout->subject);
    LAV_EACH (quad, feed->node->quads) {
        LAV_EACH (place, layout->places) {
            if (place.property != quad->property || !place.name || !lav_quad_counts(quad, m->conflicts)) continue;
            LAV_PUSH(m->arena, &feed->claims, (LavClaim){place_index, feed->fields.count, quad->standing});
            add_fields(m->arena, feed, quad->object, place.object);
        }
    }
}

static bool has_a_say(const LavMaker *node, LavProperties properties, LavConflicts conflicts) {
    LAV_EACH (quad, node->quads) {
        if (lav_quad_counts(quad, conflicts) && LAV_CONTAINS(properties, quad->property)) return true;
    }
    return node->wrapper->replaces && node->has_key && conflicts == LAV_CONFLICTS_LATEST;
}

static void add_feed(const LavMerging *m, LavLayout *layout, const LavMaker *node) {
    const LavSpace *space = node->space;
    layout->subject.blanks |= !lav_column_facts(m->facts, node->wrapper, node->column).keyed;
    if (space->key.count == 1 && node->key[0] != LAV_NONE)
        layout->whole_number &= lav_column_facts(m->facts, node->wrapper, node->key[0]).regular;
    LAV_PUSH(m->arena, &layout->feeds,
             (LavFeed){.node = node, .rows = m->facts->snapshots[node->wrapper->index]->rows});
}

LavLayout lav_layout(const LavMerging *m, LavProperties needed) {
    const LavSpace *space = needed.items[0]->space;
    LavLayout layout = {.conflicts = m->conflicts,
                        .provenance = m->provenance,
                        .subject = lav_shape_node(space, false),
                        .whole_number = true};
    bool *wrappers = LAV_NEW_ARRAY(m->arena, bool, m->model->wrappers.count);
    if (!wrappers) return layout;
    LAV_EACH (property, needed) lav_mark_suppliers(property, m->conflicts, wrappers);
    LavProperties properties = properties_within(m, space, wrappers, needed);
    if (!lav_layout_has_room(m, properties)) properties = needed;

    for (size_t i = m->model->wrappers.count; i-- > 0;) {
        LAV_EACH (node, m->model->wrappers.items[i]->nodes) {
            if (wrappers[i] && node->space == space && has_a_say(node, properties, m->conflicts))
                add_feed(m, &layout, node);
        }
    }
    layout.width = lav_shape_width(layout.subject);
    layout.whole_number &= layout.width == 1 && lav_shape_part_type(layout.subject, 0) == LAV_TYPE_INTEGER;
    add_places(m, &layout, properties);
    for (size_t i = 0; i < layout.feeds.count; i++) add_claims(m, &layout, &layout.feeds.items[i]);
    return layout;
}

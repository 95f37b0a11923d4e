/* Putting the snapshots' instances on the pile. */
#include "evolve/release/register.h"

#include "catalog/version.h"
#include "evolve/release/words.h"
#include "rewrite/shape.h"

static void pack_fact(LavBuf *out, LavPackedFact fact) {
    lav_pack_text(out, (LavStr){(const char *)&fact.trait, sizeof fact.trait});
    lav_pack_text(out, fact.language);
    lav_pack_text(out, fact.value);
}

LavPackedFact lav_unpack_fact(LavStr *packed) {
    LavPackedFact fact;
    memcpy(&fact.trait, lav_unpack_text(packed).data, sizeof fact.trait);
    fact.language = lav_unpack_text(packed);
    fact.value = lav_unpack_text(packed);
    return fact;
}

/* Concepts */

static const LavConcept *family_of(const LavInstance *instance) {
    const LavConcept *concept = lav_instance_concept(instance);
    return concept->key_owner ? concept->key_owner : concept;
}

static LavKind *kind_of(const LavRegister *r, const LavInstance *instance) {
    LAV_EACH (kind, r->kinds)
        if (strcmp(kind->concept->id.iri, family_of(instance)->id.iri) == 0) return kind;
    return NULL;
}

static size_t trait_of(const LavKind *kind, const char *iri) {
    LAV_EACH (trait, kind->traits)
        if (strcmp(trait.iri, iri) == 0) return trait_index;
    return LAV_NONE;
}

static void add_kind(LavRegister *r, const LavInstance *instance) {
    LavArena *arena = r->trial->arena;
    LavKind *kind = kind_of(r, instance);
    if (!kind) {
        if (!(kind = LAV_NEW(arena, LavKind)) || !LAV_PUSH(arena, &r->kinds, kind)) return;
        kind->concept = family_of(instance);
        kind->counts.concept = lav_term_shown(arena, r->trial->job.after, kind->concept->id.iri);
    }
    LAV_EACH (quad, instance->node->quads) {
        const char *iri = quad->property->predicate;
        if (!quad->property->class_iri && trait_of(kind, iri) == LAV_NONE)
            LAV_PUSH(arena, &kind->traits, (LavTrait){iri, .is_replaced = quad->wrapper->replaces});
    }
    kind->lacks_keys |= !lav_instance_has_key(instance);
}

static void note_previous(const LavRegister *r, const LavInstance *instance) {
    LavKind *kind = kind_of(r, instance);
    if (!kind) return;
    LAV_EACH (quad, instance->node->quads) {
        size_t trait = trait_of(kind, quad->property->predicate);
        if (trait != LAV_NONE) kind->traits.items[trait].is_previous = true;
    }
    kind->lacks_keys |= !lav_instance_has_key(instance);
}

static void note_key(LavKind *kind) {
    kind->key_trait = kind->time_trait = LAV_NONE;
    LAV_EACH (part, kind->concept->key) {
        size_t trait = part.path.count ? LAV_NONE : trait_of(kind, lav_queried_as(&part.feature->id));
        LavType type = part.feature->datatype.type;
        if (kind->concept->key.count == 1) kind->key_trait = trait;
        if (trait != LAV_NONE && (type == LAV_TYPE_DATE || type == LAV_TYPE_DATE_TIME)) kind->time_trait = trait;
    }
}

LavStatus lav_register_open(LavTrial *trial, LavReleaseChange *change, LavRegister **out, LavError **err) {
    LavRegister *r = *out = LAV_NEW(trial->arena, LavRegister);
    if (!r) return lav_fail_nomem(err);
    *r = (LavRegister){trial, .change = change};
    LAV_EACH (wrapper, change->added)
        LAV_EACH (instance, wrapper->instances)
            if (wrapper->locations.count) add_kind(r, instance);
    LAV_EACH (wrapper, change->earlier)
        LAV_EACH (instance, wrapper->instances) note_previous(r, instance);
    LAV_EACH (kind, r->kinds) note_key(kind);
    LAV_TRY(lav_arena_status(trial->arena, err));
    return lav_pile_new(trial->piles, &r->pile, err);
}

/* Rows */

typedef struct {
    uint32_t trait;
    const LavMaker *object;
} Column;

typedef struct {
    LavRegister *r;
    size_t origin;
    LAV_VEC(Column) columns; /* by trait */
    LavArena *scratch;       /* for one row */
    LavValue *row, *parts;
    LavBuf text, key, facts, shared;
} Scan;

/* A blank node has no text. */
static LavTerm term_in(Scan *scan, const LavMaker *maker) {
    LavValue value = scan->row[maker->column];
    if (value.kind == LAV_VALUE_NULL) return (LavTerm){0};
    if (maker->kind == LAV_MAKER_TAGGED) return lav_tagged_read(value.bytes);
    if (maker->kind == LAV_MAKER_LITERAL) return lav_native_to_term(scan->scratch, value, maker->datatype);
    if (value.integer) return (LavTerm){.type = LAV_TYPE_BLANK};
    LavShape shape = lav_shape_node(maker->space, false);
    for (size_t i = 0; i < maker->space->key.count; i++) scan->parts[i] = scan->row[maker->key[i]];
    return lav_shape_decode(scan->scratch, &scan->text, &shape, scan->parts);
}

static LavStatus add_record(Scan *scan, char by, LavStr name, LavStr more, LavStr rest, LavError **err) {
    scan->key.length = 0;
    lav_buf_putc(&scan->key, by);
    lav_buf_add(&scan->key, name);
    lav_buf_add(&scan->key, more);
    if (scan->key.failed || scan->facts.failed || scan->shared.failed) return lav_fail_nomem(err);
    LAV_TRY(lav_arena_status(scan->scratch, err));
    return lav_pile_add(scan->r->pile, (LavPiled){lav_buf_str(&scan->key), scan->origin, rest}, err);
}

static LavStatus add_row(Scan *scan, LavError **err) {
    const LavOrigin *origin = &scan->r->origins.items[scan->origin];
    const LavKind *kind = origin->kind;
    LavTerm node = term_in(scan, origin->instance->node);
    if (node.type == LAV_TYPE_NONE) return lav_arena_status(scan->scratch, err);
    bool has_key = node.text.data != NULL, goes_by_facts = !has_key || kind->lacks_keys;
    scan->facts.length = scan->shared.length = 0;
    LAV_EACH (column, scan->columns) {
        LavTerm object = term_in(scan, column.object);
        LavPackedFact fact = {column.trait, lav_str(object.language), object.text};
        if (!object.text.data) continue;
        pack_fact(&scan->facts, fact);
        if (goes_by_facts && kind->traits.items[column.trait].is_previous) pack_fact(&scan->shared, fact);
    }
    if (has_key) LAV_TRY(add_record(scan, LAV_BY_IRI, node.text, (LavStr){0}, lav_buf_str(&scan->facts), err));
    if (!scan->shared.length) return LAV_OK;
    return add_record(scan, LAV_BY_FACTS, lav_str(kind->concept->id.iri), lav_buf_str(&scan->shared), node.text, err);
}

static LavStatus add_rows(Scan *scan, sqlite3_stmt *rows, LavError **err) {
    for (bool found;; lav_arena_reset(scan->scratch)) {
        LAV_TRY(lav_db_step(rows, &found, err));
        if (!found) return LAV_OK;
        for (int i = 0; i < sqlite3_column_count(rows); i++) scan->row[i] = lav_db_value(sqlite3_column_value(rows, i));
        LAV_TRY(add_row(scan, err));
    }
}

static LavStatus add_origin(LavRegister *r, LavOrigin origin, LavError **err) {
    LavArena *arena = r->trial->arena;
    const LavMaker *node = origin.instance->node;
    Scan scan = {r, r->origins.count, .scratch = lav_inner_arena(arena),
                 .row = LAV_NEW_ARRAY(arena, LavValue, node->wrapper->columns.count),
                 .parts = LAV_NEW_ARRAY(arena, LavValue, LAV_MOST_KEY_PARTS)};
    LAV_PUSH(arena, &r->origins, origin);
    LAV_EACH (trait, origin.kind->traits)
        LAV_EACH (quad, node->quads)
            if (!quad->property->class_iri && strcmp(quad->property->predicate, trait.iri) == 0)
                LAV_PUSH(arena, &scan.columns, (Column){(uint32_t)trait_index, quad->object});
    const char *sql = lav_sql_about(arena, "SELECT * FROM ", node->wrapper, "");
    sqlite3_stmt *rows;
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_db_prepare(lav_cache_db(r->trial->sandbox.cache), sql, &rows, err));
    lav_cache_progress(r->trial->sandbox.cache, "comparing instances", 0, 0);
    LavStatus st = add_rows(&scan, rows, err);
    sqlite3_finalize(rows);
    LavBuf *buffers[] = {&scan.text, &scan.key, &scan.facts, &scan.shared};
    for (size_t i = 0; i < LAV_COUNT(buffers); i++) lav_buf_free(buffers[i]);
    return st;
}

/* Wrappers */

/* An older snapshot that the release leaves as it is need not be read twice. */
static LavOrigin *same_before(const LavRegister *r, const LavWrapper *wrapper, size_t instance, uint64_t generation) {
    LAV_EACH (origin, r->origins) {
        const LavWrapper *earlier = origin.instance->node->wrapper;
        if (origin.is_before && origin.generation == generation && strcmp(earlier->id.iri, wrapper->id.iri) == 0 &&
            LAV_INDEX_OF(earlier->instances, origin.instance) == instance)
            return &r->origins.items[origin_index];
    }
    return NULL;
}

static LavStatus read_wrapper(LavRegister *r, LavWorld *world, const LavWrapper *wrapper, LavError **err) {
    bool is_before = world->next != NULL, is_new = LAV_CONTAINS(r->change->added, wrapper);
    LAV_EACH (instance, wrapper->instances) {
        bool counts = !instance->node->replaced_by.count;
        LavOrigin origin = {kind_of(r, instance),
                            instance,
                            .is_new = is_new,
                            .is_previous = LAV_CONTAINS(r->change->earlier, wrapper),
                            .is_before = is_before,
                            .existed = is_before && counts,
                            .stays = !is_before && !is_new && counts};
        if (!origin.kind || (!is_before && !is_new && !counts)) continue;
        const LavSnapshot *snapshot;
        LAV_TRY(lav_world_load(world, wrapper, &snapshot, err));
        origin.generation = snapshot->facts.generation;
        LavOrigin *same = origin.stays ? same_before(r, wrapper, instance_index, origin.generation) : NULL;
        if (same) {
            same->stays = true;
        } else {
            LAV_TRY(add_origin(r, origin, err));
        }
    }
    return LAV_OK;
}

static bool takes_part(const LavRegister *r, const LavWorld *world, const LavWrapper *wrapper) {
    if (wrapper->join || !wrapper->locations.count || strcmp(wrapper->source->name, r->change->source->name) != 0)
        return false;
    int order = lav_version_compare(wrapper->version, r->change->version);
    if (order) return order < 0;
    return world->next ? !lav_world_survivor(world, wrapper) : LAV_CONTAINS(r->change->added, wrapper);
}

LavStatus lav_register_read(LavRegister *r, LavWorld *world, LavError **err) {
    LAV_EACH (wrapper, world->model->wrappers) {
        if (!takes_part(r, world, wrapper)) continue;
        LavError *faults = NULL;
        LavStatus st = read_wrapper(r, world, wrapper, &faults);
        if (faults && !world->next && st != LAV_ERR_INTERRUPTED)
            lav_warn(r->trial->job.monitor, st, lav_error_where(faults), lav_error_hint(faults),
                     "the instances of %s are not compared: %s", wrapper->id.name, lav_error_message(faults));
        LAV_TRY(lav_unless_fatal(st, faults, err));
    }
    return LAV_OK;
}

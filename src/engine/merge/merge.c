#include "engine/merge/tables.h"

/* What tells it from the others with its predicate. */
static const char *objects_of(const LavProperty *property) {
    const LavMaker *object = property->quads.items[0]->object;
    if (object->kind == LAV_MAKER_LITERAL) return object->datatype.iri;
    return object->space ? object->space->name : property->class_iri ? property->class_iri : "";
}

static LavEntry entry_for(const LavMerging *m, const LavProperty *property) {
    const char *object = objects_of(property);
    const char *name = lav_format(m->arena, "%s %s %s %d %d", property->space->name, property->predicate, object,
                                  (int)m->conflicts, m->provenance);
    return (LavEntry){.property = name, .signature = lav_property_signature(m, property)};
}

static const LavEntry *find_entry(LavEntries entries, const char *property) {
    for (size_t i = 0; i < entries.count; i++)
        if (lav_same_text(entries.items[i].property, property)) return &entries.items[i];
    return NULL;
}

static bool has_all(LavEntries entries, LavEntries wanted) {
    LAV_EACH (entry, wanted) {
        const LavEntry *found = find_entry(entries, entry.property);
        if (!found || found->signature != entry.signature) return false;
    }
    return true;
}

static LavProperties of_space(LavArena *arena, LavProperties properties, const LavSpace *space) {
    LavProperties own = {0};
    LAV_EACH (property, properties) {
        if (property->space == space) LAV_PUSH(arena, &own, property);
    }
    return own;
}

/* Telling the planner */

static LavStoredTable *describe_table(LavArena *arena, const LavEntry *entry, LavShape subject) {
    LavStoredTable table = {
        .name = entry->table, .key_count = lav_shape_width(subject), .key_indexed = true, .rows = entry->rows};
    for (size_t i = 0; i < table.key_count; i++) {
        LavColumnFacts facts = {.complete = !subject.blanks || i == lav_shape_witness(subject)};
        if (i < entry->subject.count) facts.domain = entry->subject.items[i];
        LAV_PUSH(arena, &table.columns, (LavStoredColumn){lav_subject_column(subject, i), facts});
    }
    return lav_memdup(arena, &table, sizeof table);
}

/* Whatever order they are listed in. Each property has a say in which rows the main table has. */
static uint64_t stamp_of(LavEntries merge) {
    uint64_t stamp = 0;
    LAV_EACH (entry, merge) stamp += lav_hash(entry.signature, lav_str(entry.property));
    return stamp;
}

static void describe(const LavMerging *m, const LavProperty *property, LavEntries merge, const LavEntry *entry,
                     LavStoredTable **main) {
    bool is_side = strcmp(entry->table, entry->merge) != 0;
    LavShape subject = lav_shape_node(property->space, entry->blank_subjects);
    LavStoredTable *table = !is_side && *main ? *main : describe_table(m->arena, entry, subject);
    if (!table) return;
    if (!table->stamp) table->stamp = stamp_of(merge);
    LavMergedProperty merged = {table, entry->blank_subjects,
                                .column = entry->column ? table->columns.count : property->key_part};
    LavShape object = lav_object_shape(property, m->conflicts, m->facts);
    for (size_t i = 0; entry->column && i < lav_shape_width(object); i++) {
        LavColumnFacts facts = {.complete = entry->complete && (!object.blanks || i == lav_shape_witness(object)),
                                .domain = lav_object_domain(property, i, m->conflicts, m->facts)};
        LAV_PUSH(m->arena, &table->columns,
                 (LavStoredColumn){lav_object_column(m->arena, entry->column, object, i), facts});
    }
    if (is_side) {
        table->key_count = table->columns.count;
    } else {
        *main = table;
    }
    merged.provenance = table->columns.count;
    if (m->provenance)
        LAV_PUSH(m->arena, &table->columns,
                 (LavStoredColumn){lav_provenance_column(m->arena, entry->column), {.domain.kind = LAV_DOMAIN_TEXT}});
    m->facts->merged[property->index] = lav_memdup(m->arena, &merged, sizeof merged);
}

static bool use_if_enough(const LavMerging *m, LavEntries known, LavProperties properties) {
    LavEntries wanted = {0};
    LAV_EACH (property, properties) LAV_PUSH(m->arena, &wanted, entry_for(m, property));
    for (LavEntries merge; (merge = lav_next_merge(&known)).count && !lav_arena_failed(m->arena);) {
        if (!has_all(merge, wanted)) continue;
        LavStoredTable *main = NULL;
        LAV_EACH (entry, wanted)
            describe(m, properties.items[entry_index], merge, find_entry(merge, entry.property), &main);
        return true;
    }
    return false;
}

LavStatus lav_merges_find(const LavMerging *m, LavProperties properties, LavProperties *unmerged, LavError **err) {
    LavEntries known = {0};
    if (properties.count) LAV_TRY(lav_registry_read(m->arena, lav_cache_db(m->cache), &known, err));
    LAV_EACH (space, m->model->spaces) {
        LavProperties own = of_space(m->arena, properties, space);
        if (!own.count || !lav_layout_has_room(m, own) || use_if_enough(m, known, own)) continue;
        LAV_EACH (property, own) LAV_PUSH(m->arena, unmerged, property);
    }
    return lav_arena_status(m->arena, err);
}

/* Making and dropping */

static bool supersedes(LavEntries fresh, LavEntries old) {
    LAV_EACH (entry, old) {
        const LavEntry *found = find_entry(fresh, entry.property);
        if (found && found->signature != entry.signature) return true;
    }
    return has_all(fresh, old);
}

static LavDomains subject_domains(const LavMerging *m, const LavLayout *layout) {
    LavDomains domains = {0};
    for (size_t part = 0; part < lav_shape_width(layout->subject); part++) {
        LavDomain domain = lav_least_domain(lav_shape_part_type(layout->subject, part));
        LAV_EACH (feed, layout->feeds)
            domain = lav_domain_union(domain, lav_maker_domain(feed.node, feed.node->wrapper, part, m->facts));
        LAV_PUSH(m->arena, &domains, domain);
    }
    return domains;
}

static LavStatus make(const LavMerging *m, LavProperties needed, LavError **err) {
    sqlite3 *db = lav_cache_db(m->cache);
    LavLayout layout = lav_layout(m, needed);
    LavEntries fresh = {0}, known;
    LavMap names = {0};
    LAV_EACH (place, layout.places) LAV_PUSH(m->arena, &fresh, entry_for(m, place.property));
    LAV_TRY(lav_arena_status(m->arena, err));
    LAV_TRY(lav_registry_read(m->arena, db, &known, err));
    for (LavEntries old; (old = lav_next_merge(&known)).count;) {
        if (supersedes(fresh, old)) {
            LAV_TRY(lav_registry_drop(db, old, err));
        } else {
            lav_unique_name(m->arena, &names, old.items[0].merge);
        }
    }
    const char *name = lav_unique_name(m->arena, &names, lav_format(m->arena, "merged:%s", layout.subject.space->name));
    LavDomains subject = subject_domains(m, &layout);
    LAV_TRY(lav_arena_status(m->arena, err));
    for (size_t i = 0; i < fresh.count; i++) {
        fresh.items[i].merge = name;
        fresh.items[i].subject = subject;
    }
    LAV_TRY(lav_tables_make(m, &layout, fresh, err));
    LAV_TRY(lav_registry_add(db, fresh, err));
    use_if_enough(m, fresh, needed);
    return lav_arena_status(m->arena, err);
}

/* Merging is faster with a second connection, which reads only what is committed. But a server's queries would then
 * have new snapshots without their merge, where now they have the old ones with theirs. */
static LavStatus would_commit_too_soon(const LavMerging *m, LavProperties properties, bool *out, LavError **err) {
    sqlite3 *db = lav_cache_db(m->cache);
    LavEntries known = {0};
    if (sqlite3_total_changes(db) && lav_cache_is_served(m->cache))
        LAV_TRY(lav_registry_read(m->arena, db, &known, err));
    *out = false;
    LAV_EACH (property, properties) *out |= known.count && find_entry(known, entry_for(m, property).property);
    return LAV_OK;
}

LavStatus lav_merges_make(const LavMerging *merging, LavProperties properties, LavError **err) {
    LavMerging m = *merging;
    if (!properties.count) return lav_arena_status(m.arena, err);
    lav_cache_announce_deriving(m.cache);
    LAV_TRY(would_commit_too_soon(&m, properties, &m.reads_uncommitted, err));
    if (!m.reads_uncommitted) LAV_TRY(lav_cache_commit(m.cache, err));
    LAV_EACH (space, m.model->spaces) {
        LavProperties own = of_space(m.arena, properties, space);
        if (own.count) LAV_TRY(make(&m, own, err));
    }
    return lav_arena_status(m.arena, err);
}

/* Sweeping */

static bool is_loaded(const LavMerging *m, const LavProperty *property) {
    bool *suppliers = LAV_NEW_ARRAY(m->arena, bool, m->model->wrappers.count);
    if (!suppliers) return false;
    LavProperties deciders = lav_property_deciders(property, m->conflicts);
    LAV_EACH (decider, deciders) lav_mark_suppliers(decider, m->conflicts, suppliers);
    LAV_EACH (wrapper, m->model->wrappers)
        if (suppliers[wrapper_index] && !m->facts->snapshots[wrapper_index]) return false;
    return lav_property_counts(property, m->conflicts);
}

/* Those of them that have the options of `m`. */
static LavStatus renew(const LavMerging *m, LavEntries known, LavError **err) {
    for (LavEntries merge; (merge = lav_next_merge(&known)).count;) {
        LavProperties properties = {0}, unmerged = {0};
        LAV_EACH (property, m->model->properties)
            if (find_entry(merge, entry_for(m, property).property) && is_loaded(m, property))
                LAV_PUSH(m->arena, &properties, property);
        LAV_TRY(lav_merges_find(m, properties, &unmerged, err));
        LAV_TRY(lav_merges_make(m, unmerged, err));
    }
    return LAV_OK;
}

static LavStatus renew_all(LavMerging m, LavError **err) {
    LavEntries known;
    LAV_TRY(lav_registry_read(m.arena, lav_cache_db(m.cache), &known, err));
    for (m.conflicts = LAV_CONFLICTS_LATEST; m.conflicts <= LAV_CONFLICTS_KEEP; m.conflicts++) {
        m.provenance = false;
        LAV_TRY(renew(&m, known, err));
        m.provenance = true;
        LAV_TRY(renew(&m, known, err));
    }
    return LAV_OK;
}

/* Every property's, with provenance and without. */
static void add_entries(LavMerging m, LavConflicts conflicts, LavEntries *entries) {
    m.conflicts = conflicts;
    LAV_EACH (property, m.model->properties) {
        m.provenance = false;
        LAV_PUSH(m.arena, entries, entry_for(&m, property));
        m.provenance = true;
        LAV_PUSH(m.arena, entries, entry_for(&m, property));
    }
}

LavStatus lav_merges_sweep(const LavMerging *m, LavError **err) {
    LavEntries current = {0}, known;
    if (lav_cache_is_served(m->cache)) LAV_TRY(renew_all(*m, err));
    add_entries(*m, LAV_CONFLICTS_LATEST, &current);
    add_entries(*m, LAV_CONFLICTS_KEEP, &current);
    LAV_TRY(lav_arena_status(m->arena, err));
    LAV_TRY(lav_registry_read(m->arena, lav_cache_db(m->cache), &known, err));
    for (LavEntries merge; (merge = lav_next_merge(&known)).count;) {
        if (!has_all(current, merge)) LAV_TRY(lav_registry_drop(lav_cache_db(m->cache), merge, err));
    }
    return LAV_OK;
}

LavStatus lav_merges_list_stamps(const LavMerging *m, LavStamps *stamps, LavError **err) {
    LavEntries known;
    LAV_TRY(lav_registry_read(m->arena, lav_cache_db(m->cache), &known, err));
    for (LavEntries merge; (merge = lav_next_merge(&known)).count;) LAV_PUSH(m->arena, stamps, stamp_of(merge));
    return lav_arena_status(m->arena, err);
}

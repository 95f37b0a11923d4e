/* From attributes to a snapshot: its nodes, its keys, and the table at the server that it is defined over. */
#include <inttypes.h>

#include "base/clock.h"
#include "engine/inplace/census.h"
#include "engine/inplace/definer.h"

/* A blank node's number is its row's, in a range that is its instance's own. All are above those in the cache. */
enum { ROW_BITS = 48, RANGE_BITS = 14 };

typedef struct {
    LavDefiner *d;
    LavDefined *columns; /* the snapshot's; without a value until they are needed */
    bool *identifies;    /* likewise: a part of a key without which its instance would be blank */
    LavVirtual *definition;
} Snapshot;

LavDefined lav_obstruct(LavDefiner *d, const char *format, ...) {
    LavBuf text = {0};
    va_list args;
    va_start(args, format);
    if (!d->obstacle) {
        lav_buf_vprintf(&text, format, args);
        d->obstacle = lav_or_empty(lav_buf_finish(&text, d->arena));
    }
    va_end(args);
    return (LavDefined){.value = &lav_null};
}

const LavScalar *lav_field(LavDefiner *d, LavServerField field, LavColumnFacts facts) {
    LAV_EACH (known, d->fields) {
        if (!field.sql || !lav_same_text(known.sql, field.sql) || !lav_same_text(known.from_text, field.from_text))
            continue;
        d->stored->columns.items[known_index].facts.complete |= facts.complete;
        return lav_scan_field(d->b, &d->scan, known_index);
    }
    LavStoredColumn column = {lav_unique_name(d->arena, &d->names, field.name), facts};
    if (!column.name || !LAV_PUSH(d->arena, &d->stored->columns, column) || !LAV_PUSH(d->arena, &d->fields, field))
        return &lav_null;
    return lav_scan_field(d->b, &d->scan, d->fields.count - 1);
}

/* Nodes */

static size_t key_size(const LavInstance *instance) {
    return lav_instance_concept(instance)->key.count;
}

/* Those of which any one makes it exist. */
static LavAttributes facts_about(const LavDefiner *d, const LavInstance *instance) {
    LavAttributes facts = {0};
    LAV_EACH (attribute, d->wrapper->attributes) {
        bool in_key = lav_vec_find(instance->key, key_size(instance), attribute) < key_size(instance);
        if (attribute->feature && (in_key || attribute->instance == instance)) LAV_PUSH(d->arena, &facts, attribute);
    }
    return facts;
}

/* One that is only referred to is there with its key, or not at all. */
static bool may_be_blank(const LavDefiner *d, const LavInstance *instance) {
    if (!instance->node->has_key) return true;
    return !d->wrapper->needs_key && (key_size(instance) != 1 || facts_about(d, instance).count > 1);
}

static const LavDefined *column_of(const Snapshot *s, const LavAttribute *attribute) {
    LavDefined *column = &s->columns[attribute->column];
    if (!column->value) *column = lav_define_attribute(s->d, attribute, s->identifies[attribute->column]);
    return column;
}

static const LavScalar *is_present(const Snapshot *s, const LavAttribute *attribute) {
    const LavDefined *column = column_of(s, attribute);
    return column->facts.complete ? &lav_true : lav_unary(s->d->b, LAV_SCALAR_NOT_NULL, column->value);
}

static const LavScalar *has_whole_key(const Snapshot *s, const LavInstance *instance) {
    LavScalars parts = {0};
    if (!instance->node->has_key) return &lav_false;
    for (size_t i = 0; i < key_size(instance); i++) LAV_PUSH(s->d->arena, &parts, is_present(s, instance->key[i]));
    return lav_apply(s->d->b, LAV_SCALAR_AND, parts);
}

static const LavScalar *exists(const Snapshot *s, const LavInstance *instance) {
    LavAttributes facts = facts_about(s->d, instance);
    LavScalars any = {0};
    LAV_EACH (attribute, facts) {
        const LavScalar *present = is_present(s, attribute);
        if (lav_is_true(present)) return present;
        LAV_PUSH(s->d->arena, &any, present);
    }
    return facts.count ? lav_apply(s->d->b, LAV_SCALAR_OR, any) : &lav_true;
}

static LavDefined define_node(const Snapshot *s, const LavInstance *instance) {
    LavDefiner *d = s->d;
    LavColumnFacts facts = {.complete = true, .regular = true, .domain.kind = LAV_DOMAIN_INTEGER};
    const LavScalar *keyed = has_whole_key(s, instance), *zero = lav_integer(d->b, 0);
    if (lav_is_true(keyed) || !may_be_blank(d, instance)) {
        facts.keyed = facts.small = true;
        facts.complete = lav_is_true(keyed);
        return (LavDefined){lav_binary(d->b, LAV_SCALAR_WHEN, keyed, zero), .facts = facts};
    }
    const LavScalar *blank = lav_field(d, (LavServerField){.name = "blank"}, facts), *there = exists(s, instance);
    LavScalars cases = {0};
    if (instance->node->has_key && LAV_PUSH(d->arena, &cases, keyed)) LAV_PUSH(d->arena, &cases, zero);
    if (LAV_PUSH(d->arena, &cases, there)) LAV_PUSH(d->arena, &cases, blank);
    facts.complete = lav_is_true(there);
    return (LavDefined){lav_apply(d->b, LAV_SCALAR_WHEN, cases), .facts = facts};
}

static void define_columns(const Snapshot *s) {
    LavDefiner *d = s->d;
    LAV_EACH (instance, d->wrapper->instances) {
        if (!d->used[instance->node->column] || !instance->node->has_key || !may_be_blank(d, instance)) continue;
        for (size_t i = 0; i < key_size(instance); i++) s->identifies[instance->key[i]->column] = true;
    }
    LAV_EACH (instance, d->wrapper->instances) {
        if (!d->used[instance->node->column]) continue;
        s->columns[instance->node->column] = define_node(s, instance);
        if (instance->iri_column != LAV_NONE)
            s->columns[instance->iri_column] = lav_define_iri(d, instance, s->columns);
    }
    LAV_EACH (column, d->wrapper->columns)
        if (column.attribute && d->used[column_index]) column_of(s, column.attribute);
    if (d->wrapper->filter) lav_add_conjuncts(d->b, &s->definition->conditions, lav_define_filter(d));
}

/* Keys */

static bool is_from(const Snapshot *s, size_t column, size_t origin) {
    return s->columns[column].origin == &s->d->table->columns.items[origin];
}

/* Whether the instance's key has all of the table's. */
static bool covers(const Snapshot *s, const LavInstance *instance, LavColumnSet key) {
    LAV_EACH (origin, key) {
        size_t part = 0;
        while (part < key_size(instance) && !is_from(s, instance->key[part]->column, origin)) part++;
        if (part == key_size(instance)) return false;
    }
    return true;
}

static void add_unique(const Snapshot *s, const size_t *columns, size_t count) {
    LavUniqueSet set = {0};
    for (size_t i = 0; i < count; i++) LAV_PUSH(s->d->arena, &set, columns[i]);
    LAV_PUSH(s->d->arena, &s->definition->unique, set);
}

/* A column may fill several attributes, and it is the one in a node's key that counts. */
static void add_key(const Snapshot *s, LavColumnSet key) {
    const LavWrapper *wrapper = s->d->wrapper;
    LAV_EACH (instance, wrapper->instances) {
        const LavMaker *node = instance->node;
        if (!s->d->used[node->column] || !node->has_key || !covers(s, instance, key)) continue;
        if (instance->iri_column == LAV_NONE || lav_template_invertible(lav_instance_concept(instance)->iri))
            add_unique(s, node->key, node->space->key.count);
    }
    LavColumnSet columns = {0};
    LAV_EACH (origin, key) {
        size_t column = 0;
        while (column < wrapper->columns.count && !is_from(s, column, origin)) column++;
        if (column == wrapper->columns.count || !LAV_PUSH(s->d->arena, &columns, column)) return;
    }
    add_unique(s, columns.items, columns.count);
}

static void try_key(const Snapshot *s, const LavInstance *instance) {
    LavColumnSet key = {0};
    if (!s->d->used[instance->node->column] || !instance->node->has_key) return;
    for (size_t i = 0; i < key_size(instance); i++) {
        const LavServerColumn *origin = s->columns[instance->key[i]->column].origin;
        if (origin) LAV_PUSH(s->d->arena, &key, (size_t)(origin - s->d->table->columns.items));
    }
    if (key.count && lav_census_is_key(s->d->doubts, key)) add_key(s, key);
}

static void find_keys(const Snapshot *s) {
    LAV_EACH (instance, s->d->wrapper->instances)
        if (s->d->table->needs_census) try_key(s, instance);
    LAV_EACH (key, s->d->table->keys) add_key(s, key);
    LAV_EACH (node, s->d->wrapper->nodes)
        if (s->d->used[node->column] && !node->has_key) add_unique(s, &node->column, 1);
}

/* The table */

/* Rows that tie here are the same to the query, so it doesn't matter which gets which number. */
static void write_row_number(LavBuf *sql, const LavDefiner *d) {
    if (d->table && d->table->row_number) {
        lav_buf_printf(sql, "(%s)", d->table->row_number);
        return;
    }
    size_t count = 0;
    lav_buf_puts(sql, "row_number() OVER (");
    LAV_EACH (field, d->fields)
        if (field.sql) lav_buf_printf(sql, "%s%s", count++ ? ", " : "ORDER BY ", field.sql);
    lav_buf_putc(sql, ')');
}

static const char *spell(LavDefiner *d, const char **from_text) {
    LavBuf sql = {0};
    LAV_EACH (column, d->stored->columns) {
        LavServerField field = d->fields.items[column_index];
        lav_buf_puts(&sql, column_index ? ", " : "(SELECT ");
        if (field.sql) {
            lav_buf_puts(&sql, field.sql);
        } else {
            lav_buf_printf(&sql, "%" PRIu64 " + ", ((UINT64_C(1) << RANGE_BITS) + d->blank_ranges++) << ROW_BITS);
            write_row_number(&sql, d);
        }
        lav_buf_puts(&sql, " AS ");
        d->stored->backend->dialect->quote(&sql, column.name);
        from_text[column_index] = field.from_text;
    }
    if (d->blank_ranges >> RANGE_BITS) lav_obstruct(d, "the query has too many kinds of blank node");
    lav_buf_printf(&sql, "%s%s)", d->table ? " FROM " : "", d->table ? d->table->from : "");
    return lav_buf_finish(&sql, d->arena);
}

const LavSnapshotFacts *lav_facts_in_place(LavArena *arena, const LavVirtual *definition,
                                           const LavColumnFacts *columns) {
    if (lav_arena_failed(arena)) return NULL;
    LavSnapshotFacts facts = {.generation = lav_hash_number((uintptr_t)definition, (uint64_t)lav_wall_time()),
                              .rows = definition->scan->table->rows,
                              .flat = true,
                              .columns = columns,
                              .in_place = definition};
    return lav_memdup(arena, &facts, sizeof facts);
}

static const LavSnapshotFacts *finish(const Snapshot *s) {
    static const LavDefined unused = {
        &lav_null, {.regular = true, .small = true, .keyed = true, .domain.kind = LAV_DOMAIN_NULL}, NULL};
    LavDefiner *d = s->d;
    LavColumnFacts *columns = LAV_NEW_ARRAY(d->arena, LavColumnFacts, d->wrapper->columns.count);
    for (size_t i = 0; columns && i < d->wrapper->columns.count; i++) {
        const LavDefined *column = s->columns[i].value ? &s->columns[i] : &unused;
        columns[i] = column->facts;
        LAV_PUSH(d->arena, &s->definition->values, column->value);
    }
    if (!d->fields.count)
        lav_field(d, (LavServerField){"1", .name = "one"},
                  (LavColumnFacts){.complete = true, .domain.kind = LAV_DOMAIN_INTEGER});
    const char **from_text = LAV_NEW_ARRAY(d->arena, const char *, d->fields.count);
    if (!from_text || lav_arena_failed(d->arena)) return NULL;
    d->stored->spelling = spell(d, from_text);
    d->stored->from_text = from_text;
    s->definition->scan = lav_rel(d->b, d->scan);
    return lav_facts_in_place(d->arena, s->definition, columns);
}

static const LavSnapshotFacts *attempt(LavDefiner *d) {
    size_t width = d->wrapper->columns.count;
    Snapshot s = {d, LAV_NEW_ARRAY(d->arena, LavDefined, width), LAV_NEW_ARRAY(d->arena, bool, width),
                  .definition = LAV_NEW(d->arena, LavVirtual)};
    d->stored = LAV_NEW(d->arena, LavStoredTable);
    if (lav_arena_failed(d->arena)) return NULL;
    *d->stored = (LavStoredTable){.name = d->wrapper->table, .backend = d->doubts->backend};
    d->scan = (LavRel){LAV_REL_SCAN, .table = d->stored};
    if (d->table) {
        uint64_t rows = d->table->needs_census ? lav_census_rows(d->doubts) : d->table->rows;
        d->stored->rows = rows ? rows : 1;
        define_columns(&s);
        find_keys(&s);
    } else {
        LAV_PUSH(d->arena, &s.definition->conditions, &lav_false);
    }
    return finish(&s);
}

bool lav_raise_doubts(LavDefiner d) {
    attempt(&d);
    return !d.obstacle;
}

LavStatus lav_define_snapshot(LavDefiner *d, const LavSnapshotFacts **out, LavError **err) {
    const LavDefiner start = *d;
    for (bool were_right = false; !were_right;) {
        *d = start;
        *out = attempt(d);
        LAV_TRY(lav_builder_status(d->b, err));
        if (d->obstacle) return *out = NULL, LAV_OK;
        LAV_TRY(lav_doubts_settle(d->doubts, &were_right, err));
    }
    return LAV_OK;
}

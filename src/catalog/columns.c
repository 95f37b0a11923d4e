/* The columns of each valid wrapper's snapshot, and the makers of its nodes from them. */
#include "base/ascii.h"
#include "catalog/build.h"
#include "catalog/retired.h"

typedef struct {
    LavArena *arena;
    const LavModel *model;
    LavWrapper *wrapper;
    LavMap names; /* of its columns */
} Table;

static Table begin_table(const LavBuild *b, LavMap *tables, LavWrapper *wrapper) {
    LavArena *arena = b->arena;
    const char *name =
        lav_name_in_view(b, wrapper->join ? NULL : wrapper->source, lav_stored_name(b, wrapper->id.name));
    LavStr reserved = LAV_STR("sqlite"), start = {name, strnlen(name, reserved.length)};
    char *safe = lav_format(arena, "%s%s", lav_ascii_equal_in_any_case(start, reserved) ? "_" : "", name);
    for (char *colon = safe; colon && (colon = strchr(colon, ':'));) *colon = '_';
    wrapper->table = lav_unique_name(arena, tables, safe);
    Table table = {.arena = arena, .model = b->model, .wrapper = wrapper};
    lav_unique_name(arena, &table.names, "rowid");
    return table;
}

static size_t add_column(Table *t, LavSnapshotColumn column) {
    column.name = lav_unique_name(t->arena, &t->names, column.name);
    LAV_PUSH(t->arena, &t->wrapper->columns, column);
    return t->wrapper->columns.count - 1;
}

/* Its columns are left to be filled in. NULL if there is no memory. */
static LavMaker *add_maker(Table *t, const LavInstance *instance, size_t **key) {
    const LavSpace *space = lav_instance_concept(instance)->space;
    LavMaker *node = LAV_NEW(t->arena, LavMaker);
    *key = LAV_NEW_ARRAY(t->arena, size_t, space->key.count + 1);
    if (!node || !*key || !LAV_PUSH(t->arena, &t->wrapper->nodes, node)) return NULL;
    *node = (LavMaker){.kind = LAV_MAKER_NODE,
                       .wrapper = t->wrapper,
                       .instance = instance,
                       .space = space,
                       .key = *key,
                       .has_key = lav_instance_has_key(instance)};
    return node;
}

/* Wrappers as they are written */

static size_t add_instance_column(Table *t, const LavInstance *instance, const char *suffix, LavType type) {
    const LavName *id = instance->via ? &instance->via->id : &lav_instance_concept(instance)->id;
    const char *name = lav_format(t->arena, "_%s%s", lav_first_name(t->model, id)->name, suffix);
    return add_column(t, (LavSnapshotColumn){name, lav_datatype_of(type), NULL});
}

/* Concepts that share a template may still list its values in different orders. */
static void find_key_columns(const LavInstance *instance, const LavIriTemplate *of_space, size_t *key) {
    for (size_t gap = 0; gap < of_space->count; gap++) {
        const LavAttribute *attribute = instance->key[lav_instance_concept(instance)->iri->keys[gap]];
        key[of_space->keys[gap]] = attribute ? attribute->column : LAV_NONE;
    }
}

static void add_node(Table *t, LavInstance *instance) {
    size_t *key;
    LavMaker *node = add_maker(t, instance, &key);
    if (!node) return;
    instance->node = node;
    node->column = add_instance_column(t, instance, "", LAV_TYPE_INTEGER);
    if (node->space->iri) {
        find_key_columns(instance, node->space->iri, key);
    } else if (node->space->key.count) {
        if (node->has_key) instance->iri_column = add_instance_column(t, instance, "_iri", LAV_TYPE_STRING);
        key[0] = instance->iri_column;
    }
}

static void add_own_columns(Table *t, const LavWrapperDraft *draft) {
    LAV_EACH (each, draft->attributes) {
        LavAttribute *attribute = each.attribute;
        if (attribute->instance)
            attribute->column =
                add_column(t, (LavSnapshotColumn){attribute->name, lav_attribute_datatype(attribute), attribute});
    }
    LAV_EACH (instance, draft->instances) add_node(t, instance);
}

static void note_links(const LavModel *model, LavWrapper *wrapper) {
    LAV_EACH (node, wrapper->nodes)
        if (node->has_key && node->space->link_digest)
            wrapper->link_digest = lav_hash_number(wrapper->link_digest, node->space->link_digest);
    if (wrapper->link_digest || lav_takes_iris(wrapper)) wrapper->linking = model->linking;
}

/* Derived wrappers */

static size_t copy_column(Table *t, LavJoinEnd *end, size_t index) {
    if (index == LAV_NONE) return LAV_NONE;
    LavSnapshotColumn column = end->wrapper->columns.items[index];
    LAV_PUSH(t->arena, &end->columns, index);
    return add_column(t, (LavSnapshotColumn){column.name, column.datatype, NULL});
}

static void copy_node(Table *t, LavJoinEnd *end) {
    const LavMaker *original = end->instance->node;
    size_t *key;
    LavMaker *node = add_maker(t, end->instance, &key);
    if (!node) return;
    for (size_t i = 0; i < node->space->key.count; i++) key[i] = copy_column(t, end, original->key[i]);
    node->column = copy_column(t, end, original->column);
}

void lav_compile_columns(LavBuild *b) {
    LavMap tables = {0};
    LAV_EACH (draft, b->drafts) {
        if (draft->wrapper->join) continue;
        Table table = begin_table(b, &tables, draft->wrapper);
        add_own_columns(&table, draft);
        note_links(b->model, draft->wrapper);
    }
    LAV_EACH (draft, b->drafts) {
        LavJoin *join = lav_unfinished(draft->wrapper->join);
        if (!join || lav_arena_failed(b->arena)) continue;
        Table table = begin_table(b, &tables, draft->wrapper);
        /* Two joins may be of the same wrappers. */
        if (!b->model->is_view) draft->wrapper->id.name = draft->wrapper->table;
        copy_node(&table, &join->child);
        copy_node(&table, &join->parent);
    }
    LAV_EACH (draft, b->drafts)
        if (!lav_arena_failed(b->arena))
            draft->wrapper->fingerprint = lav_fingerprint(b->arena, b->model, draft->wrapper);
}

#include "wrangle/fuser.h"

#include <math.h>

#include "base/heap.h"

#define NONE LAV_NOT_POOLED

/* From keys to their records' entries in the pool's ids. */
typedef struct {
    LavMap exact, folded; /* the second leads to the struct itself where different keys fold alike */
} Lookup;

typedef struct LavFuserRoom {
    size_t size;          /* of the next two, which a thing or a symbol indexes */
    uint32_t *heads;      /* of the lists of the records that are one instance of the node at hand */
    uint32_t *votes;      /* zero between uses */
    uint32_t *next;       /* in those lists */
    uint32_t *chosen;     /* for each cell of a head: the record whose value its instance gets */
    LavSymbol *keys;      /* of each record for the node at hand, since settling may change its cells */
    Lookup *lookups;      /* for each table */
    bool *is_unordered;   /* for each column */
    bool *is_placeholder; /* for each symbol */
} Room;

#define EACH_MEMBER(record, fuser, head)                                                                               \
    for (uint32_t record = (head); (record) != NONE; (record) = (fuser)->room->next[record])

static size_t cell_at(const LavFuser *fuser, uint32_t record, size_t column) {
    return record * fuser->pool.columns.count + column;
}

static size_t rank_of(const LavFuser *fuser, uint32_t record, size_t column) {
    return fuser->ranks[cell_at(fuser, fuser->pool.table_of[record]->index, column)];
}

/* Choosing */

static bool is_pinned(const LavFuser *fuser, uint32_t record, size_t column) {
    return fuser->is_pinned[cell_at(fuser, fuser->suppliers[cell_at(fuser, record, column)], column)];
}

/* SIZE_MAX if it has no value. One such as "N/A" comes after every other. */
static size_t rank_of_value(const LavFuser *fuser, uint32_t record, size_t column) {
    size_t cell = cell_at(fuser, record, column);
    if (!fuser->settled[cell]) return SIZE_MAX;
    size_t rank = rank_of(fuser, fuser->suppliers[cell], column);
    return fuser->room->is_placeholder[fuser->settled[cell]] ? rank + LAV_MOST_TABLES : rank;
}

static uint32_t choose(const LavFuser *fuser, uint32_t head, size_t column) {
    uint32_t *votes = fuser->room->votes, chosen = NONE, most = 0;
    size_t best = SIZE_MAX;
    EACH_MEMBER (record, fuser, head) {
        if (is_pinned(fuser, record, column)) return record;
        if (rank_of_value(fuser, record, column) < best) best = rank_of_value(fuser, record, column);
    }
    EACH_MEMBER (record, fuser, head) {
        uint32_t *count = &votes[fuser->settled[cell_at(fuser, record, column)]];
        if (best == SIZE_MAX || rank_of_value(fuser, record, column) != best || ++*count <= most) continue;
        most = *count;
        chosen = record;
    }
    EACH_MEMBER (record, fuser, head) votes[fuser->settled[cell_at(fuser, record, column)]] = 0;
    return chosen;
}

static void settle(const LavFuser *fuser, uint32_t head, size_t column, LavSymbol value) {
    bool are_all_found = !value || fuser->room->is_unordered[column];
    size_t best = SIZE_MAX;
    EACH_MEMBER (record, fuser, head)
        if (fuser->settled[cell_at(fuser, record, column)] && rank_of(fuser, record, column) < best)
            best = rank_of(fuser, record, column);
    EACH_MEMBER (record, fuser, head) {
        LavSymbol *cell = &fuser->settled[cell_at(fuser, record, column)];
        if (*cell && (are_all_found || rank_of(fuser, record, column) == best)) *cell = value;
    }
}

/* Lookups */

static uint32_t record_for(const LavPool *pool, const Lookup *lookup, LavSymbol key) {
    const void *entry = lav_map_get(&lookup->exact, lav_str_of(pool->f, key));
    if (!entry) entry = lav_map_get(&lookup->folded, lav_folded_str(pool->f, key));
    return entry && entry != lookup ? (uint32_t)((const LavSymbol *)entry - pool->ids) : NONE;
}

static void look_up(const LavFuser *fuser, uint32_t head, const LavPoolTable *table) {
    const LavPool *pool = &fuser->pool;
    size_t key = fuser->parts[table->index].column;
    uint32_t keyed = choose(fuser, head, key);
    if (keyed == NONE) return;
    uint32_t found = record_for(pool, &fuser->room->lookups[table->index], fuser->settled[cell_at(fuser, keyed, key)]);
    if (found == NONE) return;
    LAV_EACH (column, pool->columns) {
        LavSymbol value = lav_pool_row(pool, found)[column_index];
        bool is_certain = fuser->is_pinned[cell_at(fuser, found, column_index)];
        if (!(value || is_certain) || column_index == key || !table->fields[column_index]) continue;
        EACH_MEMBER (record, fuser, head) {
            bool is_better =
                is_certain || rank_of(fuser, found, column_index) <= rank_of_value(fuser, record, column_index);
            if (!is_better || is_pinned(fuser, record, column_index)) continue;
            fuser->settled[cell_at(fuser, record, column_index)] = value;
            fuser->suppliers[cell_at(fuser, record, column_index)] = found;
        }
    }
}

/* One lookup may give the key of another, whatever their order. */
static void look_up_all(const LavFuser *fuser, uint32_t head) {
    size_t rounds = 0;
    LAV_EACH (table, fuser->pool.tables) rounds += fuser->parts[table_index].kind == LAV_PART_LOOKUP;
    while (rounds--)
        LAV_EACH (table, fuser->pool.tables)
            if (fuser->parts[table_index].kind == LAV_PART_LOOKUP) look_up(fuser, head, table);
}

/* Nodes */

/* The pool's width if it has none. */
static size_t key_column(const LavPool *pool, size_t node) {
    LAV_EACH (column, pool->columns)
        if (node && column.is_key && column.node == node) return column_index;
    return pool->columns.count;
}

static void group_records(const LavFuser *fuser, size_t node) {
    const LavPool *pool = &fuser->pool;
    Room *room = fuser->room;
    size_t key = key_column(pool, node);
    memset(room->heads, 0xFF, room->size * sizeof *room->heads);
    for (uint32_t record = pool->count; record--;) {
        bool gives_row = fuser->parts[pool->table_of[record]->index].kind == LAV_PART_ROWS;
        LavSymbol value = node ? fuser->settled[cell_at(fuser, record, key)] : LAV_EMPTY_SYMBOL;
        uint32_t instance = room->keys[record] = value ? value : !node && gives_row ? fuser->things[record] : NONE;
        if (instance == NONE) continue;
        room->next[record] = room->heads[instance];
        room->heads[instance] = record;
    }
}

static void fuse_instance(LavFuser *fuser, size_t node, uint32_t head) {
    if (!node) {
        look_up_all(fuser, head);
        EACH_MEMBER (record, fuser, head) fuser->row_of[record] = fuser->row_count;
        fuser->firsts[fuser->row_count++] = head;
    }
    for (size_t column = 0; column < fuser->pool.target_width; column++) {
        if (fuser->owners[column] != node) continue;
        uint32_t chosen = fuser->room->chosen[cell_at(fuser, head, column)] = choose(fuser, head, column);
        if (chosen != NONE) settle(fuser, head, column, fuser->settled[cell_at(fuser, chosen, column)]);
    }
}

static void fill_row(const LavFuser *fuser, size_t node, uint32_t row) {
    LavSymbol key = node ? fuser->values[cell_at(fuser, row, key_column(&fuser->pool, node))] : LAV_EMPTY_SYMBOL;
    uint32_t head = node ? fuser->room->heads[key] : fuser->firsts[row];
    for (size_t column = 0; column < fuser->pool.target_width; column++) {
        if (fuser->owners[column] != node) continue;
        uint32_t chosen = head == NONE ? NONE : fuser->room->chosen[cell_at(fuser, head, column)];
        fuser->values[cell_at(fuser, row, column)] =
            chosen == NONE ? LAV_EMPTY_SYMBOL : fuser->settled[cell_at(fuser, chosen, column)];
        fuser->origins[cell_at(fuser, row, column)] =
            chosen == NONE ? NONE : fuser->suppliers[cell_at(fuser, chosen, column)];
    }
}

/* Each record starts with those of its clean values that its wrapper will have. */
static void start_table(const LavFuser *fuser, const LavPoolTable *table) {
    const LavPool *pool = &fuser->pool;
    LavTablePart part = fuser->parts[table->index];
    LAV_EACH (column, pool->columns) {
        bool is_given = part.kind == LAV_PART_ROWS ||
                        (part.kind == LAV_PART_NODE &&
                         lav_node_is_within(pool->f, column.node, pool->columns.items[part.column].node));
        for (uint32_t record = table->first; record < table->end; record++) {
            size_t cell = cell_at(fuser, record, column_index);
            fuser->settled[cell] = is_given ? pool->cells[cell] : LAV_EMPTY_SYMBOL;
            fuser->suppliers[cell] = record;
            fuser->row_of[record] = NONE;
        }
    }
}

LavStatus lav_fuse(LavFuser *fuser, LavSymbol mapping) {
    const LavPool *pool = &fuser->pool;
    const Room *room = fuser->room;
    if (!(fuser->parts = lav_read_roles(pool, mapping))) return lav_fail_nomem(pool->f->err);
    fuser->row_count = 0;
    LAV_EACH (table, pool->tables) start_table(fuser, table);
    for (size_t node = 0; node < fuser->node_count; node++) {
        group_records(fuser, node);
        for (uint32_t record = 0; record < pool->count; record++)
            if (room->keys[record] != NONE && room->heads[room->keys[record]] == record)
                fuse_instance(fuser, node, record);
        for (uint32_t row = 0; row < fuser->row_count; row++) fill_row(fuser, node, row);
    }
    LAV_TRY(lav_check_interrupt(pool->f->around->monitor, pool->f->err));
    return lav_firing_status(pool->f);
}

/* Opening */

/* Of records with the same key, the first counts. */
static void index_lookups(const LavFuser *fuser) {
    const LavPool *pool = &fuser->pool;
    const LavFiring *f = pool->f;
    for (uint32_t record = 0; record < pool->count; record++) {
        uint32_t table = pool->table_of[record]->index;
        if (fuser->parts[table].kind != LAV_PART_LOOKUP) continue;
        Lookup *lookup = &fuser->room->lookups[table];
        LavSymbol key = lav_pool_row(pool, record)[fuser->parts[table].column];
        if (!key || lav_map_get(&lookup->exact, lav_str_of(f, key))) continue;
        LavStr folded = lav_folded_str(f, key);
        const void *entry = &pool->ids[record];
        lav_map_put(f->arena, &lookup->exact, lav_str_of(f, key), entry);
        lav_map_put(f->arena, &lookup->folded, folded, lav_map_get(&lookup->folded, folded) ? lookup : entry);
    }
}

/* A node's key is a relation of its parent, for which there is no lav:prefer. */
static void describe_columns(const LavFuser *fuser) {
    const LavFiring *f = fuser->pool.f;
    LAV_EACH (column, fuser->pool.columns) {
        fuser->owners[column_index] = column.is_key ? lav_parent_node(f, column.node) : column.node;
        fuser->room->is_unordered[column_index] = column.is_key || LAV_RECALL(lav_input(f, "unordered"), column.name);
        LAV_EACH (table, fuser->pool.tables) {
            const LavSymbol *rank = LAV_RECALL(lav_input(f, "prefer"), column.name, table->name);
            fuser->ranks[cell_at(fuser, table->index, column_index)] = rank ? lav_count_of(f, rank[2]) : 0;
        }
    }
}

static void make_room(LavFuser *fuser, Room *room) {
    const LavPool *pool = &fuser->pool;
    LavArena *arena = pool->f->arena;
    size_t width = pool->columns.count, cells = pool->count * width,
           size = lav_symbol_count(pool->f->in->symbols) + pool->count;
    *room = (Room){.size = size,
                   .heads = LAV_LARGE_ARRAY(arena, uint32_t, size),
                   .votes = LAV_LARGE_ARRAY(arena, uint32_t, size),
                   .next = LAV_LARGE_ARRAY(arena, uint32_t, pool->count),
                   .chosen = LAV_LARGE_ARRAY(arena, uint32_t, cells),
                   .keys = LAV_LARGE_ARRAY(arena, LavSymbol, pool->count),
                   .lookups = LAV_NEW_ARRAY(arena, Lookup, pool->tables.count),
                   .is_unordered = LAV_NEW_ARRAY(arena, bool, width),
                   .is_placeholder = LAV_LARGE_ARRAY(arena, bool, size)};
    fuser->ranks = LAV_NEW_ARRAY(arena, size_t, pool->tables.count * width);
    fuser->owners = LAV_NEW_ARRAY(arena, size_t, width);
    fuser->settled = LAV_LARGE_ARRAY(arena, LavSymbol, cells);
    fuser->suppliers = LAV_LARGE_ARRAY(arena, uint32_t, cells);
    fuser->row_of = LAV_LARGE_ARRAY(arena, uint32_t, pool->count);
    fuser->firsts = LAV_LARGE_ARRAY(arena, uint32_t, pool->count);
    fuser->values = LAV_LARGE_ARRAY(arena, LavSymbol, cells);
    fuser->origins = LAV_LARGE_ARRAY(arena, uint32_t, cells);
}

LavStatus lav_fuser_open(const LavFiring *f, LavFuser *out) {
    *out = (LavFuser){.room = LAV_NEW(f->arena, Room), .node_count = lav_input(f, "node")->count + 1};
    LAV_TRY(lav_pool_read(f, "clean", &out->pool));
    out->things = lav_find_things(&out->pool);
    out->is_pinned = lav_pool_marks(&out->pool, "pinned");
    out->is_violation = lav_pool_marks(&out->pool, "violation");
    out->parts = lav_read_roles(&out->pool, LAV_EMPTY_SYMBOL);
    make_room(out, out->room);
    LAV_TRY(lav_firing_status(f));
    describe_columns(out);
    index_lookups(out);
    for (const LavSymbol *cell = out->pool.cells; cell < lav_pool_row(&out->pool, out->pool.count); cell++)
        out->room->is_placeholder[*cell] = lav_says_nothing(f, *cell);
    return LAV_OK;
}

/* Measuring */

LavMetrics lav_measure_fused(const LavFuser *fuser, uint32_t column) {
    const LavPool *pool = &fuser->pool;
    const LavFiring *f = pool->f;
    double cells = 0, filled = 0, right = 0, consistent = 0, accuracies[LAV_MOST_TABLES];
    for (size_t i = 0; i < pool->target_width; i++) {
        if (column != NONE && column != i) continue;
        LAV_EACH (table, pool->tables) {
            const LavSymbol *quality = LAV_RECALL(lav_input(f, "quality"), table->name, pool->columns.items[i].name,
                                                  lav_word(f, lav_criteria[LAV_ACCURACY]));
            accuracies[table_index] = quality ? lav_figure_of(f, quality[3]) : 0;
        }
        cells += fuser->row_count;
        for (uint32_t row = 0; row < fuser->row_count; row++) {
            uint32_t origin = fuser->origins[cell_at(fuser, row, i)];
            if (!fuser->values[cell_at(fuser, row, i)]) continue;
            filled++;
            right += fuser->is_pinned[cell_at(fuser, origin, i)] ? 1 : accuracies[pool->table_of[origin]->index];
            consistent += !fuser->is_violation[cell_at(fuser, origin, i)];
        }
    }
    return (LavMetrics){{[LAV_COMPLETENESS] = cells ? filled / cells : NAN,
                         [LAV_ACCURACY] = filled ? right / filled : NAN,
                         [LAV_CONSISTENCY] = filled ? consistent / filled : NAN,
                         [LAV_RELEVANCE] = column == NONE ? lav_relevance(pool, fuser->things, fuser->parts) : NAN}};
}

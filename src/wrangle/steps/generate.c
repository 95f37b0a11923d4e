/* Mapping generation: each source's part, and the unions and joins that can be made of them. */
#include "base/words.h"
#include "wrangle/raw.h"
#include "wrangle/roles.h"
#include "wrangle/steps/steps.h"

enum { MOST_FOR_ALL_SUBSETS = 6 };

#define LEAST_FOUND 0.1     /* the share of a table's values that a join must find */
#define LEAST_AGREEMENT 0.7 /* and of those, on a column that both have */

typedef struct {
    const LavFiring *f;
    LavPool pool;
    LavTablePart *parts;
    LAV_VEC(const LavPoolTable *) sources; /* that match anything, and have no veto */
    LAV_VEC(const LavPoolTable *) players; /* those with a part */
} Generator;

/* Joins */

static LavSpread spread_in(const LavPool *pool, const LavPoolTable *table, size_t column) {
    return lav_spread_of(pool->f, lav_pool_row(pool, table->first) + column, table->end - table->first,
                         pool->columns.count);
}

/* For each column that both tables have: in how many joined records both have a value, and the same one. The join's own
 * column has the values that were looked for, and those found. */
typedef struct {
    double compared, agreed;
} Agreement;

static void compare_joined(const LavPool *pool, const LavPoolTable *base, const LavPoolTable *other, size_t key,
                           Agreement *out) {
    const LavFiring *f = pool->f;
    LavMap rows = {0};
    for (uint32_t record = other->first; record < other->end; record++)
        lav_map_put(f->arena, &rows, lav_folded_str(f, lav_pool_row(pool, record)[key]), lav_pool_row(pool, record));
    for (uint32_t record = base->first; record < base->end; record++) {
        const LavSymbol *ours = lav_pool_row(pool, record);
        if (!ours[key]) continue;
        const LavSymbol *theirs = lav_map_get(&rows, lav_folded_str(f, ours[key]));
        out[key].compared += !theirs;
        for (size_t i = 0; theirs && i < pool->columns.count; i++) {
            if (!ours[i] || !theirs[i] || !base->fields[i] || !other->fields[i]) continue;
            out[i].compared++;
            out[i].agreed += lav_folded(f, ours[i]) == lav_folded(f, theirs[i]);
        }
    }
}

/* Whether `other` says more about a value of `base`, and is not a second table of the same things. It must be much the
 * narrower where they share columns, and its key must decide those. */
static bool looks_up(const LavPool *pool, const LavPoolTable *base, const LavPoolTable *other, size_t key) {
    size_t shared = 0, ours = lav_pool_matched(pool, base), theirs = lav_pool_matched(pool, other);
    Agreement *agreements = LAV_NEW_ARRAY(pool->f->arena, Agreement, pool->columns.count);
    if (!agreements) return false;
    compare_joined(pool, base, other, key, agreements);
    for (size_t i = 0; i < pool->target_width; i++) {
        if (i == key || !base->fields[i] || !other->fields[i]) continue;
        if (agreements[i].agreed < LEAST_AGREEMENT * agreements[i].compared) return false;
        shared++;
    }
    if (!agreements[key].agreed || agreements[key].agreed < LEAST_FOUND * agreements[key].compared) return false;
    bool is_many_to_one = !lav_is_nearly_unique(spread_in(pool, base, key));
    return shared ? is_many_to_one && 3 * theirs <= 2 * ours : is_many_to_one || theirs < ours;
}

static bool describes_node(const LavPool *pool, const LavPoolTable *table, LavPoolColumn key) {
    for (size_t i = 0; i < pool->target_width; i++)
        if (table->fields[i] && !lav_node_is_within(pool->f, pool->columns.items[i].node, key.node)) return false;
    return key.is_key && key.node;
}

static bool joins(const Generator *g, const LavPoolTable *table, LavTablePart part) {
    const LavPool *pool = &g->pool;
    LavPoolColumn column = pool->columns.items[part.column];
    bool is_node = part.kind == LAV_PART_NODE, is_in_target = part.column < pool->target_width;
    if (!table->fields[part.column] || lav_pool_matched(pool, table) <= is_in_target) return false;
    if (is_node ? !describes_node(pool, table, column) : !lav_is_nearly_unique(spread_in(pool, table, part.column)))
        return false;
    LAV_EACH (base, g->sources)
        if (base != table && base->fields[part.column] &&
            (is_node ? !describes_node(pool, base, column) : looks_up(pool, base, table, part.column)))
            return true;
    return false;
}

/* How many of the other sources' records have a value to look for. */
static size_t reach_of(const Generator *g, const LavPoolTable *table, size_t column) {
    size_t reach = 0;
    LAV_EACH (base, g->sources) reach += base == table ? 0 : spread_in(&g->pool, base, column).present;
    return reach;
}

static LavTablePart find_join(const Generator *g, const LavPoolTable *table) {
    LavTablePart best = {0};
    for (uint32_t column = 0; column < g->pool.columns.count; column++) {
        LavTablePart node = {LAV_PART_NODE, column}, lookup = {LAV_PART_LOOKUP, column};
        if (joins(g, table, node)) return node;
        if (joins(g, table, lookup) && (!best.kind || reach_of(g, table, column) > reach_of(g, table, best.column)))
            best = lookup;
    }
    return best;
}

/* Parts */

/* A column of the rows' key that it lacks, or NULL. */
static const char *lacking_key(const LavPool *pool, const LavPoolTable *table) {
    LAV_EACH (column, pool->columns)
        if (column.is_key && !column.node && !table->fields[column_index]) return lav_text_of(pool->f, column.name);
    return NULL;
}

static void warn_of_idle(const Generator *g, const LavPoolTable *table) {
    const LavFiring *f = g->f;
    const char *key = lacking_key(&g->pool, table);
    size_t matched = lav_pool_matched(&g->pool, table);
    const char *why =
        !matched ? "none of its fields matches the target"
        : key    ? LAV_PHRASE(f->arena, "no field of it matches the key %s", key)
              : LAV_PHRASE(f->arena, "it matches only %s, and joins no other", lav_amount(f->arena, matched, "column"));
    lav_tell_warning(f, "`lavish wrangle show matches` lists what was matched.", "the source %s is not used: %s",
                     lav_text_of(f, table->name), table->first == table->end ? "it has no records" : why);
}

static bool share_a_column(const LavPool *pool, const LavPoolTable *a, const LavPoolTable *b) {
    LAV_EACH (column, pool->columns)
        if (a->fields[column_index] && b->fields[column_index]) return true;
    return false;
}

static void warn_of_strangers(const Generator *g) {
    const LavPoolTable *first = NULL;
    LAV_EACH (table, g->players) {
        if (g->parts[table->index].kind != LAV_PART_ROWS) continue;
        if (!first) first = table;
        if (!share_a_column(&g->pool, first, table))
            lav_tell_warning(g->f,
                             "To join them, put their key in the target, and match it with evidence(...) in hints.dl.",
                             "%s and %s share no column, so their rows are only stacked",
                             lav_text_of(g->f, first->name), lav_text_of(g->f, table->name));
    }
}

/* A source that matches far less than the others would only add rows that are nearly empty. */
static void assign_parts(Generator *g) {
    enum { FAR_LESS = 3 };
    const LavPool *pool = &g->pool;
    const LavPoolTable *widest = NULL;
    LAV_EACH (table, g->sources) {
        if (!lav_pool_has_key(pool) || lacking_key(pool, table)) g->parts[table->index] = find_join(g, table);
        if (g->parts[table->index].kind || lacking_key(pool, table)) continue;
        if (!widest || lav_pool_matched(pool, table) > lav_pool_matched(pool, widest)) widest = table;
    }
    if (!widest && g->sources.count && !lav_pool_has_key(pool)) { /* each refers to another */
        widest = g->sources.items[0];
        g->parts[widest->index].kind = LAV_PART_NONE;
    }
    LAV_EACH (table, g->sources) {
        LavTablePart *part = &g->parts[table->index];
        if (widest && !part->kind && !lacking_key(pool, table) &&
            FAR_LESS * lav_pool_matched(pool, table) >= lav_pool_matched(pool, widest))
            part->kind = LAV_PART_ROWS;
        if (part->kind) LAV_PUSH(g->f->arena, &g->players, table);
    }
}

/* Candidates */

static bool has_player(uint64_t set, size_t player) {
    return set >> player & 1;
}

/* Those that it is joined to must be there. */
static bool can_join(const Generator *g, uint64_t set, const LavPoolTable *table) {
    LAV_EACH (other, g->players)
        if (has_player(set, other_index) && other != table && other->fields[g->parts[table->index].column]) return true;
    return false;
}

static void tell_mapping(const Generator *g, uint64_t set) {
    const LavFiring *f = g->f;
    const char *rows = "", *joins = "";
    LAV_EACH (table, g->players) {
        LavTablePart part = g->parts[table->index];
        const char *name = lav_text_of(f, table->name);
        if (!has_player(set, table_index)) continue;
        if (part.kind == LAV_PART_ROWS) {
            rows = LAV_PHRASE(f->arena, "%s%s%s", rows, *rows ? " + " : "", name);
        } else {
            if (!can_join(g, set, table)) return;
            joins = LAV_PHRASE(f->arena, "%s with %s by %s", joins, name,
                               lav_text_of(f, g->pool.columns.items[part.column].name));
        }
    }
    LavSymbol mapping = lav_word(f, lav_format(f->arena, "%s%s", rows, joins));
    LAV_EACH (table, g->players)
        if (*rows && has_player(set, table_index)) LAV_TELL(f->out, "mapping", mapping, table->name);
}

/* Of many sources: all, all but one, and each one's rows with every join. The whole comes first. */
static void tell_mappings(const Generator *g) {
    uint64_t all = (UINT64_C(1) << g->players.count) - 1, joins = 0;
    for (uint64_t set = all; set && (set == all || g->players.count <= MOST_FOR_ALL_SUBSETS); set--)
        tell_mapping(g, set);
    LAV_EACH (table, g->players) joins |= (uint64_t)(g->parts[table->index].kind != LAV_PART_ROWS) << table_index;
    LAV_EACH (table, g->players) {
        tell_mapping(g, all & ~(UINT64_C(1) << table_index));
        tell_mapping(g, joins | UINT64_C(1) << table_index);
    }
}

LavStatus lav_generate_mappings(const LavFiring *f) {
    Generator g = {.f = f};
    LAV_TRY(lav_pool_read(f, "clean", &g.pool));
    lav_pool_overlay(&g.pool, "overruled"); /* one corrected cell must not change what a source is */
    g.parts = LAV_NEW_ARRAY(f->arena, LavTablePart, g.pool.tables.count);
    LAV_TRY(lav_firing_status(f));
    LAV_EACH (table, g.pool.tables)
        if (table->kind == LAV_TABLE_SOURCE && lav_pool_matched(&g.pool, table) && table->first < table->end &&
            !LAV_RECALL(lav_input(f, "veto"), table->name))
            LAV_PUSH(f->arena, &g.sources, table);
    assign_parts(&g);
    LAV_EACH (table, g.pool.tables) {
        LavTablePart part = g.parts[table_index];
        if (part.kind) {
            LAV_TELL(f->out, "role", table->name, lav_word(f, lav_part_kinds[part.kind]),
                     part.kind == LAV_PART_ROWS ? LAV_EMPTY_SYMBOL : g.pool.columns.items[part.column].name);
        } else if (table->kind == LAV_TABLE_SOURCE && !LAV_RECALL(lav_input(f, "veto"), table->name)) {
            warn_of_idle(&g, table);
        }
    }
    warn_of_strangers(&g);
    tell_mappings(&g);
    return LAV_OK;
}

#include "wrangle/things.h"

#include "base/heap.h"

typedef struct {
    uint32_t a, b;
    double score;
} Link;

typedef LAV_VEC(Link) Links;

typedef struct {
    const LavPool *pool;
    uint32_t *things; /* at first a forest, in which a record's parent comes before it */
    uint64_t *tables; /* that have records in a root's tree */
    Links apart;
} Forest;

static uint32_t root_of(const Forest *forest, uint32_t record) {
    uint32_t *parents = forest->things;
    while (parents[record] != record) record = parents[record] = parents[parents[record]];
    return record;
}

static void add_link(const Forest *forest, Links *links, const LavSymbol *first, const LavSymbol *second,
                     double score) {
    const LavPool *pool = forest->pool;
    uint32_t a = lav_pool_record(pool, first[0], first[1]), b = lav_pool_record(pool, second[0], second[1]);
    if (a != LAV_NOT_POOLED && b != LAV_NOT_POOLED && forest->things[a] != LAV_NOT_POOLED &&
        forest->things[b] != LAV_NOT_POOLED)
        LAV_PUSH(pool->f->arena, links, (Link){a, b, score});
}

static int compare_links(const void *a, const void *b) {
    const Link *first = a, *second = b;
    if (first->score != second->score) return LAV_COMPARE(second->score, first->score);
    return first->a != second->a ? LAV_COMPARE(first->a, second->a) : LAV_COMPARE(first->b, second->b);
}

/* A chain of likely links may lead from one record of a table to another, and then one of them is wrong. */
static void unite(const Forest *forest, Link link) {
    uint32_t a = root_of(forest, link.a), b = root_of(forest, link.b), first = a < b ? a : b, second = a < b ? b : a;
    if (link.score < 1 && forest->tables[a] & forest->tables[b]) return;
    LAV_EACH (pair, forest->apart) {
        uint32_t c = root_of(forest, pair.a), d = root_of(forest, pair.b);
        if ((c == a && d == b) || (c == b && d == a)) return;
    }
    forest->things[second] = first;
    forest->tables[first] |= forest->tables[second];
}

static void follow_links(Forest *forest) {
    const LavFiring *f = forest->pool->f;
    Links links = {0};
    LavMap first_described = {0};
    LAV_EACH_TUPLE (pair, lav_input(f, "different")) add_link(forest, &forest->apart, pair, pair + 2, 0);
    LAV_EACH_TUPLE (pair, lav_input(f, "alike")) add_link(forest, &links, pair, pair + 2, lav_share_of(f, pair[4]));
    LAV_EACH_TUPLE (pair, lav_input(f, "described")) {
        if (lav_is_appended(f, pair[0])) continue;
        LavStr known = {(const char *)(pair + 2), 2 * sizeof *pair};
        const LavSymbol *earlier = lav_map_get(&first_described, known);
        if (earlier) add_link(forest, &links, earlier, pair, 0);
        if (!earlier) lav_map_put(f->arena, &first_described, known, pair);
    }
    LAV_SORT(links, compare_links);
    LAV_EACH (link, links) unite(forest, link);
    for (uint32_t record = 0; record < forest->pool->count; record++)
        if (forest->things[record] != LAV_NOT_POOLED) forest->things[record] = root_of(forest, record);
}

static void follow_keys(const LavPool *pool, uint32_t *things) {
    LavMap firsts = {0};
    for (uint32_t record = 0; record < pool->count; record++) {
        LAV_VEC(LavSymbol) key = {0};
        LAV_EACH (column, pool->columns) {
            if (!column.is_key || column.node) continue;
            LAV_PUSH(pool->f->arena, &key, lav_pool_row(pool, record)[column_index]);
            if (!lav_pool_row(pool, record)[column_index]) things[record] = LAV_NOT_POOLED;
        }
        if (things[record] == LAV_NOT_POOLED) continue;
        LavStr bytes = {(const char *)key.items, key.count * sizeof *key.items};
        const uint32_t *first = lav_map_get(&firsts, bytes);
        if (first) things[record] = *first;
        if (!first) lav_map_put(pool->f->arena, &firsts, bytes, &things[record]);
    }
}

uint32_t *lav_find_things(const LavPool *pool) {
    LavArena *arena = pool->f->arena;
    const LavTablePart *parts = lav_read_roles(pool, LAV_EMPTY_SYMBOL);
    Forest forest = {
        pool, LAV_LARGE_ARRAY(arena, uint32_t, pool->count), LAV_LARGE_ARRAY(arena, uint64_t, pool->count), {0}};
    if (!parts || !forest.things || !forest.tables) return NULL;
    for (uint32_t record = 0; record < pool->count; record++) {
        uint32_t table = pool->table_of[record]->index;
        forest.things[record] =
            parts[table].kind == LAV_PART_ROWS && !pool->is_dropped[record] ? record : LAV_NOT_POOLED;
        forest.tables[record] = UINT64_C(1) << table;
    }
    if (lav_pool_has_key(pool)) {
        follow_keys(pool, forest.things);
    } else {
        follow_links(&forest);
    }
    return forest.things;
}

double lav_relevance(const LavPool *pool, const uint32_t *things, const LavTablePart *parts) {
    enum { IS_OURS = 1, IS_IN_MASTER = 2 }; /* of a thing; a master's record is ours if one of our things is it */
    uint8_t *marks = LAV_LARGE_ARRAY(pool->f->arena, uint8_t, pool->count);
    double all = 0, ours = 0, ours_in_master = 0, master = 0, master_in_ours = 0;
    if (!marks) return 0;
    for (uint32_t record = 0; record < pool->count; record++)
        if (things[record] != LAV_NOT_POOLED && parts[pool->table_of[record]->index].kind)
            marks[things[record]] = IS_OURS;
    LAV_EACH_TUPLE (pair, lav_input(pool->f, "described")) {
        uint32_t thing = things[lav_pool_record(pool, pair[0], pair[1])],
                 known = lav_pool_record(pool, pair[2], pair[3]);
        if (thing == LAV_NOT_POOLED || !marks[thing] || pool->table_of[known]->kind != LAV_TABLE_MASTER) continue;
        marks[thing] |= IS_IN_MASTER;
        marks[known] = IS_OURS;
    }
    for (uint32_t record = 0; record < pool->count; record++) {
        bool is_master = pool->table_of[record]->kind == LAV_TABLE_MASTER;
        all += things[record] == record;
        master += is_master;
        *(is_master ? &master_in_ours : &ours) += marks[record] & IS_OURS;
        ours_in_master += marks[record] > IS_OURS;
    }
    if (!master) return all ? ours / all : 0;
    return ours_in_master ? 2 / (ours / ours_in_master + master / master_in_ours) : 0;
}

#include "sample/join/tables.h"

#include "base/heap.h"
#include "base/map.h"
#include "sketch/sort.h"

/* Reading */

typedef struct {
    LavNumbering *numbering;
    LavPackedRows waiting; /* the values of the last few rows */
} Tie;

typedef struct {
    LavArena *arena;   /* of the tables */
    LavArena *scratch; /* until all are read */
    const LavLocalJob *job;
    LavNumbering *groups;
    Tie *ties[LAV_MOST_TIES + 1];
    LAV_VEC(uint64_t) hashes; /* of the present table's rows */
    LavBuf key;
} Reading;

static bool is_excluded(Reading *r, const LavJoinTable *from, const LavValue *row) {
    row += lav_tie_count(from->ties) + from->group_width + from->rest_width;
    LAV_EACH (exclusion, from->exclusions) {
        r->key.length = 0;
        lav_pack_key(&r->key, row, exclusion.values.count);
        if (lav_number_of(exclusion.keys, lav_buf_str(&r->key)) != LAV_UNNUMBERED) return true;
        row += exclusion.values.count;
    }
    return false;
}

static LavStatus add_row(Reading *r, const LavJoinTable *from, const LavValue *row, LavHeldTable *table,
                         LavError **err) {
    uint64_t hash = 0;
    for (LavTies ties = table->ties; ties; ties &= ties - 1) {
        LavPackedRows *waiting = &r->ties[lav_lowest_tie(ties)]->waiting;
        size_t width = lav_lowest_tie(ties) == LAV_GROUP_TIE ? from->group_width : 1;
        lav_pack_key(&waiting->bytes, row, width);
        LAV_TRY(lav_packed_end_row(waiting, err));
        hash = lav_hash(hash, lav_packed_row(waiting, waiting->ends.count - 1));
        row += width;
    }
    lav_pack_values(&table->rest.bytes, row, from->rest_width);
    LAV_TRY(lav_packed_end_row(&table->rest, err));
    hash = lav_hash(hash, lav_packed_row(&table->rest, table->rest.ends.count - 1));
    return LAV_HEAP_PUSH(&r->hashes, hash) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus number_waiting(Reading *r, LavHeldTable *table, LavError **err) {
    size_t at = table->tied.count, count = r->hashes.count * table->width;
    if (!LAV_HEAP_RESERVE(&table->tied, count - at + table->width)) return lav_fail_nomem(err);
    for (LavTies ties = table->ties; ties; ties &= ties - 1) {
        Tie *tie = r->ties[lav_lowest_tie(ties)];
        LAV_TRY(lav_number_each(tie->numbering, &tie->waiting, &table->tied.items[at++], table->width, err));
        tie->waiting.bytes.length = tie->waiting.ends.count = 0;
    }
    table->tied.count = count;
    return LAV_OK;
}

static LavStatus read_rows(Reading *r, LavArena *statement, const LavJoinTable *from, LavHeldTable *table,
                           LavError **err) {
    LavCursor *cursor;
    LAV_TRY(lav_run_locally(statement, r->job, from->rows->root, &cursor, err));
    for (const LavValue *row;;) {
        LAV_TRY(cursor->next(cursor, &row, err));
        if (!row) return r->key.failed ? lav_fail_nomem(err) : number_waiting(r, table, err);
        if (from->exclusions.count && is_excluded(r, from, row)) continue;
        LAV_TRY(add_row(r, from, row, table, err));
        if (r->hashes.count % LAV_NUMBERED_AT_ONCE == 0) LAV_TRY(number_waiting(r, table, err));
    }
}

/* A row's number takes the place of its hash's lowest bits. */
static bool order_by_hash(uint64_t *hashes, size_t count, LavHeldTable *table) {
    uint64_t *scratch = LAV_HEAP_ARRAY(uint64_t, count), numbers = UINT64_MAX >> __builtin_clzll(count | 1);
    bool has_room = scratch && LAV_HEAP_RESERVE(&table->live, count);
    if (has_room && count) {
        for (size_t row = 0; row < count; row++) hashes[row] = (hashes[row] & ~numbers) | row;
        lav_sort_keys(hashes, scratch, count);
        for (size_t i = 0; i < count; i++) table->live.items[table->live.count++] = (uint32_t)(hashes[i] & numbers);
    }
    free(scratch);
    return has_room;
}

static bool open_ties(Reading *r, LavTies ties) {
    for (; ties; ties &= ties - 1) {
        unsigned number = lav_lowest_tie(ties);
        if (r->ties[number]) continue;
        Tie *tie = r->ties[number] = LAV_NEW(r->scratch, Tie);
        if (!tie || !lav_packed_own(r->scratch, &tie->waiting)) return false;
        tie->numbering = number == LAV_GROUP_TIE ? r->groups : lav_numbering_new(r->scratch);
        if (!tie->numbering) return false;
    }
    return true;
}

static LavStatus read_table(Reading *r, const LavJoinTable *from, LavHeldTable *table, LavError **err) {
    table->ties = lav_ties_with_group(from);
    table->width = lav_tie_count(table->ties);
    if (!open_ties(r, table->ties) || !LAV_OWN_HEAP(r->arena, &table->tied) || !LAV_OWN_HEAP(r->arena, &table->live) ||
        !lav_packed_own(r->arena, &table->rest))
        return lav_fail_nomem(err);
    r->hashes.count = 0;
    LavArena *statement = lav_arena_new();
    LavStatus st = statement ? read_rows(r, statement, from, table, err) : lav_fail_nomem(err);
    lav_arena_free(statement);
    LAV_TRY(st);
    return order_by_hash(r->hashes.items, r->hashes.count, table) ? LAV_OK : lav_fail_nomem(err);
}

/* One table without rows empties the join, so those after it are not read. */
static LavStatus read_tables(Reading *r, const LavDividedJoin *join, LavHeldTables *out, LavError **err) {
    if (!LAV_OWN_HEAP(r->scratch, &r->hashes) || !lav_own_buf(r->scratch, &r->key)) return lav_fail_nomem(err);
    LAV_EACH (table, join->tables) {
        LAV_TRY(read_table(r, &table, &out->tables[table_index], err));
        if (!out->tables[table_index].live.count) break;
    }
    for (size_t tie = 0; tie <= LAV_MOST_TIES; tie++)
        out->values[tie] = r->ties[tie] ? lav_numbered(r->ties[tie]->numbering) : 0;
    return LAV_OK;
}

/* Dropping rows that lack partners */

/* By tie, how many tables have it; and by its values, how many of those have each, and the last that did. */
typedef struct {
    uint8_t tables[LAV_MOST_TIES + 1];
    struct Holders {
        uint8_t count, last;
    } * holders[LAV_MOST_TIES + 1];
} Census;

/* In the order of memory, which is much the faster. */
static void count_values(const LavHeldTable *table, const bool *is_dead, uint8_t mark, Census *census,
                         LavTableSize *size) {
    uint32_t values[LAV_MOST_TIES + 1];
    *size = (LavTableSize){.ties = table->ties};
    for (uint32_t row = 0; row < table->live.count; row++) {
        if (is_dead[row]) continue;
        size->rows++;
        lav_read_ties(table, row, values);
        for (LavTies ties = table->ties; ties; ties &= ties - 1) {
            unsigned tie = lav_lowest_tie(ties);
            struct Holders *holders = &census->holders[tie][values[tie]];
            if (holders->last != mark) *holders = (struct Holders){holders->count + 1, mark}, size->values[tie]++;
        }
    }
}

/* Gives how many more are dead. */
static size_t mark_dead(const LavHeldTable *table, const Census *census, bool *is_dead) {
    uint32_t values[LAV_MOST_TIES + 1];
    size_t count = 0;
    for (uint32_t row = 0; row < table->live.count; row++) {
        lav_read_ties(table, row, values);
        for (LavTies ties = table->ties; ties && !is_dead[row]; ties &= ties - 1) {
            unsigned tie = lav_lowest_tie(ties);
            count += is_dead[row] = census->holders[tie][values[tie]].count < census->tables[tie];
        }
    }
    return count;
}

static size_t thin_out(LavHeldTables *held, Census *census, bool **is_dead) {
    size_t count = 0;
    for (size_t tie = 0; tie <= LAV_MOST_TIES; tie++)
        memset(census->holders[tie], 0, held->values[tie] * sizeof(struct Holders));
    for (size_t i = 0; i < held->count; i++)
        count_values(&held->tables[i], is_dead[i], (uint8_t)(i + 1), census, &held->sizes[i]);
    for (size_t i = 0; i < held->count; i++) count += mark_dead(&held->tables[i], census, is_dead[i]);
    return count;
}

/* Weights do this along a tree. Here it is done round cycles too, which lowers their bounds and often shows them
 * empty. It is right after any number of rounds. */
static LavStatus drop_unmatched(LavArena *scratch, const LavMonitor *monitor, LavHeldTables *held, LavError **err) {
    enum { MOST_ROUNDS = 8 };
    Census census = {0};
    bool *is_dead[LAV_MOST_JOIN_TABLES];
    for (size_t tie = 0; tie <= LAV_MOST_TIES; tie++)
        census.holders[tie] = LAV_NEW_ARRAY(scratch, struct Holders, held->values[tie] + 1);
    for (size_t i = 0; i < held->count; i++) {
        is_dead[i] = LAV_LARGE_ARRAY(scratch, bool, held->tables[i].live.count);
        for (LavTies ties = held->tables[i].ties; ties; ties &= ties - 1) census.tables[lav_lowest_tie(ties)]++;
    }
    LAV_TRY(lav_arena_status(scratch, err));
    for (unsigned round = 0; round < MOST_ROUNDS && thin_out(held, &census, is_dead); round++)
        LAV_TRY(lav_check_interrupt(monitor, err));
    for (size_t i = 0; i < held->count; i++) {
        LavHeldTable *table = &held->tables[i];
        size_t kept = 0;
        LAV_EACH (row, table->live)
            if (!is_dead[i][row]) table->live.items[kept++] = row;
        table->live.count = kept;
    }
    return LAV_OK;
}

LavStatus lav_hold_tables(LavArena *arena, const LavLocalJob *job, const LavDividedJoin *join, LavNumbering *groups,
                          LavHeldTables *out, LavError **err) {
    *out = (LavHeldTables){.tables = LAV_NEW_ARRAY(arena, LavHeldTable, join->tables.count),
                           .sizes = LAV_NEW_ARRAY(arena, LavTableSize, join->tables.count),
                           .count = join->tables.count};
    LAV_TRY(lav_arena_status(arena, err));
    Reading r = {.arena = arena, .scratch = lav_arena_new(), .job = job, .groups = groups};
    LavStatus st = r.scratch ? read_tables(&r, join, out, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = drop_unmatched(r.scratch, lav_cache_monitor(job->cache), out, err);
    lav_arena_free(r.scratch);
    return st;
}

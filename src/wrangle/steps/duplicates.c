/* Which records describe the same thing: two of the sources', or a source's and one of master or example data. */
#include <math.h>

#include "align/align.h"
#include "term/spelling.h"
#include "wrangle/raw.h"
#include "wrangle/roles.h"
#include "wrangle/steps/census.h"
#include "wrangle/steps/steps.h"

/* The aligner holds every conflict against dirty records, so a pair that it doubts may still pass by a clear margin. */
#define LEAST_SCORE 0.02
#define LIKELY 0.5
#define SURE 0.9
#define CLEAR_MARGIN 2.0 /* in bits */

/* Across tables */

/* By the columns that both have. */
static LavStatus side_of(const LavPool *pool, LavArena *arena, const LavPoolTable *table, const LavPoolTable *other,
                         LavSide **out) {
    const LavFiring *f = pool->f;
    if (!(*out = lav_side_new(arena))) return lav_fail_nomem(f->err);
    for (uint32_t record = table->first; record < table->end; record++) {
        uint32_t row = lav_side_row(*out, lav_str_of(f, pool->ids[record]));
        LAV_EACH (column, pool->columns) {
            LavSymbol value = lav_pool_row(pool, record)[column_index];
            if (value && other->fields[column_index])
                lav_side_add_value(*out, row, lav_side_attribute(*out, lav_str_of(f, column.name)),
                                   lav_str_of(f, value));
        }
    }
    return lav_side_status(*out, f->err);
}

/* Two months' invoices look alike, but differ in their dates nearly every time. So may the pairs that were split. */
static bool tells_tables_apart(const LavPoolCensus *census, const LavPoolTable *left, const LavPoolTable *right,
                               LavPairs pairs, size_t column) {
    enum { ENOUGH_SPLITS = 2 };
    const LavPool *pool = census->pool;
    size_t apart = 0, splits = 0, conflicts = 0;
    LAV_EACH (pair, pairs) apart += lav_are_other_occasions(census, pair.left, pair.right, column);
    LAV_EACH_TUPLE (split, lav_input(pool->f, "different")) {
        uint32_t a = lav_pool_record(pool, split[0], split[1]), b = lav_pool_record(pool, split[2], split[3]);
        if (split[0] != left->name || split[2] != right->name || a == LAV_NOT_POOLED || b == LAV_NOT_POOLED) continue;
        splits++;
        conflicts += lav_records_conflict(census, a, b, column);
    }
    return 2 * apart > pairs.count || (splits >= ENOUGH_SPLITS && conflicts == splits);
}

/* What a context says is believed, so there the aligner's word is never enough. */
static bool is_likely(const LavPoolCensus *census, LavPair pair) {
    bool is_trusted = census->pool->table_of[pair.right]->kind != LAV_TABLE_SOURCE;
    if (!lav_is_convincing(census, pair.left, pair.right)) return false;
    if (pair.score >= SURE && !is_trusted) return true;
    return lav_pair_margin(census, pair.left, pair.right) >= (pair.score >= LIKELY ? 0 : CLEAR_MARGIN);
}

/* As records of the pool. */
static LavPairs convincing_pairs(const LavPoolCensus *census, LavArena *arena, const LavPoolTable *left,
                                 const LavPoolTable *right, LavPairs proposed) {
    LavPairs pairs = {0}, kept = {0};
    LAV_VEC(size_t) deciding = {0};
    LAV_EACH (found, proposed) {
        LavPair pair = {left->first + found.left, right->first + found.right, found.score};
        if (is_likely(census, pair)) LAV_PUSH(arena, &pairs, pair);
    }
    for (size_t column = 0; column < census->pool->columns.count; column++)
        if (tells_tables_apart(census, left, right, pairs, column)) LAV_PUSH(arena, &deciding, column);
    LAV_EACH (pair, pairs) {
        bool is_apart = false;
        LAV_EACH (column, deciding) is_apart |= lav_records_conflict(census, pair.left, pair.right, column);
        if (!is_apart) LAV_PUSH(arena, &kept, pair);
    }
    return kept;
}

static LavStatus align(const LavPoolCensus *census, LavArena *arena, const LavPoolTable *left,
                       const LavPoolTable *right) {
    const LavPool *pool = census->pool;
    const LavFiring *f = pool->f;
    LavMonitor silent = {.outer = f->around->monitor};
    LavSide *ours, *theirs;
    LavAlignment alignment;
    LAV_TRY(side_of(pool, arena, left, right, &ours));
    LAV_TRY(side_of(pool, arena, right, left, &theirs));
    if (!lav_side_attribute_count(ours) || !lav_side_attribute_count(theirs)) return LAV_OK;
    LAV_TRY(lav_align(arena, ours, theirs, &(LavAlignSettings){.cutoff = LEAST_SCORE, .monitor = &silent}, &alignment,
                      f->err));
    LavPairs pairs = convincing_pairs(census, arena, left, right, alignment.instances);
    LAV_TRY(lav_arena_status(arena, f->err));
    LAV_EACH (pair, pairs) {
        uint32_t a = pair.left, b = pair.right;
        if (right->kind == LAV_TABLE_SOURCE) {
            LAV_TELL(f->out, "alike", left->name, pool->ids[a], right->name, pool->ids[b],
                     lav_figure(f, fmin(pair.score, LAV_NEARLY_SURE)));
        } else {
            LAV_TELL(f->out, "described", left->name, pool->ids[a], right->name, pool->ids[b]);
        }
    }
    return LAV_OK;
}

static LavStatus align_tables(const LavPoolCensus *census, const LavPoolTable *left, const LavPoolTable *right) {
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? align(census, arena, left, right) : lav_fail_nomem(census->pool->f->err);
    lav_arena_free(arena);
    return st;
}

/* Within a table */

/* Its values, and its fields that match no column, but for its identifier. */
static LavStr likeness_of(const LavPoolCensus *census, const LavRawTable *raw, uint32_t record) {
    const LavPool *pool = census->pool;
    const LavFiring *f = pool->f;
    LAV_VEC(LavSymbol) all = {0};
    LAV_EACH (column, pool->columns)
        LAV_PUSH(f->arena, &all, census->folded[record * pool->columns.count + column_index]);
    LAV_EACH (field, raw->fields)
        if (!LAV_RECALL(lav_input(f, "match"), raw->name, field.name) &&
            !LAV_RECALL(lav_input(f, "identifier"), raw->name, field.name))
            LAV_PUSH(f->arena, &all, field.values[record - pool->table_of[record]->first]);
    return (LavStr){(const char *)all.items, all.count * sizeof *all.items};
}

/* Whether most of its records have a value of their own there, that is no date. */
static bool is_naming(const LavPoolCensus *census, const LavPoolTable *table, size_t column) {
    const LavPool *pool = census->pool;
    LavStr first = lav_str_of(pool->f, lav_pool_row(pool, table->first)[column]);
    return census->varieties[table->index * pool->columns.count + column] >= log2(table->end - table->first) - 1 &&
           !lav_date_readings(pool->f->arena, first).valid;
}

/* Two records that differ in nothing but their identifiers and their spelling, where chance would make no such pair.
 * They must have a name of sorts, since two orders may well be for the same things. */
static LavStatus find_repeats(const LavPoolCensus *census, const LavPoolTable *table) {
    const LavPool *pool = census->pool;
    const LavFiring *f = pool->f;
    LavRawTable raw;
    LavMap firsts = {0};
    bool *names = LAV_NEW_ARRAY(f->arena, bool, pool->columns.count);
    if (!names) return lav_fail_nomem(f->err);
    LAV_TRY(lav_raw_table(f, table->name, &raw));
    for (size_t column = 0; column < pool->columns.count; column++) names[column] = is_naming(census, table, column);
    for (uint32_t record = table->first; record < table->end; record++) {
        double bits = 0;
        bool may_repeat = true, has_name = false;
        for (size_t column = 0; column < pool->columns.count; column++) {
            if (!lav_pool_row(pool, record)[column]) continue;
            bits += lav_rarity_of(census, record, column);
            may_repeat &= census->counts[record * pool->columns.count + column] > 1;
            has_name |= names[column] && isnan(lav_figure_of(f, lav_pool_row(pool, record)[column]));
        }
        if (!may_repeat || !has_name || bits < 2 * log2(table->end - table->first)) continue;
        LavStr key = likeness_of(census, &raw, record);
        const LavSymbol *first = lav_map_get(&firsts, key);
        if (first) LAV_TELL(f->out, "alike", table->name, *first, table->name, pool->ids[record], lav_figure(f, 1));
        if (!first) lav_map_put(f->arena, &firsts, key, &pool->ids[record]);
    }
    return LAV_OK;
}

/* The transducers */

static bool may_merge(const LavFiring *f, const LavPoolTable *table) {
    return LAV_RECALL(lav_input(f, "role"), table->name, lav_word(f, "rows")) && !lav_is_appended(f, table->name);
}

LavStatus lav_detect_duplicates(const LavFiring *f) {
    LavPool pool;
    LavPoolCensus census;
    LAV_TRY(lav_pool_read(f, "clean", &pool));
    if (lav_pool_has_key(&pool)) return LAV_OK;
    lav_pool_overlay(&pool, "overruled"); /* or a row would come apart when one of its records is corrected */
    LAV_TRY(lav_pool_census(&pool, &census));
    LAV_EACH (table, pool.tables) {
        if (!may_merge(f, table)) continue;
        LAV_TRY(find_repeats(&census, table));
        LAV_EACH (later, pool.tables)
            if (later->index > table->index && may_merge(f, later)) LAV_TRY(align_tables(&census, table, later));
    }
    return LAV_OK;
}

/* A table that shares little with the context, such as a postcode, is about other things. */
static bool is_of_its_kind(const LavPool *pool, const LavPoolTable *source, const LavPoolTable *context) {
    size_t shared = 0;
    for (size_t i = 0; i < pool->target_width; i++) shared += source->fields[i] && context->fields[i];
    return shared && (2 * shared > lav_pool_matched(pool, context) || 2 * shared > lav_pool_matched(pool, source));
}

LavStatus lav_identify_records(const LavFiring *f) {
    LavPool pool;
    LavPoolCensus census;
    LAV_TRY(lav_pool_read(f, "value", &pool));
    LAV_TRY(lav_pool_census(&pool, &census));
    LAV_EACH (context, pool.tables) {
        if (context->kind != LAV_TABLE_MASTER && context->kind != LAV_TABLE_EXAMPLES) continue;
        LAV_EACH (source, pool.tables)
            if (source->kind == LAV_TABLE_SOURCE && is_of_its_kind(&pool, source, context))
                LAV_TRY(align_tables(&census, source, context));
    }
    return LAV_OK;
}

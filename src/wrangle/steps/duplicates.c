/* Which records describe the same thing: two of the sources', or a source's and one of master or example data. */
#include <math.h>

#include "align/align.h"
#include "wrangle/raw.h"
#include "wrangle/steps/census.h"
#include "wrangle/steps/steps.h"

/* Dirty records conflict, which the aligner holds against them. So it only proposes, and lav_is_convincing() decides.
 */
#define LEAST_SCORE 0.02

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
    LAV_EACH (pair, alignment.instances) {
        uint32_t a = left->first + pair.left, b = right->first + pair.right;
        if (!lav_is_convincing(census, a, b)) continue;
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

/* Two records that differ in nothing but their identifiers and their spelling, where chance would make no such pair. */
static LavStatus find_repeats(const LavPoolCensus *census, const LavPoolTable *table) {
    const LavPool *pool = census->pool;
    const LavFiring *f = pool->f;
    LavRawTable raw;
    LavMap firsts = {0};
    LAV_TRY(lav_raw_table(f, table->name, &raw));
    for (uint32_t record = table->first; record < table->end; record++) {
        double bits = 0;
        bool may_repeat = true;
        for (size_t column = 0; column < pool->columns.count; column++) {
            if (!lav_pool_row(pool, record)[column]) continue;
            bits += lav_rarity_of(census, record, column);
            may_repeat &= census->counts[record * pool->columns.count + column] > 1;
        }
        if (!may_repeat || bits < 2 * log2(table->end - table->first)) continue;
        LavStr key = likeness_of(census, &raw, record);
        const LavSymbol *first = lav_map_get(&firsts, key);
        if (first) LAV_TELL(f->out, "alike", table->name, *first, table->name, pool->ids[record], lav_figure(f, 1));
        if (!first) lav_map_put(f->arena, &firsts, key, &pool->ids[record]);
    }
    return LAV_OK;
}

/* The transducers */

static bool gives_rows(const LavFiring *f, const LavPoolTable *table) {
    return LAV_RECALL(lav_input(f, "role"), table->name, lav_word(f, "rows")) != NULL;
}

LavStatus lav_detect_duplicates(const LavFiring *f) {
    LavPool pool;
    LavPoolCensus census;
    LAV_TRY(lav_pool_read(f, "clean", &pool));
    if (lav_pool_has_key(&pool)) return LAV_OK;
    lav_pool_overlay(&pool, "overruled"); /* or a row would come apart when one of its records is corrected */
    LAV_TRY(lav_pool_census(&pool, &census));
    LAV_EACH (table, pool.tables) {
        if (!gives_rows(f, table)) continue;
        LAV_TRY(find_repeats(&census, table));
        LAV_EACH (later, pool.tables)
            if (later->index > table->index && gives_rows(f, later)) LAV_TRY(align_tables(&census, table, later));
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

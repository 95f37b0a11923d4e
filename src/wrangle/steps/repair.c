/* Repair: from each source's values to its clean ones, with each change and its reason.
 *
 * What is general comes first: values that feedback has shown not to belong, the rules, and the datatypes. The source's
 * accuracy is checked then. Last come the changes to single cells, which would hide its errors. */
#include "repair/repair.h"

#include "base/heap.h"
#include "base/words.h"
#include "wrangle/raw.h"
#include "wrangle/steps/steps.h"
#include "wrangle/typing.h"
#include "wrangle/vocabulary.h"

#define SUSPICION 0.9 /* the confidence in emptying a cell that is like one marked wrong */

typedef struct {
    const LavFiring *f;
    LavPool pool;
    uint32_t *steps;           /* how many changes each cell has had */
    const LavPoolTable *table; /* at hand */
} Repairer;

static void change(const Repairer *r, size_t cell, LavSymbol after, const char *why, double confidence) {
    const LavFiring *f = r->f;
    const LavPool *pool = &r->pool;
    size_t record = cell / pool->columns.count;
    if (pool->cells[cell] == after || pool->is_dropped[record]) return;
    LAV_TELL(f->out, "repair", pool->table_of[record]->name, pool->ids[record],
             pool->columns.items[cell % pool->columns.count].name, lav_figure(f, ++r->steps[cell]), pool->cells[cell],
             after, lav_word(f, why), lav_figure(f, confidence));
    pool->cells[cell] = after;
}

static size_t cell_at(const Repairer *r, uint32_t row, size_t column) {
    return (r->table->first + row) * r->pool.columns.count + column;
}

/* SIZE_MAX unless the tuple begins with a cell of the table at hand. */
static size_t cell_of(const Repairer *r, const LavSymbol *tuple) {
    return tuple[0] == r->table->name ? lav_pool_cell(&r->pool, tuple) : SIZE_MAX;
}

/* What is general */

static void empty_suspects(const Repairer *r) {
    LAV_EACH_TUPLE (suspect, lav_input(r->f, "suspect")) {
        size_t cell = cell_of(r, (LavSymbol[]){suspect[0], suspect[1], suspect[3]});
        if (cell != SIZE_MAX && r->table->fields[cell % r->pool.columns.count] == suspect[2])
            change(r, cell, LAV_EMPTY_SYMBOL, lav_text_of(r->f, suspect[4]), SUSPICION);
    }
}

/* The user's rewritings, and the rules of this source, of the contexts, and of no table. */
static LavStatus gather_rules(const Repairer *r, LavRepairRules *rules) {
    const LavFiring *f = r->f;
    LAV_EACH_TUPLE (rewriting, lav_input(f, "rewriting"))
        if (rewriting[0] == r->table->name &&
            LAV_RECALL(lav_input(f, "match"), rewriting[0], rewriting[1], rewriting[2]))
            LAV_TRY(lav_repair_rules_parse(f->arena, lav_str_of(f, rewriting[3]), NULL, rules, f->err));
    LAV_EACH_TUPLE (rule, lav_input(f, "rule")) {
        const LavPoolTable *from = lav_pool_table(&r->pool, rule[0]);
        const char *name = lav_format(f->arena, "the rule \"%s\"", lav_text_of(f, rule[1]));
        if (!rule[0] || from == r->table || (from && from->kind != LAV_TABLE_SOURCE))
            LAV_TRY(lav_repair_rules_parse(f->arena, lav_str_of(f, rule[1]), name, rules, f->err));
    }
    return LAV_OK;
}

static LavStatus apply_rules(const Repairer *r, LavRepairJob job) {
    const LavFiring *f = r->f;
    LavRepairs repairs;
    LAV_TRY(lav_pool_frame(&r->pool, r->table, &job.frame));
    LAV_TRY(gather_rules(r, &job.rules));
    LAV_TRY(lav_repair_frame(f->arena, &job, &repairs, f->err));
    LAV_EACH (it, repairs.changes)
        change(r, cell_at(r, it.row, it.column), lav_symbol(f->in->symbols, it.after), it.rule, it.confidence);
    LAV_EACH (it, repairs.violations)
        LAV_TELL(f->out, "violation", r->table->name, r->pool.ids[r->table->first + it.row],
                 r->pool.columns.items[it.column].name);
    return LAV_OK;
}

static void read_types(const Repairer *r) {
    const LavFiring *f = r->f;
    LAV_EACH (column, r->pool.columns) {
        const char *type = strrchr(column.datatype.iri, '#'), *example = NULL;
        const char *readable = LAV_PHRASE(f->arena, "read as xsd:%s", type ? type + 1 : ""),
                   *unreadable = LAV_PHRASE(f->arena, "it can't be %s", readable);
        size_t lost = 0;
        LavColumnReader reader = lav_column_reader(&r->pool, r->table, column_index);
        for (uint32_t row = 0; row < r->table->end - r->table->first; row++) {
            size_t cell = cell_at(r, row, column_index);
            if (!r->pool.cells[cell]) continue;
            LavSymbol typed = lav_read_typed(f, &reader, r->pool.cells[cell]);
            if (!typed && !lost++) example = lav_in_quotes(f, lav_str_of(f, r->pool.cells[cell]));
            change(r, cell, typed, typed ? readable : unreadable, 1);
        }
        if (lost)
            lav_tell_warning(f, "Correct one with `lavish wrangle feedback`, and those like it follow.",
                             "%s of %s in %s can't be %s, such as %s", lav_amount(f->arena, lost, "value"),
                             lav_text_of(f, column.name), lav_text_of(f, r->table->name), readable, example);
    }
}

/* Checking */

static void tell_checked(const Repairer *r, size_t column, const char *basis, const double counts[static 2]) {
    const LavFiring *f = r->f;
    if (counts[true] || counts[false])
        LAV_TELL(f->out, "checked", r->table->name, r->pool.columns.items[column].name, lav_word(f, basis),
                 lav_figure(f, counts[true]), lav_figure(f, counts[false]));
}

static void check_by_references(const Repairer *r, size_t column) {
    const LavPool *pool = &r->pool;
    LavMap allowed = {0};
    double counts[2] = {0};
    for (uint32_t record = 0; record < pool->count; record++) {
        LavSymbol value = lav_pool_row(pool, record)[column];
        if (value && pool->table_of[record]->kind == LAV_TABLE_REFERENCE)
            lav_map_put(r->f->arena, &allowed, lav_str_of(r->f, value), pool);
    }
    for (uint32_t record = r->table->first; allowed.count && record < r->table->end; record++) {
        LavSymbol value = lav_pool_row(pool, record)[column];
        if (value) counts[lav_map_get(&allowed, lav_str_of(r->f, value)) != NULL]++;
    }
    tell_checked(r, column, "reference", counts);
}

/* Single cells */

static void follow_contexts(const Repairer *r, size_t column) {
    const LavFiring *f = r->f;
    double counts[2] = {0};
    LAV_EACH_TUPLE (pair, lav_input(f, "described")) {
        size_t cell = cell_of(r, (LavSymbol[]){pair[0], pair[1], r->pool.columns.items[column].name});
        if (cell == SIZE_MAX) continue;
        LavSymbol truth = lav_pool_row(&r->pool, lav_pool_record(&r->pool, pair[2], pair[3]))[column];
        if (!truth) continue;
        if (r->pool.cells[cell]) counts[r->pool.cells[cell] == truth]++;
        if (r->pool.cells[cell] != truth)
            change(r, cell, truth,
                   LAV_PHRASE(f->arena, "as in %s", lav_text_of(f, lav_record_name(f, pair[2], pair[3]))), 1);
    }
    tell_checked(r, column, "examples", counts);
}

static LavSymbol typed_for(const Repairer *r, size_t cell, LavSymbol value) {
    LavColumnReader plain = {.column = r->pool.columns.items[cell % r->pool.columns.count]};
    return lav_read_typed(r->f, &plain, value);
}

static void follow_fixes(const Repairer *r) {
    const LavFiring *f = r->f;
    bool has_warned = false;
    LAV_EACH_TUPLE (fix, lav_input(f, "fix")) {
        size_t cell = cell_of(r, fix);
        if (cell == SIZE_MAX) continue;
        LavSymbol value = typed_for(r, cell, fix[3]);
        if (!fix[3] || (value && strlen(lav_text_of(f, value)) == lav_str_of(f, value).length)) {
            change(r, cell, value, lav_text_of(f, fix[4]), 1);
        } else if (!has_warned) {
            has_warned = true;
            lav_tell_warning(f, "Give a value of the column's type.", "a fix is passed over, since %s can't be %s",
                             lav_text_of(f, fix[2]), lav_in_quotes(f, lav_str_of(f, fix[3])));
        }
    }
}

static void follow_feedback(const Repairer *r) {
    const LavFiring *f = r->f;
    LAV_EACH_TUPLE (verdict, lav_input(f, "verdict")) {
        size_t cell = cell_of(r, verdict);
        LavSymbol value = verdict[LAV_VERDICT_VALUE];
        if (cell == SIZE_MAX) continue;
        LavSymbol before = r->pool.cells[cell];
        if (lav_symbol_is(f, verdict[LAV_VERDICT_KIND], "wrong")) {
            if (r->pool.cells[cell] == value) change(r, cell, LAV_EMPTY_SYMBOL, "marked wrong", 1);
        } else if (lav_verdict_stands(f, verdict)) {
            change(r, cell, typed_for(r, cell, value),
                   lav_symbol_is(f, verdict[LAV_VERDICT_KIND], "right") ? "marked right" : "corrected", 1);
            LAV_TELL(f->out, "pinned", verdict[0], verdict[1], verdict[2]);
        }
        if (r->pool.cells[cell] != before &&
            !LAV_RECALL(lav_known(f->out, "overruled"), verdict[0], verdict[1], verdict[2]))
            LAV_TELL(f->out, "overruled", verdict[0], verdict[1], verdict[2], before);
    }
}

/* The whole */

static LavStatus repair_source(const Repairer *r, LavRepairJob job) {
    const LavFiring *f = r->f;
    empty_suspects(r);
    LAV_TRY(apply_rules(r, job));
    read_types(r);
    LAV_EACH (column, r->pool.columns) {
        check_by_references(r, column_index);
        follow_contexts(r, column_index);
    }
    follow_fixes(r);
    follow_feedback(r);
    for (uint32_t record = r->table->first; record < r->table->end; record++) {
        const LavSymbol *row = lav_pool_row(&r->pool, record);
        LAV_EACH (column, r->pool.columns)
            if (row[column_index])
                LAV_TELL(f->out, "clean", r->table->name, r->pool.ids[record], column.name, row[column_index]);
    }
    return lav_firing_status(f);
}

LavStatus lav_repair_sources(const LavFiring *f) {
    Repairer r = {.f = f};
    LavRepairJob job = {.monitor = f->around->monitor};
    LAV_TRY(lav_pool_read(f, "value", &r.pool));
    r.steps = LAV_LARGE_ARRAY(f->arena, uint32_t, r.pool.count * r.pool.columns.count);
    LAV_TRY(lav_firing_status(f));
    LAV_EACH (table, r.pool.tables) {
        LavReferenceFrame reference = {.name = lav_text_of(f, table->name)};
        if ((r.table = table)->kind == LAV_TABLE_SOURCE) continue;
        read_types(&r);
        if (table->kind != LAV_TABLE_REFERENCE || !lav_pool_matched(&r.pool, table)) continue;
        LAV_TRY(lav_pool_frame(&r.pool, table, &reference.frame));
        LAV_PUSH(f->arena, &job.references, reference);
    }
    LAV_EACH (table, r.pool.tables)
        if ((r.table = table)->kind == LAV_TABLE_SOURCE && lav_pool_matched(&r.pool, table))
            LAV_TRY(repair_source(&r, job));
    return LAV_OK;
}

/* Quality metrics of each source, once it is repaired: of each column, and of the whole. */
#include <math.h>

#include "wrangle/criteria.h"
#include "wrangle/steps/steps.h"
#include "wrangle/things.h"

/* Before any value is checked, a field is taken to be as accurate as if so many had been, by the score of its match. */
#define PRIOR_CHECKS 4.0
#define LEAST_PRIOR 0.6
#define MOST_PRIOR 0.9
#define MOST_MENDED 0.75 /* the share of its errors that repairs are taken to have found, however many they were */

typedef struct {
    double right, all;
} Checks;

static void add_checks(const LavFiring *f, const LavSymbol *counts, Checks *checks) {
    checks->right += lav_figure_of(f, counts[0]);
    checks->all += lav_figure_of(f, counts[0]) + lav_figure_of(f, counts[1]);
}

/* A value that a reference lacks is wrong, but one that it has may be too. So a reference only sets a limit. */
static double accuracy_of(const LavFiring *f, LavSymbol table, LavSymbol field, LavSymbol column, double repaired) {
    const LavSymbol *match = LAV_RECALL(lav_input(f, "match_score"), table, field, column),
                    *tally = LAV_RECALL(lav_input(f, "tally"), table, field, column),
                    *examples = LAV_RECALL(lav_input(f, "checked"), table, column, lav_word(f, "examples")),
                    *reference = LAV_RECALL(lav_input(f, "checked"), table, column, lav_word(f, "reference"));
    double prior = LEAST_PRIOR + (MOST_PRIOR - LEAST_PRIOR) * (match ? lav_figure_of(f, match[3]) : 1);
    prior += fmin(repaired, (1 - prior) * MOST_MENDED);
    Checks allowed = {0};
    if (reference) add_checks(f, reference + 3, &allowed);
    double limit = reference ? allowed.right / allowed.all : 1;
    Checks checks = {PRIOR_CHECKS * prior * limit, PRIOR_CHECKS};
    double confirmed = tally ? lav_figure_of(f, tally[3]) : 0; /* the wrong ones have lowered the match's score */
    checks = (Checks){checks.right + confirmed, checks.all + confirmed};
    if (examples) add_checks(f, examples + 3, &checks);
    LAV_EACH_TUPLE (verdict, lav_input(f, "row_verdict")) {
        checks.right += verdict[0] == table && lav_symbol_is(f, verdict[2], "right");
        checks.all += verdict[0] == table;
    }
    return fmin(limit, checks.right / checks.all);
}

static void tell_quality(const LavFiring *f, LavSymbol table, LavSymbol column, LavCriterion criterion, double value) {
    if (!isnan(value))
        LAV_TELL(f->out, "quality", table, column, lav_word(f, lav_criteria[criterion]), lav_figure(f, value));
}

static void measure(const LavPool *pool, const LavPoolTable *table, const bool *violations, const bool *repairs) {
    const LavFiring *f = pool->f;
    double all_cells = 0, all_filled = 0, all_right = 0, all_consistent = 0;
    LAV_EACH (column, pool->columns) {
        double cells = 0, filled = 0, consistent = 0, repaired = 0;
        for (uint32_t record = table->first; record < table->end; record++) {
            size_t cell = record * pool->columns.count + column_index;
            cells += !pool->is_dropped[record];
            filled += pool->cells[cell] != LAV_EMPTY_SYMBOL;
            repaired += repairs[cell];
            consistent += pool->cells[cell] && !violations[cell];
        }
        if (!filled) continue;
        double accuracy = accuracy_of(f, table->name, table->fields[column_index], column.name, repaired / cells);
        tell_quality(f, table->name, column.name, LAV_COMPLETENESS, filled / cells);
        tell_quality(f, table->name, column.name, LAV_ACCURACY, accuracy);
        tell_quality(f, table->name, column.name, LAV_CONSISTENCY, consistent / filled);
        all_cells += cells;
        all_filled += filled;
        all_right += accuracy * filled;
        all_consistent += consistent;
    }
    if (!all_filled) return;
    tell_quality(f, table->name, LAV_EMPTY_SYMBOL, LAV_COMPLETENESS, all_filled / all_cells);
    tell_quality(f, table->name, LAV_EMPTY_SYMBOL, LAV_ACCURACY, all_right / all_filled);
    tell_quality(f, table->name, LAV_EMPTY_SYMBOL, LAV_CONSISTENCY, all_consistent / all_filled);
}

LavStatus lav_measure_sources(const LavFiring *f) {
    LavPool pool;
    LAV_TRY(lav_pool_read(f, "clean", &pool));
    const bool *violations = lav_pool_marks(&pool, "violation"), *repairs = lav_pool_marks(&pool, "repair");
    const uint32_t *things = lav_find_things(&pool);
    const LavTablePart *parts = lav_read_roles(&pool, LAV_EMPTY_SYMBOL);
    LavTablePart *alone = LAV_NEW_ARRAY(f->arena, LavTablePart, pool.tables.count);
    LAV_TRY(lav_firing_status(f));
    LAV_EACH (table, pool.tables) {
        if (parts[table_index].kind) measure(&pool, table, violations, repairs);
        if (parts[table_index].kind != LAV_PART_ROWS) continue;
        alone[table_index] = parts[table_index];
        tell_quality(f, table->name, LAV_EMPTY_SYMBOL, LAV_RELEVANCE, lav_relevance(&pool, things, alone));
        alone[table_index].kind = LAV_PART_NONE;
    }
    return LAV_OK;
}

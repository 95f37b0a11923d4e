/* Mapping selection, by running each candidate and weighing its metrics; and fusion, which runs the one selected. */
#include <math.h>

#include "base/words.h"
#include "wrangle/fuser.h"
#include "wrangle/steps/steps.h"

/* Unasked, nobody wants rows left out for the sake of the others' quality. */
static const double usual_weights[LAV_CRITERIA] = {1.0 / 6, 1.0 / 6, 1.0 / 6, [LAV_RELEVANCE] = 0.5};

#define CLEAR_LEAD 0.01 /* that a mapping needs over the one with every source */

static double or_zero(double metric) {
    return isnan(metric) ? 0 : metric;
}

static double score_of(const LavFuser *fuser, LavMetrics whole) {
    const LavFiring *f = fuser->pool.f;
    double usual = 0, stated = 0;
    for (LavCriterion criterion = 0; criterion < LAV_CRITERIA; criterion++)
        usual += usual_weights[criterion] * or_zero(whole.by[criterion]);
    LAV_EACH_TUPLE (weight, lav_input(f, "weight")) {
        LavMetrics metrics = weight[1] ? lav_measure_fused(fuser, lav_pool_column(&fuser->pool, weight[1])) : whole;
        stated += lav_figure_of(f, weight[2]) * or_zero(metrics.by[lav_criterion_named(lav_str_of(f, weight[0]))]);
    }
    return lav_input(f, "weight")->count ? LAV_STATED_SHARE * stated + (1 - LAV_STATED_SHARE) * usual : usual;
}

static void tell_metrics(const LavFiring *f, const char *relation, LavSymbol subject, LavMetrics metrics) {
    for (LavCriterion criterion = 0; criterion < LAV_CRITERIA; criterion++)
        if (!isnan(metrics.by[criterion]))
            LAV_TELL(f->out, relation, subject, lav_word(f, lav_criteria[criterion]),
                     lav_figure(f, metrics.by[criterion]));
}

static void warn_of_left_out(const LavFiring *f, LavSymbol selected) {
    LavTexts names = {0};
    LAV_EACH_TUPLE (role, lav_input(f, "role"))
        if (!LAV_RECALL(lav_input(f, "mapping"), selected, role[0]))
            LAV_PUSH(f->arena, &names, lav_text_of(f, role[0]));
    if (names.count)
        lav_tell_warning(f, "`lavish wrangle show mappings` has the scores. A priority for relevance keeps more rows.",
                         "the best mapping leaves out %s", lav_or_empty(lav_joined(f->arena, names)));
}

static size_t count_filled_columns(const LavFuser *fuser) {
    size_t count = 0;
    for (uint32_t column = 0; column < fuser->pool.target_width; column++)
        count += lav_measure_fused(fuser, column).by[LAV_COMPLETENESS] > 0;
    return count;
}

/* The first has every source. Whatever its score, none is selected that leaves a column of that one empty. */
LavStatus lav_select_mapping(const LavFiring *f) {
    const LavTuples *mappings = lav_input(f, "mapping");
    LavFuser fuser;
    LavSymbol selected = LAV_EMPTY_SYMBOL;
    double best = -1;
    size_t most_filled = 0;
    LAV_TRY(lav_fuser_open(f, &fuser));
    LAV_EACH_TUPLE (mapping, mappings) {
        if (LAV_RECALL(mappings, mapping[0]) != mapping) continue;
        LAV_TRY(lav_fuse(&fuser, mapping[0]));
        LavMetrics whole = lav_measure_fused(&fuser, LAV_NOT_POOLED);
        double score = score_of(&fuser, whole);
        tell_metrics(f, "rating", mapping[0], whole);
        LAV_TELL(f->out, "rating", mapping[0], lav_word(f, "rows"), lav_figure(f, fuser.row_count));
        LAV_TELL(f->out, "rating", mapping[0], lav_word(f, "score"), lav_figure(f, score));
        size_t filled = count_filled_columns(&fuser);
        if (score <= best || filled < most_filled) continue;
        most_filled = filled;
        best = selected ? score : score + CLEAR_LEAD;
        selected = mapping[0];
    }
    LAV_TELL(f->out, "selected", selected);
    warn_of_left_out(f, selected);
    return LAV_OK;
}

/* Fusion */

static LavSymbol name_of_row(const LavFuser *fuser, uint32_t row) {
    const LavPool *pool = &fuser->pool;
    return lav_record_name(pool->f, pool->table_of[fuser->firsts[row]]->name, pool->ids[fuser->firsts[row]]);
}

static void tell_row(const LavFuser *fuser, uint32_t row) {
    const LavPool *pool = &fuser->pool;
    LavSymbol name = name_of_row(fuser, row);
    LAV_TELL(pool->f->out, "row", name, lav_figure(pool->f, row));
    for (size_t column = 0; column < pool->target_width; column++) {
        size_t cell = row * pool->columns.count + column;
        uint32_t origin = fuser->origins[cell];
        if (origin != LAV_NOT_POOLED)
            LAV_TELL(pool->f->out, "result", name, pool->columns.items[column].name, fuser->values[cell],
                     pool->table_of[origin]->name, pool->ids[origin]);
    }
}

static void tell_records(const LavFuser *fuser, const LavPoolTable *table) {
    const LavPool *pool = &fuser->pool;
    const LavFiring *f = pool->f;
    LavPartKind kind = fuser->parts[table->index].kind;
    size_t keyless = 0;
    for (uint32_t record = table->first; (kind == LAV_PART_ROWS || kind == LAV_PART_NODE) && record < table->end;
         record++) {
        uint32_t row = fuser->row_of[record];
        if (row != LAV_NOT_POOLED) LAV_TELL(f->out, "member", table->name, pool->ids[record], name_of_row(fuser, row));
        keyless += row == LAV_NOT_POOLED && kind == LAV_PART_ROWS && !pool->is_dropped[record];
        for (size_t column = 0, cell = record * pool->columns.count; column < pool->target_width; column++, cell++)
            if (fuser->settled[cell] != pool->cells[cell])
                LAV_TELL(f->out, "settled", table->name, pool->ids[record], pool->columns.items[column].name,
                         fuser->settled[cell]);
    }
    if (keyless)
        lav_tell_warning(f, "Add reference data that gives it, or leave the key out of the walk.",
                         "the key is missing in %s of %s, which the result leaves out",
                         lav_amount(f->arena, keyless, "record"), lav_text_of(f, table->name));
}

LavStatus lav_fuse_selected(const LavFiring *f) {
    LavFuser fuser;
    LAV_TRY(lav_fuser_open(f, &fuser));
    LAV_TRY(lav_fuse(&fuser, lav_tuple(lav_input(f, "selected"), 0)[0]));
    for (uint32_t row = 0; row < fuser.row_count; row++) tell_row(&fuser, row);
    LAV_EACH (table, fuser.pool.tables) tell_records(&fuser, table);
    tell_metrics(f, "metric", LAV_EMPTY_SYMBOL, lav_measure_fused(&fuser, LAV_NOT_POOLED));
    for (uint32_t column = 0; column < fuser.pool.target_width; column++)
        tell_metrics(f, "metric", fuser.pool.columns.items[column].name, lav_measure_fused(&fuser, column));
    return LAV_OK;
}

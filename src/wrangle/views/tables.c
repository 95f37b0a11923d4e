/* The result, and the views that list one relation each. */
#include <math.h>

#include "wrangle/criteria.h"
#include "wrangle/publish/publish.h"
#include "wrangle/trace.h"
#include "wrangle/views/views.h"
#include "wrangle/vocabulary.h"

#define NEW_REPORT(names) lav_report_new(names, LAV_COUNT(names))

static void add_symbols(LavReport *report, const LavFiring *f, const LavSymbol *symbols, size_t count) {
    for (size_t i = 0; i < count; i++) lav_report_symbol(report, f, symbols[i]);
}

/* The last argument of a tuple that may be absent. */
static void add_figure(LavReport *report, const LavFiring *f, const LavSymbol *tuple, size_t last) {
    lav_report_score(report, tuple ? lav_figure_of(f, tuple[last]) : NAN);
}

void lav_view_result(const LavFiring *f, LavReport **out) {
    const LavTuples *columns = lav_input(f, "position");
    LAV_VEC(LavDatatype) datatypes = {0};
    LavTexts names = {0};
    LavMap taken = {0};
    LAV_EACH_TUPLE (column, columns) lav_reserve_name(f->arena, &taken, lav_text_of(f, column[0]));
    LAV_PUSH(f->arena, &names, lav_unique_name(f->arena, &taken, "row"));
    LAV_EACH_TUPLE (column, columns) {
        LAV_PUSH(f->arena, &names, lav_text_of(f, column[0]));
        LAV_PUSH(f->arena, &datatypes, lav_published_datatype(f, column[0]));
    }
    *out = lav_report_new_named(names);
    LAV_EACH_TUPLE (row, lav_input(f, "row")) {
        lav_report_symbol(*out, f, row[0]);
        LAV_EACH (datatype, datatypes) {
            const LavSymbol *cell = LAV_RECALL(lav_input(f, "result"), row[0], lav_tuple(columns, datatype_index)[0]);
            lav_report_term(*out, cell && cell[2] ? lav_literal(lav_str_of(f, cell[2]), datatype) : (LavTerm){0});
        }
    }
}

/* `table` is empty for the result. */
static void add_metrics(LavReport *report, const LavFiring *f, LavSymbol table, LavSymbol column) {
    const LavTuples *metrics = lav_input(f, table ? "quality" : "metric");
    LavSymbol key[] = {table, column, LAV_EMPTY_SYMBOL};
    size_t skipped = !table;
    if (!lav_tuples_find(metrics, key + skipped, 2 - skipped)) return;
    lav_report_text(report, table ? lav_text_of(f, table) : "result");
    lav_report_symbol(report, f, column);
    for (LavCriterion criterion = 0; criterion < LAV_CRITERIA; criterion++) {
        key[2] = lav_word(f, lav_criteria[criterion]);
        add_figure(report, f, lav_tuples_find(metrics, key + skipped, 3 - skipped), 3 - skipped);
    }
}

static void add_all_metrics(LavReport *report, const LavFiring *f, LavSymbol table) {
    add_metrics(report, f, table, LAV_EMPTY_SYMBOL);
    LAV_EACH_TUPLE (column, lav_input(f, "position")) add_metrics(report, f, table, column[0]);
}

void lav_view_metrics(const LavFiring *f, LavReport **out) {
    static const char *const names[] = {"of", "column", "completeness", "accuracy", "consistency", "relevance"};
    *out = NEW_REPORT(names);
    add_all_metrics(*out, f, LAV_EMPTY_SYMBOL);
    LAV_EACH_TUPLE (role, lav_input(f, "role")) add_all_metrics(*out, f, role[0]);
}

void lav_view_matches(const LavFiring *f, LavReport **out) {
    static const char *const names[] = {"table", "field", "column", "score", "evidence"};
    *out = NEW_REPORT(names);
    LAV_EACH_TUPLE (match, lav_input(f, "match_score")) {
        add_symbols(*out, f, match, 3);
        add_figure(*out, f, match, 3);
        lav_report_symbol(*out, f, match[4]);
    }
}

typedef struct {
    LavSymbol mapping;
    double score;
    size_t order;
} Rated;

static int compare_rated(const void *a, const void *b) {
    const Rated *first = a, *second = b;
    return first->score != second->score ? LAV_COMPARE(second->score, first->score)
                                         : LAV_COMPARE(first->order, second->order);
}

void lav_view_mappings(const LavFiring *f, LavReport **out) {
    static const char *const names[] = {"mapping",      "selected", "score",       "rows",
                                        "completeness", "accuracy", "consistency", "relevance"};
    const LavTuples *ratings = lav_input(f, "rating");
    LAV_VEC(Rated) all = {0};
    *out = NEW_REPORT(names);
    LAV_EACH_TUPLE (rating, ratings)
        if (lav_symbol_is(f, rating[1], "score"))
            LAV_PUSH(f->arena, &all, (Rated){rating[0], lav_figure_of(f, rating[2]), rating_index});
    LAV_SORT(all, compare_rated);
    LAV_EACH (it, all) {
        const LavSymbol *rows = LAV_RECALL(ratings, it.mapping, lav_word(f, "rows"));
        lav_report_symbol(*out, f, it.mapping);
        lav_report_text(*out, LAV_RECALL(lav_input(f, "selected"), it.mapping) ? "yes" : "no");
        lav_report_score(*out, it.score);
        lav_report_count(*out, rows ? lav_count_of(f, rows[2]) : 0);
        for (LavCriterion criterion = 0; criterion < LAV_CRITERIA; criterion++)
            add_figure(*out, f, LAV_RECALL(ratings, it.mapping, lav_word(f, lav_criteria[criterion])), 2);
    }
}

void lav_view_weights(const LavFiring *f, LavReport **out) {
    static const char *const names[] = {"criterion", "column", "weight"};
    *out = NEW_REPORT(names);
    LAV_EACH_TUPLE (weight, lav_input(f, "weight")) {
        add_symbols(*out, f, weight, 2);
        add_figure(*out, f, weight, 2);
    }
}

void lav_view_rules(const LavFiring *f, LavReport **out) {
    static const char *const names[] = {"table", "rule", "confidence"};
    *out = NEW_REPORT(names);
    LAV_EACH_TUPLE (it, lav_input(f, "rewriting")) {
        if (!LAV_RECALL(lav_input(f, "match"), it[0], it[1], it[2])) continue;
        add_symbols(*out, f, (LavSymbol[]){it[0], it[3]}, 2);
        add_figure(*out, f, it, 4);
    }
    LAV_EACH_TUPLE (it, lav_input(f, "rule")) {
        add_symbols(*out, f, it, 2);
        add_figure(*out, f, it, 2);
    }
}

void lav_view_repairs(const LavFiring *f, LavReport **out) {
    static const char *const names[] = {"record", "column", "before", "after", "rule", "confidence"};
    *out = NEW_REPORT(names);
    LAV_EACH_TUPLE (repair, lav_input(f, "repair")) {
        add_symbols(*out, f, (LavSymbol[]){lav_record_name(f, repair[0], repair[1]), repair[2]}, 2);
        add_symbols(*out, f, repair + LAV_REPAIR_BEFORE, LAV_REPAIR_CONFIDENCE - LAV_REPAIR_BEFORE);
        add_figure(*out, f, repair, LAV_REPAIR_CONFIDENCE);
    }
}

/* Of one run, or with the empty symbol of all. */
static void view_steps(const LavFiring *f, LavSymbol run, LavReport **out) {
    static const char *const names[LAV_TRACE_WIDTH] = {"run", "step", "transducer", "why", "on", "result", "metrics"};
    *out = NEW_REPORT(names);
    LAV_EACH_TUPLE (step, lav_input(f, "step")) {
        if (run && step[LAV_TRACE_RUN] != run) continue;
        lav_report_count(*out, lav_count_of(f, step[LAV_TRACE_RUN]));
        lav_report_count(*out, lav_count_of(f, step[LAV_TRACE_STEP]));
        add_symbols(*out, f, step + 2, LAV_TRACE_WIDTH - 2);
    }
}

void lav_view_trace(const LavFiring *f, LavReport **out) {
    view_steps(f, LAV_EMPTY_SYMBOL, out);
}

void lav_view_last_run(const LavFiring *f, LavReport **out) {
    const LavTuples *steps = lav_input(f, "step");
    view_steps(f, steps->count ? lav_tuple(steps, steps->count - 1)[LAV_TRACE_RUN] : LAV_EMPTY_SYMBOL, out);
}

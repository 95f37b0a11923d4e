/* From a value of the result back to its sources, through its repairs. */
#include <math.h>

#include "wrangle/pool.h"
#include "wrangle/spot.h"
#include "wrangle/views/views.h"
#include "wrangle/vocabulary.h"

typedef struct {
    const LavFiring *f;
    LavReport *report;
    LavResultCell cell;
} Tracer;

static void add_step(const Tracer *t, LavRecordId id, const char *step, LavSymbol value, const char *why,
                     double confidence) {
    lav_report_symbol(t->report, t->f, t->cell.column);
    lav_report_symbol(t->report, t->f, lav_record_name(t->f, id.table, id.record));
    lav_report_text(t->report, step);
    lav_report_symbol(t->report, t->f, value);
    lav_report_text(t->report, why);
    lav_report_score(t->report, confidence);
}

static void add_reading(const Tracer *t, LavRecordId id) {
    const LavFiring *f = t->f;
    LavSymbol field = lav_field_for(f, id.table, t->cell.column);
    const LavSymbol *match = LAV_RECALL(lav_input(f, "match_score"), id.table, field),
                    *source = LAV_RECALL(lav_input(f, "source"), id.table);
    if (field && match && source)
        add_step(t, id, "read", lav_value_in(f, "cell", id, field),
                 LAV_PHRASE(f->arena, "%s in %s", lav_text_of(f, field), lav_text_of(f, source[1])),
                 lav_figure_of(f, match[3]));
}

static void add_repairs(const Tracer *t, LavRecordId id) {
    const LavFiring *f = t->f;
    const LavSymbol *repair;
    for (unsigned step = 1;
         (repair = LAV_RECALL(lav_input(f, "repair"), id.table, id.record, t->cell.column, lav_figure(f, step)));
         step++)
        add_step(t, id, "repaired", repair[LAV_REPAIR_AFTER], lav_text_of(f, repair[LAV_REPAIR_WHY]),
                 lav_figure_of(f, repair[LAV_REPAIR_CONFIDENCE]));
}

static bool is_pinned(const Tracer *t) {
    return LAV_RECALL(lav_input(t->f, "pinned"), t->cell.origin.table, t->cell.origin.record, t->cell.column) != NULL;
}

static const char *why_chosen(const Tracer *t) {
    const LavFiring *f = t->f;
    const LavSymbol *role = LAV_RECALL(lav_input(f, "role"), t->cell.origin.table);
    size_t values = 0, others = 0;
    LAV_EACH (id, t->cell.records) {
        LavSymbol value = lav_value_in(f, "clean", id, t->cell.column);
        values += !lav_says_nothing(f, value);
        others += !lav_says_nothing(f, value) && value != t->cell.value;
    }
    if (is_pinned(t)) return "feedback says so";
    if (role && role[2]) return LAV_PHRASE(f->arena, "looked up by %s", lav_text_of(f, role[2]));
    return others ? "its source is preferred" : values > 1 ? "all agree" : "the only value";
}

static const char *why_passed_over(const Tracer *t, LavRecordId id, LavSymbol value) {
    if (value == t->cell.value) return "it is the same";
    if (is_pinned(t)) return "feedback says otherwise";
    if (lav_says_nothing(t->f, value)) return "it stands for no value";
    if (id.table == t->cell.origin.table) return "no more records of its source have it";
    return LAV_PHRASE(t->f->arena, "%s is preferred", lav_text_of(t->f, t->cell.origin.table));
}

static void add_record(const Tracer *t, LavRecordId id) {
    const LavFiring *f = t->f;
    LavSymbol value = lav_value_in(f, "clean", id, t->cell.column);
    const LavSymbol *accuracy = LAV_RECALL(lav_input(f, "quality"), id.table, t->cell.column, lav_word(f, "accuracy"));
    double confidence = accuracy ? lav_figure_of(f, accuracy[3]) : NAN;
    add_reading(t, id);
    add_repairs(t, id);
    if (t->cell.is_chosen && lav_same_record(id, t->cell.origin)) {
        add_step(t, id, "chosen", value, why_chosen(t), is_pinned(t) ? 1 : confidence);
    } else if (value) {
        add_step(t, id, "passed over", value, why_passed_over(t, id, value), confidence);
    }
}

LavStatus lav_view_lineage(const LavFiring *f, const char *row_name, const char *column_name, LavReport **out) {
    static const char *const names[] = {"column", "record", "step", "value", "why", "confidence"};
    LavResultRow row;
    LavSymbol only = LAV_EMPTY_SYMBOL;
    *out = lav_report_new(names, LAV_COUNT(names));
    LAV_TRY(lav_find_result_row(f, row_name, &row));
    if (column_name) LAV_TRY(lav_find_result_column(f, column_name, &only));
    LAV_EACH_TUPLE (column, lav_input(f, "position")) {
        if (only && column[0] != only) continue;
        Tracer tracer = {f, *out, lav_result_cell(f, &row, column[0])};
        LAV_EACH (id, tracer.cell.records) add_record(&tracer, id);
    }
    return LAV_OK;
}

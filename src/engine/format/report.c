#include "engine/format/report.h"

#include <inttypes.h>
#include <math.h>

struct LavReport {
    LavRows rows;
    LavArena *arena; /* owns the report too */
    LAV_VEC(LavTerm) cells;
    size_t position; /* the first cell of the next row */
};

static LavStatus next_row(LavRows *rows, bool *found, LavError **err) {
    (void)err;
    LavReport *report = (LavReport *)rows;
    *found = report->position + rows->width <= report->cells.count;
    rows->cells = *found ? report->cells.items + report->position : NULL;
    if (*found) report->position += rows->width;
    return LAV_OK;
}

static void free_report(LavRows *rows) {
    lav_arena_free(((LavReport *)rows)->arena);
}

LavReport *lav_report_new(const char *const *names, size_t width) {
    LavArena *arena = lav_arena_new();
    LavReport *report = arena ? LAV_NEW(arena, LavReport) : NULL;
    if (!report) {
        lav_arena_free(arena);
        return NULL;
    }
    report->arena = arena;
    report->rows =
        (LavRows){.kind = LAV_ROWS_REPORT, .width = width, .names = names, .next = next_row, .free = free_report};
    return report;
}

LavReport *lav_report_new_named(LavTexts names) {
    LavReport *report = lav_report_new(NULL, names.count);
    if (!report) return NULL;
    LavTexts copies = {0};
    LAV_EACH (name, names) LAV_PUSH(report->arena, &copies, lav_strdup(report->arena, name));
    report->rows.names = copies.items;
    return report;
}

LavReport *lav_report_new_graph(void) {
    static const char *const names[] = {"subject", "predicate", "object"};
    static LavPrefix owl = {"owl", LAV_OWL};
    static const LavPrefixes prefixes = {.items = &owl, .count = 1};
    LavReport *report = lav_report_new(names, LAV_COUNT(names));
    if (!report) return NULL;
    report->rows.kind = LAV_ROWS_GRAPH;
    report->rows.prefixes = &prefixes;
    return report;
}

void lav_report_term(LavReport *report, LavTerm term) {
    if (report) LAV_PUSH(report->arena, &report->cells, lav_term_copy(report->arena, term));
}

void lav_report_text(LavReport *report, const char *text) {
    lav_report_term(report, text ? lav_string(lav_str(text)) : (LavTerm){0});
}

void lav_report_count(LavReport *report, uint64_t count) {
    if (!report) return;
    LavStr digits = lav_str(lav_format(report->arena, "%" PRIu64, count));
    LAV_PUSH(report->arena, &report->cells, lav_literal(digits, lav_datatype_of(LAV_TYPE_INTEGER)));
}

void lav_report_decimal(LavReport *report, const char *text) {
    lav_report_term(report, lav_literal_of(LAV_TYPE_DECIMAL, lav_str(text)));
}

LavTerm lav_score_term(LavArena *arena, double score) {
    if (isnan(score)) return (LavTerm){0};
    long long thousandths = llround(fabs(score) * 1000); /* %f would follow the locale */
    const char *sign = score < 0 && thousandths ? "-" : "";
    return lav_literal_of(LAV_TYPE_DECIMAL,
                          lav_str(lav_format(arena, "%s%lld.%03lld", sign, thousandths / 1000, thousandths % 1000)));
}

void lav_report_score(LavReport *report, double score) {
    if (report) LAV_PUSH(report->arena, &report->cells, lav_score_term(report->arena, score));
}

LavStatus lav_report_finish(LavReport *report, LavStatus status, LavRows **out, LavError **err) {
    if (status == LAV_OK) status = report ? lav_arena_status(report->arena, err) : lav_fail_nomem(err);
    if (out) *out = status == LAV_OK ? &report->rows : NULL;
    if (report && (status != LAV_OK || !out)) free_report(&report->rows);
    return status;
}

#include "engine/format/report.h"

#include <inttypes.h>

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

void lav_report_text(LavReport *report, const char *text) {
    if (!report) return;
    LavTerm cell = text ? lav_string(lav_str_copy(report->arena, lav_str(text))) : (LavTerm){0};
    LAV_PUSH(report->arena, &report->cells, cell);
}

void lav_report_count(LavReport *report, uint64_t count) {
    if (!report) return;
    LavStr digits = lav_str(lav_format(report->arena, "%" PRIu64, count));
    LAV_PUSH(report->arena, &report->cells, lav_literal(digits, lav_datatype_of(LAV_TYPE_INTEGER)));
}

LavStatus lav_report_finish(LavReport *report, LavStatus status, LavRows **out, LavError **err) {
    if (status == LAV_OK) status = report ? lav_arena_status(report->arena, err) : lav_fail_nomem(err);
    if (out) *out = status == LAV_OK ? &report->rows : NULL;
    if (report && (status != LAV_OK || !out)) free_report(&report->rows);
    return status;
}

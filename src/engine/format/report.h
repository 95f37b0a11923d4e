/* A small table in memory, in which a command says what it did.
 *
 * Cells are added from left to right, row after row, and are copied. A NULL report, like any later lack of memory,
 * shows only in lav_report_finish(). */
#ifndef LAV_ENGINE_FORMAT_REPORT_H
#define LAV_ENGINE_FORMAT_REPORT_H

#include "engine/format/rows.h"

typedef struct LavReport LavReport;

/* Borrows `names`. */
LavReport *lav_report_new(const char *const *names, size_t width);
/* Copies them. */
LavReport *lav_report_new_named(LavTexts names);
/* Each row is a triple. */
LavReport *lav_report_new_graph(void);
void lav_report_term(LavReport *report, LavTerm term);
/* NULL is an empty cell. */
void lav_report_text(LavReport *report, const char *text);
void lav_report_count(LavReport *report, uint64_t count);
/* From its digits; NULL is an empty cell. */
void lav_report_decimal(LavReport *report, const char *text);
void lav_report_score(LavReport *report, double score);

/* As a decimal of three places. Unbound for NaN, and with the arena marked if there is no memory. */
LavTerm lav_score_term(LavArena *arena, double score);
/* The same for a message: never NULL. */
static inline const char *lav_score_text(LavArena *arena, double score) {
    return lav_or_empty(lav_score_term(arena, score).text.data);
}

/* Turns the report into rows, or frees it if `status` is a failure or `out` is NULL. Gives the status in the end. */
LavStatus lav_report_finish(LavReport *report, LavStatus status, LavRows **out, LavError **err);

#endif

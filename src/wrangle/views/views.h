/* What is known, as tables for people. Each starts `*out`, which the caller finishes even after a failure. */
#ifndef LAV_WRANGLE_VIEWS_VIEWS_H
#define LAV_WRANGLE_VIEWS_VIEWS_H

#include "engine/format/report.h"
#include "wrangle/hints.h"
#include "wrangle/transducer.h"

typedef void LavKnowledgeView(const LavFiring *f, LavReport **out);

LavKnowledgeView lav_view_result, lav_view_metrics, lav_view_matches, lav_view_mappings, lav_view_weights,
    lav_view_rules, lav_view_repairs;
/* Here `f` looks at the trace's log. */
LavKnowledgeView lav_view_trace, lav_view_last_run;

void lav_view_hints(const LavFiring *f, const LavHints *hints, LavReport **out);
/* `column` may be NULL. */
LavStatus lav_view_lineage(const LavFiring *f, const char *row, const char *column, LavReport **out);
/* `own` are the relations that the user's transducers write. */
LavStatus lav_view_answer(const LavFiring *f, const char *question, LavTexts own, LavReport **out);

/* Notes on what a run has made, and on what it has newly learnt from feedback. */
void lav_tell_news(const LavFiring *f, const LavKnowledge *before, const char *name);

/* The empty symbol is an empty cell. */
static inline void lav_report_symbol(LavReport *report, const LavFiring *f, LavSymbol symbol) {
    lav_report_term(report, symbol ? lav_string(lav_str_of(f, symbol)) : (LavTerm){0});
}

#endif

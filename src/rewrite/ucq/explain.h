/* The rewriting, for people. */
#ifndef LAV_REWRITE_UCQ_EXPLAIN_H
#define LAV_REWRITE_UCQ_EXPLAIN_H

#include "base/monitor.h"
#include "rewrite/walk/walk.h"

/* The three phases, the UCQ in relational algebra (unless `all`, only its first members) and the factored plan. */
LavStatus lav_explain_algebra(const LavModel *model, const LavParsedQuery *query, LavConflicts conflicts, bool all,
                              const LavMonitor *monitor, FILE *out, LavError **err);
/* One conjunctive query a line: its wrappers' local names, sorted. */
LavStatus lav_explain_wrappers(const LavModel *model, const LavParsedQuery *query, const LavMonitor *monitor, FILE *out,
                               LavError **err);
LavStatus lav_explain_count(const LavModel *model, const LavParsedQuery *query, const LavMonitor *monitor,
                            uint64_t *count, LavError **err);

/* Moves `text` to `out`. Fails if it ran out of memory, can't be written, or the work is interrupted. */
LavStatus lav_explain_flush(LavBuf *text, const LavMonitor *monitor, FILE *out, LavError **err);

#endif

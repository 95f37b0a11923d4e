/* Holding saved queries to what `check` asks of them, without reading any data. */
#ifndef LAV_API_EDIT_JUDGE_H
#define LAV_API_EDIT_JUDGE_H

#include "base/monitor.h"
#include "catalog/model.h"

/* Its faults are errors, located at `name`, and the monitor hears the rest. */
LavStatus lav_judge_query(LavArena *arena, const LavModel *model, LavStr text, const char *name,
                          const LavMonitor *monitor, LavError **err);

/* Fails, with an error for each, if a saved query has a fault with `after` that it hadn't with `before`, or takes
 * another path. */
LavStatus lav_protect_queries(LavArena *arena, const LavModel *before, const LavModel *after, const LavMonitor *monitor,
                              LavError **err);

#endif

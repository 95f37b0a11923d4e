/* Holding the workspace, before a change and after it, to what `check` asks of it, without reading any data. */
#ifndef LAV_API_EDIT_JUDGE_H
#define LAV_API_EDIT_JUDGE_H

#include "base/monitor.h"
#include "catalog/catalog.h"

/* As the files are now. Their faults are LAV_ERR_MAPPING, and are said not to be the change's. */
LavStatus lav_catalog_before_change(const char *root, LavCatalog **out, LavError **err);

/* Its faults are errors, located at `name`, and the monitor hears the rest. */
LavStatus lav_judge_query(LavArena *arena, const LavModel *model, LavStr text, const char *name,
                          const LavMonitor *monitor, LavError **err);

/* Fails, with an error for each, if a saved query has a fault with `after` that it hadn't with `before`, or takes
 * another path. */
LavStatus lav_protect_queries(LavArena *arena, const LavModel *before, const LavModel *after, const LavMonitor *monitor,
                              LavError **err);

#endif

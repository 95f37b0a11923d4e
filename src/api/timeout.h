/* LavQueryOptions.timeout_ms. Work that runs out of time stops as if interrupted, and here that gets its true name. */
#ifndef LAV_API_TIMEOUT_H
#define LAV_API_TIMEOUT_H

#include "engine/format/rows.h"

/* Ends a call that gave `status`. */
LavStatus lav_timed(const LavMonitor *monitor, LavStatus status, LavError **err);
/* Ends a call that gave `status` and `*rows`, which from now on keep the deadline too. */
LavStatus lav_timed_rows(const LavMonitor *monitor, LavStatus status, LavRows **rows, LavError **err);

#endif

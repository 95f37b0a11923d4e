/* How long work speaks to its caller and is stopped by it. A NULL monitor hears nothing. */
#ifndef LAV_BASE_MONITOR_H
#define LAV_BASE_MONITOR_H

#include <stdatomic.h>

#include "base/error.h"

typedef struct LavMonitor {
    void (*on_warning)(void *context, const LavError *warning);
    void (*on_progress)(void *context, const char *task, uint64_t done, uint64_t total);
    void *context;
    atomic_bool interrupted;
    const struct LavMonitor *outer; /* whose interruption counts as this one's; may be NULL */
    _Atomic uint64_t deadline;      /* past which it counts as interrupted; 0 for none */
} LavMonitor;

/* Makes `monitor` watch over a part of the work of `outer`. */
void lav_monitor_within(LavMonitor *monitor, const LavMonitor *outer);
/* From now. 0 is for ever. */
void lav_set_timeout(LavMonitor *monitor, uint32_t milliseconds);

/* Only the thread that called the library may warn or report progress. */
void lav_warn(const LavMonitor *monitor, LavStatus kind, LavWhere where, const char *hint, const char *format, ...)
    LAV_PRINTF(5, 6);
void lav_progress(const LavMonitor *monitor, const char *task, uint64_t done, uint64_t total);

/* Any thread may ask, and as often as for every row. */
bool lav_is_overdue(const LavMonitor *monitor);
bool lav_interrupted(const LavMonitor *monitor);
LavStatus lav_check_interrupt(const LavMonitor *monitor, LavError **err);

#endif

/* How long work speaks to its caller and is stopped by it. A NULL monitor hears nothing. */
#ifndef LAV_BASE_MONITOR_H
#define LAV_BASE_MONITOR_H

#include <stdatomic.h>

#include "base/error.h"

typedef struct {
    void (*on_warning)(void *context, const LavError *warning);
    void (*on_progress)(void *context, const char *task, uint64_t done, uint64_t total);
    void *context;
    atomic_bool interrupted;
} LavMonitor;

/* Only the thread that called the library may warn or report progress. */
void lav_warn(const LavMonitor *monitor, LavStatus kind, LavWhere where, const char *hint, const char *format, ...)
    LAV_PRINTF(5, 6);
void lav_progress(const LavMonitor *monitor, const char *task, uint64_t done, uint64_t total);

/* Any thread may ask. */
bool lav_interrupted(const LavMonitor *monitor);
LavStatus lav_check_interrupt(const LavMonitor *monitor, LavError **err);

#endif

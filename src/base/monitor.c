#include "base/monitor.h"

void lav_warn(const LavMonitor *monitor, LavStatus kind, LavWhere where, const char *hint, const char *format, ...) {
    if (!monitor || !monitor->on_warning) return;
    LavError *warning = NULL;
    va_list args;
    va_start(args, format);
    lav_error_vadd(&warning, kind, where, hint, format, args);
    va_end(args);
    monitor->on_warning(monitor->context, warning);
    lav_error_free(warning);
}

void lav_progress(const LavMonitor *monitor, const char *task, uint64_t done, uint64_t total) {
    if (monitor && monitor->on_progress) monitor->on_progress(monitor->context, task, done, total);
}

bool lav_interrupted(const LavMonitor *monitor) {
    return monitor && atomic_load_explicit(&monitor->interrupted, memory_order_relaxed);
}

LavStatus lav_check_interrupt(const LavMonitor *monitor, LavError **err) {
    return lav_interrupted(monitor) ? lav_fail(err, LAV_ERR_INTERRUPTED, LAV_NOWHERE, NULL, "interrupted") : LAV_OK;
}

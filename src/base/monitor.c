#include "base/monitor.h"

#include <time.h>

/* The coarse clock is a few milliseconds off, and several times as fast. */
static uint64_t milliseconds_now(void) {
    struct timespec now = {0};
#ifdef CLOCK_MONOTONIC_COARSE
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

void lav_monitor_within(LavMonitor *monitor, const LavMonitor *outer) {
    monitor->on_warning = outer->on_warning;
    monitor->on_progress = outer->on_progress;
    monitor->context = outer->context;
    monitor->outer = outer;
}

void lav_set_timeout(LavMonitor *monitor, uint32_t milliseconds) {
    monitor->deadline = milliseconds ? milliseconds_now() + milliseconds : 0;
}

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

bool lav_is_overdue(const LavMonitor *monitor) {
    uint64_t deadline = atomic_load_explicit(&monitor->deadline, memory_order_relaxed);
    return deadline && milliseconds_now() > deadline;
}

bool lav_interrupted(const LavMonitor *monitor) {
    for (; monitor; monitor = monitor->outer)
        if (atomic_load_explicit(&monitor->interrupted, memory_order_relaxed) || lav_is_overdue(monitor)) return true;
    return false;
}

LavStatus lav_check_interrupt(const LavMonitor *monitor, LavError **err) {
    return lav_interrupted(monitor) ? lav_fail(err, LAV_ERR_INTERRUPTED, LAV_NOWHERE, NULL, "interrupted") : LAV_OK;
}

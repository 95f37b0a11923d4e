#include "base/overhear.h"

static void tell(const LavMonitor *monitor, LavWarning warning) {
    lav_warn(monitor, warning.kind, warning.where, warning.hint, "%s", warning.message);
}

static void note_warning(void *context, const LavError *heard) {
    LavListener *listener = context;
    LavArena *arena = listener->arena;
    LavWarning warning = {lav_error_status(heard), lav_error_where(heard), lav_error_hint(heard),
                          lav_error_message(heard)};
    tell(listener->monitor.outer, warning);
    if (warning.kind == LAV_ERR_NOMEM) lav_arena_fail(arena);
    warning.where.file = lav_strdup(arena, warning.where.file);
    warning.hint = lav_strdup(arena, warning.hint);
    warning.message = lav_strdup(arena, warning.message);
    LAV_PUSH(arena, &listener->warnings, warning);
}

static void pass_progress_on(void *context, const char *task, uint64_t done, uint64_t total) {
    lav_progress(((const LavListener *)context)->monitor.outer, task, done, total);
}

void lav_overhear(LavListener *listener, LavArena *arena, const LavMonitor *outer) {
    *listener = (LavListener){{note_warning, pass_progress_on, listener, .outer = outer}, .arena = arena};
}

void lav_warn_again(const LavMonitor *monitor, LavWarnings warnings) {
    LAV_EACH (warning, warnings) tell(monitor, warning);
}

/* Noting the warnings of some work, to repeat them whenever its result is used again. */
#ifndef LAV_BASE_OVERHEAR_H
#define LAV_BASE_OVERHEAR_H

#include "base/monitor.h"
#include "base/vec.h"

typedef struct {
    LavStatus kind;
    LavWhere where;
    const char *hint, *message;
} LavWarning;
typedef LAV_VEC(LavWarning) LavWarnings;

typedef struct {
    LavMonitor monitor; /* for the work. It passes everything on */
    LavArena *arena;
    LavWarnings warnings;
} LavListener;

/* `outer` may be NULL. A warning that is lost for lack of memory marks the arena. */
void lav_overhear(LavListener *listener, LavArena *arena, const LavMonitor *outer);
void lav_warn_again(const LavMonitor *monitor, LavWarnings warnings);

#endif

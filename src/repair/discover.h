/* Finding the dependencies of a frame. */
#ifndef LAV_REPAIR_DISCOVER_H
#define LAV_REPAIR_DISCOVER_H

#include "repair/repair.h"

typedef struct {
    const LavFrame *frame; /* a column without cells is passed over */
    bool is_trusted;
    LavCorrections corrections; /* their columns get looser dependencies too */
    const LavMonitor *monitor;
} LavDiscovery;

LavStatus lav_discover_dependencies(LavArena *arena, const LavDiscovery *job, LavRepairRules *rules, LavError **err);

#endif

/* What a valid edit does to the answers, though its diff doesn't show it. */
#ifndef LAV_API_EDIT_EFFECTS_H
#define LAV_API_EDIT_EFFECTS_H

#include "base/monitor.h"
#include "catalog/model.h"

void lav_warn_of_effects(const LavModel *before, const LavModel *after, const LavMonitor *monitor);

#endif

/* Records from streams to one place, as JSON Lines. */
#ifndef LAV_STREAM_COPY_H
#define LAV_STREAM_COPY_H

#include "base/monitor.h"

LavStatus lav_copy_streams(LavArena *arena, const LavStreamOptions *opts, const LavMonitor *monitor, LavError **err);

#endif

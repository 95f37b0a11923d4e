/* Exact similarity joins of streams. docs/architecture.md shows how the parts fit. */
#ifndef LAV_STREAM_JOIN_JOIN_H
#define LAV_STREAM_JOIN_JOIN_H

#include "base/monitor.h"

LavStatus lav_join_streams(LavArena *arena, const LavStreamOptions *stream, const LavJoinOptions *opts,
                           const LavMonitor *monitor, LavError **err);
/* Only in a build with NATS. */
LavStatus lav_join_work(LavArena *arena, const char *job, const LavMonitor *monitor, LavError **err);

#endif

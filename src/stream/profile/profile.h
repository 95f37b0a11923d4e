/* The job that tells what streams hold, and how that drifts. */
#ifndef LAV_STREAM_PROFILE_PROFILE_H
#define LAV_STREAM_PROFILE_PROFILE_H

#include "base/monitor.h"

LavStatus lav_profile_streams(LavArena *arena, const LavStreamOptions *stream, const LavWatchOptions *opts,
                              LavStreamProfileView view, const LavMonitor *monitor, LavError **err);

#endif

/* The job that tells which streams are related, and when that changes. */
#ifndef LAV_STREAM_RELATE_RELATE_H
#define LAV_STREAM_RELATE_RELATE_H

#include "base/monitor.h"

LavStatus lav_relate_streams(LavArena *arena, const LavStreamOptions *stream, const LavWatchOptions *opts,
                             const LavStreamRelateOptions *relate, const LavMonitor *monitor, LavError **err);

#endif

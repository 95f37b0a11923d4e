/* What the functions of lavish/stream.h begin with. */
#ifndef LAV_API_STREAM_CALL_H
#define LAV_API_STREAM_CALL_H

#include "api/workspace.h"

typedef struct {
    LavArena *arena; /* the caller frees it, whatever the status */
    const LavMonitor *monitor;
    LavStreamOptions stream; /* its `checkpoint` is that of its `job` too */
} LavStreamCall;

LavStatus lav_stream_call_begin(LavWorkspace *workspace, const LavStreamOptions *opts, LavStreamCall *out,
                                LavError **err);

#endif

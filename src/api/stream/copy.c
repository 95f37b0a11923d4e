#include "stream/copy.h"

#include "api/stream/call.h"

LavStatus lav_stream_copy(LavWorkspace *workspace, const LavStreamOptions *stream, LavError **err) {
    LavStreamCall call;
    LavStatus st = lav_stream_call_begin(workspace, stream, &call, err);
    if (st == LAV_OK) st = lav_copy_streams(call.arena, &call.stream, call.monitor, err);
    lav_arena_free(call.arena);
    return st;
}

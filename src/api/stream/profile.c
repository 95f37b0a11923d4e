#include "stream/profile/profile.h"

#include "api/stream/call.h"
#include "stream/relate/relate.h"

static const LavWatchOptions usual_watch = LAV_WATCH_OPTIONS_INIT;
static const LavStreamRelateOptions usual_relate = LAV_STREAM_RELATE_OPTIONS_INIT;

LavStatus lav_stream_profile(LavWorkspace *workspace, const LavStreamOptions *stream, const LavWatchOptions *watch,
                             LavStreamProfileView view, LavError **err) {
    LavStreamCall call;
    LavStatus st = lav_stream_call_begin(workspace, stream, &call, err);
    if (st == LAV_OK)
        st = lav_profile_streams(call.arena, &call.stream, watch ? watch : &usual_watch, view, call.monitor, err);
    lav_arena_free(call.arena);
    return st;
}

LavStatus lav_stream_relate(LavWorkspace *workspace, const LavStreamOptions *stream, const LavWatchOptions *watch,
                            const LavStreamRelateOptions *relate, LavError **err) {
    LavStreamCall call;
    LavStatus st = lav_stream_call_begin(workspace, stream, &call, err);
    if (st == LAV_OK)
        st = lav_relate_streams(call.arena, &call.stream, watch ? watch : &usual_watch, relate ? relate : &usual_relate,
                                call.monitor, err);
    lav_arena_free(call.arena);
    return st;
}

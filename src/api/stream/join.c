#include "stream/join/join.h"

#include "api/stream/call.h"
#include "source/nats/address.h"

LavStatus lav_stream_join(LavWorkspace *workspace, const LavStreamOptions *stream, const LavJoinOptions *join,
                          LavError **err) {
    LavStreamCall call;
    LavStatus st = lav_stream_call_begin(workspace, stream, &call, err);
    if (st == LAV_OK)
        st = lav_join_streams(call.arena, &call.stream, join ? join : &(LavJoinOptions){0}, call.monitor, err);
    lav_arena_free(call.arena);
    return st;
}

static LavStatus work(const LavStreamCall *call, const char *job, LavError **err) {
    if (!job || !lav_is_nats(job))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give what the router has after --workers: nats://HOST/JOB.",
                        "a worker needs a job on a broker");
#ifdef NATS_LIBRARY
    return lav_join_work(call->arena, job, call->monitor, err);
#else
    return lav_nats_address(call->arena, job, &(LavNatsAddress){0}, err);
#endif
}

LavStatus lav_stream_work(LavWorkspace *workspace, const char *job, LavError **err) {
    LavStreamCall call;
    LavStatus st = lav_stream_call_begin(workspace, NULL, &call, err);
    if (st == LAV_OK) st = work(&call, job, err);
    lav_arena_free(call.arena);
    return st;
}

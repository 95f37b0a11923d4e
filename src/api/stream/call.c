#include "api/stream/call.h"

#include "base/file.h"
#include "catalog/folder.h"

static LavStatus place_job(LavStreamCall *call, const char *root, LavError **err) {
    const char *name = call->stream.job, *state;
    if (call->stream.checkpoint)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Leave out one of the two.",
                        "--job cannot go with --checkpoint");
    if (!*root)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Run it in a workspace, or give --checkpoint FILE.",
                        "--job needs a workspace");
    if (!*name || !lav_same_text(lav_file_word(call->arena, name), name))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give a short name of letters, digits and dashes.",
                        "--job cannot be \"%s\"", name);
    LAV_TRY(lav_state_folder(call->arena, root, &state, err));
    const char *folder = lav_path_join(call->arena, state, "streams");
    call->stream.checkpoint = lav_path_join(call->arena, folder, name);
    LAV_TRY(lav_arena_status(call->arena, err));
    return lav_make_folders(folder, err);
}

LavStatus lav_stream_call_begin(LavWorkspace *workspace, const LavStreamOptions *opts, LavStreamCall *out,
                                LavError **err) {
    lav_api_begin(err);
    *out = (LavStreamCall){lav_arena_new(), lav_workspace_monitor(workspace), opts ? *opts : (LavStreamOptions){0}};
    if (!out->arena) return lav_fail_nomem(err);
    return out->stream.job ? place_job(out, lav_workspace_root(workspace), err) : LAV_OK;
}

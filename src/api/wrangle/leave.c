/* The user's leave for transducers that are programs. A workspace may come from anyone. */
#include "engine/fetch/leave.h"

#include "api/confine.h"
#include "api/wrangle/wrangle.h"

static const char *need_of(const LavWrangle *w, const LavTransducer *transducer) {
    LavBuf need = {0};
    lav_buf_printf(&need, "run in " LAV_WRANGLES_FOLDER "/%s: ", w->name);
    lav_write_quoted(&need, lav_str(transducer->command));
    return lav_or_empty(lav_buf_finish(&need, w->arena));
}

LavStatus lav_wrangle_check_leave(LavWrangle *w, LavTransducers transducers, LavError **err) {
    LAV_EACH (transducer, transducers) {
        LavGrants allowed = {0};
        if (!transducer->command || lav_workspace_fetching(w->workspace, false).allows_all) continue;
        LAV_TRY(lav_allowed_read(w->arena, w->root, &allowed, err));
        if (!lav_is_allowed(allowed, need_of(w, transducer)))
            return lav_fail(err, LAV_ERR_DENIED, LAV_IN_FILE(transducer->file),
                            "If you trust it, run `lavish wrangle allow`, or pass --allow for one run.",
                            "this transducer needs your leave to run: %s", transducer->command);
    }
    return LAV_OK;
}

LavStatus lav_wrangle_permit(LavWrangle *wrangle, bool allows, LavError **err) {
    LavGrants allowed = {0}, kept = {0};
    LavTransducers transducers = {0};
    lav_api_begin(err);
    LAV_TRY(lav_refuse_confined(wrangle->workspace, "allow programs", err));
    const char *holder = LAV_PHRASE(wrangle->arena, LAV_WRANGLES_FOLDER "/%s", wrangle->name);
    LAV_TRY(lav_allowed_read(wrangle->arena, wrangle->root, &allowed, err));
    if (allows) LAV_TRY(lav_wrangle_transducers(wrangle, &transducers, err));
    LAV_EACH (grant, allowed)
        if (!lav_same_text(grant.wrapper, holder)) LAV_PUSH(wrangle->arena, &kept, grant);
    LAV_EACH (transducer, transducers) {
        if (!transducer->command) continue;
        LAV_PUSH(wrangle->arena, &kept, (LavGrant){holder, need_of(wrangle, transducer)});
        lav_warn(lav_workspace_monitor(wrangle->workspace), LAV_OK, LAV_IN_FILE(transducer->file), NULL,
                 "it may now run: %s", transducer->command);
    }
    return lav_allowed_write(wrangle->arena, wrangle->root, kept, err);
}

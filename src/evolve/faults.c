#include "evolve/faults.h"

#include "engine/load/reach.h"

LavStatus lav_gravest(LavStatus status, const LavError *faults) {
    for (; faults; faults = lav_error_next(faults)) lav_note_status(&status, lav_error_status(faults));
    return status;
}

LavStatus lav_unless_fatal(LavStatus status, LavError *faults, LavError **err) {
    status = lav_gravest(status, faults);
    if (!lav_note_status(&(LavStatus){LAV_OK}, status)) return lav_error_append(err, faults), status;
    lav_error_free(faults);
    return LAV_OK;
}

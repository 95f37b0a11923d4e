/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_HISTORY_H
#define LAVISH_HISTORY_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    unsigned version;
    bool replace; /**< a different file where the rows go is overwritten, not refused */
} LavFreezeOptions;
#define LAV_FREEZE_OPTIONS_INIT                                                                                        \
    { .version = 1 }

/** Writes the last good rows of the wrapper `name` beside its file, and makes it read those from then on. Like
 * lav_workspace_load(), it must have the workspace to itself. `*out` has one row, and `out` may be NULL. */
LAV_API LavStatus lav_workspace_freeze(LavWorkspace *workspace, const char *name, const LavFreezeOptions *opts,
                                       LavRows **out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif

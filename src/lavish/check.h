/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_CHECK_H
#define LAVISH_CHECK_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    unsigned version;
    bool strict;       /**< a warning is a fault */
    bool leaves_files; /**< a missing baseline is not written */
    bool accept;       /**< the present data is the new normal: the baselines are made anew from it */
    /** With `accept`: only for these sources or wrappers. None stands for all. */
    const char *const *names;
    size_t name_count;
} LavCheckOptions;
#define LAV_CHECK_OPTIONS_INIT                                                                                         \
    { .version = 1 }

/** Checks the catalog, the documents against their wrappers and baselines, the links and the saved queries. Every fault
 * is in `*err`, and warnings and notes go to the workspace's listener.
 *
 * `*findings` has a row for each of those, also when there are faults; it is NULL only if the check could not be
 * carried out. `*passed` lists what was checked, and is NULL after any fault. The caller frees both. Any argument but
 * the first may be NULL. */
LAV_API LavStatus lav_workspace_examine(LavWorkspace *workspace, const LavCheckOptions *opts, LavRows **findings,
                                        LavRows **passed, LavError **err);

/** The same, with `leaves_files`. `*out` lists what passed. */
LAV_API LavStatus lav_workspace_check(LavWorkspace *workspace, bool strict, LavRows **out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif

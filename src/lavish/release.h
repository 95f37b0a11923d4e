/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_RELEASE_H
#define LAVISH_RELEASE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Validates a release, also against its documents, and registers it. `*out` has a row for each wrapper. */
LAV_API LavStatus lav_workspace_release(LavWorkspace *workspace, const char *file, bool replace, LavRows **out,
                                        LavError **err);

#ifdef __cplusplus
}
#endif

#endif

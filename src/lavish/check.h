/* Part of lavish.h, which is the header to include. */
#ifndef LAVISH_CHECK_H
#define LAVISH_CHECK_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Validates the catalog, the documents and the saved queries, and reports every fault. `*out` lists what passed. */
LAV_API LavStatus lav_workspace_check(LavWorkspace *workspace, bool strict, LavRows **out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif

/* Part of lavish.h, which is the header to include.
 *
 * What a confined handle (see LavWorkspaceOptions) lets a stranger name, and see. */
#ifndef LAVISH_CONFINE_H
#define LAVISH_CONFINE_H

#include "../lavish.h"

#ifdef __cplusplus
extern "C" {
#endif

/** `*out` has a row for each of the first `most` files that a confined location may name, but those of the catalog and
 * the saved queries. Its one column is the path from the workspace's root, which starts with `prefix` unless that is
 * NULL. */
LAV_API LavStatus lav_workspace_files(LavWorkspace *workspace, const char *prefix, size_t most, LavRows **out,
                                      LavError **err);

/** For a message or a report that a stranger is to see. `*out` is `text` with ${NAME} where a path in it has the value
 * of a variable in a wrapper's location, and with "…" for a URL's secrets and a command's arguments. The caller frees
 * it with free(). It may be NULL if there is nothing to hide. */
LAV_API LavStatus lav_workspace_conceal(LavWorkspace *workspace, const char *text, char **out, LavError **err);

#ifdef __cplusplus
}
#endif

#endif

/* For the functions that take a file's name or a location, which a confined handle must not follow. */
#ifndef LAV_API_CONFINE_H
#define LAV_API_CONFINE_H

#include "api/workspace.h"

/* `workspace` may be NULL. */
static inline bool lav_is_confined(const LavWorkspace *workspace) {
    return workspace && lav_workspace_fetching(workspace, false).is_confined;
}

/* LAV_ERR_DENIED if it is. `deed` is such as "load files". */
LavStatus lav_refuse_confined(const LavWorkspace *workspace, const char *deed, LavError **err);
/* As lav_find_query(), but a confined handle finds only the saved ones. */
LavStatus lav_find_permitted_query(LavArena *arena, const LavWorkspace *workspace, const char *name, const char **path,
                                   LavError **err);

#endif

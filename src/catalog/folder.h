/* Where the cache and the state live. A function that can fail makes the folder that it gives. */
#ifndef LAV_CATALOG_FOLDER_H
#define LAV_CATALOG_FOLDER_H

#include "base/error.h"

#define LAV_CACHE_FILE "snapshots.db"
#define LAV_STATE_FOLDER ".lavish/state"

/* What an XDG variable names, or else `usual` in the home folder. NULL if there is neither. */
const char *lav_user_folder(LavArena *arena, const char *variable, const char *usual);

/* The first that can be written to: the workspace's own, one in the user's cache, one in the temporary directory.
 * `root` is empty without a workspace. */
LavStatus lav_cache_folder(LavArena *arena, const char *root, const char **out, LavError **err);
/* The workspace's own if it can be written to, or else one in the cache. */
LavStatus lav_state_folder(LavArena *arena, const char *root, const char **out, LavError **err);
/* A new one, in the temporary directory. */
LavStatus lav_scratch_folder(LavArena *arena, const char **out, LavError **err);

#endif

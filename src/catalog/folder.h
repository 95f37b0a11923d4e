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
/* Whether a cache may have been made, so that looking into it makes no folder in the workspace. */
bool lav_may_have_cache(LavArena *arena, const char *root);
/* The same as lav_state_folder() for what only looks: `*out` is NULL if there is none yet. */
LavStatus lav_find_state_folder(LavArena *arena, const char *root, const char **out, LavError **err);
/* The start of a name, with only such characters as any file's name may have. */
const char *lav_file_word(LavArena *arena, const char *name);
/* That and a hash, as the files in the state are called. */
const char *lav_state_name(LavArena *arena, const char *name, uint64_t hash);
/* A new one, in the temporary directory. */
LavStatus lav_scratch_folder(LavArena *arena, const char **out, LavError **err);

#endif

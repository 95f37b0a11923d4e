/* Where a cache lives. Each function makes the folder that it gives. */
#ifndef LAV_ENGINE_LOAD_FOLDER_H
#define LAV_ENGINE_LOAD_FOLDER_H

#include "base/error.h"

#define LAV_CACHE_FILE "snapshots.db"

/* The first that can be written to: the workspace's own, one in the user's cache, one in the temporary directory. */
LavStatus lav_cache_folder(LavArena *arena, const char *root, const char **out, LavError **err);
/* A new one, in the temporary directory. */
LavStatus lav_scratch_folder(LavArena *arena, const char **out, LavError **err);

#endif

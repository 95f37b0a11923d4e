/* Where a lake's files are, and where its index is. */
#ifndef LAV_LAKE_STORE_PLACE_H
#define LAV_LAKE_STORE_PLACE_H

#include "base/error.h"

#define LAV_LAKE_HOME "lake-index" /* the name of every home */

/* Both are absolute. */
typedef struct {
    const char *root; /* the lake's folder */
    const char *home; /* a folder that holds nothing but the index */
} LavLakePlace;

/* Makes the home for an index of `folder`: in its .lavish, or else in `elsewhere`, if that is not NULL. */
LavStatus lav_lake_settle(LavArena *arena, const char *folder, const char *elsewhere, LavLakePlace *out,
                          LavError **err);
/* `path` is either of those two folders, or with `looks_above` may be below one. */
LavStatus lav_lake_locate(LavArena *arena, const char *path, bool looks_above, LavLakePlace *out, LavError **err);

#endif

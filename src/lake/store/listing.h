/* What is in a lake's folder now. */
#ifndef LAV_LAKE_STORE_LISTING_H
#define LAV_LAKE_STORE_LISTING_H

#include "lake/store/manifest.h"
#include "lake/store/place.h"

typedef struct {
    const char *path; /* from the lake's folder */
    uint64_t stamp, size;
    bool is_folder;
    const char *fault; /* why it can't be read, as for a pipe or a folder that can't be listed; or NULL */
} LavListed;

typedef struct {
    LAV_VEC(LavListed) files; /* by path */
    LAV_VEC(LavListed) folders;
} LavListing;

/* Without indexes and hidden files. Links are followed, but into no folder twice. */
LavStatus lav_lake_list(LavArena *arena, LavLakePlace place, const LavMonitor *monitor, LavListing *out,
                        LavError **err);
/* Whether each of the manifest's files and folders has its stamp still. That takes no listing. */
LavStatus lav_lake_is_unchanged(LavLakePlace place, const LavManifest *manifest, const LavMonitor *monitor, bool *out,
                                LavError **err);

#endif

/* Holding the links against each other, and against the instances that the sources have. */
#ifndef LAV_API_CHECK_LINKS_H
#define LAV_API_CHECK_LINKS_H

#include "catalog/model.h"
#include "engine/load/cache.h"

typedef struct {
    bool has_files;
    uint64_t accepted, rejected;
    uint64_t dangling; /* ends of accepted links that no instance has */
    uint64_t merges;   /* times that linked instances are of one source */
} LavLinkCounts;

/* A contradiction is an error. The last two counts are warnings, or if `strict` errors, and need `cache` to have every
 * wrapper's snapshot up to date. It is NULL if it has not. */
LavStatus lav_check_links(const LavModel *model, LavCache *cache, bool strict, const LavMonitor *monitor,
                          LavLinkCounts *out, LavError **err);

#endif

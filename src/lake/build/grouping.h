/* Bringing equal hashes together, by a radix sort on several threads. */
#ifndef LAV_LAKE_BUILD_GROUPING_H
#define LAV_LAKE_BUILD_GROUPING_H

#include "base/monitor.h"
#include "base/vec.h"

/* Hashes that are well mixed, each with an item. */
typedef struct {
    const uint64_t *hashes;
    const uint32_t *items; /* NULL if each is its place in the run */
    size_t count;
} LavHashRun;

typedef struct {
    uint64_t hash;
    uint32_t run, item;
} LavHashed;

/* Group i has the members from `starts[i]` to before `starts[i + 1]`, in the order in which they were given. */
typedef struct {
    LavHashed *members;
    uint32_t *starts;
    uint32_t count; /* of the groups, which are by rising hash */
} LavGrouping;

LavStatus lav_group_hashes(LavArena *arena, const LavHashRun *runs, size_t count, const LavMonitor *monitor,
                           LavGrouping *out, LavError **err);

#endif

/* Merged tables: the triples of one space's nodes, a row for each node, with the releases' conflicts settled.
 *
 * A merge has every property that its wrappers alone decide, so that other queries over them find it ready. A property
 * that gives some node several values has a side table instead of a column. */
#ifndef LAV_ENGINE_MERGE_MERGE_H
#define LAV_ENGINE_MERGE_MERGE_H

#include "engine/load/cache.h"
#include "rewrite/facts.h"

typedef struct {
    LavArena *arena;
    LavCache *cache;
    const LavModel *model;
    LavConflicts conflicts;
    bool provenance;        /* each value has a list of the wrappers that gave it: their indexes, each with a comma */
    LavFacts *facts;        /* has the snapshots' facts, and gets the merged properties */
    bool reads_uncommitted; /* for lav_merges_make() to decide */
} LavMerging;

/* For each space, finds one current merge with all its `properties`, or else adds them to `unmerged`. */
LavStatus lav_merges_find(const LavMerging *merging, LavProperties properties, LavProperties *unmerged, LavError **err);
/* For the writer, which this may commit. Drops the merges that the new ones supersede. */
LavStatus lav_merges_make(const LavMerging *merging, LavProperties properties, LavError **err);
/* For the writer, given the facts of all snapshots: drops the merges that are not current, and if the cache is served
 * makes them anew. Its options are ignored. */
LavStatus lav_merges_sweep(const LavMerging *merging, LavError **err);

typedef LAV_VEC(uint64_t) LavStamps;
/* Adds those of all the cache's merges. */
LavStatus lav_merges_list_stamps(const LavMerging *merging, LavStamps *stamps, LavError **err);

#endif

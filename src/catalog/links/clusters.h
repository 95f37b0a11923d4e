/* The sets of IRIs that links join, in a table without pointers, which can be used from a file as it lies there. */
#ifndef LAV_CATALOG_LINKS_CLUSTERS_H
#define LAV_CATALOG_LINKS_CLUSTERS_H

#include <stdint.h>

#include "base/error.h"
#include "base/vec.h"

typedef struct {
    const char *left, *right;
    bool outdates_left; /* which then comes after all others in its cluster */
} LavSamePair;
typedef LAV_VEC(LavSamePair) LavSamePairs;

/* Offsets in the text. Zero is an empty slot. */
typedef struct {
    uint32_t member, cluster;
} LavClusterSlot;

/* Zeroed, it has none. */
typedef struct {
    const LavClusterSlot *slots;
    size_t slot_count; /* a power of two */
    LavStr text;       /* a NUL, then each cluster: its IRIs, terminated and least first, and another NUL */
} LavClusters;

LavStatus lav_clusters_make(LavArena *arena, LavSamePairs pairs, LavClusters *out, LavError **err);

/* NULL if no pair has it. */
const LavClusterSlot *lav_cluster_slot(const LavClusters *clusters, LavStr iri);
/* The first IRI of its cluster, which stands for all of them; or NULL. */
const char *lav_cluster_of(const LavClusters *clusters, LavStr iri);
/* NULL after the last of its cluster. */
const char *lav_next_member(const char *member);
/* The first cluster if `cluster` is NULL, and NULL after the last. */
const char *lav_next_cluster(const LavClusters *clusters, const char *cluster);
/* All its IRIs, with their NULs. */
LavStr lav_cluster_text(const char *cluster);

#endif

/* From the accepted links to clusters, and to what those mean for each concept. */
#ifndef LAV_CATALOG_LINKS_SETTLE_H
#define LAV_CATALOG_LINKS_SETTLE_H

#include "catalog/links/linking.h"

/* Of the clusters that have an IRI of some concept's. It is kept in a file as it is. */
typedef struct {
    uint64_t digest;
    uint64_t clusters;
    uint64_t start;  /* how much of its template's start their least IRIs all begin with */
    uint64_t fellow; /* the index of a concept with which clusters connect it; in the end the same for all of them */
} LavLinkTally;

/* Fills in the clusters and the digest of `linking`, and a tally for each of the model's concepts. Without
 * `tallies`, only the clusters. */
LavStatus lav_links_settle(LavArena *arena, const LavModel *model, LavSamePairs accepted, const LavMonitor *monitor,
                           LavLinking *linking, LavLinkTally *tallies, LavError **err);

#endif

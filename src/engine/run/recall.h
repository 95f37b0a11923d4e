/* The steps of a preparation that only look at the cache, by way of its notes. A model that is no view must outlive
 * the cache's shelf, since notes go by its address. */
#ifndef LAV_ENGINE_RUN_RECALL_H
#define LAV_ENGINE_RUN_RECALL_H

#include "engine/load/snapshot.h"
#include "engine/merge/rdf.h"

/* Whether all the documents of their sources are at hand, and together no larger. */
bool lav_documents_fit_in(LavArena *arena, LavWrappers wrappers, const LavFetched *fetched, uint64_t bytes);

/* As lav_snapshots_update(), warnings and all. The documents are looked at every time. */
LavStatus lav_recall_snapshots(const LavMerging *merging, LavWrappers wrappers, const LavFetched *fetched,
                               LavSnapshot *out, LavError **err);
/* As lav_merges_find(), given the facts of the snapshots of `loaded`. */
LavStatus lav_recall_merges(const LavMerging *merging, LavWrappers loaded, LavProperties properties,
                            LavProperties *unmerged, LavError **err);
/* As lav_rdf_table_is_current() and lav_rdf_facts_read(). */
LavStatus lav_recall_rdf_table(const LavMerging *merging, LavRdfTable which, bool *is_current, LavError **err);
LavStatus lav_recall_rdf_facts(const LavMerging *merging, const LavRdfFacts **out, LavError **err);

#endif

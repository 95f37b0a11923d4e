/* What a query's user should know of its answer. */
#ifndef LAV_ENGINE_RUN_NOTICES_H
#define LAV_ENGINE_RUN_NOTICES_H

#include "engine/load/snapshot.h"
#include "engine/merge/rdf.h"
#include "engine/run/prepare.h"

/* For each column of the wrapper's snapshot, whether the answer depends on it. NULL if there is no memory. */
const bool *lav_used_columns(LavArena *arena, const LavRequest *request, const LavNeeds *needs,
                             const LavWrapper *wrapper);

/* Reports what is missing from the snapshot, if the answer depends on it. */
LavStatus lav_report_losses(LavArena *arena, const LavRequest *request, const LavNeeds *needs,
                            const LavSnapshot *snapshot, LavError **err);

typedef struct {
    const char *iri;
    LavWhere where;
} LavGraphName;
typedef LAV_VEC(LavGraphName) LavGraphNames;

/* The IRIs after FROM, FROM NAMED and GRAPH that are no wrapper's. */
LavGraphNames lav_other_graphs(LavArena *arena, const LavRequest *request);
/* Warns of those that no RDF source has either. If there are such sources, their table of graphs must be current. */
LavStatus lav_warn_of_unknown_graphs(const LavMerging *merging, const LavRequest *request, LavGraphNames names,
                                     LavError **err);

#endif

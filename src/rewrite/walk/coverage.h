/* What a query asks for that the wrappers don't have. */
#ifndef LAV_REWRITE_WALK_COVERAGE_H
#define LAV_REWRITE_WALK_COVERAGE_H

#include "base/monitor.h"
#include "rewrite/rdf.h"
#include "sparql/algebra.h"

/* For a walk's algebra: an error if what it requires is not covered, and a warning for each optional part that isn't.
 */
LavStatus lav_check_walk_coverage(LavArena *arena, const LavModel *model, const LavAlgebra *algebra,
                                  const LavMonitor *monitor, LavError **err);
/* Warns, once each, of the predicates and classes under `op` that are unknown or that no wrapper fills. Without
 * `rdf`, RDF sources are taken to have them all. */
void lav_check_terms(LavArena *arena, const LavModel *model, const LavRdfFacts *rdf, const LavAlgebra *algebra,
                     const LavOp *op, const LavMonitor *monitor);

#endif

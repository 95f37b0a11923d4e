/* What a walk means. */
#ifndef LAV_REWRITE_WALK_TRANSLATE_H
#define LAV_REWRITE_WALK_TRANSLATE_H

#include "rewrite/walk/graph.h"

/* Writes a finished walk as SPARQL, without declaring its prefixes, and parses that. The places in `*algebra` and in
 * errors are the walk's. */
LavStatus lav_walk_translate(const LavWalk *walk, const char **sparql, const LavAlgebra **algebra, LavError **err);

#endif

/* A wrapper's profile as RDF. docs/profile.md lists the terms. */
#ifndef LAV_PROFILE_GRAPH_H
#define LAV_PROFILE_GRAPH_H

#include "catalog/rdf/graph.h"
#include "profile/profile.h"

/* The statements borrow from both. Lack of memory marks the arena. */
void lav_profile_state(LavArena *arena, const LavWrapper *wrapper, const LavTableProfile *profile, LavGraph *graph);

#endif

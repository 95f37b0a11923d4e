/* Features for the fields that the previous release does not explain. */
#ifndef LAV_EVOLVE_WRAP_PROPOSE_H
#define LAV_EVOLVE_WRAP_PROPOSE_H

#include "evolve/wrap/match.h"

/* Learns from the source's older releases, then from the other sources, and last from the features' names alone. */
LavStatus lav_propose_features(LavMatcher *m);

#endif

/* A saved query in both worlds. It is run only if the release can change its answer. */
#ifndef LAV_EVOLVE_RELEASE_QUERIES_H
#define LAV_EVOLVE_RELEASE_QUERIES_H

#include "evolve/release/trial.h"

typedef struct LavTriedQuery LavTriedQuery;

/* Plans it, without reading any data. */
LavStatus lav_saved_query_open(LavTrial *trial, const char *path, LavTriedQuery **out, LavError **err);
LavStatus lav_saved_query_run(LavTriedQuery *query, LavWorld *world, LavError **err);
/* Adds it to the trial's impact. */
LavStatus lav_saved_query_judge(LavTriedQuery *query, LavError **err);

#endif

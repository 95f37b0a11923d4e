/* One sampling of a query: the cache made ready, and the answer's strata found. */
#ifndef LAV_SAMPLE_SAMPLING_H
#define LAV_SAMPLE_SAMPLING_H

#include "engine/run/prepare.h"
#include "sample/strata.h"

typedef struct {
    const LavRequest *request;
    const char *sparql; /* the query's text */
    LavSampleOptions opts;
} LavSampleJob;

typedef struct {
    LavDivider divider; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;    /* owns the sampling itself */
    LavSampleJob job;
    LavRequest request;
    LavColumnNumbers by; /* among the plan's outputs */
    LavTexts by_names;
    const char *obstacle; /* why the answer was read whole, to follow "the query"; NULL if it was not */
    LavPrepared prepared;
    LavDividedJoins joins;
    LavLocalJob local;
    LavStrata strata;
} LavSampling;

/* With an `obstacle`, it reads the answer whole in any case. Each stratum keeps up to `capacity` rows. The caller frees
 * the arena of `*out`, which is NULL after a failure. */
LavStatus lav_sampling_start(const LavSampleJob *job, uint64_t capacity, const char *obstacle, LavSampling **out,
                             LavError **err);

/* A term for each of `by`. NULL if there is no memory. */
const LavTerm *lav_stratum_terms(const LavSampling *sampling, const LavStratum *stratum);
/* Its digits. Empty if there is no memory. */
const char *lav_weight_text(LavArena *arena, LavWeight weight);

#endif

/* Which errands a source's wrappers make up. Wrappers whose requests are the same share one. */
#ifndef LAV_ENGINE_FETCH_PLAN_H
#define LAV_ENGINE_FETCH_PLAN_H

#include "engine/fetch/errand.h"

/* One location of one wrapper. */
typedef struct {
    const LavWrapper *wrapper;
    size_t location;
    LavScheme scheme;
    uint64_t identity; /* of the document */
    uint64_t key;      /* of the errand: in a database, each relation has its own */
} LavStop;
typedef LAV_VEC(LavStop) LavStops;

/* Those that are no files, the newest release's first. */
LavStops lav_stops_of(LavArena *arena, const LavSource *source);
/* Of the stops that share this one's errand, that whose settings it follows. */
LavStop lav_leading_stop(LavStops stops, LavStop stop);
/* The location of its document. */
const char *lav_stop_shown(LavArena *arena, LavStop stop);
/* Fills the errand's name, readers and job, which has its arena, for a leading stop. */
LavStatus lav_errand_plan(LavErrand *errand, LavStops stops, LavStop stop, LavError **err);

#endif

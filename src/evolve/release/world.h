/* The workspace as it is, or as it would be with the release. The two share one sandbox, and take turns in it. */
#ifndef LAV_EVOLVE_RELEASE_WORLD_H
#define LAV_EVOLVE_RELEASE_WORLD_H

#include "engine/run/prepare.h"
#include "evolve/faults.h"
#include "evolve/release/sandbox.h"

/* What a wrapper reads in one world. */
typedef struct {
    LavDocuments documents;
    LavMap locations; /* of those */
    LavStrays strays;
    LavTexts drifted;   /* the documents that it reaches, and that no release fits */
    LavError *faults;   /* those and all others; the arena owns them */
    bool is_unreadable; /* there are others */
    bool is_excused;    /* `documents` are to count all the same */
    bool is_loaded;
    LavSnapshot snapshot;
} LavIntake;

static inline bool lav_intake_has(const LavIntake *intake, const char *location) {
    return intake && lav_map_get(&intake->locations, lav_str(location));
}

typedef struct LavWorld {
    LavLoader loader; /* first, so that a pointer to it is one to the whole */
    LavSandbox *sandbox;
    const LavModel *model;
    const LavModel *written; /* as the files have it; `model` may have stand-ins */
    LavFetcher *fetcher;     /* for that */
    LavFetched fetched;
    struct LavWorld *next; /* the later world, which fetches for both what they have in common; or NULL */
    LavWrappers added;     /* those that the earlier one lacks, or has in another edition */
    LavIntake **intakes;   /* by wrapper; NULL until it is asked for */
} LavWorld;

/* Only fetching warns through `monitor`. */
LavStatus lav_world_open(LavSandbox *sandbox, const LavModel *model, LavFetchPolicy policy, const LavMonitor *monitor,
                         LavWorld *out, LavError **err);
/* Goes on with a view of its model, and with what it has fetched. */
void lav_world_switch(LavWorld *world, const LavModel *view);
/* Begins its turn: the other may have changed the snapshots. */
void lav_world_enter(LavWorld *world);

/* The same wrapper in the later world; NULL if the release takes its place. */
const LavWrapper *lav_world_survivor(const LavWorld *world, const LavWrapper *wrapper);

/* Faults of the wrapper's own are in the intake, and are no failure. */
LavStatus lav_world_intake(LavWorld *world, const LavWrapper *wrapper, LavIntake **out, LavError **err);
/* Here they are one, unless they are excused. */
LavStatus lav_world_load(LavWorld *world, const LavWrapper *wrapper, const LavSnapshot **out, LavError **err);
/* NULL unless it was loaded in this turn. */
const LavSnapshot *lav_world_snapshot(const LavWorld *world, const LavWrapper *wrapper);

#endif

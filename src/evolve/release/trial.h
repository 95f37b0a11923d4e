/* Trying a release: measuring its impact without changing anything. */
#ifndef LAV_EVOLVE_RELEASE_TRIAL_H
#define LAV_EVOLVE_RELEASE_TRIAL_H

#include "catalog/install.h"
#include "evolve/release/impact.h"
#include "evolve/release/pile.h"
#include "evolve/release/world.h"

typedef struct {
    const LavModel *before; /* NULL if the workspace is not valid without the release, or there is nothing to compare */
    const LavModel *after;
    LavInstall install; /* that gave it, without writing */
    LavWrappers added;
    bool is_registered; /* already, so that the two models are the same */
    LavTexts queries;   /* the saved queries' files */
    LavFetchPolicy fetching;
    const LavMonitor *monitor;
    const LavReleaseOptions *opts;
} LavTrialJob;

typedef struct LavTrial {
    LavTrialJob job;
    LavArena *arena;  /* owns it all */
    LavMonitor quiet; /* shows progress, and drops the warnings that a query would repeat */
    LavSandbox sandbox;
    LavWorld before, after; /* the first has no model if the job has none */
    LavPiles *piles;
    LavImpact impact;
    LavIgnoredList ignored; /* by the new wrappers that have no lav:ignores */
} LavTrial;

/* A fault of the new wrappers' documents is a failure, and one of a saved query is a finding. */
LavStatus lav_trial_run(LavArena *arena, const LavTrialJob *job, LavTrial **out, LavError **err);

/* The stages */

/* Decides what the released sources' wrappers read in each world, and notes the handovers and the stakes. */
LavStatus lav_trial_documents(LavTrial *trial, LavError **err);
/* A part of that. Gives last good rows to the wrappers that need them: before, and if they are to be frozen, after.
 * `holders` gets them, by the documents that they lose. */
LavStatus lav_trial_stakes(LavTrial *trial, LavMap *holders, LavError **err);
/* How many of the rows of `stand_in`, which is of the earlier world, are given all the same in the later one. */
LavStatus lav_trial_kept_rows(LavTrial *trial, const LavWrapper *stand_in, uint64_t *out, LavError **err);

/* Warns where the new wrappers' values have jumped from the earlier release's baselines. */
LavStatus lav_trial_continuity(LavTrial *trial, const LavReleaseChange *change, LavError **err);

/* What a new wrapper reads, once the documents are decided. */
LavRecords lav_trial_records(LavTrial *trial, const LavWrapper *wrapper);

#endif

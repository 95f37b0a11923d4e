/* What a release would change: in its source's shape, documents and instances, and in the saved queries' answers. */
#ifndef LAV_EVOLVE_RELEASE_IMPACT_H
#define LAV_EVOLVE_RELEASE_IMPACT_H

#include "evolve/check/lots.h"
#include "evolve/release/diff.h"

/* One of its wrappers. */
typedef struct {
    const LavWrapper *wrapper;
    bool is_read; /* it has a location */
    uint64_t documents, rows, unreadable;
    LavLots lots; /* none if it is to have no new baseline */
} LavTried;

/* Two instances that the aligner takes for one. */
typedef struct {
    const char *old, *new;         /* their IRIs */
    const char *old_key, *new_key; /* NULL unless a lav:recode can turn the second into the first */
    double score;
} LavTwins;

/* The instances of one concept, in the new wrappers and in the older ones. */
typedef struct {
    const char *concept;
    uint64_t count, previous, matched; /* with a key: in the new release, in the previous one, and in both */
    uint64_t added, overridden, living_on, gone;
    LavTexts overridden_features;
    uint64_t keyless, repeated; /* new rows without a key, and those of them that an older release gives too */
    bool matches_few;
    LAV_VEC(LavTwins) twins;       /* then, the likeliest first */
    const LavAttribute *recodable; /* the new attribute that holds their keys, or NULL */
} LavInstanceCounts;

/* One version of one source. A file seldom has more. */
typedef struct {
    const LavSource *source;
    const char *version;
    LavWrappers added;        /* those in the file */
    LavWrappers now, earlier; /* the whole release, and the one that it is compared with, which may be none */
    LavDeltas deltas;
    LAV_VEC(LavInstanceCounts) instances;
} LavReleaseChange;

/* Documents that go from one reader to another. */
typedef struct {
    const char *from, *to; /* wrappers' names; NULL for none, which is drift */
    LavTexts documents;
} LavHandover;

/* An older wrapper whose last good rows leave the answers unless it is frozen. */
typedef struct {
    const LavWrapper *wrapper; /* as it is before the release */
    uint64_t rows, lost;       /* all of them, and those that no wrapper gives afterwards */
    bool is_stuck;             /* it can't be read, so that queries fail meanwhile */
    bool is_frozen;
} LavStake;

/* A saved query, before or after. */
typedef struct {
    const char *fault; /* why it fails, or NULL */
    bool is_counted, is_run;
    uint64_t conjunctive_queries, rows;
} LavQueryState;

typedef struct {
    uint64_t added, removed, changed;
} LavRowChanges;

typedef struct {
    const char *path, *name;
    bool is_affected;      /* otherwise it was not run */
    LavTexts gained, lost; /* of the features and relations that it reads, against the earlier release */
    LavQueryState before, after;
    LavRowChanges rows; /* if both ran */
    const char *breaks; /* why, or NULL */
} LavQueryImpact;

typedef struct {
    const LavModel *model; /* with the release */
    LAV_VEC(LavTried) wrappers;
    LAV_VEC(LavReleaseChange) releases;
    LAV_VEC(LavHandover) handovers;
    LAV_VEC(LavStake) stakes;
    LAV_VEC(LavQueryImpact) queries;
} LavImpact;

#endif

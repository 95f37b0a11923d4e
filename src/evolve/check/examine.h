/* Checking the documents of a source, and keeping its wrappers' baselines and last good rows. */
#ifndef LAV_EVOLVE_CHECK_EXAMINE_H
#define LAV_EVOLVE_CHECK_EXAMINE_H

#include "engine/fetch/fetcher.h"
#include "engine/load/cache.h"
#include "evolve/check/findings.h"
#include "evolve/check/portrait.h"

/* What is known of one wrapper. */
typedef struct {
    const char *path;      /* of its baseline */
    LavPortrait *baseline; /* may be NULL */
    bool is_missing;       /* there is no such file, or one without rows */
    bool is_accepted;      /* the present data is to be the new normal */
    bool is_readable;      /* its documents were all found and assigned */
    bool is_examined;      /* and their values judged */
    bool is_idle;          /* it reads none */
} LavDossier;

typedef struct {
    const LavModel *model;
    LavFindings *findings;
    LavFetcher *fetcher;
    LavCache *cache;      /* only read */
    LavDossier *dossiers; /* by a wrapper's index; zeroed, but for `is_accepted` */
} LavExamination;

/* These fail only if there is no going on; all else is a finding. */

LavStatus lav_examine_source(const LavExamination *exam, const LavSource *source, LavError **err);
/* Before a fetch replaces what was kept of the last: makes those rows the last good ones, if they are sound. */
LavStatus lav_examine_copies(const LavModel *model, LavCache *cache, LavFetchPolicy policy, const LavMonitor *monitor,
                             LavError **err);
/* Those that are accepted and have changed; and if `all_is_well`, those that are missing. */
LavStatus lav_write_baselines(const LavExamination *exam, bool all_is_well, LavError **err);

#endif

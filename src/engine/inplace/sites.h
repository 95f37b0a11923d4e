/* The servers that a query reaches, and which of its wrappers are on each. */
#ifndef LAV_ENGINE_INPLACE_SITES_H
#define LAV_ENGINE_INPLACE_SITES_H

#include "engine/fetch/plan.h"
#include "engine/inplace/inplace.h"
#include "engine/run/prepare.h"

/* The wrappers of a source that reach one database. */
typedef struct {
    LavErrand errand; /* for its job */
    LavSurveyed surveyed;
    LavStops stops;
    uint64_t identity;
    LavWrappers wrappers; /* that the query needs, and that may be read in place */
} LavVisit;

typedef struct {
    LavArena *arena; /* its own, so that it can be closed if nothing is read there */
    const char *address;
    LavFetchJob *job;
    LAV_VEC(LavVisit *) visits;
    LavWrappers wrappers; /* of all those */
    LavDataServer *server;
    bool is_home;
    bool may_warn; /* of how its releases are chosen */
} LavSite;

typedef struct {
    LavArena *arena;
    LavOpening *opening;
    const LavRequest *request;
    const LavServerKind *kind;
    LAV_VEC(LavSite *) sites;
    LavMap stops; /* by a source's name */
    LavFetched fetched;
    LavBuilder builder;
    size_t blank_ranges;
} LavSiteOpener;

/* Connects to none of them. */
LavStatus lav_find_sites(LavSiteOpener *o, LavError **err);
/* Its place among the outlooks of the visit's job. */
size_t lav_outlook_of(const LavVisit *visit, const LavWrapper *wrapper);

void lav_note_copied(const LavSiteOpener *o, const LavWrapper *wrapper, const char *why);
/* Under --stale, wrappers whose source fails are left to fetching, which has their last good copies. Otherwise the
 * faults are handed over. */
bool lav_is_excused(const LavSiteOpener *o, LavStatus st, LavError *faults, LavWrappers wrappers, LavError **err);

#endif

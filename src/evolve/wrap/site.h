/* Where a draft's documents are, and getting them. */
#ifndef LAV_EVOLVE_WRAP_SITE_H
#define LAV_EVOLVE_WRAP_SITE_H

#include "evolve/wrap/job.h"

enum { LAV_SAMPLED_PAGES = 50 };

typedef struct {
    LAV_VEC(LavLocation) locations; /* as the draft is to have them */
    const LavWrapper *like;         /* whose settings for fetching apply; may be NULL */
    bool is_earlier;                /* these are an earlier wrapper's locations, and not the user's */
} LavSite;

/* Locations that the user names from the current folder. `earlier` lend their settings and their variables. */
LavStatus lav_site_named(const LavWrapJob *job, const char *const *locations, size_t count, LavWrappers earlier,
                         LavSite *out);
LavSite lav_site_of(const LavWrapJob *job, const LavWrapper *wrapper);
bool lav_site_has(const LavWrapJob *job, const LavSite *site, LavScheme scheme);

/* Its documents, with only the first page of each. */
LavStatus lav_site_glance(const LavWrapJob *job, const LavSite *site, const LavSelection *selection, LavDocuments *out,
                          LavError **err);
/* The same with these pages. With `strict`, a doubt whether they are whole is an error. */
LavStatus lav_site_fetch(const LavWrapJob *job, const LavSite *site, const LavSelection *selection, LavPaging paging,
                         bool strict, LavDocuments *out, LavError **err);

/* screen.c. These two fail if the job is confined, and the locations or the request go beyond that. */

LavStatus lav_screen_locations(const LavWrapJob *job, const char *const *locations, size_t count);
LavStatus lav_screen_fetch(const LavWrapJob *job, const LavSite *site, const char *records, LavError **err);

#endif

/* Finding out how an API is paged, by trying what its first reply calls for. */
#ifndef LAV_EVOLVE_WRAP_PAGING_H
#define LAV_EVOLVE_WRAP_PAGING_H

#include "evolve/wrap/site.h"

typedef struct {
    LavDocuments documents; /* with up to LAV_SAMPLED_PAGES each */
    bool is_kept;           /* the earlier release's paging still works */
    LavPaging paging;       /* or else this, if it has a kind */
    bool is_unclear;        /* there is a next page, but no request that was tried gets it */
} LavPaged;

LavStatus lav_find_paging(const LavWrapJob *job, const LavSite *site, const LavSelection *selection, LavPaged *out);

#endif

/* Which documents a draft is to read, where releases share a glob. */
#ifndef LAV_EVOLVE_WRAP_TERRITORY_H
#define LAV_EVOLVE_WRAP_TERRITORY_H

#include "evolve/wrap/draft.h"
#include "evolve/wrap/earlier.h"

/* A file that the earlier release's glob matches stands for the files to come, so the site becomes that glob. If the
 * draft would then take over earlier files and, as `means_otherwise` tells, misread them, it gets a lav:when. */
LavStatus lav_mark_territory(const LavWrapJob *job, const LavEarlierRows *earlier, bool means_otherwise,
                             LavSiteSurvey *survey, LavDraftedWrapper *draft);

#endif

/* What a draft takes over from an earlier wrapper as it is written there. */
#ifndef LAV_EVOLVE_WRAP_SETTINGS_H
#define LAV_EVOLVE_WRAP_SETTINGS_H

#include "evolve/wrap/draft.h"

/* Adds, as TriG, those of the statements whose predicates are lav: and one of `names`, which end with NULL. */
void lav_copy_settings(const LavWrapJob *job, LavStatements about, const char *const *names, LavTexts *out);

/* Adds its settings for fetching and for values, and its named graph, as far as the draft's attributes allow. */
void lav_carry_settings(const LavWrapJob *job, const LavWrapper *earlier, LavDraftedWrapper *draft);
/* Only those for fetching, of the wrapper that the site is like. */
void lav_carry_request(const LavWrapJob *job, LavDraftedWrapper *draft);

/* Whether its lav:filter or a lav:join reads the attribute of this name. */
bool lav_settings_read(const LavWrapper *earlier, const char *name);

/* The attribute of this name, unless it is in doubt; else NULL. */
const LavDraftedAttribute *lav_active_attribute(const LavDraftedWrapper *draft, const char *name);

#endif

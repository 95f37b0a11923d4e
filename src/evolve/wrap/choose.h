/* A steward's choices, in place of what a draft proposes. */
#ifndef LAV_EVOLVE_WRAP_CHOOSE_H
#define LAV_EVOLVE_WRAP_CHOOSE_H

#include "evolve/wrap/draft.h"
#include "evolve/wrap/match.h"

/* What was chosen for this wrapper; NULL if nothing was. */
const LavChosenMapping *lav_chosen_for(const LavWrapJob *job, const LavDraftedWrapper *draft);
/* Fails if something was chosen for a wrapper that the release does not have. */
LavStatus lav_check_chosen(const LavWrapJob *job, const LavDraftedRelease *release);

/* The draft has an attribute or a spare for each field. Those that are no longer needed become spares. */
LavStatus lav_apply_choices(LavMatcher *m, const LavChosenMapping *chosen, LavDraftedWrapper *draft);

#endif

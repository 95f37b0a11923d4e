/* From a survey to a drafted wrapper. */
#ifndef LAV_EVOLVE_WRAP_CARRY_H
#define LAV_EVOLVE_WRAP_CARRY_H

#include "evolve/wrap/draft.h"

/* Gives `draft` its attributes and settings. `previous` is NULL for a new source. */
LavStatus lav_carry_over(const LavWrapJob *job, const LavWrapper *previous, LavSiteSurvey *survey,
                         LavDraftedWrapper *draft);

#endif

/* Fields that are a part of a list: one position of it, or the members of one kind. */
#ifndef LAV_EVOLVE_WRAP_VIEWS_H
#define LAV_EVOLVE_WRAP_VIEWS_H

#include "evolve/wrap/survey.h"

/* Adds latlng[0] and phones[?@.kind=='home'].number to the sample, with their origins. The fields that an earlier
 * wrapper's paths gave get theirs too. */
void lav_add_views(LavArena *arena, LavSiteSurvey *survey);

/* Whether it gives all that its origin does, under another spelling. */
bool lav_is_whole_field(const LavSample *sample, const LavSampledField *field);

#endif

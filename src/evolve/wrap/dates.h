/* Which lav:dateFormat reads a field. */
#ifndef LAV_EVOLVE_WRAP_DATES_H
#define LAV_EVOLVE_WRAP_DATES_H

#include "evolve/wrap/sample.h"

typedef LAV_VEC(LavTexts) LavDateReadings;

/* Each reading is a set of patterns that, with ISO 8601, reads nearly all its values. There are several if they don't
 * tell the order of day, month and year, and none if it needs no pattern or has no dates. Unix time is not tried. */
LavDateReadings lav_date_formats_of(LavArena *arena, const LavSample *sample, const LavSampledField *field);

#endif

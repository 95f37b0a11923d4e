/* Measuring tables of which their server declares nothing. */
#ifndef LAV_ENGINE_INPLACE_CENSUS_H
#define LAV_ENGINE_INPLACE_CENSUS_H

#include "engine/inplace/doubts.h"

/* These two hope for the best until they are settled. */
uint64_t lav_census_rows(LavDoubts *doubts);
/* Whether no two rows agree on these columns, unless one is NULL. */
bool lav_census_is_key(LavDoubts *doubts, LavColumnSet columns);

/* Settles all that is open, with a statement for many tables at a time. */
LavStatus lav_take_census(LavDoubtsList list, LavError **err);

#endif

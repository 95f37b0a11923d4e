/* Which rows a sample has: how many of each stratum, and which of those that were found. */
#ifndef LAV_SAMPLE_CHOOSE_H
#define LAV_SAMPLE_CHOOSE_H

#include "sample/strata.h"

typedef LAV_VEC(size_t) LavRowNumbers;

/* `*out` are numbers in `strata->rows`, in random order; none if the strata have become hopeless. Each stratum's quota
 * is then how many it gave. */
LavStatus lav_choose_rows(LavStrata *strata, const LavSampleOptions *opts, LavRowNumbers *out, LavError **err);

#endif

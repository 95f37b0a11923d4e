/* Correlation sketches, for the columns that a table may be joined on. */
#ifndef LAV_LAKE_READ_SKETCHES_H
#define LAV_LAKE_READ_SKETCHES_H

#include "lake/read/collector.h"

enum {
    LAV_SKETCHED_KEYS = 2048, /* at most, of a column */
    LAV_FEWEST_KEYS = 4       /* for a correlation that has an interval */
};

/* Those that hold text get one first, and then those that hold integers, from the left, as far as there is room. */
LavStatus lav_sketch_keys(LavCollecting how, LavContents *contents, LavError **err);

#endif

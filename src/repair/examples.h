/* Tying corrected rows, or corrected cells, to a table's. */
#ifndef LAV_REPAIR_EXAMPLES_H
#define LAV_REPAIR_EXAMPLES_H

#include "repair/held.h"

/* Adds a correction for each cell of the examples, changed or not. They borrow from `examples`. */
LavStatus lav_read_examples(LavArena *arena, const LavFrame *frame, const LavFramedTable *examples,
                            const LavMonitor *monitor, LavCorrections *out, LavError **err);

#endif

/* From rows to contents, in bounded memory.
 *
 * Once a table has `most_values` distinct values, a column takes new ones only up to an even share of that number. So
 * only the columns with the most are cut. */
#ifndef LAV_LAKE_READ_COLLECTOR_H
#define LAV_LAKE_READ_COLLECTOR_H

#include "lake/read/contents.h"

enum { LAV_USUAL_MOST_VALUES = 1 << 24, LAV_GREATEST_MOST_VALUES = 1 << 28, LAV_MOST_LAKE_COLUMNS = 100000 };

typedef struct {
    LavArena *arena;   /* for the contents */
    LavArena *scratch; /* for their cells and numbers, and all else; it may be the same */
    uint64_t most_values;
    const LavMonitor *monitor;
    LavTexts only; /* if there are any, all other columns stay empty */
} LavCollecting;

typedef struct LavCollector LavCollector;

/* Copies the names. `where` is the table's. */
LavStatus lav_collector_new(LavCollecting how, LavTexts names, LavWhere where, LavCollector **out, LavError **err);
LavStatus lav_collect_row(LavCollector *collector, LavError **err);
/* One of the values of a cell in the last row. The empty text is none. Lack of memory shows at the next row. */
void lav_collect(LavCollector *collector, size_t column, LavStr text, bool is_alone);
/* With `suggests_commas`, 1,234 is taken for a fraction. */
LavStatus lav_collector_finish(LavCollector *collector, bool suggests_commas, LavContents **out, LavError **err);

#endif

/* Which of a table's columns hold numbers, and how those are spread. */
#ifndef LAV_LAKE_READ_NUMBERS_H
#define LAV_LAKE_READ_NUMBERS_H

#include <math.h>

#include "lake/read/contents.h"

/* Sets each column's holding, numbers and spread. A few values such as "NA" don't keep one from holding numbers. */
LavStatus lav_find_numbers(LavArena *scratch, LavContents *contents, bool suggests_commas, const LavMonitor *monitor,
                           LavError **err);

/* NaN if the cell has none. */
static inline double lav_number_in(const LavContents *contents, const uint32_t *row, size_t column) {
    return row[column] == LAV_NO_VALUE ? NAN : contents->columns.items[column].numbers[row[column]];
}

#endif

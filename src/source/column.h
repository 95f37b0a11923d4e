/* Finding a table's column by its name. Outer spaces don't count, and case only where it tells columns apart. */
#ifndef LAV_SOURCE_COLUMN_H
#define LAV_SOURCE_COLUMN_H

#include <stdint.h>

#include "base/str.h"

#define LAV_NO_COLUMN SIZE_MAX

typedef struct {
    LavStr wanted;
    size_t count;  /* of the columns that match best */
    size_t column; /* one of them, or LAV_NO_COLUMN */
    bool exact;
} LavColumnSearch;

LavColumnSearch lav_column_search(const char *path);
void lav_column_consider(LavColumnSearch *search, LavStr name, size_t column);

#endif

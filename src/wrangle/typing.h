/* Reading a column's texts as its datatype, as people write numbers and dates. */
#ifndef LAV_WRANGLE_TYPING_H
#define LAV_WRANGLE_TYPING_H

#include "term/spelling.h"
#include "wrangle/pool.h"

typedef struct {
    LavPoolColumn column;
    LavStr prefix, suffix;      /* that most of its numbers have, and so are their unit */
    LavConventions conventions; /* under which all its values can be read */
} LavColumnReader;

/* What the table's values in that column show. */
LavColumnReader lav_column_reader(const LavPool *pool, const LavPoolTable *table, size_t column);
/* The canonical text, or the empty one if it can't be read, or has several readings. */
LavSymbol lav_read_typed(const LavFiring *f, const LavColumnReader *reader, LavSymbol value);

#endif

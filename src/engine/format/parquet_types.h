/* Choosing a type for a column of a Parquet file: the narrowest that holds every value with all its digits, or text. */
#ifndef LAV_ENGINE_FORMAT_PARQUET_TYPES_H
#define LAV_ENGINE_FORMAT_PARQUET_TYPES_H

#include "term/term.h"

/* What the values so far call for. Zeroed, there are none. */
typedef struct {
    unsigned kinds;
    int64_t whole, scale; /* the most digits before a point, and after it */
    int64_t digits;       /* the most that are significant in one number */
    bool exceeds_64_bits; /* as an integer, or as nanoseconds */
} LavColumnType;

/* `term` is bound. Lack of memory marks `scratch`. */
void lav_column_type_add(LavColumnType *type, LavArena *scratch, LavTerm term);
/* DuckDB's SQL that makes such a value of its text, which is the SQL `text`. */
void lav_column_type_cast(LavBuf *sql, const LavColumnType *type, const char *text);

#endif

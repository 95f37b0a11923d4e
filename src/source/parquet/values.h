/* The values in DuckDB's vectors, as text in XSD's syntax. */
#ifndef LAV_SOURCE_PARQUET_VALUES_H
#define LAV_SOURCE_PARQUET_VALUES_H

#include "source/duckdb/vector.h"
#include "source/natural.h"

/* LAV_NATURAL_UNKNOWN for a type whose values can't be written here. */
LavNatural lav_parquet_natural(DuckType type);

static inline bool lav_parquet_is_null(const LavDuckVector *vector, size_t row) {
    enum { WORD_BITS = 64 };
    return vector->validity && !(vector->validity[row / WORD_BITS] >> row % WORD_BITS & 1);
}

/* For a value that is not NULL. It borrows from the chunk or from `arena`, which lack of memory marks. */
LavStr lav_parquet_text(LavArena *arena, const LavDuckVector *vector, size_t row, bool is_instant);

#endif

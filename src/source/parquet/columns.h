/* A Parquet file as a table. Each plain value within a struct, a list or a map is a column, with a dotted name. */
#ifndef LAV_SOURCE_PARQUET_COLUMNS_H
#define LAV_SOURCE_PARQUET_COLUMNS_H

#include "source/parquet/file.h"

/* A step into a list's members. Any other is the number of a struct's field. */
#define LAV_INTO_LIST SIZE_MAX

typedef struct {
    const char *name;
    size_t outermost; /* the number of the file's column that it is in, from 0 */
    LAV_VEC(size_t) steps;
    bool is_list;
    DuckType type;
} LavParquetColumn;
typedef LAV_VEC(LavParquetColumn) LavParquetColumns;

LavStatus lav_parquet_columns(const LavParquet *file, LavParquetColumns *out, LavError **err);
/* Sets the flag of each column of decimals that are too long for DuckDB, which would give it as doubles. */
LavStatus lav_parquet_find_rounded(const LavParquet *file, LavParquetColumns columns, bool *is_rounded, LavError **err);

#endif

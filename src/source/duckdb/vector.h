/* One column of a chunk, read and written as native values. It may be of numbers, truth values, text or bytes. */
#ifndef LAV_SOURCE_DUCKDB_VECTOR_H
#define LAV_SOURCE_DUCKDB_VECTOR_H

#include "source/duckdb/api.h"
#include "term/native.h"

typedef struct {
    DuckType type;        /* of a decimal, that of its units */
    uint8_t width, scale; /* of a decimal; otherwise 0 */
    void *data;
    uint64_t *validity; /* NULL if there is no NULL */
} LavDuckVector;

/* Of any type, even one whose values the functions below can't read. */
LavDuckVector lav_duck_vector(DuckVector *vector);
/* The vectors of a chunk that has `count` columns. */
LavStatus lav_duck_vectors(DuckChunk *chunk, LavDuckVector *out, size_t count, LavError **err);
/* Those of an empty chunk, to be filled. */
LavStatus lav_duck_blank_vectors(DuckChunk *chunk, LavDuckVector *out, size_t count, LavError **err);

/* One value from each vector. They borrow from the chunk or from `arena`, which is marked if there is no memory. */
void lav_duck_get(LavArena *arena, const LavDuckVector *vectors, size_t count, size_t row, LavValue *out);
/* False if a value is not of its vector's type, or there is no memory. The chunk borrows from `arena`. */
bool lav_duck_put(LavArena *arena, const LavDuckVector *vectors, size_t count, size_t row, const LavValue *values);

#endif

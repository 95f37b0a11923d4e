#include "source/duckdb/rows.h"

#include "source/duckdb/vector.h"

struct LavDuckRows {
    LavDuckStatement *statement;
    LavArena *scratch; /* lasts a chunk */
    size_t width;
    LavDuckVector *vectors;
    LavValue *values;
    size_t at, count; /* in the chunk */
};

LavStatus lav_duck_select(LavArena *arena, LavDuckConnection *connection, const char *sql, size_t width,
                          LavDuckRows **out, LavError **err) {
    LavDuckRows rows = {.scratch = lav_inner_arena(arena),
                        .width = width,
                        .vectors = LAV_NEW_ARRAY(arena, LavDuckVector, width),
                        .values = LAV_NEW_ARRAY(arena, LavValue, width + 1)};
    LAV_TRY(lav_duck_start(arena, connection, sql, "working", &rows.statement, err));
    *out = lav_memdup(arena, &rows, sizeof rows);
    return lav_arena_status(arena, err);
}

LavStatus lav_duck_next(LavDuckRows *rows, const LavValue **row, LavError **err) {
    *row = NULL;
    while (rows->at == rows->count) {
        DuckChunk *chunk;
        LAV_TRY(lav_duck_fetch(rows->statement, &chunk, err));
        if (!chunk) return LAV_OK;
        LAV_TRY(lav_duck_vectors(chunk, rows->vectors, rows->width, err));
        lav_arena_reset(rows->scratch);
        rows->at = 0;
        rows->count = lav_duckdb.data_chunk_get_size(chunk);
    }
    lav_duck_get(rows->scratch, rows->vectors, rows->width, rows->at++, rows->values);
    LAV_TRY(lav_arena_status(rows->scratch, err));
    *row = rows->values;
    return LAV_OK;
}

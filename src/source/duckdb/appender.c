#include "source/duckdb/appender.h"

#include "source/duckdb/vector.h"

/* A chunk of long texts is handed over before it is full. */
enum { MOST_CHUNK_BYTES = 4 << 20 };

struct LavDuckAppender {
    LavDuckConnection *connection;
    DuckAppender *handle;
    DuckChunk *chunk;
    LavArena *scratch; /* lasts a chunk */
    LavDuckVector *vectors;
    size_t width, count, capacity;
    size_t kept_bytes; /* by `scratch`, from the chunk before */
};

static LavStatus fail(const LavDuckAppender *appender, LavError **err) {
    return lav_duck_fail(appender->connection, lav_duckdb.appender_error(appender->handle), err);
}

static void release(void *object) {
    LavDuckAppender *appender = object;
    lav_duckdb.destroy_data_chunk(&appender->chunk);
    if (appender->handle) lav_duckdb.appender_destroy(&appender->handle);
}

static LavStatus make_chunk(LavArena *arena, LavDuckAppender *appender, LavError **err) {
    size_t width = appender->width = lav_duckdb.appender_column_count(appender->handle);
    DuckLogicalType **types = LAV_NEW_ARRAY(arena, DuckLogicalType *, width);
    appender->vectors = LAV_NEW_ARRAY(arena, LavDuckVector, width);
    if (!types || !appender->vectors) return lav_fail_nomem(err);
    for (size_t i = 0; i < width; i++) types[i] = lav_duckdb.appender_column_type(appender->handle, i);
    appender->chunk = lav_duckdb.create_data_chunk(types, width);
    for (size_t i = 0; i < width; i++) lav_duckdb.destroy_logical_type(&types[i]);
    if (!appender->chunk) return lav_fail_nomem(err);
    return lav_duck_blank_vectors(appender->chunk, appender->vectors, width, err);
}

LavStatus lav_duck_appender(LavArena *arena, LavDuckConnection *connection, const char *catalog, const char *table,
                            LavDuckAppender **out, LavError **err) {
    LavDuckAppender *appender = *out = LAV_NEW(arena, LavDuckAppender);
    if (!appender) return lav_fail_nomem(err);
    *appender = (LavDuckAppender){connection, .scratch = lav_inner_arena(arena), .capacity = lav_duckdb.vector_size()};
    if (!appender->scratch || !lav_arena_own(arena, appender, release)) return lav_fail_nomem(err);
    if (lav_duckdb.appender_create_ext(connection->handle, catalog, "main", table, &appender->handle) != DUCK_SUCCESS)
        return fail(appender, err);
    return make_chunk(arena, appender, err);
}

static LavStatus hand_over(LavDuckAppender *appender, LavError **err) {
    LAV_TRY(lav_check_interrupt(appender->connection->monitor, err));
    lav_duckdb.data_chunk_set_size(appender->chunk, appender->count);
    if (lav_duckdb.append_data_chunk(appender->handle, appender->chunk) != DUCK_SUCCESS) return fail(appender, err);
    lav_duckdb.data_chunk_reset(appender->chunk);
    lav_arena_reset(appender->scratch);
    appender->count = 0;
    appender->kept_bytes = lav_arena_size(appender->scratch);
    return lav_duck_blank_vectors(appender->chunk, appender->vectors, appender->width, err);
}

LavStatus lav_duck_append(LavDuckAppender *appender, const LavValue *row, LavError **err) {
    if (!lav_duck_put(appender->scratch, appender->vectors, appender->width, appender->count, row)) {
        LAV_TRY(lav_arena_status(appender->scratch, err));
        return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Use --engine sqlite.",
                        "a value does not fit its column in DuckDB");
    }
    size_t bytes = lav_arena_size(appender->scratch) - appender->kept_bytes;
    return ++appender->count == appender->capacity || bytes > MOST_CHUNK_BYTES ? hand_over(appender, err) : LAV_OK;
}

LavStatus lav_duck_flush(LavDuckAppender *appender, LavError **err) {
    if (appender->count) LAV_TRY(hand_over(appender, err));
    return lav_duckdb.appender_flush(appender->handle) == DUCK_SUCCESS ? LAV_OK : fail(appender, err);
}

/* The part of DuckDB's C API that we use. The library is opened on first use, and the build needs nothing of it: some
 * packages have no header, and these declarations have not changed since 1.4. */
#ifndef LAV_SOURCE_DUCKDB_API_H
#define LAV_SOURCE_DUCKDB_API_H

#include <stdint.h>

#include "base/error.h"

typedef struct DuckAppender DuckAppender;
typedef struct DuckChunk DuckChunk;
typedef struct DuckConfig DuckConfig;
typedef struct DuckConnection DuckConnection;
typedef struct DuckDatabase DuckDatabase;
typedef struct DuckLogicalType DuckLogicalType;
typedef struct DuckPrepared DuckPrepared;
typedef struct DuckVector DuckVector;

typedef enum { DUCK_SUCCESS, DUCK_ERROR } DuckState;

typedef enum {
    DUCK_INVALID = 0,
    DUCK_BOOLEAN = 1,
    DUCK_TINYINT = 2,
    DUCK_SMALLINT = 3,
    DUCK_INTEGER = 4,
    DUCK_BIGINT = 5,
    DUCK_UTINYINT = 6,
    DUCK_USMALLINT = 7,
    DUCK_UINTEGER = 8,
    DUCK_UBIGINT = 9,
    DUCK_FLOAT = 10,
    DUCK_DOUBLE = 11,
    DUCK_TIMESTAMP = 12,
    DUCK_DATE = 13,
    DUCK_TIME = 14,
    DUCK_INTERVAL = 15,
    DUCK_HUGEINT = 16,
    DUCK_VARCHAR = 17,
    DUCK_BLOB = 18,
    DUCK_DECIMAL = 19,
    DUCK_TIMESTAMP_MS = 21,
    DUCK_TIMESTAMP_NS = 22,
    DUCK_LIST = 24,
    DUCK_STRUCT = 25,
    DUCK_MAP = 26,
    DUCK_UUID = 27,
    DUCK_TIME_TZ = 30,
    DUCK_TIMESTAMP_TZ = 31,
    DUCK_NULL = 36,
    DUCK_TIME_NS = 39,
} DuckType;

typedef struct {
    uint64_t deprecated_counts[3];
    void *deprecated_pointers[2], *internal;
} DuckResult;

typedef struct {
    uint64_t lower;
    int64_t upper;
} DuckHugeint;

enum { DUCK_INLINE_BYTES = 12 };

typedef union {
    struct {
        uint32_t length;
        char bytes[DUCK_INLINE_BYTES]; /* padded with zeros */
    } inlined;
    struct {
        uint32_t length;
        char prefix[4];
        const char *bytes;
    } apart;
} DuckString;

/* Each is its result, its name after duckdb_, and its parameters. */
/* clang-format off */
#define LAV_DUCKDB_FUNCTIONS(X) \
    X(DuckState, append_data_chunk, DuckAppender *, DuckChunk *) \
    X(uint64_t, appender_column_count, DuckAppender *) \
    X(DuckLogicalType *, appender_column_type, DuckAppender *, uint64_t) \
    X(DuckState, appender_create_ext, DuckConnection *, const char *, const char *, const char *, DuckAppender **) \
    X(DuckState, appender_destroy, DuckAppender **) \
    X(const char *, appender_error, DuckAppender *) \
    X(DuckState, appender_flush, DuckAppender *) \
    X(void, close, DuckDatabase **) \
    X(DuckState, connect, DuckDatabase *, DuckConnection **) \
    X(DuckState, create_config, DuckConfig **) \
    X(DuckChunk *, create_data_chunk, DuckLogicalType **, uint64_t) \
    X(uint64_t, data_chunk_get_column_count, DuckChunk *) \
    X(uint64_t, data_chunk_get_size, DuckChunk *) \
    X(DuckVector *, data_chunk_get_vector, DuckChunk *, uint64_t) \
    X(void, data_chunk_reset, DuckChunk *) \
    X(void, data_chunk_set_size, DuckChunk *, uint64_t) \
    X(DuckType, decimal_internal_type, DuckLogicalType *) \
    X(uint8_t, decimal_scale, DuckLogicalType *) \
    X(uint8_t, decimal_width, DuckLogicalType *) \
    X(void, destroy_config, DuckConfig **) \
    X(void, destroy_data_chunk, DuckChunk **) \
    X(void, destroy_logical_type, DuckLogicalType **) \
    X(void, destroy_prepare, DuckPrepared **) \
    X(void, destroy_result, DuckResult *) \
    X(void, disconnect, DuckConnection **) \
    X(DuckState, execute_prepared_streaming, DuckPrepared *, DuckResult *) \
    X(DuckChunk *, fetch_chunk, DuckResult) \
    X(void, free, void *) \
    X(DuckType, get_type_id, DuckLogicalType *) \
    X(void, interrupt, DuckConnection *) \
    X(DuckLogicalType *, list_type_child_type, DuckLogicalType *) \
    X(DuckVector *, list_vector_get_child, DuckVector *) \
    X(DuckState, open_ext, const char *, DuckDatabase **, DuckConfig *, char **) \
    X(DuckState, prepare, DuckConnection *, const char *, DuckPrepared **) \
    X(const char *, prepare_error, DuckPrepared *) \
    X(uint64_t, prepared_statement_column_count, DuckPrepared *) \
    X(DuckLogicalType *, prepared_statement_column_logical_type, DuckPrepared *, uint64_t) \
    X(char *, prepared_statement_column_name, DuckPrepared *, uint64_t) \
    X(DuckState, query, DuckConnection *, const char *, DuckResult *) \
    X(const char *, result_error, DuckResult *) \
    X(const char *, library_version, void) \
    X(DuckState, set_config, DuckConfig *, const char *, const char *) \
    X(uint64_t, struct_type_child_count, DuckLogicalType *) \
    X(char *, struct_type_child_name, DuckLogicalType *, uint64_t) \
    X(DuckLogicalType *, struct_type_child_type, DuckLogicalType *, uint64_t) \
    X(DuckVector *, struct_vector_get_child, DuckVector *, uint64_t) \
    X(void, vector_ensure_validity_writable, DuckVector *) \
    X(DuckLogicalType *, vector_get_column_type, DuckVector *) \
    X(void *, vector_get_data, DuckVector *) \
    X(uint64_t *, vector_get_validity, DuckVector *) \
    X(uint64_t, vector_size, void)
/* clang-format on */

#define LAV_DUCKDB_MEMBER(Result, name, ...) Result (*name)(__VA_ARGS__); /* NOLINT(bugprone-macro-parentheses) */
extern struct LavDuckdb { LAV_DUCKDB_FUNCTIONS(LAV_DUCKDB_MEMBER) } lav_duckdb;

/* From $LAVISH_DUCKDB if that is set. Otherwise from the loader's path, or else from $CONDA_PREFIX/lib. */
LavStatus lav_duckdb_load(LavError **err);

#endif

/* DuckDB can run out of memory in a tree of full joins, although it could take each to disk. So under a limit a large
 * merge is made for one range of keys at a time. Any bounds give the same rows; a sample makes the ranges even. */
#include "engine/duckdb/files/files.h"
#include "source/duckdb/rows.h"

enum { BYTES_A_ROW = 32, BYTES_A_CELL = 24, MOST_RANGES = 500 };

static const LavFileWrapper *file_with_keys(const LavFiles *files, const LavMaker *node) {
    if (!node->has_key) return NULL;
    LAV_EACH (file, files->wrappers)
        if (file->wrapper == node->wrapper && file->staged.spelling && file->used[node->key[0]]) return file;
    return NULL;
}

static size_t count_ranges(const LavFiles *files, uint64_t rows, LavMergeSize size) {
    uint64_t room = lav_duck_share_of(files->request->engine.memory_limit) / size.crowding + 1;
    uint64_t bytes = rows * (BYTES_A_ROW + BYTES_A_CELL * size.width);
    if (rows && bytes < files->size) bytes = files->size; /* its texts may be long */
    uint64_t count = bytes / room + 1;
    return count < MOST_RANGES ? count : MOST_RANGES;
}

static LavStatus read_bounds(LavArena *arena, LavFiles *files, const char *sql, LavDomain key, LavScalars *out,
                             LavError **err) {
    LavDuckRows *rows;
    LAV_TRY(lav_duck_select(arena, files->session->connection, sql, 1, &rows, err));
    for (;;) {
        const LavValue *row;
        LAV_TRY(lav_duck_next(rows, &row, err));
        if (!row) return lav_arena_status(files->arena, err);
        LavValue bound = *row;
        if (key.kind == LAV_DOMAIN_TEXT) bound.bytes = lav_str_copy(files->arena, bound.bytes);
        LAV_PUSH(files->arena, out, lav_constant(files->builder, bound));
    }
}

LavStatus lav_range_bounds(LavFiles *files, const LavVirtualMerge *merge, LavDomain key, LavMergeSize size,
                           LavScalars *out, LavError **err) {
    if (!files->request->engine.memory_limit || (key.kind != LAV_DOMAIN_INTEGER && key.kind != LAV_DOMAIN_TEXT))
        return LAV_OK;
    LavBuf keys = {0};
    uint64_t rows = 0;
    LAV_EACH (feed, merge->feeds) {
        const LavFileWrapper *file = file_with_keys(files, feed->node);
        if (!file || file->staged.columns.items[feed->node->key[0]].facts.domain.kind != key.kind) continue;
        lav_buf_printf(&keys, "%sSELECT c%zu AS k FROM %s", keys.length ? " UNION ALL " : "", feed->node->key[0],
                       file->staged.spelling);
        rows += file->staged.rows;
    }
    const char *all = lav_buf_finish(&keys, files->arena);
    size_t count = count_ranges(files, rows, size);
    if (!all || count == 1) return lav_arena_status(files->arena, err);
    const char *sql =
        lav_format(files->arena,
                   "SELECT min(k) FROM (SELECT k, ntile(%zu) OVER (ORDER BY k) AS n FROM (FROM (%s) USING "
                   "SAMPLE 0.1%% (bernoulli, 1)) WHERE k IS NOT NULL) WHERE n > 1 GROUP BY n ORDER BY n",
                   count, all);
    LavArena *arena = lav_arena_new();
    LavStatus st = arena && sql ? read_bounds(arena, files, sql, key, out, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

const LavScalar *lav_range_test(LavBuilder *b, LavRange range, const LavScalar *key) {
    const LavScalar *below = range.end ? lav_binary(b, LAV_SCALAR_LESS, key, range.end) : &lav_true;
    if (!range.first) return lav_binary(b, LAV_SCALAR_OR, lav_unary(b, LAV_SCALAR_IS_NULL, key), below);
    return lav_binary(b, LAV_SCALAR_AND, lav_binary(b, LAV_SCALAR_GREATER_OR_EQUAL, key, range.first), below);
}

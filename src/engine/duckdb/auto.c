/* SQLite looks rows up by its indexes, and starts at once. DuckDB goes through them several times as fast, but first
 * takes as long to start as SQLite does for LEAST_ROWS. */
#include <inttypes.h>

#include "engine/duckdb/effort.h"
#include "engine/duckdb/files/open.h"

enum { LEAST_ROWS = 200000, LEAST_MEMORY = 64 << 20 };

static const char *const doings[] = {[LAV_EFFORT_LOOKS_UP] = "looks rows up",
                                     [LAV_EFFORT_STOPS_EARLY] = "stops at its first rows",
                                     [LAV_EFFORT_LISTS] = "only lists rows",
                                     [LAV_EFFORT_JOINS] = "joins",
                                     [LAV_EFFORT_SORTS] = "sorts",
                                     [LAV_EFFORT_GROUPS] = "groups"};

#define NOTE(opening, ...) LAV_PUSH((opening)->arena, &(opening)->notes, LAV_PHRASE((opening)->arena, __VA_ARGS__))

static LavEffort effort_of(const LavOpening *opening) {
    return lav_effort(opening->request->model, opening->request->algebra);
}

/* `size` is that of its data, in words. */
static LavStatus choose_duckdb(LavOpening *opening, LavFiles *files, const char *size, LavError **err) {
    LavError *fault = NULL;
    if (lav_duckdb_load(&fault) != LAV_OK) {
        NOTE(opening, "auto chose SQLite, for want of DuckDB: %s", lav_error_message(fault));
        lav_error_free(fault);
        return LAV_OK;
    }
    NOTE(opening, "auto chose DuckDB: the query %s, and the wrappers have %s", doings[effort_of(opening)], size);
    return lav_session_open(opening, files, err);
}

static LavStatus choose_by_rows(LavOpening *opening, const LavFacts *facts, LavError **err) {
    uint64_t rows = 0;
    LAV_EACH (wrapper, opening->wrappers)
        if (facts->snapshots[wrapper->index]) rows += facts->snapshots[wrapper->index]->rows;
    const char *size = LAV_PHRASE(opening->arena, "%" PRIu64 " rows", rows);
    if (rows >= LEAST_ROWS) return choose_duckdb(opening, NULL, size, err);
    NOTE(opening, "auto chose SQLite: the wrappers have only %s", size);
    return LAV_OK;
}

LavStatus lav_auto_open(LavOpening *opening, LavError **err) {
    LavEffort effort = effort_of(opening);
    LavFiles *files;
    if (effort < LAV_EFFORT_JOINS) {
        NOTE(opening, "auto chose SQLite: the query %s", doings[effort]);
        return LAV_OK;
    }
    uint64_t memory = opening->request->engine.memory_limit;
    if (memory && memory < LEAST_MEMORY) {
        NOTE(opening, "auto chose SQLite: DuckDB needs a --memory of %dM", LEAST_MEMORY >> 20);
        return LAV_OK;
    }
    LAV_TRY(lav_files_find(opening, &files, err));
    if (!files) return opening->settle = choose_by_rows, LAV_OK;
    return choose_duckdb(opening, files, LAV_PHRASE(opening->arena, "%" PRIu64 " MB", lav_files_size(files) / 1000000),
                         err);
}

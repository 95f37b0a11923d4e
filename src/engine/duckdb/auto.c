/* SQLite looks rows up by its indexes, and starts at once. DuckDB goes through them several times as fast, but first
 * takes as long to start as SQLite does for LEAST_ROWS. */
#include <inttypes.h>

#include "engine/backend/engines.h"
#include "engine/duckdb/effort.h"
#include "engine/duckdb/session.h"

enum { LEAST_ROWS = 200000 };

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

static LavStatus settle(LavOpening *opening, const LavFacts *facts, LavError **err) {
    const char *doing = doings[effort_of(opening)];
    uint64_t rows = 0;
    LavError *fault = NULL;
    LAV_EACH (wrapper, opening->wrappers)
        if (facts->snapshots[wrapper->index]) rows += facts->snapshots[wrapper->index]->rows;
    if (rows < LEAST_ROWS) {
        NOTE(opening, "auto chose SQLite: the wrappers have only %" PRIu64 " rows", rows);
    } else if (lav_duckdb_load(&fault) != LAV_OK) {
        NOTE(opening, "auto chose SQLite, for want of DuckDB: %s", lav_error_message(fault));
        lav_error_free(fault);
    } else {
        NOTE(opening, "auto chose DuckDB: the query %s, and the wrappers have %" PRIu64 " rows", doing, rows);
        LavDuckSession *session;
        LAV_TRY(lav_session_new(opening->arena, opening->request, &session, err));
        opening->home = &session->backend;
    }
    return lav_arena_status(opening->arena, err);
}

LavStatus lav_auto_open(LavOpening *opening, LavError **err) {
    LavEffort effort = effort_of(opening);
    if (effort < LAV_EFFORT_JOINS) {
        NOTE(opening, "auto chose SQLite: the query %s", doings[effort]);
    } else {
        opening->settle = settle;
    }
    return lav_arena_status(opening->arena, err);
}

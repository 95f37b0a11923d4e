#include "engine/backend/engines.h"
#include "engine/duckdb/copies.h"
#include "engine/duckdb/files/open.h"
#include "source/duckdb/appender.h"
#include "source/duckdb/rows.h"

/* A table with fewer rows is sent again sooner than its file is opened. */
enum { LEAST_KEPT_ROWS = 2000, ROWS_BETWEEN_REPORTS = 1 << 14 };

/* Receiving */

static LavStatus append_all(LavArena *arena, const LavDuckCopyJob *job, LavDuckConnection *connection,
                            LavDuckTable target, LavError **err) {
    LavCursor *rows = job->context;
    LavDuckAppender *appender;
    LAV_TRY(lav_duck_appender(arena, connection, target.catalog, target.name, &appender, err));
    for (uint64_t done = 0;; done++) {
        const LavValue *row;
        LAV_TRY(rows->next(rows, &row, err));
        if (!row) return lav_duck_flush(appender, err);
        LAV_TRY(lav_duck_append(appender, row, err));
        if (done % ROWS_BETWEEN_REPORTS == 0) lav_progress(connection->monitor, "copying to DuckDB", 0, 0);
    }
}

static LavStatus fill_from_cursor(const LavDuckCopyJob *job, LavDuckConnection *connection, LavDuckTable target,
                                  LavError **err) {
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? append_all(arena, job, connection, target, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

static LavStatus hold_for_now(LavDuckSession *session, const LavDuckCopyJob *job, const char **spelling,
                              LavError **err) {
    LavDuckTable target = {"temp", LAV_PHRASE(session->arena, "shipped:%u", ++session->temporaries)};
    *spelling = lav_duck_spelling(session->arena, target);
    LAV_TRY(lav_arena_status(session->arena, err));
    LAV_TRY(lav_duck_create(session->connection, target, job->table, err));
    return job->fill(job, session->connection, target, err);
}

static bool is_worth_keeping(const LavRequest *request, const LavStoredTable *table) {
    return table->stamp && table->rows >= LEAST_KEPT_ROWS && lav_duck_copies_can_last(request);
}

static LavStatus receive(LavBackend *backend, const LavShipment *shipment, const char **spelling, LavError **err) {
    LavDuckSession *session = (LavDuckSession *)backend;
    LavStoredTable wanted = {.name = shipment->table->name, .stamp = shipment->table->stamp};
    LAV_EACH (column, shipment->table->columns)
        if (shipment->wanted[column_index]) LAV_PUSH(session->arena, &wanted.columns, column);
    LAV_TRY(lav_arena_status(session->arena, err));
    LAV_TRY(lav_session_connect(session, err));
    LavDuckCopyJob job = {&wanted, fill_from_cursor, shipment->rows};
    return (is_worth_keeping(session->request, shipment->table) ? lav_duck_copy_keep : hold_for_now)(session, &job,
                                                                                                     spelling, err);
}

/* Running */

typedef struct {
    LavCursor cursor; /* first, so that a pointer to it is one to the whole */
    LavDuckSession *session;
    LavDuckRows *rows;
} Cursor;

/* Damage that leaves a copy's seal whole shows only when DuckDB reads that block. */
static LavStatus next(LavCursor *base, const LavValue **row, LavError **err) {
    Cursor *cursor = (Cursor *)base;
    LavStatus st = lav_duck_next(cursor->rows, row, err);
    if (st == LAV_ERR_ENGINE && cursor->session->connection->has_met_bad_file && cursor->session->copies.count) {
        lav_duck_copies_distrust(cursor->session);
        lav_hint(err, "Unless the disk is full, try again: DuckDB's copies will be made anew.");
    }
    return st;
}

static LavStatus run(LavBackend *backend, const char *sql, LavDomains columns, LavCursor **out, LavError **err) {
    LavDuckSession *session = (LavDuckSession *)backend;
    LAV_TRY(lav_session_connect(session, err));
    lav_arena_reset(session->cursor_arena);
    if (session->files) LAV_TRY(lav_files_provide(session->files, err));
    Cursor *cursor = LAV_NEW(session->cursor_arena, Cursor);
    if (!cursor) return lav_fail_nomem(err);
    *cursor = (Cursor){{next}, session, NULL};
    *out = &cursor->cursor;
    return lav_duck_select(session->cursor_arena, session->connection, sql, columns.count, &cursor->rows, err);
}

LavStatus lav_session_open(LavOpening *opening, LavFiles *files, LavError **err) {
    LavArena *arena = opening->arena;
    LAV_TRY(lav_duckdb_load(err));
    LavDuckSession *session = LAV_NEW(arena, LavDuckSession);
    if (!session) return lav_fail_nomem(err);
    *session = (LavDuckSession){{"DuckDB", &lav_dialect_duckdb, UINT64_MAX, .joins_first = true, receive, run},
                                arena,
                                .request = opening->request};
    session->held = lav_inner_arena(arena);
    session->cursor_arena = lav_inner_arena(arena);
    LAV_TRY(lav_arena_status(arena, err));
    opening->home = &session->backend;
    return files ? lav_files_open(files, session, err) : LAV_OK;
}

LavStatus lav_duckdb_open(LavOpening *opening, LavError **err) {
    LavFiles *files;
    LAV_TRY(lav_files_find(opening, &files, err));
    return lav_session_open(opening, files, err);
}

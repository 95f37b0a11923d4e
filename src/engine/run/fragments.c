#include "engine/run/fragments.h"

#include "engine/run/indexes.h"
#include "engine/run/intake.h"
#include "engine/run/local.h"
#include "engine/sql/sql.h"

/* A fragment's rows, which are not computed until the first is asked for: a backend may have them already. */
typedef struct {
    LavCursor cursor;
    LavArena *arena;
    const LavLocalJob *job;
    const LavFragment *fragment;
    LavCursor *started;
} Lazy;

/* Writing takes room for each column of the whole plan, which thousands of fragments must not all keep. */
static LavStatus write_statement(LavArena *arena, LavBuilder scratch, const LavFragment *fragment, const char **out,
                                 LavError **err) {
    LavSql sql;
    if (!(scratch.arena = lav_arena_new())) return lav_fail_nomem(err);
    scratch.start_size = 0;
    LavStatus st = lav_sql_write(&scratch, fragment->root, fragment->backend->dialect, LAV_SQL_TO_READ, &sql, err);
    if (st == LAV_OK && !(*out = lav_strdup(arena, sql.text))) st = lav_fail_nomem(err);
    lav_arena_free(scratch.arena);
    return st;
}

static LavStatus start(LavArena *arena, const LavLocalJob *job, const LavFragment *fragment, LavCursor **out,
                       LavError **err) {
    LavBackend *backend = fragment->backend;
    if (!backend) return lav_run_locally(arena, job, fragment->root, out, err);
    const char *sql = NULL;
    LAV_TRY(write_statement(arena, *job->builder, fragment, &sql, err));
    return backend->run(backend, sql, fragment->domains, out, err);
}

static LavStatus next_lazily(LavCursor *cursor, const LavValue **row, LavError **err) {
    Lazy *lazy = (Lazy *)cursor;
    if (!lazy->started) LAV_TRY(start(lazy->arena, lazy->job, lazy->fragment, &lazy->started, err));
    return lazy->started->next(lazy->started, row, err);
}

static LavStatus hand_over(const LavLocalJob *job, LavFragment *fragment, LavCursor *rows, LavError **err) {
    LavStoredTable *table = &fragment->table;
    if (table->backend) {
        LavShipment shipment = {table, fragment->wanted, rows};
        return table->backend->receive(table->backend, &shipment, &table->spelling, err);
    }
    LAV_TRY(lav_intake_create(job->cache, fragment, err));
    return lav_intake_fill(job->cache, fragment, rows, err);
}

static LavStatus deliver(const LavLocalJob *job, LavFragment *fragment, LavError **err) {
    Lazy rows = {{next_lazily}, lav_arena_new(), job, fragment, NULL};
    LavStatus st = rows.arena ? hand_over(job, fragment, &rows.cursor, err) : lav_fail_nomem(err);
    lav_arena_free(rows.arena);
    return st;
}

/* Each refusal lowers what the backend is offered, so they come to an end. */
static void offer_less(const LavFragment *refused) {
    uint64_t *most = &refused->table.backend->most_cells, cells = refused->table.rows * refused->root->defs.count;
    *most = (cells < *most ? cells : *most) / 2;
}

/* All but the last and its stream. */
static LavStatus deliver_all(const LavLocalJob *job, LavFragments fragments, bool *is_refused, LavError **err) {
    bool has_intake = *is_refused = false;
    LAV_EACH (fragment, fragments) {
        if (has_intake && !fragment->backend)
            LAV_TRY(lav_indexes_for_intake(job->cache, job->builder, fragment->root, err));
        if (fragment->is_streamed || fragment_index + 1 == fragments.count) continue;
        LAV_TRY(deliver(job, fragment, err));
        has_intake |= !fragment->table.backend;
        if ((*is_refused = fragment->table.backend && !fragment->table.spelling)) return offer_less(fragment), LAV_OK;
    }
    return LAV_OK;
}

static LavStatus start_last(LavArena *arena, const LavLocalJob *job, LavFragments fragments, LavCursor **out,
                            LavError **err) {
    LavStream *stream = NULL;
    LAV_EACH (fragment, fragments) {
        if (!fragment->is_streamed) continue;
        LavCursor *rows;
        LAV_TRY(start(arena, job, fragment, &rows, err));
        LAV_TRY(lav_stream_open(arena, job->cache, fragment, rows, &stream, err));
    }
    LAV_TRY(start(arena, job, fragments.items[fragments.count - 1], out, err));
    if (stream) *out = lav_stream_watch(stream, *out);
    return LAV_OK;
}

LavStatus lav_run_fragments(LavArena *arena, const LavRequest *request, LavPrepared *prepared, LavCursor **out,
                            LavError **err) {
    LavLocalJob job = {&prepared->plan.builder, prepared->cache, request->algebra->where};
    if (prepared->fragments.count == 1) return start(arena, &job, prepared->fragments.items[0], out, err);
    for (bool is_refused;;) {
        LAV_TRY(deliver_all(&job, prepared->fragments, &is_refused, err));
        if (!is_refused) return start_last(arena, &job, prepared->fragments, out, err);
        LAV_TRY(lav_split(&prepared->plan, &request->options, prepared->opening.home, &prepared->fragments, err));
    }
}

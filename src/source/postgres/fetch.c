/* PostgreSQL: the rows of a table or a query, one at a time, in a transaction that can only read. */
#include "source/postgres/describe.h"
#include "source/postgres/store.h"

static const char *select_from(LavArena *arena, const LavPgRelation *relation) {
    LavBuf sql = {0};
    LAV_EACH (column, relation->columns) {
        if (!column.is_fetched) continue;
        lav_buf_puts(&sql, sql.length ? ", " : "SELECT ");
        lav_buf_quote(&sql, lav_str(column.name), '"');
    }
    lav_buf_printf(&sql, " FROM %s", relation->table);
    return lav_buf_finish(&sql, arena);
}

static LavStatus take_result(const LavPgConnection *connection, const PGresult *result, LavBuf *pending,
                             LavError **err) {
    if (lav_pg_failed(result)) return lav_pg_fail(connection, result, err);
    for (int i = 0, width = lav_pq.PQntuples(result) ? lav_pq.PQnfields(result) : 0; i < width; i++) {
        LavStr text = {lav_pq.PQgetvalue(result, 0, i), (size_t)lav_pq.PQgetlength(result, 0, i)};
        if (!text.length && lav_pq.PQgetisnull(result, 0, i)) text.data = NULL;
        LAV_TRY(lav_store_cell(connection->job, pending, lav_pq.PQfname(result, i), text, err));
    }
    return LAV_OK;
}

static LavStatus stream(LavPgConnection *connection, const char *sql, LavBuf *pending, LavError **err) {
    PGconn *server = connection->server;
    if (!sql) return lav_fail_nomem(err);
    if (!lav_pq.PQsendQueryParams(server, sql, 0, NULL, NULL, NULL, NULL, 0) || !lav_pq.PQsetSingleRowMode(server))
        return lav_pg_fail(connection, NULL, err);
    for (PGresult *result = NULL;;) {
        LAV_TRY(lav_pg_receive(connection, &result, err));
        if (!result) return LAV_OK;
        LavStatus st = take_result(connection, result, pending, err);
        lav_pq.PQclear(result);
        LAV_TRY(st);
    }
}

/* The served relation comes last, so that no rollback lets go of its lock. */
static LavStatus describe_all(LavPgConnection *connection, LavPgLayout *layout, LavError **err) {
    const LavOutlook *served = NULL;
    LAV_EACH (outlook, connection->job->outlooks) {
        if (outlook.is_served) served = &connection->job->outlooks.items[outlook_index];
        if (outlook.is_served || lav_pg_relation(layout, outlook.selection->records)) continue;
        LAV_TRY(lav_pg_describe(connection, &outlook, layout, err));
    }
    return lav_pg_describe(connection, served, layout, err);
}

static LavStatus fetch_rows(LavPgConnection *connection, LavBuf *pending, LavError **err) {
    LavPgLayout layout = {0};
    const PGresult *result;
    LAV_TRY(lav_pg_connect(connection, err));
    LAV_TRY(lav_pg_begin(connection, false, "", &result, err));
    LAV_TRY(describe_all(connection, &layout, err));
    LavPgRelation *relation = &layout.relations.items[layout.relations.count - 1];
    lav_choose_columns(connection->job, relation->table, relation);
    lav_store_layout(pending, &layout);
    if (relation->is_fetched)
        LAV_TRY(stream(connection, relation->table ? select_from(connection->arena, relation) : relation->records,
                       pending, err));
    return lav_store_end(connection->job, pending, err);
}

static LavStatus fetch(LavFetchJob *job, LavError **err) {
    LavPgConnection connection = {.arena = lav_arena_new(), .job = job};
    LavBuf pending = {0};
    LavStatus st = connection.arena ? fetch_rows(&connection, &pending, err) : lav_fail_nomem(err);
    lav_buf_free(&pending);
    lav_arena_free(connection.arena);
    return st;
}

const LavFetcherKind lav_fetcher_postgres = {.fetch = fetch, .matches = lav_store_matches};

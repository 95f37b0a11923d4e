/* PostgreSQL: the rows of a table or a query, one at a time, in a transaction that can only read. */
#include "source/postgres/describe.h"
#include "source/postgres/store.h"

/* The last setting makes a busy server notice that we have gone. One that lacks it refuses, to no harm. */
static LavStatus begin(LavPgConnection *connection, LavError **err) {
    static const char start[] = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL DateStyle = 'ISO'; "
                                "SET LOCAL IntervalStyle = 'iso_8601'; SET LOCAL bytea_output = 'hex'; "
                                "SET LOCAL extra_float_digits = 3; SET LOCAL standard_conforming_strings = on; "
                                "SET LOCAL synchronize_seqscans = off; SAVEPOINT lavish";
    static const char watch[] = "SET LOCAL client_connection_check_interval = 1000; SAVEPOINT lavish";
    const PGresult *result;
    LAV_TRY(lav_pg_run(connection, start, NULL, &result, err));
    LAV_TRY(lav_pg_outcome(connection, lav_pq.PQsendQuery(connection->server, watch), &result, err));
    return lav_pg_failed(result) ? lav_pg_run(connection, "ROLLBACK TO SAVEPOINT lavish", NULL, &result, err) : LAV_OK;
}

static const char *select_from(LavArena *arena, const char *table, const LavPgRelation *relation) {
    LavBuf sql = {0};
    LAV_EACH (column, relation->columns) {
        if (!column.is_fetched) continue;
        lav_buf_puts(&sql, sql.length ? ", " : "SELECT ");
        lav_buf_quote(&sql, lav_str(column.name), '"');
    }
    lav_buf_printf(&sql, " FROM %s", table);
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
static LavStatus describe_all(LavPgConnection *connection, LavPgLayout *layout, const char **table, LavError **err) {
    const LavOutlook *served = NULL;
    LAV_EACH (outlook, connection->job->outlooks) {
        if (outlook.is_served) served = &connection->job->outlooks.items[outlook_index];
        if (outlook.is_served || lav_pg_relation(layout, outlook.selection->records)) continue;
        LAV_TRY(lav_pg_describe(connection, &outlook, layout, table, err));
    }
    return lav_pg_describe(connection, served, layout, table, err);
}

static LavStatus fetch_rows(LavPgConnection *connection, LavBuf *pending, LavError **err) {
    LavPgLayout layout = {0};
    const char *table;
    LAV_TRY(lav_pg_connect(connection, err));
    LAV_TRY(begin(connection, err));
    LAV_TRY(describe_all(connection, &layout, &table, err));
    LavPgRelation *relation = &layout.relations.items[layout.relations.count - 1];
    lav_choose_columns(connection->job, table, relation);
    lav_store_layout(pending, &layout);
    if (relation->is_fetched)
        LAV_TRY(stream(connection, table ? select_from(connection->arena, table, relation) : relation->records, pending,
                       err));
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

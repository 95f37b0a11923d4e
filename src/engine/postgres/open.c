/* The engine "postgresql". */
#include "engine/backend/engines.h"

#ifdef PQ_LIBRARY

#include "base/map.h"
#include "engine/postgres/server.h"

enum { OLDEST_VERSION = 14, MOST_INLINE_CELLS = 1000000 };

/* Two transactions with the same snapshot see the same rows. Compiling a plan's many expressions takes longer than it
 * saves. The server has no statistics of a union, and to keep a merge join's order it may loop over one for each row.
 */
static const char greeting[] =
    "SELECT concat_ws(' ', txid_current_snapshot(), pg_postmaster_start_time(), current_database(), current_user, "
    "current_setting('TimeZone')), has_database_privilege(current_database(), 'TEMPORARY') AND NOT pg_is_in_recovery() "
    "AND NOT current_setting('default_transaction_read_only')::bool, set_config('jit', 'off', true), "
    "set_config('enable_mergejoin', 'off', true)";

/* In another encoding text has another order, and not every query's text can be sent. */
static const char *obstacle_of(const LavPgConnection *connection) {
    const char *encoding = lav_pq.PQparameterStatus(connection->server, "server_encoding");
    if (lav_pq.PQserverVersion(connection->server) / 10000 < OLDEST_VERSION)
        return LAV_PHRASE(connection->arena, "the server is older than PostgreSQL %d", OLDEST_VERSION);
    if (lav_same_text(encoding, "UTF8")) return NULL;
    return LAV_PHRASE(connection->arena, "the database's encoding is %s, not UTF8", encoding ? encoding : "unknown");
}

static LavStatus connect_to(LavFetchJob *job, LavDataServer **out, LavError **err) {
    LavPgServer *server = LAV_NEW(job->arena, LavPgServer);
    const PGresult *reply;
    if (!server) return lav_fail_nomem(err);
    server->connection = (LavPgConnection){job->arena, job, .runs_plans = true};
    *out = &server->base;
    LAV_TRY(lav_pg_connect(&server->connection, err));
    if ((server->base.obstacle = obstacle_of(&server->connection))) return LAV_OK;
    LAV_TRY(lav_pg_begin(&server->connection, true, greeting, &reply, err));
    server->stamp = lav_hash(0, lav_str(lav_pg_value(reply, 0, 0)));
    server->may_create = lav_same_text(lav_pg_value(reply, 0, 1), "t");
    server->base.backend = (LavBackend){.name = job->shown,
                                        .dialect = &lav_dialect_postgres,
                                        .most_cells = server->may_create ? UINT64_MAX : MOST_INLINE_CELLS,
                                        .receive = lav_pg_receive_table,
                                        .run = lav_pg_run_plan};
    return LAV_OK;
}

LavStatus lav_postgres_open(LavOpening *opening, LavError **err) {
    static const LavServerKind kind = {.name = "PostgreSQL",
                                       .example = "postgresql://user@host/database",
                                       .scheme = LAV_SCHEME_POSTGRES,
                                       .format = LAV_POSTGRES_FORMAT,
                                       .connect = connect_to,
                                       .survey = lav_pg_survey,
                                       .read_as = lav_pg_read_as};
    return lav_open_in_place(opening, &kind, err);
}

#else

LavStatus lav_postgres_open(LavOpening *opening, LavError **err) {
    (void)opening;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE, "Install libpq (Debian: libpq-dev), and build it again.",
                    "this Lavish was built without PostgreSQL");
}

#endif

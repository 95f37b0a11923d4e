/* A connection to PostgreSQL, on which no wait outlasts the job's timeout or an interruption. */
#ifndef LAV_SOURCE_POSTGRES_CONNECTION_H
#define LAV_SOURCE_POSTGRES_CONNECTION_H

#include <libpq-fe.h>

#include "base/library.h"
#include "source/fetch/fetch.h"

/* clang-format off */
#define LAV_PQ_FUNCTIONS(X) \
    X(PQcancel) \
    X(PQclear) \
    X(PQconnectPoll) \
    X(PQconnectStartParams) \
    X(PQconsumeInput) \
    X(PQerrorMessage) \
    X(PQfinish) \
    X(PQflush) \
    X(PQfmod) \
    X(PQfname) \
    X(PQfreeCancel) \
    X(PQfreemem) \
    X(PQftable) \
    X(PQftablecol) \
    X(PQftype) \
    X(PQgetCancel) \
    X(PQgetCopyData) \
    X(PQgetResult) \
    X(PQgetisnull) \
    X(PQgetlength) \
    X(PQgetvalue) \
    X(PQisBusy) \
    X(PQnfields) \
    X(PQntuples) \
    X(PQparameterStatus) \
    X(PQputCopyData) \
    X(PQputCopyEnd) \
    X(PQresultErrorField) \
    X(PQresultErrorMessage) \
    X(PQresultStatus) \
    X(PQsendDescribePrepared) \
    X(PQsendPrepare) \
    X(PQsendQuery) \
    X(PQsendQueryParams) \
    X(PQserverVersion) \
    X(PQsetNoticeProcessor) \
    X(PQsetSingleRowMode) \
    X(PQsetnonblocking) \
    X(PQsocket) \
    X(PQstatus) \
    X(PQtransactionStatus)
/* clang-format on */

#define LAV_PQ_MEMBER(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses) */
extern struct LavPq { LAV_PQ_FUNCTIONS(LAV_PQ_MEMBER) } lav_pq;

typedef struct {
    LavArena *arena; /* with which it is closed, and its results are freed */
    LavFetchJob *job;
    PGconn *server;
    bool runs_plans; /* what fails is our SQL, and not the fetching of a wrapper */
} LavPgConnection;

typedef LAV_VEC(const PGresult *) LavPgResults;

LavStatus lav_pg_connect(LavPgConnection *connection, LavError **err);
/* Starts a transaction with the settings by which we read values, and the savepoint "lavish". It can only read, if
 * `may_receive` until the savepoint "reading" is released. `*out` is the result of `question`, which may be "". */
LavStatus lav_pg_begin(LavPgConnection *connection, bool may_receive, const char *question, const PGresult **out,
                       LavError **err);
/* Makes a transaction that may receive one that only reads. */
#define LAV_PG_ONLY_READ "SAVEPOINT reading; SET LOCAL transaction_read_only = on; SAVEPOINT lavish"
/* Undoes a failure. */
LavStatus lav_pg_recover(LavPgConnection *connection, LavError **err);

/* How long the server may be silent, in milliseconds. */
int64_t lav_pg_patience(const LavRemote *remote);
/* Waits for more of the server's reply, and hands it to libpq. */
LavStatus lav_pg_await_input(LavPgConnection *connection, LavError **err);
/* Waits until all that libpq holds is sent. */
LavStatus lav_pg_flush(LavPgConnection *connection, LavError **err);

/* The next result of what was sent, or NULL after the last. The caller clears it. */
LavStatus lav_pg_receive(LavPgConnection *connection, PGresult **out, LavError **err);
/* All of them, as far as a failure or the start of a COPY.
 * `sent` is what libpq's function for sending gave. */
LavStatus lav_pg_results(LavPgConnection *connection, int sent, LavPgResults *out, LavError **err);
/* The last of those. */
LavStatus lav_pg_outcome(LavPgConnection *connection, int sent, const PGresult **out, LavError **err);
/* Runs one statement of ours, with $1 as `parameter` if that isn't NULL. Its failure is an error. */
LavStatus lav_pg_run(LavPgConnection *connection, const char *sql, const char *parameter, const PGresult **out,
                     LavError **err);

static inline bool lav_pg_failed(const PGresult *result) {
    return !result || lav_pq.PQresultStatus(result) == PGRES_FATAL_ERROR;
}

/* NULL for NULL. */
static inline const char *lav_pg_value(const PGresult *result, int row, int column) {
    return lav_pq.PQgetisnull(result, row, column) ? NULL : lav_pq.PQgetvalue(result, row, column);
}

/* With the server's words; without a result, libpq's. */
LavStatus lav_pg_fail(const LavPgConnection *connection, const PGresult *result, LavError **err);

#endif

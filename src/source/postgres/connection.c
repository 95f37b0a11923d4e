#include "source/postgres/connection.h"

#include <poll.h>

#include "base/clock.h"
#include "base/thread.h"
#include "base/words.h"
#include "source/fetch/template.h"
#include "term/cursor.h"

/* A query may well think for minutes before its first row. */
enum { TIME_TO_CONNECT = 30 * LAV_SECOND, DEFAULT_SILENCE = 10 * LAV_MINUTE };

struct LavPq lav_pq;

#define IMPORT(name) {#name, (void *)&lav_pq.name},

static LavStatus load_library(LavError **err) {
    static const LavImport imports[] = {LAV_PQ_FUNCTIONS(IMPORT)};
    static LavLibrary library = {.path = PQ_LIBRARY,
                                 .imports = imports,
                                 .count = LAV_COUNT(imports),
                                 .advice = "PostgreSQL sources need libpq (Debian: libpq5)."};
    return lav_library_need(&library, err);
}

static LavStatus fail(const LavPgConnection *connection, const char *hint, const char *cause, LavError **err) {
    const LavFetchJob *job = connection->job;
    if (job->name || !connection->runs_plans) return lav_fail_fetch(job, err, job->shown, hint, "%s", cause);
    return lav_fail(err, LAV_ERR_SOURCE, job->location.where, hint, "cannot run the query on %s: %s", job->shown,
                    cause);
}

LavStatus lav_pg_fail(const LavPgConnection *connection, const PGresult *result, LavError **err) {
    const LavFetchJob *job = connection->job;
    const char *cause = result ? lav_pq.PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY) : NULL;
    const char *hint =
        cause ? "Check its lav:records, which may only read." : "Check that the server is up, and the location right.";
    if (cause && connection->runs_plans && !job->name)
        hint = "`lavish rewrite --as sql` shows what the server is sent. --engine sqlite copies the rows instead.";
    const char *state = result ? lav_pq.PQresultErrorField(result, PG_DIAG_SQLSTATE) : NULL;
    if (state && lav_starts_with(state, "57")) hint = "The server stopped it. Try again.";
    if (!cause) cause = lav_replaced(connection->arena, lav_pq.PQerrorMessage(connection->server), "\n\t", ". ");
    if (!cause) return lav_fail_nomem(err);
    if (!result && strstr(cause, "password")) hint = "Check the user and the password.";
    return fail(connection, hint, lav_secrets_scrub(&job->secrets, connection->arena, lav_str(cause)), err);
}

static LavStatus await(const LavPgConnection *connection, short event, int64_t by_default, LavError **err) {
    const LavFetchJob *job = connection->job;
    int64_t patience = job->remote->timeout ? job->remote->timeout : by_default, deadline = lav_now() + patience;
    struct pollfd socket = {.fd = lav_pq.PQsocket(connection->server), .events = event};
    if (socket.fd < 0) return lav_pg_fail(connection, NULL, err);
    do {
        LAV_TRY(lav_check_interrupt(job->monitor, err));
        if (poll(&socket, 1, LAV_GLANCE) > 0) return LAV_OK;
    } while (lav_now() <= deadline);
    return fail(connection, "If it is only slow, raise lav:timeout.",
                LAV_PHRASE(connection->arena, "it timed out: nothing came for %g s", (double)patience / LAV_SECOND),
                err);
}

static void ignore_notice(void *context, const char *notice) {
    (void)context;
    (void)notice;
}

static void *send_cancel(void *request) {
    char ignored[256];
    lav_pq.PQcancel(request, ignored, sizeof ignored);
    lav_pq.PQfreeCancel(request);
    return NULL;
}

/* libpq would wait for ever on a server that has hung, so the request has a thread, which we may leave behind. */
static void cancel(PGconn *server) {
    enum { SECONDS_TO_CANCEL = 2 };
    PGcancel *request = lav_pq.PQgetCancel(server);
    pthread_t thread;
    if (!request || lav_thread_start(&thread, send_cancel, request, NULL) != LAV_OK) {
        lav_pq.PQfreeCancel(request);
        return;
    }
    struct timespec deadline = {.tv_sec = lav_wall_time() / LAV_SECOND + SECONDS_TO_CANCEL};
    if (pthread_timedjoin_np(thread, NULL, &deadline) != 0) pthread_detach(thread);
}

static void finish(void *server) {
    if (lav_pq.PQtransactionStatus(server) == PQTRANS_ACTIVE) cancel(server);
    lav_pq.PQfinish(server);
}

/* libpq would take a part of such a password for the host or the port, and name that. */
static LavStatus check_password(const LavFetchJob *job, const char *url, LavError **err) {
    LavStr password = lav_url_password(lav_str(url)), rest = lav_str(url);
    lav_take_until(&rest, "/");
    lav_take_text(&rest, LAV_STR("//"));
    LavStr authority = lav_take_until(&rest, "/?");
    bool has_user = authority.length && memchr(authority.data, '@', authority.length);
    lav_take_until(&authority, ":");
    lav_take_until(&rest, "@=");
    bool is_cut = !has_user && lav_take_char(&authority, ':') && lav_take_char(&rest, '@');
    if (!is_cut && !(has_user && password.length && memchr(password.data, '@', password.length))) return LAV_OK;
    return lav_fail_fetch(job, err, job->shown, "Write them as %40, %2F and %3F, or set PGPASSWORD.",
                          "the URL's password has an @, a / or a ? in it");
}

LavStatus lav_pg_connect(LavPgConnection *connection, LavError **err) {
    LavFilled url;
    LAV_TRY(load_library(err));
    LAV_TRY(lav_fill_setting(connection->arena, connection->job->location, LAV_IN_URL, (LavArguments){0}, &url, err));
    LAV_TRY(check_password(connection->job, url.text, err));
    const char *const keywords[] = {"fallback_application_name", "dbname", "client_encoding", NULL};
    const char *const values[] = {"lavish", url.text, "UTF8", NULL};
    PGconn *server = connection->server = lav_pq.PQconnectStartParams(keywords, values, true);
    if (!server || !lav_arena_own(connection->arena, server, finish)) return lav_fail_nomem(err);
    lav_pq.PQsetNoticeProcessor(server, ignore_notice, NULL);
    PostgresPollingStatusType step =
        lav_pq.PQstatus(server) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING;
    for (; step != PGRES_POLLING_OK; step = lav_pq.PQconnectPoll(server)) {
        if (step == PGRES_POLLING_FAILED) return lav_pg_fail(connection, NULL, err);
        LAV_TRY(await(connection, step == PGRES_POLLING_READING ? POLLIN : POLLOUT, TIME_TO_CONNECT, err));
    }
    return lav_pq.PQsetnonblocking(server, true) == 0 ? LAV_OK : lav_pg_fail(connection, NULL, err);
}

int64_t lav_pg_patience(const LavRemote *remote) {
    return remote->timeout ? remote->timeout : DEFAULT_SILENCE;
}

static LavStatus take_input(LavPgConnection *connection, short events, LavError **err) {
    /* A server that no wrapper names has no lav:timeout that could be raised. */
    bool has_limit = !connection->runs_plans || connection->job->location.where.file;
    LAV_TRY(await(connection, events, has_limit ? DEFAULT_SILENCE : INT64_MAX / 2, err));
    return lav_pq.PQconsumeInput(connection->server) ? LAV_OK : lav_pg_fail(connection, NULL, err);
}

LavStatus lav_pg_flush(LavPgConnection *connection, LavError **err) {
    for (int left; (left = lav_pq.PQflush(connection->server));)
        LAV_TRY(left < 0 ? lav_pg_fail(connection, NULL, err) : take_input(connection, POLLIN | POLLOUT, err));
    return LAV_OK;
}

LavStatus lav_pg_await_input(LavPgConnection *connection, LavError **err) {
    return take_input(connection, POLLIN, err);
}

LavStatus lav_pg_receive(LavPgConnection *connection, PGresult **out, LavError **err) {
    LAV_TRY(lav_pg_flush(connection, err));
    while (lav_pq.PQisBusy(connection->server)) LAV_TRY(lav_pg_await_input(connection, err));
    *out = lav_pq.PQgetResult(connection->server);
    return LAV_OK;
}

static void clear(void *result) {
    lav_pq.PQclear(result);
}

static bool starts_copying(const PGresult *result) {
    ExecStatusType status = lav_pq.PQresultStatus(result);
    return status == PGRES_COPY_IN || status == PGRES_COPY_OUT;
}

LavStatus lav_pg_results(LavPgConnection *connection, int sent, LavPgResults *out, LavError **err) {
    *out = (LavPgResults){0};
    if (!sent) return lav_pg_fail(connection, NULL, err);
    for (PGresult *result = NULL; !result || !starts_copying(result);) {
        bool has_failed = out->count && lav_pg_failed(out->items[out->count - 1]);
        LavStatus st = lav_pg_receive(connection, &result, has_failed ? NULL : err);
        /* A server's last words say more than that it has gone. */
        if (st != LAV_OK || !result) return has_failed ? LAV_OK : st;
        if (!lav_arena_own(connection->arena, result, clear)) return lav_fail_nomem(err);
        if (!has_failed && !LAV_PUSH(connection->arena, out, result)) return lav_fail_nomem(err);
    }
    return LAV_OK;
}

LavStatus lav_pg_outcome(LavPgConnection *connection, int sent, const PGresult **out, LavError **err) {
    LavPgResults results;
    LavStatus st = lav_pg_results(connection, sent, &results, err);
    *out = results.count ? results.items[results.count - 1] : NULL;
    return st;
}

LavStatus lav_pg_run(LavPgConnection *connection, const char *sql, const char *parameter, const PGresult **out,
                     LavError **err) {
    PGconn *server = connection->server;
    int sent = parameter ? lav_pq.PQsendQueryParams(server, sql, 1, NULL, &parameter, NULL, NULL, 0)
                         : lav_pq.PQsendQuery(server, sql);
    LAV_TRY(lav_pg_outcome(connection, sent, out, err));
    return lav_pg_failed(*out) ? lav_pg_fail(connection, *out, err) : LAV_OK;
}

LavStatus lav_pg_recover(LavPgConnection *connection, LavError **err) {
    const PGresult *result;
    return lav_pg_run(connection, "ROLLBACK TO SAVEPOINT lavish", NULL, &result, err);
}

/* The watch makes a busy server notice that we have gone. One that lacks it refuses, and is asked again without. */
LavStatus lav_pg_begin(LavPgConnection *connection, bool may_receive, const char *question, const PGresult **out,
                       LavError **err) {
    static const char watch[] = "; SET LOCAL client_connection_check_interval = 1000";
    static const char settings[] = "SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'iso_8601'; "
                                   "SET LOCAL bytea_output = 'hex'; SET LOCAL extra_float_digits = 3; "
                                   "SET LOCAL standard_conforming_strings = on; SET LOCAL synchronize_seqscans = off";
    for (bool watches = true;; watches = false) {
        const char *sql =
            lav_format(connection->arena, "%sBEGIN ISOLATION LEVEL REPEATABLE READ%s; %s%s; %s; %s",
                       watches ? "" : "ROLLBACK; ", may_receive ? "" : " READ ONLY", settings, watches ? watch : "",
                       may_receive ? LAV_PG_ONLY_READ : "SAVEPOINT lavish", question);
        if (!sql) return lav_fail_nomem(err);
        if (!watches) return lav_pg_run(connection, sql, NULL, out, err);
        LAV_TRY(lav_pg_outcome(connection, lav_pq.PQsendQuery(connection->server, sql), out, err));
        if (!lav_pg_failed(*out)) return LAV_OK;
    }
}

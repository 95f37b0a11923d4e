/* Starting and stopping. */
#include "server/server.h"

#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "server/guard.h"

enum {
    LONGEST_HEAD = 64 << 10, /* a request's URL and headers, with what libmicrohttpd needs beside them */
    STACK_SIZE = 8 << 20,    /* as a main thread has, for which the limits on nesting are made */
};

static void on_connection(void *server, struct MHD_Connection *http, void **state,
                          enum MHD_ConnectionNotificationCode code) {
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        int socket = lav_MHD.get_connection_info(http, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *state = watch_add(((Server *)server)->watch, socket);
    } else {
        watch_remove(*state);
    }
}

/* Each connection may have the cache's files and a few documents open. */
static void allow_all_descriptors(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

/* A missing library would fail every query, where a database server may yet come up. */
static LavStatus try_engine(const Server *server, LavError **err) {
    LavQueryOptions opts = LAV_QUERY_OPTIONS_INIT;
    LavWorkspace *workspace;
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    opts.engine = server->settings->engine;
    LAV_TRY(current_share(server->current, NULL, &workspace, &(bool){false}, err));
    LavStatus st = lav_query_new(workspace, "ASK {}", NULL, &opts, &query, err);
    if (st == LAV_OK) st = lav_query_run(query, &rows, err);
    lav_rows_free(rows);
    lav_query_free(query);
    lav_workspace_free(workspace);
    return st;
}

static LavStatus set_up(LavArena *arena, Server *server, LavWorkspace *workspace, LavError **err) {
    const ServerSettings *settings = server->settings;
    LAV_TRY(mhd_load(err));
    LAV_TRY(current_open(workspace, settings, &server->current, err));
    if (settings->engine.kind == LAV_ENGINE_DUCKDB) LAV_TRY(try_engine(server, err));
    if (!server->token) LAV_TRY(guard_make_token(arena, &server->token, err));
    LAV_TRY(listener_open(arena, settings->address, settings->port, &server->listener, err));
    if (!(server->cookie = lav_format(arena, "lavish-%u", server->listener.port))) return lav_fail_nomem(err);
    allow_all_descriptors();
    return watch_start(&server->watch, err);
}

static struct MHD_Daemon *start_daemon(Server *server) {
    /* clang-format off */
    return lav_MHD.start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, call_continue, server,
        MHD_OPTION_LISTEN_SOCKET, server->listener.socket,
        MHD_OPTION_CONNECTION_LIMIT, server->settings->most_connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)LONGEST_HEAD,
        MHD_OPTION_THREAD_STACK_SIZE, (size_t)STACK_SIZE,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_URI_LOG_CALLBACK, call_begin, server,
        MHD_OPTION_NOTIFY_COMPLETED, call_end, server,
        MHD_OPTION_END);
    /* clang-format on */
}

static void announce(LavArena *arena, const Server *server) {
    const ServerSettings *settings = server->settings;
    const Listener *listener = &server->listener;
    const char *query = settings->edits || !listener->is_local ? LAV_PHRASE(arena, "?token=%s", server->token) : "";
    settings->announce(settings->context, LAV_PHRASE(arena, "http://%s:%u/%s", listener->host, listener->port, query),
                       listener->is_local);
}

/* Signals */

/* What the parent ignores, as nohup does, stays ignored. */
static sigset_t stopping_signals(void) {
    static const int numbers[] = {SIGTERM, SIGINT, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < LAV_COUNT(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&signals, numbers[i]);
    }
    return signals;
}

/* Until no request is left, the time is up, or another signal comes. */
static void await_requests(const Server *server, const sigset_t *signals, int64_t milliseconds) {
    const struct timespec glance = {.tv_nsec = LAV_GLANCE * 1000000L};
    int64_t deadline = lav_now() + milliseconds;
    while (watch_is_busy(server->watch) && lav_now() < deadline && sigtimedwait(signals, NULL, &glance) < 0) continue;
}

/* Gives the signal that stopped it. */
static int serve(const Server *server, struct MHD_Daemon *daemon, const sigset_t *signals) {
    int number = 0;
    sigwait(signals, &number);
    lav_MHD.quiesce_daemon(daemon);
    shutdown(server->listener.socket, SHUT_RDWR); /* it can't be closed while the daemon lives */
    watch_drain(server->watch);
    if (number == SIGTERM) await_requests(server, signals, server->settings->timeout_ms);
    watch_cancel(server->watch);
    await_requests(server, signals, LAV_SECOND); /* so that their clients hear why */
    return number;
}

static LavStatus run(LavArena *arena, Server *server, LavError **err) {
    sigset_t signals = stopping_signals(), before;
    signal(SIGPIPE, SIG_IGN);
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    struct MHD_Daemon *daemon = start_daemon(server);
    if (daemon) announce(arena, server);
    int number = daemon ? serve(server, daemon, &signals) : 0;
    /* From here a signal acts as in any command, in case some work does not stop. */
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!daemon) return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, NULL, "libmicrohttpd cannot start");
    if (number != SIGTERM) raise(number);
    lav_MHD.stop_daemon(daemon);
    return LAV_OK;
}

LavStatus server_run(LavWorkspace *workspace, const ServerSettings *settings, LavError **err) {
    Desk desk = {.lock = PTHREAD_MUTEX_INITIALIZER};
    Server server = {settings, lav_workspace_root(workspace), settings->token, .listener = {.socket = -1},
                     .desk = &desk};
    *err = NULL;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? set_up(arena, &server, workspace, err) : lav_fail_nomem(err);
    if (st == LAV_OK) st = run(arena, &server, err);
    if (server.listener.socket >= 0) close(server.listener.socket);
    watch_free(server.watch);
    lav_links_free(desk.links);
    current_free(server.current);
    lav_arena_free(arena);
    return st;
}

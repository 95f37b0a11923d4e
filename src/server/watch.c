#include "server/watch.h"

#include <poll.h>
#include <stdatomic.h>
#include <sys/queue.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "base/thread.h"

#define NEVER INT64_MAX

struct Connection {
    LIST_ENTRY(Connection) list;
    Watch *watch;
    int socket;
    bool has_request;
    LavWorkspace *workspace; /* NULL unless it is at work */
    int64_t cancel_at, close_at;
    _Atomic Cancel cancel;
};

struct Watch {
    pthread_t thread;
    atomic_bool is_draining, is_cancelling, is_over;
    pthread_mutex_t lock; /* guards the list, and all that is in it */
    LIST_HEAD(, Connection) connections;
};

static int64_t after_patience(int64_t time) {
    return time == NEVER ? NEVER : time + (int64_t)PATIENCE_SECONDS * LAV_SECOND;
}

static bool has_left(const Connection *connection) {
    struct pollfd client = {.fd = connection->socket, .events = POLLRDHUP};
    return poll(&client, 1, 0) > 0;
}

static Cancel reason_to_cancel(const Connection *connection, int64_t now) {
    if (connection->watch->is_cancelling) return CANCEL_STOPPING;
    if (now >= connection->cancel_at) return CANCEL_TIME_IS_UP;
    return has_left(connection) ? CANCEL_CLIENT_LEFT : CANCEL_NONE;
}

/* Shutting its socket down ends whatever wait the connection's thread is in. */
static void look_at(Connection *connection, int64_t now) {
    if (connection->workspace && connection->cancel == CANCEL_NONE) {
        connection->cancel = reason_to_cancel(connection, now);
        if (connection->cancel != CANCEL_NONE) lav_workspace_interrupt(connection->workspace);
    }
    if (now < connection->close_at && (connection->has_request || !connection->watch->is_draining)) return;
    shutdown(connection->socket, SHUT_RDWR);
    connection->close_at = NEVER;
}

static void look_around(Watch *watch) {
    Connection *connection;
    int64_t now = lav_now();
    pthread_mutex_lock(&watch->lock);
    LIST_FOREACH(connection, &watch->connections, list) look_at(connection, now);
    pthread_mutex_unlock(&watch->lock);
}

static void *keep_watch(void *argument) {
    for (Watch *watch = argument; !watch->is_over; poll(NULL, 0, LAV_GLANCE)) look_around(watch);
    return NULL;
}

LavStatus watch_start(Watch **out, LavError **err) {
    Watch *watch = *out = lav_calloc(sizeof *watch);
    if (!watch) return lav_fail_nomem(err);
    watch->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    LavStatus st = lav_thread_start(&watch->thread, keep_watch, watch, err);
    if (st != LAV_OK) {
        free(watch);
        *out = NULL;
    }
    return st;
}

void watch_free(Watch *watch) {
    if (!watch) return;
    watch->is_over = true;
    pthread_join(watch->thread, NULL);
    free(watch);
}

/* Connections */

Connection *watch_add(Watch *watch, int socket) {
    Connection *connection = lav_calloc(sizeof *connection);
    if (!connection) return NULL;
    *connection = (Connection){.watch = watch, .socket = socket, .close_at = after_patience(lav_now())};
    pthread_mutex_lock(&watch->lock);
    LIST_INSERT_HEAD(&watch->connections, connection, list);
    pthread_mutex_unlock(&watch->lock);
    return connection;
}

void watch_remove(Connection *connection) {
    if (!connection) return;
    pthread_mutex_lock(&connection->watch->lock);
    LIST_REMOVE(connection, list);
    pthread_mutex_unlock(&connection->watch->lock);
    free(connection);
}

static void set_state(Connection *connection, bool has_request, LavWorkspace *workspace, int64_t deadline) {
    pthread_mutex_lock(&connection->watch->lock);
    connection->has_request = has_request;
    connection->workspace = workspace;
    connection->cancel = CANCEL_NONE;
    connection->cancel_at = deadline;
    connection->close_at = after_patience(deadline);
    pthread_mutex_unlock(&connection->watch->lock);
}

void watch_request_begins(Connection *connection) {
    set_state(connection, true, NULL, lav_now());
}

void watch_work_begins(Connection *connection, LavWorkspace *workspace, uint32_t milliseconds) {
    set_state(connection, true, workspace, milliseconds ? lav_now() + milliseconds : NEVER);
}

void watch_request_ends(Connection *connection) {
    set_state(connection, false, NULL, lav_now());
}

Cancel watch_cancel_of(const Connection *connection) {
    return connection->cancel;
}

/* Stopping */

void watch_drain(Watch *watch) {
    watch->is_draining = true;
}

bool watch_is_draining(const Watch *watch) {
    return watch->is_draining;
}

bool watch_is_busy(Watch *watch) {
    bool is_busy = false;
    const Connection *connection;
    pthread_mutex_lock(&watch->lock);
    LIST_FOREACH(connection, &watch->connections, list) is_busy |= connection->has_request;
    pthread_mutex_unlock(&watch->lock);
    return is_busy;
}

void watch_cancel(Watch *watch) {
    watch->is_cancelling = true;
    look_around(watch);
}

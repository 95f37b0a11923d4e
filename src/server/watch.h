/* A thread that watches the connections, since a thread at work sees neither the clock nor its client. */
#ifndef LAV_SERVER_WATCH_H
#define LAV_SERVER_WATCH_H

#include "base/error.h"

/* How long a client may take to send a request, or to take a reply once the work's time is up. */
enum { PATIENCE_SECONDS = 30 };

typedef struct Watch Watch;
typedef struct Connection Connection;

/* Why work was interrupted. */
typedef enum { CANCEL_NONE, CANCEL_CLIENT_LEFT, CANCEL_TIME_IS_UP, CANCEL_STOPPING } Cancel;

LavStatus watch_start(Watch **out, LavError **err);
/* After the last connection has gone. */
void watch_free(Watch *watch);

/* NULL if there is no memory. */
Connection *watch_add(Watch *watch, int socket);
/* Before its socket is closed. */
void watch_remove(Connection *connection);

/* The life of a request. `workspace` is interrupted when the work is to stop; 0 milliseconds are for ever. */
void watch_request_begins(Connection *connection);
void watch_work_begins(Connection *connection, LavWorkspace *workspace, uint32_t milliseconds);
void watch_request_ends(Connection *connection);
Cancel watch_cancel_of(const Connection *connection);

/* From now on, a connection is closed as soon as it has no request. */
void watch_drain(Watch *watch);
bool watch_is_draining(const Watch *watch);
bool watch_is_busy(Watch *watch);
/* Interrupts all work, present and later. */
void watch_cancel(Watch *watch);

#endif

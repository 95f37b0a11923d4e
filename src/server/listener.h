/* The socket that the server listens on, and the names of addresses. */
#ifndef LAV_SERVER_LISTENER_H
#define LAV_SERVER_LISTENER_H

#include "base/error.h"

typedef struct {
    int socket;
    unsigned port;
    bool is_local;    /* only this machine can reach it */
    const char *host; /* as a URL has it */
} Listener;

LavStatus listener_open(LavArena *arena, const char *address, unsigned port, Listener *out, LavError **err);

typedef enum { HOST_NAMED, HOST_LOOPBACK, HOST_ELSEWHERE } HostKind;

/* Of a URL's host, without its port. Only "localhost" and numeric addresses are not HOST_NAMED. */
HostKind host_kind(LavStr host);

#endif

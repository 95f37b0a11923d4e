/* The HTTP server behind `lavish serve`. It has a thread for each connection, so no request waits for another. */
#ifndef LAV_SERVER_SERVER_H
#define LAV_SERVER_SERVER_H

#include "lavish.h"

typedef struct {
    const char *const *items;
    size_t count;
} Names;

/* Everything is borrowed while the server lives. */
typedef struct {
    const char *address; /* to listen on */
    unsigned port;       /* 0 for any that is free */
    bool edits;
    const char *token;             /* NULL to make one up */
    Names names;                   /* by which it may be addressed, besides the obvious ones */
    Names origins;                 /* whose pages may ask; "*" for all */
    LavWorkspaceOptions workspace; /* how sources are fetched, and from which hosts */
    LavEngineOptions engine;
    const char *lake;                /* whose tables anyone who is let in may search and read; or NULL */
    uint64_t most_body, most_result; /* in bytes */
    unsigned most_connections;
    uint32_t timeout_ms;
    /* Is called once requests are taken. `url` is for a browser, and has the token if one is needed. */
    void (*announce)(void *context, const char *url, bool is_local);
    /* Tells the operator of something that happened, with the errors behind it, if any. Any thread may call it. */
    void (*report)(void *context, const char *news, const LavError *errors);
    void *context;
} ServerSettings;

/* Serves until a signal comes. After SIGTERM, the requests under way get as long as a query does. SIGINT, SIGHUP or a
 * second signal cancels them; the first two are then raised for the caller's handler. Fails at once if the catalog is
 * not valid. */
LavStatus server_run(LavWorkspace *workspace, const ServerSettings *settings, LavError **err);

#endif

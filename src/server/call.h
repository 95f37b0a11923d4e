/* One request, from its first line to the last byte of its reply. */
#ifndef LAV_SERVER_CALL_H
#define LAV_SERVER_CALL_H

#include <pthread.h>

#include "server/current.h"
#include "server/exchange.h"
#include "server/form.h"
#include "server/listener.h"
#include "server/mhd.h"
#include "server/watch.h"

/* A review of links is many small requests, and each decision makes the server read its workspace anew. So one handle
 * on the links, with the sources that it has read, serves them all in turn. */
typedef struct {
    pthread_mutex_t lock;
    LavLinks *links;
} Desk;

/* What all requests share. */
typedef struct {
    const ServerSettings *settings;
    const char *root, *token;
    const char *cookie; /* its name has the port, since a browser sends cookies to every port */
    Listener listener;
    Watch *watch;
    Current *current;
    Desk *desk;
} Server;

typedef struct {
    const char *name, *value;
} Header;

/* A reply that is not the exchange's JSON object. */
typedef struct {
    const char *type;
    LavStr text;
    struct Stream *stream; /* if the text is still being made */
} Content;

typedef struct {
    Exchange exchange; /* first, so that each can be cast to the other */
    const Server *server;
    struct MHD_Connection *http;
    Connection *connection;

    const char *target, *method, *version;
    const char *path;    /* not decoded */
    Form form;           /* the URL's query, and a form in the body */
    LavTexts parameters; /* the names in it that the handler has looked for */
    LavBuf body;
    const Route *route;
    bool has_token;
    const char *foreign_origin; /* that is allowed to ask; else NULL */

    LavStatus outcome;
    LavError *errors, *warnings;
    LAV_VEC(Header) headers;
    LavBuf json;
    Content content;
    struct {
        FILE *file;
        LavBuf text;
        bool is_too_long;
    } written; /* see exchange_file() */
} Call;

static inline Call *call_of(Exchange *exchange) {
    return (Call *)exchange;
}

/* Of the request; NULL if it is absent. */
static inline const char *call_header(const Call *call, const char *name) {
    return lav_MHD.lookup_connection_value(call->http, MHD_HEADER_KIND, name);
}

/* For the reply. Both are borrowed. */
static inline void call_add_header(Call *call, const char *name, const char *value) {
    LAV_PUSH(call->exchange.arena, &call->headers, (Header){name, value});
}

/* Fails with that status of HTTP. */
#define call_refuse(call, http_status, err, hint, ...)                                                                 \
    ((call)->exchange.status = (http_status),                                                                          \
     lav_fail(err, (http_status) == 401 || (http_status) == 403 ? LAV_ERR_DENIED : LAV_ERR_USAGE, LAV_NOWHERE, hint,   \
              __VA_ARGS__))

/* As exchange_parameter(), for one that may be repeated. */
LavTexts call_parameters(Call *call, const char *name);
/* Fails if the request has a parameter that was not looked for, since it would be ignored silently. */
LavStatus call_refuse_other_parameters(Call *call, LavError **err);
/* The same, but only for a slip in the name of one that was. */
LavStatus call_refuse_misspelt_parameters(Call *call, LavError **err);

/* The callbacks of libmicrohttpd, in their order. `server` is a Server. */
void *call_begin(void *server, const char *target, struct MHD_Connection *http);
enum MHD_Result call_continue(void *server, struct MHD_Connection *http, const char *url, const char *method,
                              const char *version, const char *data, size_t *size, void **state);
void call_end(void *server, struct MHD_Connection *http, void **state, enum MHD_RequestTerminationCode code);

#endif

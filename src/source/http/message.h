/* Requests and replies. */
#ifndef LAV_SOURCE_HTTP_MESSAGE_H
#define LAV_SOURCE_HTTP_MESSAGE_H

#include "source/source.h"

enum {
    LAV_HTTP_OK = 200,
    LAV_HTTP_NO_CONTENT = 204,
    LAV_HTTP_PARTIAL = 206,
    LAV_HTTP_MOVED = 301,
    LAV_HTTP_FOUND = 302,
    LAV_HTTP_SEE_OTHER = 303,
    LAV_HTTP_NOT_MODIFIED = 304,
    LAV_HTTP_TEMPORARY_REDIRECT = 307,
    LAV_HTTP_PERMANENT_REDIRECT = 308,
    LAV_HTTP_BAD_REQUEST = 400,
    LAV_HTTP_UNAUTHORIZED = 401,
    LAV_HTTP_FORBIDDEN = 403,
    LAV_HTTP_NOT_FOUND = 404,
    LAV_HTTP_PROXY_UNAUTHORIZED = 407,
    LAV_HTTP_TIMEOUT = 408,
    LAV_HTTP_GONE = 410,
    LAV_HTTP_BAD_RANGE = 416,
    LAV_HTTP_TOO_MANY = 429,
    LAV_HTTP_SERVER_ERROR = 500,
    LAV_HTTP_NOT_IMPLEMENTED = 501,
    LAV_HTTP_BAD_GATEWAY = 502,
    LAV_HTTP_UNAVAILABLE = 503,
    LAV_HTTP_GATEWAY_TIMEOUT = 504
};

typedef struct {
    const char *name, *value;
    bool is_private; /* it is not for other origins */
} LavHeaderLine;
typedef LAV_VEC(LavHeaderLine) LavHeaderLines;

/* The value of the first of this name, in any case; or NULL. */
const char *lav_header_value(LavHeaderLines headers, const char *name);
/* The target of the link whose relation is "next" in the value of a Link header (RFC 8288); else without data. */
LavStr lav_next_link(const char *links);

typedef struct {
    const char *method, *url;
    LavHeaderLines headers;
    const char *body;  /* may be NULL */
    const char *home;  /* the origin that all that is private is meant for */
    const char *shown; /* stands for it in messages */
} LavHttpRequest;

typedef struct {
    long status;
    const char *url;        /* that gave it */
    LavHeaderLines headers; /* those of one name are joined by commas */
    LavExtent body;         /* decoded */
    uint64_t size;
    bool is_delimited; /* by more than the end of the connection, so it is known to be whole */
} LavHttpReply;

static inline bool lav_http_succeeded(const LavHttpReply *reply) {
    return reply->status / 100 == 2 && reply->status != LAV_HTTP_PARTIAL;
}

/* At most `count` bytes of the body, from `offset`, terminated. Empty if it can't be read. */
LavStr lav_reply_bytes(LavArena *arena, const LavHttpReply *reply, uint64_t offset, size_t count);
/* The body as a document at `location`. It borrows the reply. */
LavDocument lav_reply_document(LavArena *arena, const LavHttpReply *reply, const char *location, const char *file);
/* Its first bytes, after any byte-order mark and spaces. Terminated, and empty if it can't be read. */
LavStr lav_document_start(LavArena *arena, const LavDocument *document);
bool lav_is_web_page(LavArena *arena, const LavHttpReply *reply);

#endif

/* What a wrapper says of a source that is no file: a URL, a database, a command or a stream. */
#ifndef LAV_SOURCE_FETCH_REMOTE_H
#define LAV_SOURCE_FETCH_REMOTE_H

#include "base/buf.h"
#include "source/source.h"
#include "source/variables.h"

typedef enum {
    LAV_SCHEME_FILE,
    LAV_SCHEME_HTTP,
    LAV_SCHEME_POSTGRES,
    LAV_SCHEME_COMMAND,
    LAV_SCHEME_TRINO,
    LAV_SCHEME_NATS
} LavScheme;

/* That of a lav:location, as far as the environment tells. */
LavScheme lav_scheme_of(LavArena *arena, const char *location);
/* The same in every environment: a variable stands for its default, and without one for a file. */
LavScheme lav_scheme_written(const char *location);

typedef enum {
    LAV_PAGING_NONE,
    LAV_PAGING_PAGE,   /* the parameter counts pages */
    LAV_PAGING_OFFSET, /* it counts records */
    LAV_PAGING_CURSOR, /* it repeats what the reply has at `next` */
    LAV_PAGING_URL     /* the reply has the next URL there */
} LavPagingKind;

/* Starts a place in a reply that is a header, not a path in its body. */
#define LAV_IN_HEADER "header:"

typedef struct LavPaging {
    LavPagingKind kind;
    const char *parameter;
    unsigned first;
    LavArgument first_cursor;                     /* without a value, the first request has none */
    LavSetting next, has_more, total, page_count; /* places in a reply */
    LavSetting items;                             /* what a page is full of; absent if lav:records tells */
    bool flag_marks_last;                         /* `has_more` is true on the last page, not on the others */
    unsigned most_pages;
    bool is_declined; /* only the first page is wanted */
    LavWhere where;

    /* For a look at a source that has no wrapper yet */
    unsigned enough_pages;   /* after which it ends, whatever may follow; zero for all */
    struct LavPaging *shown; /* unless NULL, gets the paging that a reply calls for, without its parameter */
} LavPaging;

/* Appends what goes between the brackets of its lav:paging. */
void lav_paging_write(LavBuf *out, const LavPaging *paging);

static inline bool lav_is_numbered(const LavPaging *paging) {
    return paging->kind == LAV_PAGING_PAGE || paging->kind == LAV_PAGING_OFFSET;
}

typedef enum { LAV_AUTH_NONE, LAV_AUTH_BEARER, LAV_AUTH_KEY, LAV_AUTH_BASIC, LAV_AUTH_OAUTH } LavAuthKind;

typedef struct {
    LavAuthKind kind;
    LavSetting user;   /* or the client's id */
    LavSetting secret; /* the token, key, password or client's secret */
    const char *key_header, *key_parameter;
    LavSetting token_url;
    LavSettings token_fields; /* more of the token request's form, each "name=value" */
} LavAuth;

/* Some APIs take their key as the user, with an empty password or "X". */
static inline bool lav_user_is_key(const LavAuth *auth) {
    return auth->kind == LAV_AUTH_BASIC && lav_str(auth->secret.text).length <= 1;
}

enum { LAV_HIGHEST_RATE = 10000 };

/* No more than `requests` in any `period`. Zero is no limit. */
typedef struct {
    unsigned requests;
    int64_t period;
} LavRate;

/* What makes its documents streams, whose records are judged one by one. A NATS subject is one anyway. */
typedef struct {
    bool is_declared;
    const char *time; /* the field that has a record's time; may be NULL */
    int64_t window;   /* in milliseconds; zero for all that is retained */
} LavStreaming;

/* Times are in milliseconds. */
typedef struct {
    const char *method;
    LavSettings headers, query; /* "Name: value" and "name=value" */
    LavSetting body, proxy;
    LavAuth auth;
    LavPaging paging;
    LAV_VEC(unsigned) empty_on; /* statuses that mean no records */
    bool may_lack_records;      /* so does a reply without the records path */
    unsigned parallel, retries;
    LavRate rate;
    int64_t timeout; /* zero for the scheme's default */
    int64_t max_age;
    LavStreaming stream;
} LavRemote;

/* That of a wrapper which says nothing. */
extern const LavRemote lav_default_remote;

/* A setting that may have variables. */
typedef struct {
    LavSetting setting;
    bool is_secret; /* whatever its variables are called */
} LavExposed;
typedef LAV_VEC(LavExposed) LavExposure;

/* All the text that goes into the requests to `location`. */
LavExposure lav_exposure(LavArena *arena, const LavRemote *remote, LavSetting location);

/* What stands for it in messages and as ?_location: as it is written, with these arguments in their places. */
const char *lav_remote_shown(LavArena *arena, const LavRemote *remote, LavSetting location, LavArguments arguments);
/* The names in braces in its requests. */
LavTexts lav_remote_placeholders(LavArena *arena, const LavRemote *remote, LavSetting location);
/* Of the settings that decide which replies make up the document. */
uint64_t lav_paging_hash(const LavRemote *remote);

/* The start of a URL as it is written, which decides its scheme, host and port. */
LavStr lav_destination(const char *url);

#endif

/* One request and its reply, as a route's handler sees them. */
#ifndef LAV_SERVER_EXCHANGE_H
#define LAV_SERVER_EXCHANGE_H

#include "base/error.h"
#include "base/json.h"
#include "source/json/value.h"

typedef struct {
    LavArena *arena;          /* lasts until the reply is sent */
    LavWorkspace *workspace;  /* this request's own handle, which is confined. Its warnings go into the reply */
    const char *name;         /* what {name} in the route's path stands for, decoded */
    const LavJsonValue *body; /* an object, which is empty if the request has no body */
    LavJsonPen *json;         /* the reply's object, open for members */
    bool has_old_catalog;     /* the files have a fault now */
    unsigned status;          /* of HTTP, if not the usual one for the handler's LavStatus */
} Exchange;

typedef enum {
    ACCESS_READ,    /* for anyone who is let in, on the last good catalog, and within the time limit */
    ACCESS_TRUSTED, /* needs --edit and the token, and has no time limit */
    ACCESS_WRITE    /* the same, on a workspace of its own that is read anew from the files */
} Access;

/* After a failure the reply has the errors, and none of the handler's members. A handler may pass `err` to one public
 * function after another, since it returns at the first that fails. */
typedef struct {
    const char *method, *path;
    Access access;
    LavStatus (*handle)(Exchange *exchange, LavError **err);
} Route;

/* Each ends with a zeroed one. A path without {name} comes before one with it. */
extern const Route graph_routes[], source_routes[], release_routes[], link_routes[], saved_routes[], lake_routes[],
    wrangle_routes[];

/* The request */

/* From the URL's query; NULL if it is absent. A request with one that the handler never asks for is refused. */
const char *exchange_parameter(Exchange *exchange, const char *name);
/* The same for one that must be there, and not be empty. */
LavStatus exchange_require(Exchange *exchange, const char *name, const char **out, LavError **err);
/* These two leave `*out` as it is if the parameter is absent. `choices` ends with NULL. */
LavStatus exchange_count(Exchange *exchange, const char *name, uint64_t most, uint64_t *out, LavError **err);
LavStatus exchange_choice(Exchange *exchange, const char *name, const char *const *choices, int *out, LavError **err);

typedef enum {
    MEMBER_TEXT,   /* const char * */
    MEMBER_FLAG,   /* bool */
    MEMBER_COUNT,  /* uint64_t */
    MEMBER_CHOICE, /* int: an index into `choices` */
    MEMBER_TEXTS,  /* LavTexts */
    MEMBER_OBJECTS /* Objects */
} MemberKind;

typedef LAV_VEC(const LavJsonValue *) Objects;

typedef struct {
    const char *name;
    MemberKind kind;
    void *out; /* stays as it is if the member is absent or null */
    bool is_required;
    bool *is_given;             /* may be NULL; is set if the member is there, even as null */
    const char *const *choices; /* ends with NULL */
} Member;

/* Reads an object of the body. A member that is missing, repeated, of another kind or not listed is LAV_ERR_USAGE. */
LavStatus exchange_read(Exchange *exchange, const LavJsonValue *object, const Member *members, size_t count,
                        LavError **err);

/* The reply */

/* A file for a public function to write to. NULL, with the error added, if there is no memory. */
FILE *exchange_file(Exchange *exchange, LavError **err);
/* What was written to the last such file, which this closes. */
LavStatus exchange_written(Exchange *exchange, const char **text, LavError **err);
/* Adds that as a member: as the JSON that it is, or as a string. */
LavStatus exchange_put_json(Exchange *exchange, const char *name, LavError **err);
LavStatus exchange_put_text(Exchange *exchange, const char *name, LavError **err);
/* Adds their names, as "columns". */
void exchange_put_columns(Exchange *exchange, const LavRows *rows);
/* Adds the present row to an array, as an array of texts and nulls. */
void exchange_put_cells(Exchange *exchange, const LavRows *rows);
/* Adds a report as an array of objects, and frees it. */
LavStatus exchange_put_rows(Exchange *exchange, const char *name, LavRows *rows, LavError **err);
/* The same for one whose texts are messages or locations, and so may have secrets to hide. */
LavStatus exchange_put_findings(Exchange *exchange, const char *name, LavRows *rows, LavError **err);
/* Adds errors as an array of notices. */
void exchange_put_notices(Exchange *exchange, const char *name, const LavError *errors);

/* For a call that fails with LAV_ERR_QUERY only if `name` stands for nothing: that becomes a 404. */
static inline LavStatus exchange_find(Exchange *exchange, LavStatus status) {
    if (status == LAV_ERR_QUERY) exchange->status = 404;
    return status;
}

#endif

/* Requests to a Trino coordinator, as one user. A session sends nothing until it is asked to. */
#ifndef LAV_SOURCE_TRINO_SESSION_H
#define LAV_SOURCE_TRINO_SESSION_H

#include "source/http/client.h"
#include "source/trino/location.h"

typedef struct {
    LavArena *arena; /* with which it is closed */
    LavFetchJob *job;
    LavTrinoLocation location;
    LavHeaderLines headers;
    LavHttpClient *client;
    LavHttpCall *calls[2]; /* in turn, so that one reply can be read while the next is under way */
    size_t turn;
} LavTrinoSession;

LavStatus lav_trino_connect(LavArena *arena, LavFetchJob *job, LavTrinoSession **out, LavError **err);

/* These send a request, and don't wait for its reply. Names in `sql` start from the catalog and schema of `path`. */
LavStatus lav_trino_post(LavTrinoSession *session, const char *sql, LavTexts path, LavError **err);
LavStatus lav_trino_get(LavTrinoSession *session, const char *url, LavError **err);
/* The reply, which lasts until the second request after this. It is an error unless it has a body and is a success. */
LavStatus lav_trino_await(LavTrinoSession *session, const LavHttpReply **out, LavError **err);
/* Drops any request, and makes one brief try at this one, even after an interruption. */
void lav_trino_delete(LavTrinoSession *session, const char *url);

#define lav_trino_fail(session, err, hint, ...)                                                                        \
    lav_fail_fetch((session)->job, err, (session)->job->shown, hint, __VA_ARGS__)

#endif

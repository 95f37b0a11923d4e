/* Calls: requests that are seen through their turns, redirects, retries and renewals, several at a time. */
#ifndef LAV_SOURCE_HTTP_CLIENT_H
#define LAV_SOURCE_HTTP_CLIENT_H

#include "source/fetch/fetch.h"
#include "source/http/transfer.h"

/* Who the requests say that they are from. */
typedef struct LavSigner {
    /* Adds the credentials to an attempt at its home. `*mark` tells them from those of other attempts. */
    LavStatus (*sign)(struct LavSigner *signer, LavArena *arena, LavHttpRequest *attempt, unsigned *mark,
                      LavError **err);
    /* They were refused. NULL if there can be no others. */
    void (*discard)(struct LavSigner *signer, unsigned mark);
} LavSigner;

typedef struct {
    LavArena *arena; /* for its request and its reply. Its owner resets it between requests */
    void *owner;
    LavHttpRequest request; /* which follows the redirects */
    LavTransfer *transfer;

    enum { LAV_CALL_IDLE, LAV_CALL_WAITING, LAV_CALL_RUNNING, LAV_CALL_ANSWERED } state;
    const char *origin;
    LavHost *host;
    int64_t due; /* waiting, when it may start; running, when it must have got further */
    uint64_t received, served;
    unsigned attempts, failures, redirects, mark;
    bool has_timed_out, has_renewed;
    bool is_unwatched; /* since it was sent */
} LavHttpCall;

typedef struct {
    LavFetchJob *job;
    LavSigner *signer; /* may be NULL */
    const char *proxy;
    /* Whether to ask again after this reply, where a protocol has its own rule; else NULL. */
    bool (*is_passing)(const LavHttpReply *reply);
    CURLM *multi;
    LAV_VEC(LavHttpCall *) calls;
} LavHttpClient;

/* These are released with `arena`. */
LavStatus lav_client_new(LavArena *arena, LavFetchJob *job, LavSigner *signer, LavHttpClient **out, LavError **err);
LavStatus lav_call_new(LavArena *arena, LavHttpClient *client, LavHttpCall **out, LavError **err);

LavStatus lav_call_start(LavHttpClient *client, LavHttpCall *call, LavHttpRequest request, LavError **err);
/* Sends what it can without waiting, so that the server works while the caller does. That time is not the server's. */
LavStatus lav_client_send(LavHttpClient *client, LavError **err);
/* Ends all its calls, wherever they have got to. */
void lav_client_abandon(LavHttpClient *client);
/* Waits for a call's last reply, whatever its status. `*out` is NULL if no call is under way. */
LavStatus lav_client_next(LavHttpClient *client, LavHttpCall **out, LavError **err);

#endif

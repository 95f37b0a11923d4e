#include "source/http/client.h"

#include "base/clock.h"
#include "source/http/outcome.h"

/* A reply that drips is no better than one that stalls. */
enum { DEFAULT_TIMEOUT = 30 * LAV_SECOND, LEAST_PROGRESS = 1024 };

static void release_client(void *object) {
    lav_curl.multi_cleanup(((LavHttpClient *)object)->multi);
}

LavStatus lav_client_new(LavArena *arena, LavFetchJob *job, LavSigner *signer, LavHttpClient **out, LavError **err) {
    LAV_TRY(lav_curl_load(err));
    LavHttpClient *client = *out = LAV_NEW(arena, LavHttpClient);
    if (!client) return lav_fail_nomem(err);
    *client = (LavHttpClient){.job = job, .signer = signer, .multi = lav_curl.multi_init()};
    if (!client->multi || !lav_arena_own(arena, client, release_client)) return lav_fail_nomem(err);
    return job->remote->proxy.text ? lav_expand(arena, job->remote->proxy, &client->proxy, err) : LAV_OK;
}

/* A handle that is cleaned up leaves its multi handle by itself. */
LavStatus lav_call_new(LavArena *arena, LavHttpClient *client, LavHttpCall **out, LavError **err) {
    LavHttpCall *call = *out = LAV_NEW(arena, LavHttpCall);
    if (!call || !(call->arena = lav_inner_arena(arena)) || !LAV_PUSH(arena, &client->calls, call))
        return lav_fail_nomem(err);
    return lav_transfer_new(arena, &call->transfer, err);
}

LavStatus lav_call_start(LavHttpClient *client, LavHttpCall *call, LavHttpRequest request, LavError **err) {
    *call = (LavHttpCall){.arena = call->arena, .owner = call->owner, .request = request, .transfer = call->transfer};
    return lav_call_aim(client, call, request.url, err);
}

/* Attempts */

static int64_t patience(const LavHttpClient *client) {
    return client->job->remote->timeout ? client->job->remote->timeout : DEFAULT_TIMEOUT;
}

static LavStatus dress(LavHttpClient *client, LavHttpCall *call, LavHttpRequest *attempt, LavError **err) {
    bool is_home = lav_call_is_home(call);
    *attempt = call->request;
    attempt->headers = (LavHeaderLines){0};
    LAV_EACH (header, call->request.headers)
        if (is_home || !header.is_private) LAV_PUSH(call->arena, &attempt->headers, header);
    if (is_home && client->signer)
        LAV_TRY(client->signer->sign(client->signer, call->arena, attempt, &call->mark, err));
    return lav_arena_status(call->arena, err);
}

static LavStatus launch(LavHttpClient *client, LavHttpCall *call, LavError **err) {
    if (call->due > lav_now()) return LAV_OK;
    int64_t wait = lav_host_admit(call->host, lav_call_is_home(call) ? client->job->remote->rate : (LavRate){0});
    call->due = lav_now() + wait;
    if (wait) return LAV_OK;

    LavHttpRequest attempt;
    LAV_TRY(dress(client, call, &attempt, err));
    LAV_TRY(lav_transfer_prepare(call->transfer, call->arena, &attempt, client->proxy, err));
    if (lav_curl.multi_add_handle(client->multi, call->transfer->handle) != CURLM_OK) return lav_fail_nomem(err);
    call->state = LAV_CALL_RUNNING;
    call->due = lav_now() + patience(client);
    call->received = 0;
    call->attempts++;
    return LAV_OK;
}

static LavStatus end_attempt(LavHttpClient *client, LavHttpCall *call, CURLcode code, LavError **err) {
    lav_curl.multi_remove_handle(client->multi, call->transfer->handle);
    return lav_call_judge(client, call, lav_transfer_finish(call->transfer, code), err);
}

static LavStatus watch(LavHttpClient *client, LavHttpCall *call, LavError **err) {
    LavTransfer *transfer = call->transfer;
    if (call->is_unwatched || transfer->received - call->received >= LEAST_PROGRESS) {
        call->is_unwatched = false;
        call->received = transfer->received;
        call->due = lav_now() + patience(client);
    }
    if (lav_now() <= call->due) return LAV_OK;
    snprintf(transfer->cause, sizeof transfer->cause, "it timed out: %s %g s",
             transfer->received ? "the reply hardly moved for" : "no reply came in",
             (double)patience(client) / LAV_SECOND);
    return end_attempt(client, call, CURLE_OPERATION_TIMEDOUT, err);
}

static LavStatus advance(LavHttpClient *client, LavError **err) {
    LAV_TRY(lav_check_interrupt(client->job->monitor, err));
    LAV_EACH (call, client->calls)
        if (call->state == LAV_CALL_WAITING) LAV_TRY(launch(client, call, err));
    int left;
    if (lav_curl.multi_perform(client->multi, &left) != CURLM_OK) return lav_fail_nomem(err);
    for (const CURLMsg *message; (message = lav_curl.multi_info_read(client->multi, &left));) {
        CURLMsg ended = *message;
        LAV_EACH (call, client->calls)
            if (ended.msg == CURLMSG_DONE && call->transfer->handle == ended.easy_handle)
                LAV_TRY(end_attempt(client, call, ended.data.result, err));
    }
    LAV_EACH (call, client->calls)
        if (call->state == LAV_CALL_RUNNING) LAV_TRY(watch(client, call, err));
    return LAV_OK;
}

LavStatus lav_client_send(LavHttpClient *client, LavError **err) {
    LAV_TRY(advance(client, err));
    LAV_EACH (call, client->calls) call->is_unwatched = call->state == LAV_CALL_RUNNING;
    return LAV_OK;
}

void lav_client_abandon(LavHttpClient *client) {
    LAV_EACH (call, client->calls) {
        if (call->state == LAV_CALL_RUNNING) lav_curl.multi_remove_handle(client->multi, call->transfer->handle);
        call->state = LAV_CALL_IDLE;
    }
}

LavStatus lav_client_next(LavHttpClient *client, LavHttpCall **out, LavError **err) {
    for (*out = NULL;;) {
        LAV_TRY(advance(client, err));
        int64_t now = lav_now(), wake = INT64_MAX;
        LAV_EACH (call, client->calls) {
            if (call->state == LAV_CALL_ANSWERED) {
                call->state = LAV_CALL_IDLE;
                *out = call;
                return LAV_OK;
            }
            if (call->state != LAV_CALL_IDLE && call->due < wake) wake = call->due;
        }
        if (wake == INT64_MAX) return LAV_OK;
        int64_t wait = wake - now < LAV_GLANCE ? wake - now : LAV_GLANCE;
        if (wait > 0) lav_curl.multi_poll(client->multi, NULL, 0, (int)wait, NULL);
    }
}

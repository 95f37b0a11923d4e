#include "source/trino/session.h"

#include "source/fetch/template.h"
#include "source/http/auth.h"
#include "source/http/outcome.h"
#include "source/http/request.h"
#include "source/http/url.h"

/* Should it be missed, the cluster ends the query once nobody has asked after it for query.client.timeout. */
enum { TIME_TO_CANCEL = 5000 };

/* Trino gives none of these statuses itself, but a gateway before it may. */
static bool is_passing(const LavHttpReply *reply) {
    return reply->status == LAV_HTTP_BAD_GATEWAY || reply->status == LAV_HTTP_UNAVAILABLE ||
           reply->status == LAV_HTTP_GATEWAY_TIMEOUT || (reply->status == LAV_HTTP_OK && !reply->size);
}

/* Setting up */

static LavStatus read_location(LavTrinoSession *session, LavError **err) {
    LavFilled url;
    LavFetchJob *job = session->job;
    LAV_TRY(lav_fill_setting(session->arena, job->location, LAV_IN_URL, (LavArguments){0}, &url, err));
    const char *fault = lav_trino_location_read(session->arena, url.text, &session->location);
    LAV_TRY(lav_arena_status(session->arena, err));
    /* It is not shown, since there is no telling where a password would be in it. */
    if (fault)
        return lav_fail(err, LAV_ERR_SOURCE, job->location.where,
                        "Write " LAV_TRINO_EXAMPLE ", with ?SSL=true for HTTPS.", "the Trino URL is malformed: %s",
                        fault);
    lav_secrets_add(&job->secrets, "the password", lav_str(session->location.password));
    if (!session->location.password || !job->remote->auth.kind) return LAV_OK;
    return lav_trino_fail(session, err, "Keep one of them.", "it has both a password and a lav:auth");
}

/* The wrapper's own headers come first. */
static LavStatus offer(LavArena *arena, LavHttpRequest *request, LavHeaderLine header, LavError **err) {
    if (!header.value || lav_header_value(request->headers, header.name)) return LAV_OK;
    return lav_request_add_header(arena, request, header, LAV_NOWHERE, err);
}

/* Without a user, Trino takes the one that the credentials prove. */
static LavStatus make_headers(LavTrinoSession *session, LavError **err) {
    LavFetchJob *job = session->job;
    const LavTrinoLocation *at = &session->location;
    LavHttpRequest request = {0};
    LAV_TRY(lav_request_add_headers(session->arena, job->remote->headers, (LavArguments){0}, &request, err));
    bool is_known = job->remote->auth.kind || lav_header_value(request.headers, "Authorization");
    const LavHeaderLine ours[] = {
        {"X-Trino-User", at->user || is_known ? at->user : "lavish", true},
        {"Authorization", lav_basic_credentials(&job->secrets, at->user, at->password), true},
        {"X-Trino-Source", "lavish", false},
        {"X-Trino-Time-Zone", "UTC", false},
        {"X-Trino-Client-Capabilities", "PARAMETRIC_DATETIME", false}, /* or times are rounded to milliseconds */
        {"Content-Type", "text/plain; charset=utf-8", false},
        {"Accept-Encoding", at->is_loopback ? "identity" : NULL, false}};
    for (size_t i = 0; i < LAV_COUNT(ours); i++) LAV_TRY(offer(session->arena, &request, ours[i], err));
    session->headers = request.headers;
    return lav_arena_status(job->arena, err);
}

static LavStatus check_privacy(const LavTrinoSession *session, LavError **err) {
    const LavRemote *remote = session->job->remote;
    bool has_credentials = remote->auth.kind;
    LAV_EACH (header, session->headers) has_credentials |= lav_names_secret(lav_str(header.name));
    if (!has_credentials || session->location.is_secure || (session->location.is_loopback && !remote->proxy.text))
        return LAV_OK;
    return lav_trino_fail(session, err, "Add ?SSL=true to the URL.", "its credentials would go over plain HTTP");
}

/* A confined wrapper's own servers were screened with it. */
static LavStatus admit_cluster(LavTrinoSession *session, LavError **err) {
    LavFetchJob *job = session->job;
    if (!job->bounds) return LAV_OK;
    LavBounds bounds = {.hosts = job->bounds->hosts};
    LAV_PUSH(job->arena, &bounds.urls, (LavSetting){.text = lav_strdup(job->arena, session->location.origin)});
    LAV_EACH (url, job->bounds->urls) LAV_PUSH(job->arena, &bounds.urls, url);
    const LavBounds *kept = lav_memdup(job->arena, &bounds, sizeof bounds);
    if (kept) job->bounds = kept;
    return lav_arena_status(job->arena, err);
}

static void abandon(void *client) {
    lav_client_abandon(client);
}

LavStatus lav_trino_connect(LavArena *arena, LavFetchJob *job, LavTrinoSession **out, LavError **err) {
    LavSigner *signer;
    LavTrinoSession *session = *out = LAV_NEW(arena, LavTrinoSession);
    if (!session) return lav_fail_nomem(err);
    *session = (LavTrinoSession){.arena = arena, .job = job};
    LAV_TRY(read_location(session, err));
    LAV_TRY(make_headers(session, err));
    LAV_TRY(check_privacy(session, err));
    LAV_TRY(admit_cluster(session, err));
    LAV_TRY(lav_signer_new(arena, job, &signer, err));
    LAV_TRY(lav_client_new(arena, job, signer, &session->client, err));
    session->client->is_passing = is_passing;
    if (session->location.is_loopback && !session->client->proxy) session->client->proxy = ""; /* not $http_proxy */
    for (size_t i = 0; i < LAV_COUNT(session->calls); i++)
        LAV_TRY(lav_call_new(arena, session->client, &session->calls[i], err));
    return lav_arena_own(arena, session->client, abandon) ? LAV_OK : lav_fail_nomem(err);
}

/* Requests */

/* Its home is the coordinator, so a nextUri on another host is given no credentials. */
static LavHttpCall *new_call(LavTrinoSession *session, const char *method, const char *url) {
    lav_client_abandon(session->client);
    LavHttpCall *call = session->calls[++session->turn % LAV_COUNT(session->calls)];
    lav_arena_reset(call->arena);
    call->request = (LavHttpRequest){.method = method,
                                     .url = lav_url_resolve(call->arena, session->location.origin, lav_str(url)),
                                     .home = lav_url_origin(call->arena, session->location.origin),
                                     .shown = session->job->shown};
    LAV_EACH (header, session->headers) LAV_PUSH(call->arena, &call->request.headers, header);
    return call;
}

static LavStatus send_call(LavTrinoSession *session, LavHttpCall *call, LavError **err) {
    LAV_TRY(call->request.home ? lav_arena_status(call->arena, err) : lav_fail_nomem(err));
    LAV_TRY(lav_call_start(session->client, call, call->request, err));
    return lav_client_send(session->client, err);
}

/* It is safe to repeat: a statement is not run until its first nextUri is asked for. */
LavStatus lav_trino_post(LavTrinoSession *session, const char *sql, LavTexts path, LavError **err) {
    static const char *const names[] = {[LAV_TRINO_CATALOG] = "X-Trino-Catalog", [LAV_TRINO_SCHEMA] = "X-Trino-Schema"};
    LavHttpCall *call = new_call(session, "POST", "/v1/statement");
    call->request.body = lav_strdup(call->arena, sql);
    for (size_t i = 0; i < LAV_COUNT(names) && i < path.count; i++)
        LAV_TRY(offer(call->arena, &call->request, (LavHeaderLine){names[i], path.items[i], false}, err));
    return send_call(session, call, err);
}

LavStatus lav_trino_get(LavTrinoSession *session, const char *url, LavError **err) {
    return send_call(session, new_call(session, "GET", url), err);
}

static const char *advice_on(const LavHttpCall *call) {
    long status = call->transfer->reply.status;
    if (status == LAV_HTTP_UNAUTHORIZED || status == LAV_HTTP_FORBIDDEN)
        return lav_call_is_home(call) ? "Check the user, and the password or the lav:auth." : NULL;
    if (status != LAV_HTTP_NOT_FOUND && status != LAV_HTTP_GONE) return NULL;
    return call->request.body ? "Check that the host and the port are those of a Trino coordinator."
                              : "The coordinator has lost the query, as it does when it restarts. Try again.";
}

LavStatus lav_trino_await(LavTrinoSession *session, const LavHttpReply **out, LavError **err) {
    LavHttpCall *call;
    LAV_TRY(lav_client_next(session->client, &call, err));
    const LavHttpReply *reply = *out = &call->transfer->reply;
    if (reply->status == LAV_HTTP_OK)
        return reply->size ? LAV_OK : lav_trino_fail(session, err, "Try again later.", "its replies are empty");
    LavStatus st = lav_fail_reply(session->client, call, err);
    if (advice_on(call)) lav_hint(err, "%s", advice_on(call));
    return st;
}

void lav_trino_delete(LavTrinoSession *session, const char *url) {
    LavMonitor brief = {0};
    LavRemote remote = *session->job->remote;
    LavFetchJob job = {.monitor = &brief,
                       .remote = &remote,
                       .secrets = session->job->secrets,
                       .hosts = session->job->hosts,
                       .bounds = session->job->bounds};
    LavHttpCall *call = new_call(session, "DELETE", url);
    remote.retries = 0;
    remote.rate = (LavRate){0};
    lav_set_timeout(&brief, TIME_TO_CANCEL);
    session->client->job = &job;
    if (send_call(session, call, NULL) == LAV_OK) lav_client_next(session->client, &call, NULL);
    lav_client_abandon(session->client);
    session->client->job = session->job;
}

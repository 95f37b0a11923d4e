#include "source/http/outcome.h"

#include "base/clock.h"
#include "base/map.h"
#include "source/fetch/address.h"
#include "source/fetch/template.h"
#include "source/http/url.h"
#include "term/cursor.h"

enum { MOST_REDIRECTS = 10, QUOTED = 4096 };
enum { FIRST_BACKOFF = 250, LONGEST_BACKOFF = 30 * LAV_SECOND, LONGEST_RETRY_AFTER = 5 * LAV_MINUTE };

#define FAIL(client, call, err, hint, ...) lav_fail_fetch((client)->job, err, (call)->request.shown, hint, __VA_ARGS__)

static const char *scrubbed(const LavHttpClient *client, const LavHttpCall *call, LavStr text) {
    return lav_secrets_scrub(&client->job->secrets, call->arena, text);
}

/* Destinations */

bool lav_call_is_home(const LavHttpCall *call) {
    return lav_origin_trusts(call->request.home, call->origin);
}

static LavStatus leave_home(LavHttpClient *client, LavHttpCall *call, LavError **err) {
    const LavSecrets *secrets = &client->job->secrets;
    if (!(call->request.url = lav_url_without_secrets(call->arena, call->request.url, secrets)))
        return lav_fail_nomem(err);
    const char *kept = call->request.body ? "the request's body" : lav_secret_in(secrets, lav_str(call->request.url));
    if (!kept) return LAV_OK;
    return FAIL(client, call, err, "If you trust that host, put it in the wrapper's location.",
                "it leads on to %s, which is not given %s", scrubbed(client, call, lav_str(call->origin)), kept);
}

static bool is_within_bounds(const LavFetchJob *job, const LavHttpCall *call) {
    if (!job->bounds || lav_hosts_allow(job->bounds->hosts, call->origin)) return true;
    LAV_EACH (url, job->bounds->urls) {
        LavFilled filled;
        if (lav_fill_setting(call->arena, url, LAV_IN_URL, (LavArguments){0}, &filled, NULL) != LAV_OK) continue;
        const char *origin =
            lav_url_origin(call->arena, lav_url_resolve(call->arena, "", lav_destination(filled.text)));
        if (origin && lav_origin_trusts(origin, call->origin)) return true;
    }
    return false;
}

static LavStatus fail_bounds(const LavHttpClient *client, const LavHttpCall *call, LavError **err) {
    LAV_TRY(lav_arena_status(call->arena, err));
    return lav_fail(err, LAV_ERR_DENIED, client->job->location.where,
                    "The operator can allow its host: `lavish serve --allow-host HOST[:PORT]`.",
                    "%s leads to %s, which is not among the hosts that may be fetched", call->request.shown,
                    scrubbed(client, call, lav_str(call->origin)));
}

LavStatus lav_call_aim(LavHttpClient *client, LavHttpCall *call, const char *url, LavError **err) {
    call->request.url = url;
    call->origin = lav_url_origin(call->arena, url);
    LAV_TRY(lav_arena_status(call->arena, err));
    if (!call->origin)
        return FAIL(client, call, err, NULL, "\"%s\" is no http or https URL", scrubbed(client, call, lav_str(url)));
    if (!is_within_bounds(client->job, call)) return fail_bounds(client, call, err);
    if (!call->request.home) call->request.home = call->origin;
    if (!(call->host = lav_host_at(client->job->hosts, call->origin))) return lav_fail_nomem(err);
    call->state = LAV_CALL_WAITING;
    call->due = 0;
    return lav_call_is_home(call) ? LAV_OK : leave_home(client, call, err);
}

static bool is_redirect(long status) {
    return (status >= LAV_HTTP_MOVED && status <= LAV_HTTP_SEE_OTHER) || status == LAV_HTTP_TEMPORARY_REDIRECT ||
           status == LAV_HTTP_PERMANENT_REDIRECT;
}

/* Browsers drop the body after a 301 or a 302 too. Here that would be another query, and so a wrong answer. */
static LavStatus follow(LavHttpClient *client, LavHttpCall *call, const char *location, LavError **err) {
    long status = call->transfer->reply.status;
    if (++call->redirects > MOST_REDIRECTS)
        return FAIL(client, call, err, NULL, "it redirects more than %d times", MOST_REDIRECTS);
    if (status == LAV_HTTP_SEE_OTHER) {
        call->request.method = "GET";
        call->request.body = NULL;
    }
    call->attempts--;
    return lav_call_aim(client, call, lav_url_resolve(call->arena, call->request.url, lav_str(location)), err);
}

/* Retrying */

/* Doubles, and is spread so that calls which failed together don't return together. */
static int64_t backoff(const LavHttpCall *call) {
    int64_t wait = FIRST_BACKOFF;
    for (unsigned i = 1; i < call->failures && wait < LONGEST_BACKOFF; i++) wait *= 2;
    if (wait > LONGEST_BACKOFF) wait = LONGEST_BACKOFF;
    return wait + (int64_t)(lav_hash_number((uintptr_t)call, (uint64_t)lav_now()) % (uint64_t)(wait / 4));
}

/* In milliseconds, by the server's clock. */
static int64_t time_until(const LavHttpReply *reply, int64_t then) {
    const char *date = lav_header_value(reply->headers, "Date");
    int64_t now = date ? lav_curl.getdate(date, NULL) : -1;
    int64_t wait = then * LAV_SECOND - (now < 0 ? lav_wall_time() : now * LAV_SECOND);
    return wait > 0 ? wait : 0;
}

/* The reset is a Unix time to some servers, and a count of seconds to others. */
static int64_t time_to_reset(const LavHttpReply *reply) {
    const char *text = lav_header_value(reply->headers, "X-RateLimit-Reset");
    if (!text || !lav_same_text(lav_header_value(reply->headers, "X-RateLimit-Remaining"), "0")) return 0;
    int64_t reset = strtoll(text, NULL, 10);
    if (reset < 0 || reset > UINT32_MAX) return 0;
    return (reset * LAV_SECOND > LAV_DAY ? time_until(reply, reset) : reset * LAV_SECOND) + FIRST_BACKOFF;
}

/* In milliseconds; 0 if it doesn't say. */
static int64_t retry_after(const LavHttpReply *reply) {
    const char *text = lav_header_value(reply->headers, "Retry-After");
    if (!text) return time_to_reset(reply);
    LavStr rest = lav_str(text);
    LavStr digits = lav_take_while(&rest, lav_ascii_is_digit);
    int seconds = INT32_MAX;
    if (digits.length && (!rest.length || *rest.data == '.')) {
        if (digits.length < sizeof "999999999") lav_take_number(&digits, digits.length, &seconds);
        return ((int64_t)seconds + (rest.length > 0)) * LAV_SECOND;
    }
    return time_until(reply, lav_curl.getdate(text, NULL));
}

static bool may_retry(const LavHttpClient *client, LavHttpCall *call) {
    return ++call->failures <= client->job->remote->retries;
}

/* Losing its turn, or its token, to other calls is not held against a call while those get somewhere. */
static void forgive(LavHttpCall *call) {
    uint64_t served = lav_host_served(call->host, false);
    if (served != call->served) call->failures = 0;
    call->served = served;
}

static void retry_in(LavHttpCall *call, int64_t wait) {
    call->state = LAV_CALL_WAITING;
    call->due = lav_now() + wait;
}

static const char *attempts_made(const LavHttpCall *call) {
    const char *text = call->attempts > 1 ? lav_format(call->arena, " (%u attempts)", call->attempts) : NULL;
    return text ? text : "";
}

static bool is_lasting(CURLcode code) {
    return code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE || code == CURLE_URL_MALFORMAT ||
           code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_WEIRD_SERVER_REPLY;
}

static const char *advice_on_failure(CURLcode code) {
    switch (code) {
    case CURLE_OPERATION_TIMEDOUT: return "If it is only slow, raise lav:timeout.";
    case CURLE_PEER_FAILED_VERIFICATION: return "To trust another authority, name its certificate in SSL_CERT_FILE.";
    default: return "Check that the server is up, and the location right.";
    }
}

static LavStatus judge_failure(LavHttpClient *client, LavHttpCall *call, CURLcode code, LavError **err) {
    /* These take long to learn, so they get one more chance at the most. */
    bool is_slow = code == CURLE_OPERATION_TIMEDOUT || code == CURLE_COULDNT_RESOLVE_HOST;
    if (code == CURLE_OUT_OF_MEMORY) return lav_fail_nomem(err);
    if (!is_lasting(code) && !(is_slow && call->has_timed_out) && may_retry(client, call)) {
        call->has_timed_out |= is_slow;
        retry_in(call, backoff(call));
        return LAV_OK;
    }
    return FAIL(client, call, err, advice_on_failure(code), "%s%s",
                scrubbed(client, call, lav_str(call->transfer->cause)), attempts_made(call));
}

static bool is_passing(long status) {
    return status == LAV_HTTP_TIMEOUT || (status >= LAV_HTTP_SERVER_ERROR && status != LAV_HTTP_NOT_IMPLEMENTED);
}

static LavStatus judge_refusal(LavHttpClient *client, LavHttpCall *call, LavError **err) {
    const LavHttpReply *reply = &call->transfer->reply;
    int64_t asked = retry_after(reply);
    bool is_throttled = reply->status == LAV_HTTP_TOO_MANY || (reply->status == LAV_HTTP_FORBIDDEN && asked);
    if (!is_throttled && !(client->is_passing ? client->is_passing(reply) : is_passing(reply->status))) return LAV_OK;
    if (asked > LONGEST_RETRY_AFTER)
        return FAIL(client, call, err, "Try again then. A lav:rateLimit or a lav:maxAge spares the server.",
                    "HTTP %ld, and the server asks to wait %.0f minutes", reply->status, (double)asked / LAV_MINUTE);
    if (is_throttled) forgive(call);
    if (!may_retry(client, call)) return LAV_OK;
    retry_in(call, asked ? asked : backoff(call));
    if (is_throttled || asked) lav_host_pause(call->host, call->due - lav_now());
    return LAV_OK;
}

/* A token that ran out is no failure of the server's, so even lav:retries 0 renews it. */
static void judge_rejection(LavHttpClient *client, LavHttpCall *call) {
    if (!client->signer || !client->signer->discard || !lav_call_is_home(call)) return;
    uint64_t served = lav_host_served(call->host, false);
    if (call->has_renewed && served == call->served) return;
    call->served = served;
    call->has_renewed = true;
    client->signer->discard(client->signer, call->mark);
    retry_in(call, 0);
}

LavStatus lav_call_judge(LavHttpClient *client, LavHttpCall *call, CURLcode code, LavError **err) {
    LavTransfer *transfer = call->transfer;
    const LavHttpReply *reply = &transfer->reply;
    call->state = LAV_CALL_ANSWERED;
    LAV_TRY(lav_arena_status(call->arena, err));
    if (transfer->fault) return lav_error_hand_over(err, &transfer->fault);
    if (code != CURLE_OK) return judge_failure(client, call, code, err);
    const char *location = lav_header_value(reply->headers, "Location");
    if (location && is_redirect(reply->status)) return follow(client, call, location, err);
    if (reply->status < LAV_HTTP_BAD_REQUEST && client->signer) lav_host_served(call->host, true);
    if (reply->status == LAV_HTTP_UNAUTHORIZED) judge_rejection(client, call);
    return judge_refusal(client, call, err);
}

/* Telling of a refusal */

static const char *advice_on_status(const LavHttpClient *client, const LavHttpCall *call) {
    long status = call->transfer->reply.status;
    const LavFetchJob *job = client->job;
    if (status == LAV_HTTP_UNAUTHORIZED || status == LAV_HTTP_FORBIDDEN) {
        if (!lav_call_is_home(call)) return "It led to another host, which is given no credentials.";
        return job->remote->auth.kind ? "Check the credentials of its lav:auth."
                                      : "If it needs credentials, add a lav:auth.";
    }
    if (status == LAV_HTTP_PROXY_UNAUTHORIZED) return "Give the proxy's URL a user and a password.";
    if (status == LAV_HTTP_TOO_MANY) return "Add a lav:rateLimit, or raise lav:retries.";
    if (is_passing(status)) return "Try again later, or raise lav:retries.";
    if (job->rows && strstr(call->request.url, "%2F")) return "If a value's slashes belong to the path, write {+name}.";
    if (job->rows) return lav_format(call->arena, "If that means no records, add lav:emptyOn %ld.", status);
    return "Check the wrapper's location and request.";
}

const char *lav_quote_reply(const LavHttpClient *client, const LavHttpCall *call) {
    const LavHttpReply *reply = &call->transfer->reply;
    LavStr start = lav_reply_bytes(call->arena, reply, 0, QUOTED);
    bool is_plain = strlen(start.data) == start.length && !lav_is_web_page(call->arena, reply);
    return is_plain ? scrubbed(client, call, start) : "";
}

LavStatus lav_fail_reply(const LavHttpClient *client, const LavHttpCall *call, LavError **err) {
    const LavHttpReply *reply = &call->transfer->reply;
    const char *words = lav_quote_reply(client, call);
    return FAIL(client, call, err, advice_on_status(client, call), "HTTP %ld%s%s%s", reply->status, attempts_made(call),
                *words ? ": " : "", words);
}

#include "source/http/auth.h"

#include "base/base64.h"
#include "base/clock.h"
#include "source/http/outcome.h"
#include "source/http/places.h"
#include "source/http/request.h"
#include "source/http/url.h"
#include "term/iri.h"

/* A token is renewed when this much of its life is over, so that none runs out on its way. */
enum { RENEWED_AT_PERCENT = 90 };

typedef struct {
    LavSigner signer; /* first, so that a pointer to it is one to the whole */
    LavFetchJob *job;
    const LavAuth *auth;
    const char *user, *secret;
    const char *authorization; /* the header's value */

    const char *token_url;
    const char *form; /* of the token's request, as a query */
    LavAccessToken *token;
    unsigned generation; /* of the token that is in `authorization` */
    LavHttpClient *client;
    LavHttpCall *call;
    bool posts_credentials; /* some servers don't take them in a header */
} Signer;

const char *lav_basic_credentials(LavSecrets *secrets, const char *user, const char *password) {
    const char *pair = user && password ? lav_format(secrets->arena, "%s:%s", user, password) : NULL;
    LavBuf digits = {0};
    lav_base64_encode(&digits, lav_str(pair));
    const char *encoded = lav_buf_finish(&digits, secrets->arena);
    if (!pair || !encoded) return NULL;
    lav_secrets_add(secrets, "the credentials", lav_str(encoded));
    return lav_format(secrets->arena, "Basic %s", encoded);
}

/* Tokens: RFC 6749, sections 2.3.1 and 4.4 */

static LavStatus ask_for_token(Signer *signer, LavError **err) {
    LavArena *arena = signer->call->arena;
    const char *form = signer->form;
    lav_arena_reset(arena);
    LavHttpRequest request = {
        .method = "POST",
        .url = signer->token_url,
        .shown = lav_remote_shown(arena, &lav_default_remote, signer->auth->token_url, (LavArguments){0})};
    LAV_PUSH(arena, &request.headers, (LavHeaderLine){.name = "Accept", .value = "application/json"});
    if (signer->posts_credentials) {
        form = lav_url_add(arena, form, "client_id", lav_str(signer->user));
        form = lav_url_add(arena, form, "client_secret", lav_str(signer->secret));
    } else {
        const char *value = lav_basic_credentials(&signer->job->secrets, lav_iri_encoded(arena, lav_str(signer->user)),
                                                  lav_iri_encoded(arena, lav_str(signer->secret)));
        LAV_PUSH(arena, &request.headers, (LavHeaderLine){"Authorization", value, .is_private = true});
    }
    if (!form || lav_arena_failed(arena) || lav_arena_failed(signer->job->arena)) return lav_fail_nomem(err);
    request.body = form + strlen("?");
    LavHttpCall *answered;
    LAV_TRY(lav_call_start(signer->client, signer->call, request, err));
    return lav_client_next(signer->client, &answered, err);
}

/* What is wrong with the reply is not quoted, since it may hold a token. */
static LavStatus take_token(Signer *signer, int64_t asked_at, LavError **err) {
    const LavHttpCall *call = signer->call;
    LavDocument document = lav_reply_document(call->arena, &call->transfer->reply, call->request.shown, "token.json");
    LavPlace places[] = {{.setting.text = "$.access_token"}, {.setting.text = "$.expires_in"}};
    LavStatus st = lav_places_read(call->arena, NULL, &document, &(LavSelection){0}, places, LAV_COUNT(places), NULL);
    LavStr text = places[0].value;
    if (st == LAV_ERR_NOMEM) return lav_fail_nomem(err);
    if (st != LAV_OK || !text.data)
        return lav_fail_fetch(signer->job, err, call->request.shown, "Check its lav:tokenUrl.",
                              "the reply is not JSON with an access_token");
    LavAccessToken *token = signer->token;
    if (!(token->text = lav_calloc(text.length + 1))) return lav_fail_nomem(err);
    memcpy(token->text, text.data, text.length);
    int64_t life = lav_place_number(places[1]);
    token->expires = life > 0 && life < INT32_MAX ? asked_at + life * LAV_SECOND * RENEWED_AT_PERCENT / 100 : INT64_MAX;
    token->generation++;
    return LAV_OK;
}

static LavStatus renew(Signer *signer, LavError **err) {
    const LavHttpReply *reply = &signer->call->transfer->reply;
    int64_t asked_at = lav_now();
    free(signer->token->text);
    signer->token->text = NULL;
    LAV_TRY(ask_for_token(signer, err));
    bool is_refused = reply->status >= LAV_HTTP_BAD_REQUEST && reply->status <= LAV_HTTP_FORBIDDEN;
    if (is_refused && !signer->posts_credentials) {
        signer->posts_credentials = true;
        LAV_TRY(ask_for_token(signer, err));
    }
    if (lav_http_succeeded(reply)) return take_token(signer, asked_at, err);
    LavStatus st = lav_fail_reply(signer->client, signer->call, err);
    if (is_refused) lav_hint(err, "Check its lav:clientId, lav:clientSecret and lav:scope.");
    return st;
}

static LavStatus use_token(Signer *signer, LavError **err) {
    LavAccessToken *token = signer->token;
    pthread_mutex_lock(&token->lock);
    LavStatus st = token->text && lav_now() < token->expires ? LAV_OK : renew(signer, err);
    if (st == LAV_OK && signer->generation != token->generation) {
        signer->generation = token->generation;
        signer->authorization = lav_format(signer->job->arena, "Bearer %s", token->text);
        lav_secrets_add(&signer->job->secrets, "the token", lav_str(token->text));
    }
    pthread_mutex_unlock(&token->lock);
    return st;
}

/* Calls that were refused together renew it once. */
static void discard_token(LavSigner *base, unsigned generation) {
    LavAccessToken *token = ((Signer *)base)->token;
    pthread_mutex_lock(&token->lock);
    if (token->generation == generation) token->expires = 0;
    pthread_mutex_unlock(&token->lock);
}

static LavStatus prepare_tokens(LavArena *arena, Signer *signer, LavError **err) {
    LavFetchJob *job = signer->job;
    LAV_TRY(lav_expand(arena, signer->auth->token_url, &signer->token_url, err));
    signer->form = "?grant_type=client_credentials";
    LAV_EACH (field, signer->auth->token_fields) {
        const char *pair;
        LAV_TRY(lav_expand(arena, field, &pair, err));
        LavStr name = lav_str_copy(arena, (LavStr){pair, strcspn(pair, "=")});
        signer->form = lav_url_with(arena, signer->form, name.data, lav_str(pair + name.length + 1));
    }
    LAV_TRY(lav_arena_status(arena, err));
    const char *key =
        lav_format(arena, "%s\n%s\n%s\n%s", signer->token_url, signer->form, signer->user, signer->secret);
    if (!key || !(signer->token = lav_hosts_token(job->hosts, key))) return lav_fail_nomem(err);
    signer->signer.discard = discard_token;
    LAV_TRY(lav_client_new(arena, job, NULL, &signer->client, err));
    return lav_call_new(arena, signer->client, &signer->call, err);
}

/* Signing */

static LavStatus sign(LavSigner *base, LavArena *arena, LavHttpRequest *attempt, unsigned *mark, LavError **err) {
    Signer *signer = (Signer *)base;
    const LavAuth *auth = signer->auth;
    if (auth->kind == LAV_AUTH_NONE) return LAV_OK;
    if (auth->kind == LAV_AUTH_OAUTH) LAV_TRY(use_token(signer, err));
    *mark = signer->generation;
    if (auth->key_parameter) {
        attempt->url = lav_url_with(arena, attempt->url, auth->key_parameter, lav_str(signer->secret));
        return lav_arena_status(arena, err);
    }
    LavHeaderLine header = {.name = auth->key_header ? auth->key_header : "Authorization",
                            .value = signer->authorization};
    return lav_request_add_header(arena, attempt, header, auth->secret.where, err);
}

LavStatus lav_signer_new(LavArena *arena, LavFetchJob *job, LavSigner **out, LavError **err) {
    const LavAuth *auth = &job->remote->auth;
    Signer *signer = LAV_NEW(arena, Signer);
    if (!signer) return lav_fail_nomem(err);
    *signer = (Signer){.signer.sign = sign, .job = job, .auth = auth};
    *out = &signer->signer;
    LAV_TRY(lav_expand(job->arena, auth->user, &signer->user, err));
    LAV_TRY(lav_expand(job->arena, auth->secret, &signer->secret, err));
    switch (auth->kind) {
    case LAV_AUTH_NONE: break;
    case LAV_AUTH_BEARER: signer->authorization = lav_format(job->arena, "Bearer %s", signer->secret); break;
    case LAV_AUTH_KEY: signer->authorization = signer->secret; break;
    case LAV_AUTH_BASIC:
        signer->authorization = lav_basic_credentials(&job->secrets, signer->user, signer->secret);
        break;
    case LAV_AUTH_OAUTH: return prepare_tokens(arena, signer, err);
    }
    return lav_arena_status(job->arena, err);
}

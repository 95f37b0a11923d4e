#include "server/guard.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/base64.h"
#include "server/router.h"
#include "term/cursor.h"

/* The token */

LavStatus guard_make_token(LavArena *arena, const char **out, LavError **err) {
    uint64_t random[2];
    if (getentropy(random, sizeof random) != 0) return lav_fail_errno(err, "make a token", NULL);
    *out = lav_format(arena, "%016" PRIx64 "%016" PRIx64, random[0], random[1]);
    return lav_arena_status(arena, err);
}

/* Its time tells nothing of how much is right. */
static bool is_token(const Call *call, LavStr given) {
    LavStr token = lav_str(call->server->token);
    volatile unsigned difference = given.length != token.length;
    for (size_t i = 0; i < given.length && i < token.length; i++)
        difference |= (unsigned char)(given.data[i] ^ token.data[i]);
    return !difference;
}

/* From "USER:PASSWORD" in base64. */
static LavStr basic_password(LavArena *arena, LavStr encoded) {
    LavStr pair = lav_base64_decode(arena, encoded);
    lav_take_until(&pair, ":");
    lav_take_char(&pair, ':');
    return pair;
}

/* A browser adds the cookie whoever wrote the page, so it counts only for our own. It may do the same with a password
 * that it remembers, so from elsewhere that opens the endpoint, and not the API. */
static bool has_token(const Call *call) {
    LavStr credentials = lav_str(call_header(call, "Authorization"));
    if (lav_take_word(&credentials, LAV_STR("Bearer "))) return is_token(call, lav_str_trim(credentials));
    if (lav_take_word(&credentials, LAV_STR("Basic ")) && !(call->foreign_origin && is_api_path(call->path)) &&
        is_token(call, basic_password(call->exchange.arena, lav_str_trim(credentials))))
        return true;
    const char *cookie = lav_MHD.lookup_connection_value(call->http, MHD_COOKIE_KIND, call->server->cookie);
    return cookie && !call->foreign_origin && is_token(call, lav_str(cookie));
}

/* Many clients send a password only when they are asked for one. The page's browser is not, for it would open a dialog.
 */
static LavStatus ask_for_token(Call *call, const char *cause, LavError **err) {
    if (!is_api_path(call->path) && call->route != &page_route)
        call_add_header(call, "WWW-Authenticate", "Basic realm=\"Lavish\"");
    call_add_header(call, "WWW-Authenticate", "Bearer realm=\"Lavish\"");
    return call_refuse(
        call, MHD_HTTP_UNAUTHORIZED, err,
        "Open the URL that `lavish serve` printed, or send its token as \"Authorization: Bearer TOKEN\".", "%s", cause);
}

LavStatus guard_sign_in(Call *call, LavError **err) {
    const Server *server = call->server;
    if (!is_token(call, lav_str(form_value(call->form, "token"))))
        return ask_for_token(call, "this is not the server's token, which is new at each start", err);
    call_add_header(
        call, "Set-Cookie",
        lav_format(call->exchange.arena, "%s=%s; Path=/; HttpOnly; SameSite=Lax", server->cookie, server->token));
    call_add_header(call, "Location", "./");
    call->exchange.status = MHD_HTTP_SEE_OTHER;
    return LAV_OK;
}

LavStatus guard_permit(Call *call, Access access, LavError **err) {
    if (!call->has_token && !call->server->listener.is_local)
        return ask_for_token(call, "every request needs the token, since the server is bound beyond loopback", err);
    if (access == ACCESS_READ) return LAV_OK;
    if (!call->server->settings->edits)
        return call_refuse(call, MHD_HTTP_FORBIDDEN, err, "Start it with `lavish serve --edit`.",
                           "the server is read-only");
    return call->has_token ? LAV_OK : ask_for_token(call, "a change needs the token", err);
}

/* Hosts and origins */

static bool is_among(LavStr text, Names names) {
    for (size_t i = 0; i < names.count; i++)
        if (lav_ascii_equal_in_any_case(text, lav_str(names.items[i]))) return true;
    return false;
}

/* Any port will do, for a tunnel or a proxy changes it. Empty if `authority` is more than a host and a port. */
static LavStr host_of(LavStr authority) {
    LavStr rest = authority;
    if (lav_take_char(&rest, '[')) lav_take_until(&rest, "]");
    lav_take_until(&rest, ":");
    LavStr host = {authority.data, authority.length - rest.length};
    if (lav_take_char(&rest, ':')) lav_take_while(&rest, lav_ascii_is_digit);
    return rest.length ? LAV_STR("") : host;
}

/* A page can make its own name stand for our address, and so get round the browser's rule of origins. No page can do
 * that with a number. */
static bool is_our_host(const Server *server, LavStr host) {
    HostKind kind = host_kind(host);
    if (kind == HOST_LOOPBACK || (kind == HOST_ELSEWHERE && !server->listener.is_local)) return true;
    return lav_ascii_equal_in_any_case(host, lav_str(server->listener.host)) ||
           lav_ascii_equal_in_any_case(host, lav_str(server->settings->address)) ||
           is_among(host, server->settings->names);
}

static bool is_own_origin(LavStr origin, const char *authority) {
    return (lav_take_word(&origin, LAV_STR("http://")) || lav_take_word(&origin, LAV_STR("https://"))) &&
           lav_ascii_equal_in_any_case(origin, lav_str(authority));
}

/* A picture or a script on another site's page is asked for without an origin. A link that is followed is welcome. */
static bool is_embedded_elsewhere(const Call *call) {
    const char *site = call_header(call, "Sec-Fetch-Site");
    return (lav_same_text(site, "cross-site") || lav_same_text(site, "same-site")) &&
           !lav_same_text(call_header(call, "Sec-Fetch-Dest"), "document");
}

static LavStatus check_origin(Call *call, const char *authority, LavError **err) {
    Names allowed = call->server->settings->origins;
    const char *origin = call_header(call, "Origin");
    if (origin ? is_own_origin(lav_str(origin), authority) : !is_embedded_elsewhere(call)) return LAV_OK;
    if (!origin || !(is_among(lav_str(origin), allowed) || is_among(LAV_STR("*"), allowed)))
        return call_refuse(call, MHD_HTTP_FORBIDDEN, err, "To allow it, start the server with --cors ORIGIN.",
                           "a page of %s may not use this server", origin ? origin : "another site");
    call->foreign_origin = origin;
    call_add_header(call, "Access-Control-Allow-Origin", origin);
    call_add_header(call, "Access-Control-Expose-Headers", "Lavish-Warning");
    return LAV_OK;
}

LavStatus guard_admit(Call *call, LavError **err) {
    const char *authority = call_header(call, "Host");
    if (!authority) return call_refuse(call, MHD_HTTP_BAD_REQUEST, err, NULL, "the request has no Host header");
    if (!is_our_host(call->server, host_of(lav_str(authority))))
        return call_refuse(call, MHD_HTTP_FORBIDDEN, err, "If it is, start the server with --server-name NAME.",
                           "\"%s\" is not known as a name of this server", authority);
    LAV_TRY(check_origin(call, authority, err));
    call->has_token = has_token(call);
    return LAV_OK;
}

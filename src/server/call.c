#include "server/call.h"

#include <inttypes.h>

#include "server/guard.h"
#include "server/media.h"
#include "server/reply.h"
#include "server/router.h"
#include "term/cursor.h"

void *call_begin(void *server, const char *target, struct MHD_Connection *http) {
    Connection *connection = lav_MHD.get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    LavArena *arena = connection ? lav_arena_new() : NULL;
    Call *call = arena ? LAV_NEW(arena, Call) : NULL;
    if (!call) {
        lav_arena_free(arena);
        return NULL;
    }
    *call = (Call){{.arena = arena}, server, http, connection, .target = lav_or_empty(lav_strdup(arena, target))};
    watch_request_begins(connection);
    return call;
}

void call_end(void *server, struct MHD_Connection *http, void **state, enum MHD_RequestTerminationCode code) {
    (void)server, (void)http, (void)code;
    Call *call = *state;
    if (!call) return;
    *state = NULL;
    watch_request_ends(call->connection);
    if (call->written.file) fclose(call->written.file);
    lav_buf_free(&call->written.text);
    lav_buf_free(&call->body);
    lav_buf_free(&call->json);
    /* The arena may own rows, which go before their workspace. */
    LavWorkspace *workspace = call->exchange.workspace;
    LavError *errors = call->errors, *warnings = call->warnings;
    lav_arena_free(call->exchange.arena);
    lav_workspace_free(workspace);
    lav_error_free(errors);
    lav_error_free(warnings);
}

/* The head */

static LavStatus check_body_size(Call *call, uint64_t size, LavError **err) {
    uint64_t most = call->server->settings->most_body;
    if (size <= most) return LAV_OK;
    return call_refuse(call, 413, err, "Send less, or start the server with a higher --max-body.",
                       "the request's body is over the limit of %" PRIu64 " bytes", most);
}

static LavStatus read_head(Call *call, LavError **err) {
    LavArena *arena = call->exchange.arena;
    LavStr rest = lav_str(call->target);
    if (!(call->path = lav_str_copy(arena, lav_take_until(&rest, "?")).data)) return lav_fail_nomem(err);
    LAV_TRY(guard_admit(call, err));
    lav_take_char(&rest, '?');
    LAV_TRY(form_read(arena, rest, &call->form, err));
    LAV_TRY(router_find(call, err));
    const char *length = call_header(call, "Content-Length");
    return length ? check_body_size(call, strtoull(length, NULL, 10), err) : LAV_OK;
}

/* The work */

/* The parser takes any text for a source's. */
static LavStatus parse_body(Call *call, LavJsonValue **out, LavError **err) {
    LavError *fault = NULL;
    LavStatus st = lav_json_parse(call->exchange.arena, lav_buf_str(&call->body), "<body>", out, &fault);
    if (st == LAV_OK) return LAV_OK;
    if (st != LAV_ERR_NOMEM) st = LAV_ERR_SYNTAX;
    lav_error_add(err, st, lav_error_where(fault), lav_error_hint(fault), "%s", lav_error_message(fault));
    lav_error_free(fault);
    return st;
}

static LavStatus read_json(Call *call, LavError **err) {
    static const LavJsonValue nothing = {.kind = LAV_JSON_OBJECT};
    LavJsonValue *value;
    call->exchange.body = &nothing;
    if (!call->body.length || !is_api_path(call->path)) return LAV_OK;
    if (!media_is(call_header(call, "Content-Type"), "application/json"))
        return call_refuse(call, MHD_HTTP_UNSUPPORTED_MEDIA_TYPE, err, "Send \"Content-Type: application/json\".",
                           "the request's body must be JSON");
    LAV_TRY(require_text(lav_buf_str(&call->body), "the request's body", err));
    LAV_TRY(parse_body(call, &value, err));
    call->exchange.body = value;
    if (value->kind == LAV_JSON_OBJECT) return LAV_OK;
    return call_refuse(call, MHD_HTTP_BAD_REQUEST, err, NULL, "the request's body must be a JSON object");
}

static void note_warning(void *call, const LavError *warning) {
    errors_copy(&((Call *)call)->warnings, warning);
}

static LavStatus share_workspace(Call *call, const LavWorkspaceOptions *opts, LavError **err) {
    current_update(call->server->current, false);
    LAV_TRY(
        current_share(call->server->current, opts, &call->exchange.workspace, &call->exchange.has_old_catalog, err));
    if (call->exchange.has_old_catalog && call->route != status_routes)
        lav_error_add(&call->warnings, LAV_ERR_MAPPING, LAV_NOWHERE, NULL,
                      "this is from the last good catalog; /api/status tells what is wrong with the files");
    return LAV_OK;
}

static LavStatus open_workspace(Call *call, LavError **err) {
    const Server *server = call->server;
    LavWorkspaceOptions opts = server->settings->workspace;
    opts.on_warning = note_warning;
    opts.on_progress = NULL;
    opts.context = call;
    opts.confined = true;
    opts.never_waits = call->route->access == ACCESS_READ;
    if (call->route->access != ACCESS_WRITE) return share_workspace(call, &opts, err);
    return workspace_reopen(server->root, &opts, &call->exchange.workspace, err);
}

static bool has_method(const Call *call, const char *method) {
    return strcmp(call->route->method, method) == 0;
}

/* What would be ignored is refused: a GET's parameters once its handler has shown which it takes, and the others'
 * before anything has changed. */
static LavStatus handle(Call *call, LavError **err) {
    Exchange *exchange = &call->exchange;
    if (!is_api_path(call->path) || has_method(call, "OPTIONS")) return call->route->handle(exchange, err);
    if (has_method(call, "GET") || has_method(call, "DELETE"))
        LAV_TRY(exchange_read(exchange, exchange->body, NULL, 0, err));
    if (has_method(call, "DELETE")) exchange_parameter(exchange, "revision");
    if (!has_method(call, "GET")) LAV_TRY(call_refuse_other_parameters(call, err));
    LAV_TRY(call->route->handle(exchange, err));
    return has_method(call, "GET") ? call_refuse_other_parameters(call, err) : LAV_OK;
}

static LavStatus work(Call *call, LavError **err) {
    const Route *route = call->route;
    LavJsonPen *json = call->exchange.json = LAV_NEW(call->exchange.arena, LavJsonPen);
    if (!json || call->body.failed) return lav_fail_nomem(err);
    json->out = &call->json;
    lav_json_begin(json, NULL, '{');
    LAV_TRY(read_json(call, err));
    LAV_TRY(open_workspace(call, err));
    watch_work_begins(call->connection, call->exchange.workspace,
                      route->access == ACCESS_READ ? call->server->settings->timeout_ms : 0);
    LavStatus st = handle(call, err);
    if (call->written.is_too_long) { /* whatever the handler made of it */
        lav_error_free(*err);
        *err = NULL;
        st = reply_check_size(call, UINT64_MAX, err);
    }
    /* So that the client's next request sees what this one wrote. */
    if (route->access == ACCESS_WRITE) current_update(call->server->current, true);
    return st == LAV_OK ? lav_arena_status(call->exchange.arena, err) : st;
}

/* A client that sends its body unasked hears no reply until it is done, so a refused body is read too, and dropped. */
static bool awaits_leave_to_send(const Call *call) {
    return lav_ascii_equal_in_any_case(lav_str(call_header(call, "Expect")), LAV_STR("100-continue"));
}

/* Is called with the head, then with each part of the body, and then with nothing. */
enum MHD_Result call_continue(void *server, struct MHD_Connection *http, const char *url, const char *method,
                              const char *version, const char *data, size_t *size, void **state) {
    (void)server, (void)http, (void)url;
    Call *call = *state;
    if (!call) return MHD_NO;
    if (!call->method) {
        call->method = method;
        call->version = version;
        call->outcome = read_head(call, &call->errors);
        return call->outcome != LAV_OK && awaits_leave_to_send(call) ? reply_send(call) : MHD_YES;
    }
    if (*size) {
        if (call->outcome == LAV_OK) call->outcome = check_body_size(call, call->body.length + *size, &call->errors);
        if (call->outcome == LAV_OK) lav_buf_add(&call->body, (LavStr){data, *size});
        *size = 0;
        return MHD_YES;
    }
    if (call->outcome == LAV_OK) call->outcome = work(call, &call->errors);
    return reply_send(call);
}

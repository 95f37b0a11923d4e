#include "server/reply.h"

#include <inttypes.h>

#include "server/notices.h"
#include "server/router.h"
#include "server/stream.h"

enum { UNPROCESSABLE = 422, MOST_WARNING_HEADERS = 5 };

/* A browser is to run only our own scripts, reach only us, and take text for text. Editors add styles as they go. */
static const Header precautions[] = {
    {"Content-Security-Policy", "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
                                "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "private, no-cache"},
    {"Vary", "Accept, Origin"},
};

LavStatus reply_check_size(Call *call, uint64_t size, LavError **err) {
    uint64_t most = call->server->settings->most_result;
    if (size <= most) return LAV_OK;
    return call_refuse(call, UNPROCESSABLE, err, "Ask for less, or start the server with a higher --max-result.",
                       "the result is over the limit of %" PRIu64 " bytes", most);
}

LavStatus reply_explain(const Call *call, LavStatus status, LavError **err) {
    Cancel cancel = watch_cancel_of(call->connection);
    if (status != LAV_ERR_INTERRUPTED || !cancel) return status;
    lav_error_free(*err);
    *err = NULL;
    if (cancel == CANCEL_TIME_IS_UP)
        return lav_fail(err, LAV_ERR_TIMEOUT, LAV_NOWHERE, "Ask for less, or start the server with a higher --timeout.",
                        "the request took longer than the limit of %g s", call->server->settings->timeout_ms / 1000.0);
    return lav_fail(err, status, LAV_NOWHERE, NULL, "%s",
                    cancel == CANCEL_STOPPING ? "the server is stopping"
                                              : "the client has closed its side of the connection");
}

/* Text from the request has a name such as <query>. */
static bool is_in_workspace(const LavError *error) {
    const char *file = error ? lav_error_file(error) : NULL;
    return file && *file != '<';
}

static unsigned status_of(const Call *call) {
    if (call->exchange.status) return call->exchange.status;
    switch (call->outcome) {
    case LAV_OK: return MHD_HTTP_OK;
    case LAV_ERR_USAGE: return MHD_HTTP_BAD_REQUEST;
    case LAV_ERR_SYNTAX:
    case LAV_ERR_QUERY: return is_in_workspace(call->errors) ? UNPROCESSABLE : MHD_HTTP_BAD_REQUEST;
    case LAV_ERR_DENIED: return MHD_HTTP_FORBIDDEN;
    case LAV_ERR_CONFLICT: return MHD_HTTP_CONFLICT;
    case LAV_ERR_MAPPING:
    case LAV_ERR_UNSUPPORTED: return UNPROCESSABLE;
    case LAV_ERR_IO:
    case LAV_ERR_SOURCE:
    case LAV_ERR_DRIFT: /* only a trusted request names sources of its own */
        return call->route && call->route->access != ACCESS_READ ? UNPROCESSABLE : MHD_HTTP_BAD_GATEWAY;
    case LAV_ERR_INTERRUPTED:
    case LAV_ERR_TIMEOUT: return MHD_HTTP_SERVICE_UNAVAILABLE;
    default: return MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
}

/* The content */

static void finish_json(Call *call) {
    exchange_put_notices(&call->exchange, "warnings", call->warnings);
    lav_json_end(call->exchange.json, '}');
    lav_buf_putc(&call->json, '\n');
    call->content = (Content){"application/json", .text = lav_buf_str(&call->json)};
}

static void describe_failure(Call *call) {
    LavJsonPen json = {.out = &call->json};
    lav_buf_free(&call->json);
    call->json = (LavBuf){0};
    if (is_api_path(call->path)) {
        call->exchange.json = &json;
        lav_json_begin(&json, NULL, '{');
        exchange_put_notices(&call->exchange, "errors", call->errors);
        finish_json(call);
        call->exchange.json = NULL;
        return;
    }
    for (const LavError *error = call->errors; error; error = lav_error_next(error))
        notice_write(call, error, "error", &call->json);
    call->content = (Content){"text/plain; charset=utf-8", .text = lav_buf_str(&call->json)};
}

/* A result format has no place for them. */
static void warn_in_headers(Call *call) {
    size_t count = 0;
    for (const LavError *warning = call->warnings; warning; warning = lav_error_next(warning))
        if (++count <= MOST_WARNING_HEADERS) call_add_header(call, "Lavish-Warning", notice_as_header(call, warning));
    if (count > MOST_WARNING_HEADERS)
        call_add_header(call, "Lavish-Warning",
                        lav_format(call->exchange.arena, "and %zu more", count - MOST_WARNING_HEADERS));
}

static void settle_content(Call *call) {
    if (call->outcome == LAV_OK && call->content.type) {
        warn_in_headers(call);
    } else if (call->outcome == LAV_OK) {
        finish_json(call);
        call->outcome = call->json.failed ? lav_fail_nomem(&call->errors)
                                          : reply_check_size(call, call->json.length, &call->errors);
    }
    call->outcome = reply_explain(call, call->outcome, &call->errors);
    if (call->outcome != LAV_OK) describe_failure(call);
}

/* The response */

static bool add_headers(struct MHD_Response *response, const Header *headers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (lav_MHD.add_response_header(response, headers[i].name, headers[i].value) != MHD_YES) return false;
    return true;
}

/* Without memory for the reply, the connection is closed. */
enum MHD_Result reply_send(Call *call) {
    settle_content(call);
    const Content *content = &call->content;
    call_add_header(call, "Content-Type", content->type);
    if (watch_is_draining(call->server->watch)) call_add_header(call, "Connection", "close");
    if (call->json.failed || lav_arena_failed(call->exchange.arena)) return MHD_NO;
    struct MHD_Response *response =
        content->stream ? stream_response(content->stream)
                        : lav_MHD.create_response_from_buffer(content->text.length, (void *)content->text.data,
                                                              MHD_RESPMEM_PERSISTENT);
    if (!response) return MHD_NO;
    bool is_ready = add_headers(response, precautions, LAV_COUNT(precautions)) &&
                    add_headers(response, call->headers.items, call->headers.count);
    enum MHD_Result result = is_ready ? lav_MHD.queue_response(call->http, status_of(call), response) : MHD_NO;
    lav_MHD.destroy_response(response);
    return result;
}

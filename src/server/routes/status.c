#include <inttypes.h>

#include "base/file.h"
#include "server/router.h"

static void put_limits(Exchange *exchange, const ServerSettings *settings) {
    LavJsonPen *json = exchange->json;
    lav_json_begin(json, "limits", '{');
    lav_json_put_count(json, "body_bytes", settings->most_body);
    lav_json_put_count(json, "result_bytes", settings->most_result);
    lav_json_put_raw(json, "seconds", lav_format(exchange->arena, "%.10g", settings->timeout_ms / 1000.0));
    lav_json_put_count(json, "connections", settings->most_connections);
    lav_json_end(json, '}');
}

static LavStatus get_status(Exchange *exchange, LavError **err) {
    (void)err;
    Call *call = call_of(exchange);
    const ServerSettings *settings = call->server->settings;
    LavJsonPen *json = exchange->json;
    LavError *faults = NULL;
    uint64_t stamp = current_state(call->server->current, &faults, &call->warnings);
    lav_json_put_text(json, "version", lav_version());
    lav_json_put_text(json, "workspace", lav_path_base(call->server->root));
    lav_json_put_text(json, "stamp", lav_format(exchange->arena, "%016" PRIx64, stamp));
    lav_json_put_flag(json, "editable", settings->edits);
    lav_json_put_flag(json, "authorized", call->has_token);
    lav_json_put_flag(json, "private", !call->server->listener.is_local);
    exchange_put_notices(exchange, "errors", faults);
    lav_error_free(faults);
    put_limits(exchange, settings);
    lav_json_begin(json, "hosts", '[');
    for (size_t i = 0; i < settings->workspace.host_count; i++)
        lav_json_put_text(json, NULL, settings->workspace.hosts[i]);
    lav_json_end(json, ']');
    lav_json_put_flag(json, "lake", settings->lake != NULL);
    return LAV_OK;
}

const Route status_routes[] = {{"GET", "/api/status", ACCESS_READ, get_status}, {0}};

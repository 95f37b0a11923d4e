#include "source/http/request.h"

#include "source/fetch/template.h"
#include "source/http/url.h"
#include "term/cursor.h"

LavStatus lav_request_add_header(LavArena *arena, LavHttpRequest *request, LavHeaderLine header, LavWhere where,
                                 LavError **err) {
    header.value = lav_str_copy(arena, lav_str_trim(lav_str(header.value))).data;
    if (!header.name || !header.value) return lav_fail_nomem(err);
    if (strpbrk(header.value, "\r\n"))
        return lav_fail(err, LAV_ERR_SOURCE, where, NULL, "the header %s would have a line break in it", header.name);
    return LAV_PUSH(arena, &request->headers, header) ? LAV_OK : lav_fail_nomem(err);
}

/* Splits "name: value" or "name=value", and fills the value. */
static LavStatus fill_pair(LavArena *arena, LavSetting setting, const char *mark, LavArguments arguments,
                           const char **name, LavFilled *value, LavError **err) {
    LavStr rest = lav_str(setting.text);
    if (!(*name = lav_str_copy(arena, lav_take_until(&rest, mark)).data)) return lav_fail_nomem(err);
    return lav_fill_setting(arena, (LavSetting){rest.data + 1, setting.where}, LAV_AS_IT_IS, arguments, value, err);
}

LavStatus lav_request_add_headers(LavArena *arena, LavSettings headers, LavArguments arguments, LavHttpRequest *request,
                                  LavError **err) {
    LAV_EACH (setting, headers) {
        const char *name;
        LavFilled value;
        LAV_TRY(fill_pair(arena, setting, ":", arguments, &name, &value, err));
        LavHeaderLine header = {name, value.text, .is_private = !value.is_own || lav_names_secret(lav_str(name))};
        if (!value.lacks_value) LAV_TRY(lav_request_add_header(arena, request, header, setting.where, err));
    }
    return LAV_OK;
}

static LavStatus add_query(LavArena *arena, LavSettings query, LavArguments arguments, LavHttpRequest *request,
                           LavError **err) {
    LAV_EACH (setting, query) {
        const char *name;
        LavFilled value;
        LAV_TRY(fill_pair(arena, setting, "=", arguments, &name, &value, err));
        if (!value.lacks_value) request->url = lav_url_add(arena, request->url, name, lav_str(value.text));
    }
    return LAV_OK;
}

static const char *type_of_body(const char *body) {
    LavStr rest = lav_str_trim(lav_str(body));
    if (lav_take_char(&rest, '{') || lav_take_char(&rest, '[')) return "application/json";
    return lav_take_char(&rest, '<') ? "application/xml" : "application/x-www-form-urlencoded";
}

static LavStatus add_body(LavArena *arena, LavSetting body, LavArguments arguments, LavHttpRequest *request,
                          LavError **err) {
    const char *type = lav_header_value(request->headers, "Content-Type");
    if (!type) {
        type = type_of_body(body.text);
        LAV_PUSH(arena, &request->headers, (LavHeaderLine){.name = "Content-Type", .value = type});
    }
    LavQuoting quoting = strcasestr(type, "json") || strcasestr(type, "graphql") ? LAV_IN_JSON
                         : strcasestr(type, "xml")                               ? LAV_IN_XML
                         : strcasestr(type, "urlencoded")                        ? LAV_IN_FORM
                                                                                 : LAV_AS_IT_IS;
    LavFilled filled;
    LAV_TRY(lav_fill_setting(arena, body, quoting, arguments, &filled, err));
    request->body = filled.text;
    return LAV_OK;
}

LavStatus lav_request_make(LavArena *arena, const LavFetchJob *job, LavArguments row, LavArgument position,
                           LavHttpRequest *out, LavError **err) {
    const LavRemote *remote = job->remote;
    LavArguments arguments = {0};
    if (position.name) LAV_PUSH(arena, &arguments, position);
    LAV_EACH (argument, row) LAV_PUSH(arena, &arguments, argument);
    LavFilled url;
    LAV_TRY(lav_fill_setting(arena, job->location, LAV_IN_URL, arguments, &url, err));
    *out = (LavHttpRequest){.method = remote->method, .url = lav_url_resolve(arena, "", lav_str(url.text))};
    LAV_TRY(add_query(arena, remote->query, arguments, out, err));
    LAV_TRY(lav_request_add_headers(arena, remote->headers, arguments, out, err));
    if (remote->body.text) LAV_TRY(add_body(arena, remote->body, arguments, out, err));
    if (position.value.data &&
        !lav_texts_have(lav_remote_placeholders(arena, remote, job->location), lav_str(position.name)))
        out->url = lav_url_with(arena, out->url, position.name, position.value);
    return lav_arena_status(arena, err);
}

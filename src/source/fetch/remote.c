#include "source/fetch/remote.h"

#include "base/ascii.h"
#include "base/buf.h"
#include "base/map.h"
#include "source/fetch/secrets.h"
#include "source/fetch/template.h"
#include "term/cursor.h"
#include "term/term.h"

const LavRemote lav_default_remote = {.method = "GET", .parallel = 10, .retries = 4};

static LavScheme scheme_at(LavStr text) {
    static const struct {
        const char *start;
        LavScheme scheme;
    } schemes[] = {{"http://", LAV_SCHEME_HTTP},
                   {"https://", LAV_SCHEME_HTTP},
                   {"postgresql://", LAV_SCHEME_POSTGRES},
                   {"postgres://", LAV_SCHEME_POSTGRES},
                   {"trino://", LAV_SCHEME_TRINO}};
    for (size_t i = 0; i < LAV_COUNT(schemes); i++)
        if (lav_take_word(&text, lav_str(schemes[i].start))) return schemes[i].scheme;
    bool is_nats = lav_take_text(&text, LAV_STR("nats://")) || lav_take_text(&text, LAV_STR("tls://"));
    return is_nats ? LAV_SCHEME_NATS : LAV_SCHEME_FILE;
}

LavScheme lav_scheme_of(LavArena *arena, const char *location) {
    char start[sizeof "postgresql://"];
    size_t length = 0;
    LavSettingPieces pieces;
    lav_pieces(arena, (LavSetting){.text = location}, &pieces, NULL);
    LAV_EACH (piece, pieces) {
        if (!piece.text.data) break;
        for (size_t i = 0; i < piece.text.length && length < sizeof start; i++) start[length++] = piece.text.data[i];
    }
    return scheme_at((LavStr){start, length});
}

LavScheme lav_scheme_written(const char *location) {
    while (lav_starts_with(location, "${") && lav_starts_with(location + strcspn(location, ":}"), ":-"))
        location += strcspn(location, ":") + strlen(":-");
    return scheme_at(lav_str(location));
}

LavExposure lav_exposure(LavArena *arena, const LavRemote *remote, LavSetting location) {
    const LavAuth *auth = &remote->auth;
    const LavSetting single[] = {location, remote->body, remote->proxy, auth->token_url};
    const LavSettings lists[] = {remote->headers, remote->query, auth->token_fields};
    LavExposure all = {0};
    for (size_t i = 0; i < LAV_COUNT(single); i++) LAV_PUSH(arena, &all, (LavExposed){.setting = single[i]});
    for (size_t i = 0; i < LAV_COUNT(lists); i++)
        LAV_EACH (setting, lists[i]) LAV_PUSH(arena, &all, (LavExposed){.setting = setting});
    LAV_PUSH(arena, &all, (LavExposed){auth->user, lav_user_is_key(auth)});
    LAV_PUSH(arena, &all, (LavExposed){auth->secret, true});
    return all;
}

const char *lav_remote_shown(LavArena *arena, const LavRemote *remote, LavSetting location, LavArguments arguments) {
    LavBuf text = {0};
    lav_buf_puts(&text, lav_show_setting(arena, location, arguments));
    LAV_EACH (parameter, remote->query) {
        lav_buf_putc(&text, strchr(lav_buf_str(&text).data, '?') ? '&' : '?');
        lav_buf_puts(&text, lav_show_setting(arena, parameter, arguments));
    }
    const char *shown = lav_buf_finish(&text, arena);
    LavStr password = shown ? lav_url_password(lav_str(shown)) : (LavStr){0};
    if (!password.length || lav_starts_with(password.data, "${")) return shown;
    return lav_format(arena, "%.*s…%s", (int)(password.data - shown), shown, password.data + password.length);
}

LavTexts lav_remote_placeholders(LavArena *arena, const LavRemote *remote, LavSetting location) {
    LavTexts names = {0};
    lav_add_placeholders(arena, location.text, &names);
    LAV_EACH (header, remote->headers) lav_add_placeholders(arena, header.text, &names);
    LAV_EACH (parameter, remote->query) lav_add_placeholders(arena, parameter.text, &names);
    lav_add_placeholders(arena, remote->body.text, &names);
    return names;
}

uint64_t lav_paging_hash(const LavRemote *remote) {
    const LavPaging *paging = &remote->paging;
    const char *texts[] = {
        paging->parameter,       paging->next.text,  paging->has_more.text,          paging->total.text,
        paging->page_count.text, paging->items.text, paging->first_cursor.value.data};
    const uint64_t numbers[] = {paging->kind, paging->first, paging->is_declined, paging->flag_marks_last,
                                remote->may_lack_records};
    uint64_t hash = 0;
    for (size_t i = 0; i < LAV_COUNT(texts); i++) hash = lav_hash(hash, lav_str(texts[i]));
    for (size_t i = 0; i < LAV_COUNT(numbers); i++) hash = lav_hash_number(hash, numbers[i]);
    LAV_EACH (status, remote->empty_on) hash = lav_hash_number(hash, status);
    return hash;
}

LavStr lav_destination(const char *url) {
    const char *at = url;
    while (*at && !lav_ascii_is_one_of(*at, "/?#")) {
        size_t variable = lav_variable_length(at);
        at += variable ? variable : lav_starts_with(at, "://") ? strlen("://") : 1;
    }
    return (LavStr){url, (size_t)(at - url)};
}

static void write_setting(LavBuf *out, size_t start, const char *name, const char *text) {
    if (!text) return;
    lav_buf_printf(out, "%slav:%s ", out->length > start ? " ; " : "", name);
    lav_write_quoted(out, lav_str(text));
}

void lav_paging_write(LavBuf *out, const LavPaging *paging) {
    static const char *const kinds[] = {
        [LAV_PAGING_PAGE] = "page", [LAV_PAGING_OFFSET] = "offset", [LAV_PAGING_CURSOR] = "cursor"};
    size_t start = out->length;
    if (paging->kind != LAV_PAGING_URL)
        write_setting(out, start, kinds[paging->kind], paging->parameter ? paging->parameter : "PARAMETER");
    if (paging->kind == LAV_PAGING_PAGE && !paging->first) lav_buf_puts(out, " ; lav:first 0");
    write_setting(out, start, "next", paging->next.text);
    write_setting(out, start, paging->flag_marks_last ? "isLast" : "hasMore", paging->has_more.text);
    write_setting(out, start, "total", paging->total.text);
    write_setting(out, start, "pageCount", paging->page_count.text);
}

#include "server/notices.h"

#include "lavish/confine.h"

static const char *kind_of(const LavError *notice) {
    static const char *const kinds[] = {[LAV_OK] = "note",
                                        [LAV_ERR_NOMEM] = "memory",
                                        [LAV_ERR_USAGE] = "usage",
                                        [LAV_ERR_IO] = "io",
                                        [LAV_ERR_SYNTAX] = "syntax",
                                        [LAV_ERR_MAPPING] = "mapping",
                                        [LAV_ERR_QUERY] = "query",
                                        [LAV_ERR_SOURCE] = "source",
                                        [LAV_ERR_DRIFT] = "drift",
                                        [LAV_ERR_ENGINE] = "engine",
                                        [LAV_ERR_DENIED] = "denied",
                                        [LAV_ERR_UNSUPPORTED] = "unsupported",
                                        [LAV_ERR_TIMEOUT] = "timeout",
                                        [LAV_ERR_CONFLICT] = "conflict",
                                        [LAV_ERR_INTERRUPTED] = "interrupted"};
    return kinds[lav_error_status(notice)];
}

/* It goes by the last good catalog, since the request's own handle may have none. */
const char *without_variables(const Call *call, const char *text) {
    LavWorkspace *workspace = NULL;
    char *concealed = NULL;
    if (!text || !strchr(text, '/')) return text;
    LavStatus st = current_share(call->server->current, NULL, &workspace, &(bool){false}, NULL);
    if (st == LAV_OK) st = lav_workspace_conceal(workspace, text, &concealed, NULL);
    lav_workspace_free(workspace);
    if (st != LAV_OK) lav_arena_fail(call->exchange.arena);
    if (st != LAV_OK || concealed) text = lav_or_empty(lav_strdup(call->exchange.arena, concealed));
    free(concealed);
    return text;
}

/* NULL stays NULL. */
static const char *without_root(const Call *call, const char *text) {
    const char *root = LAV_PHRASE(call->exchange.arena, "%s/", call->server->root);
    text = without_variables(call, text);
    if (!text || strlen(root) <= strlen("//")) return text;
    LavBuf out = {0};
    for (const char *found; (found = strstr(text, root)); text = found + strlen(root))
        lav_buf_add(&out, (LavStr){text, (size_t)(found - text)});
    lav_buf_puts(&out, text);
    return lav_or_empty(lav_buf_finish(&out, call->exchange.arena));
}

void exchange_put_notices(Exchange *exchange, const char *name, const LavError *errors) {
    const Call *call = call_of(exchange);
    LavJsonPen *json = exchange->json;
    lav_json_begin(json, name, '[');
    for (const LavError *notice = errors; notice; notice = lav_error_next(notice)) {
        LavWhere where = lav_error_where(notice);
        lav_json_begin(json, NULL, '{');
        lav_json_put_text(json, "kind", kind_of(notice));
        lav_json_put_text(json, "message", without_root(call, lav_error_message(notice)));
        lav_json_put_text(json, "hint", without_root(call, lav_error_hint(notice)));
        lav_json_put_text(json, "file", without_root(call, where.file));
        lav_json_put_count_if(json, "line", where.line, where.line);
        lav_json_put_count_if(json, "column", where.column, where.column);
        lav_json_end(json, '}');
    }
    lav_json_end(json, ']');
}

static void write_place(const Call *call, LavWhere where, LavBuf *out) {
    if (!where.file) return;
    lav_buf_puts(out, without_root(call, where.file));
    if (where.line) lav_buf_printf(out, ":%u", where.line);
    if (where.line && where.column) lav_buf_printf(out, ":%u", where.column);
    lav_buf_puts(out, ": ");
}

void notice_write(const Call *call, const LavError *notice, const char *label, LavBuf *out) {
    write_place(call, lav_error_where(notice), out);
    lav_buf_printf(out, "%s: %s\n", label, without_root(call, lav_error_message(notice)));
    if (lav_error_hint(notice)) lav_buf_printf(out, "hint: %s\n", without_root(call, lav_error_hint(notice)));
}

const char *notice_as_header(const Call *call, const LavError *notice) {
    enum { LONGEST = 400 }; /* a proxy may take no more than 4 KB of headers */
    LavBuf line = {0}, out = {0};
    write_place(call, lav_error_where(notice), &line);
    lav_buf_puts(&line, without_root(call, lav_error_message(notice)));
    for (size_t i = 0; i < line.length; i++) {
        unsigned char byte = (unsigned char)line.data[i];
        if (out.length >= LONGEST + ((byte & 0xC0) == 0x80 ? strlen("%80%80%80") : 0)) break; /* between characters */
        if (byte < ' ' || byte > '~' || byte == '%') {
            lav_buf_printf(&out, "%%%02X", byte);
        } else {
            lav_buf_putc(&out, (char)byte);
        }
    }
    out.failed |= line.failed;
    lav_buf_free(&line);
    return lav_buf_finish(&out, call->exchange.arena);
}

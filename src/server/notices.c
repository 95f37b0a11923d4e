#include "server/notices.h"

#include "base/words.h"
#include "term/cursor.h"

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
static const char *without_secrets(const Call *call, const char *text) {
    LavWorkspace *workspace = NULL;
    char *concealed = NULL;
    if (!text) return NULL;
    LavStatus st = current_share(call->server->current, NULL, &workspace, &(bool){false}, NULL);
    if (st == LAV_OK) st = lav_workspace_conceal(workspace, text, &concealed, NULL);
    lav_workspace_free(workspace);
    if (st != LAV_OK) lav_arena_fail(call->exchange.arena);
    if (st != LAV_OK || concealed) text = lav_or_empty(lav_strdup(call->exchange.arena, concealed));
    free(concealed);
    return text;
}

const char *without_root(const Call *call, const char *text) {
    const char *root = LAV_PHRASE(call->exchange.arena, "%s/", call->server->root);
    if (!text || strlen(root) <= strlen("//")) return text;
    return lav_replaced(call->exchange.arena, text, root, "");
}

static const char *for_client(const Call *call, const char *text) {
    return without_root(call, without_secrets(call, text));
}

void exchange_put_notices(Exchange *exchange, const char *name, const LavError *errors) {
    const Call *call = call_of(exchange);
    LavJsonPen *json = exchange->json;
    lav_json_begin(json, name, '[');
    for (const LavError *notice = errors; notice; notice = lav_error_next(notice)) {
        LavWhere where = lav_error_where(notice);
        lav_json_begin(json, NULL, '{');
        lav_json_put_text(json, "kind", kind_of(notice));
        lav_json_put_text(json, "message", for_client(call, lav_error_message(notice)));
        lav_json_put_text(json, "hint", for_client(call, lav_error_hint(notice)));
        lav_json_put_text(json, "file", for_client(call, where.file));
        lav_json_put_count_if(json, "line", where.line, where.line);
        lav_json_put_count_if(json, "column", where.column, where.column);
        lav_json_end(json, '}');
    }
    lav_json_end(json, ']');
}

static void put_finding(Call *call, const LavRows *rows, size_t column) {
    LavJsonPen *json = call->exchange.json;
    LavStr cell;
    cell.data = lav_rows_text(rows, column, &cell.length);
    const char *name = lav_rows_name(rows, column), *text = lav_str_copy(call->exchange.arena, cell).data;
    if (lav_rows_is_list(rows, column)) {
        lav_json_put_raw(json, name, text ? text : "[]");
    } else if (text && lav_ends_with(lav_rows_datatype(rows, column), "#integer")) {
        lav_json_put_raw(json, name, text);
    } else {
        lav_json_put_text(json, name, for_client(call, text));
    }
}

LavStatus exchange_put_findings(Exchange *exchange, const char *name, LavRows *rows, LavError **err) {
    LavStatus st;
    bool found;
    lav_json_begin(exchange->json, name, '[');
    while ((st = lav_rows_next(rows, &found, err)) == LAV_OK && found) {
        lav_json_begin(exchange->json, NULL, '{');
        for (size_t i = 0; i < lav_rows_width(rows); i++) put_finding(call_of(exchange), rows, i);
        lav_json_end(exchange->json, '}');
    }
    lav_json_end(exchange->json, ']');
    lav_rows_free(rows);
    return st;
}

static void write_place(const Call *call, LavWhere where, LavBuf *out) {
    if (!where.file) return;
    lav_buf_puts(out, for_client(call, where.file));
    if (where.line) lav_buf_printf(out, ":%u", where.line);
    if (where.line && where.column) lav_buf_printf(out, ":%u", where.column);
    lav_buf_puts(out, ": ");
}

void notice_write(const Call *call, const LavError *notice, const char *label, LavBuf *out) {
    write_place(call, lav_error_where(notice), out);
    lav_buf_printf(out, "%s: %s\n", label, for_client(call, lav_error_message(notice)));
    if (lav_error_hint(notice)) lav_buf_printf(out, "hint: %s\n", for_client(call, lav_error_hint(notice)));
}

const char *notice_as_header(const Call *call, const LavError *notice) {
    enum { LONGEST = 400 }; /* a proxy may take no more than 4 KB of headers */
    LavBuf line = {0}, out = {0};
    write_place(call, lav_error_where(notice), &line);
    lav_buf_puts(&line, for_client(call, lav_error_message(notice)));
    for (size_t i = 0; i < line.length; i++) {
        unsigned char byte = (unsigned char)line.data[i];
        size_t grace = lav_is_continuation(line.data[i]) ? strlen("%80%80%80") : 0; /* to end between characters */
        if (out.length >= LONGEST + grace) break;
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

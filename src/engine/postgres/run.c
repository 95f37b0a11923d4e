/* A statement's rows, by COPY. Unlike a cursor of the server's, that streams and still allows a parallel plan. */
#include "engine/postgres/server.h"
#include "term/cursor.h"

typedef struct {
    LavCursor cursor; /* first, so that a pointer to it is one to the whole */
    LavPgServer *server;
    LavDomains columns;
    LavValue *row;
    LavArena *scratch;
    char *line; /* libpq's, in which the row's texts are */
    bool has_ended;
} Rows;

LavStatus lav_pg_start_copy(LavPgConnection *connection, const char *sql, LavError **err) {
    const PGresult *result;
    if (!sql) return lav_fail_nomem(err);
    int sent = lav_pq.PQsendQueryParams(connection->server, sql, 0, NULL, NULL, NULL, NULL, 0);
    LAV_TRY(lav_pg_outcome(connection, sent, &result, err));
    return lav_pg_failed(result) ? lav_pg_fail(connection, result, err) : LAV_OK;
}

LavStatus lav_pg_end_copy(LavPgConnection *connection, LavError **err) {
    const PGresult *result;
    LAV_TRY(lav_pg_outcome(connection, true, &result, err));
    return result && lav_pq.PQresultStatus(result) == PGRES_COMMAND_OK ? LAV_OK : lav_pg_fail(connection, result, err);
}

/* Cells */

static char escaped_by(char letter) {
    static const char letters[] = "bfnrtv", meanings[] = "\b\f\n\r\t\v";
    const char *at = strchr(letters, letter);
    return *(at ? &meanings[at - letters] : &letter);
}

/* This and the next work in place. */
static LavStr unescape(char *cell, size_t length) {
    char *to = memchr(cell, '\\', length);
    if (!to) return (LavStr){cell, length};
    for (const char *from = to, *end = cell + length; from < end; from++, to++) {
        *to = *from;
        if (*from == '\\' && from + 1 < end) *to = escaped_by(*++from);
    }
    return (LavStr){cell, (size_t)(to - cell)};
}

static bool read_bytes(char *cell, size_t length, LavValue *out) {
    LavStr digits = {cell, length};
    size_t count = 0;
    if (!lav_take_text(&digits, LAV_STR("\\\\x"))) return false;
    for (uint32_t byte; lav_take_hex(&digits, 2, &byte);) cell[count++] = (char)byte;
    *out = (LavValue){LAV_VALUE_BLOB, .bytes = {cell, count}};
    return !digits.length;
}

static bool read_number(LavArena *scratch, LavStr text, LavType type, LavValue *out) {
    if (text.length && text.data[text.length - 1] == 'y') text = *text.data == '-' ? LAV_STR("-INF") : LAV_STR("INF");
    return lav_native_read(scratch, text, lav_datatype_of(type), NULL, 0, out);
}

/* Those of other years, and infinity, have another form. */
static bool read_moment(char *cell, size_t length, LavValue *out) {
    const size_t date = strlen("2020-03-01");
    if (length < date || cell[4] != '-' || !lav_ascii_is_digit(cell[length - 1])) return false;
    if (length > date) cell[date] = 'T';
    *out = (LavValue){LAV_VALUE_TEXT, .bytes = {cell, length}};
    return true;
}

/* Whether it comes with its zone depends on what the server has cast it to. */
static bool read_utc(LavArena *scratch, char *cell, size_t length, LavValue *out) {
    const LavStr zone = LAV_STR("+00");
    if (length > zone.length && memcmp(cell + length - zone.length, zone.data, zone.length) == 0) length -= zone.length;
    if (!read_moment(cell, length, out)) return false;
    out->bytes = lav_str(lav_format(scratch, "%.*sZ", (int)length, cell));
    return out->bytes.data != NULL;
}

static bool read_cell(LavArena *scratch, LavDomain domain, char *cell, size_t length, LavValue *out) {
    LavStr text = {cell, length};
    if (lav_str_equal(text, LAV_STR("\\N"))) return out->kind = LAV_VALUE_NULL, true;
    switch (domain.kind) {
    case LAV_DOMAIN_INTEGER: return read_number(scratch, text, LAV_TYPE_INTEGER, out);
    case LAV_DOMAIN_EXACT: return read_number(scratch, text, LAV_TYPE_DECIMAL, out);
    case LAV_DOMAIN_REAL: return read_number(scratch, text, LAV_TYPE_DOUBLE, out);
    case LAV_DOMAIN_TEXT: return *out = (LavValue){LAV_VALUE_TEXT, .bytes = unescape(cell, length)}, true;
    case LAV_DOMAIN_BYTES: return read_bytes(cell, length, out);
    case LAV_DOMAIN_DATE:
    case LAV_DOMAIN_DATE_TIME:
        return domain.odd ? read_utc(scratch, cell, length, out) : read_moment(cell, length, out);
    default: return false;
    }
}

/* Rows */

static LavStatus fail_cell(const Rows *rows, LavStr text, LavError **err) {
    enum { SHOWN = 40 };
    LAV_TRY(lav_arena_status(rows->scratch, err));
    return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, "Try --engine sqlite, which copies the rows.",
                    "%s gave \"%.*s\", which is not a value of its column", rows->server->base.backend.name,
                    (int)(text.length < SHOWN ? text.length : SHOWN), text.data);
}

static LavStatus read_row(const Rows *rows, size_t length, LavError **err) {
    char *cell = rows->line, *end = cell + length - 1;
    lav_arena_reset(rows->scratch);
    LAV_EACH (domain, rows->columns) {
        if (cell > end) return fail_cell(rows, LAV_STR(""), err);
        const char *tab = memchr(cell, '\t', (size_t)(end - cell));
        size_t size = (size_t)((tab ? tab : end) - cell);
        if (!read_cell(rows->scratch, domain, cell, size, &rows->row[domain_index]))
            return fail_cell(rows, (LavStr){cell, size}, err);
        cell += size + 1;
    }
    return LAV_OK;
}

/* `*line` is NULL after the last, once the server has said that all went well. */
static LavStatus take_line(LavPgServer *server, char **line, size_t *length, LavError **err) {
    LavPgConnection *connection = &server->connection;
    int size;
    while (!(size = lav_pq.PQgetCopyData(connection->server, line, true))) LAV_TRY(lav_pg_await_input(connection, err));
    if (size > 0) return *length = (size_t)size, LAV_OK;
    server->cursor = NULL;
    return size == -1 ? lav_pg_end_copy(connection, err) : lav_pg_fail(connection, NULL, err);
}

static void drop_line(void *object) {
    Rows *rows = object;
    lav_pq.PQfreemem(rows->line);
    rows->line = NULL;
}

static LavStatus next(LavCursor *cursor, const LavValue **row, LavError **err) {
    Rows *rows = (Rows *)cursor;
    size_t length = 0;
    *row = NULL;
    drop_line(rows);
    if (rows->has_ended) return LAV_OK;
    if (rows->server->cursor != cursor)
        return lav_fail(err, LAV_ERR_ENGINE, LAV_NOWHERE, NULL, "the rest of the rows from %s are lost",
                        rows->server->base.backend.name);
    LAV_TRY(take_line(rows->server, &rows->line, &length, err));
    if ((rows->has_ended = !rows->line)) return LAV_OK;
    LAV_TRY(read_row(rows, length, err));
    *row = rows->row;
    return LAV_OK;
}

LavStatus lav_pg_finish_cursor(LavPgServer *server, LavError **err) {
    while (server->cursor) {
        char *line = NULL;
        LAV_TRY(take_line(server, &line, &(size_t){0}, err));
        lav_pq.PQfreemem(line);
    }
    return LAV_OK;
}

LavStatus lav_pg_run_plan(LavBackend *backend, const char *sql, LavDomains columns, LavCursor **out, LavError **err) {
    LavPgServer *server = (LavPgServer *)backend;
    LavArena *arena = server->connection.arena;
    Rows *rows = LAV_NEW(arena, Rows);
    if (!rows || !lav_arena_own(arena, rows, drop_line)) return lav_fail_nomem(err);
    *rows = (Rows){.cursor.next = next,
                   .server = server,
                   .columns = columns,
                   .row = LAV_NEW_ARRAY(arena, LavValue, columns.count + 1),
                   .scratch = lav_inner_arena(arena)};
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_pg_finish_cursor(server, err));
    const char *copy = lav_format(arena, "COPY (%.*s\n) TO STDOUT", LAV_STR_ARGS(lav_pg_statement(sql)));
    LAV_TRY(lav_pg_start_copy(&server->connection, copy, err));
    server->cursor = *out = &rows->cursor;
    return LAV_OK;
}

LavStr lav_pg_statement(const char *sql) {
    LavStr text = lav_str(sql);
    while (text.length && lav_ascii_is_one_of(text.data[text.length - 1], "; \t\r\n")) text.length--;
    return text;
}

/* Shipments. A small one is written into the statement, which costs no round trip and works on a standby. Any other
 * becomes a temporary table, with statistics for the server's planner. */
#include "engine/postgres/server.h"

enum { SMALL_BYTES = 64 << 10, MOST_INLINE_BYTES = 32 << 20, CHUNK = 128 << 10 };

typedef struct {
    LavPgServer *server;
    LavCursor *rows;
    LAV_VEC(LavStoredColumn) columns; /* that are wanted */
    LavBuf sql, lines;                /* the rows so far: after VALUES, and for COPY */
} Delivery;

/* Inline */

static void write_tuple(Delivery *d, const LavValue *row) {
    bool gives_types = !d->sql.length;
    lav_buf_puts(&d->sql, gives_types ? "(" : ", (");
    LAV_EACH (column, d->columns) {
        if (column_index) lav_buf_puts(&d->sql, ", ");
        if (gives_types) lav_buf_puts(&d->sql, "CAST(");
        lav_dialect_constant(&d->sql, &lav_dialect_postgres, column.facts.domain,
                             row ? row[column_index] : (LavValue){LAV_VALUE_NULL});
        if (!gives_types) continue;
        lav_buf_puts(&d->sql, " AS ");
        lav_dialect_type(&d->sql, &lav_dialect_postgres, column.facts.domain);
        lav_buf_putc(&d->sql, ')');
    }
    lav_buf_putc(&d->sql, ')');
}

static void write_columns(LavBuf *out, const Delivery *d, bool with_types) {
    LAV_EACH (column, d->columns) {
        lav_buf_puts(out, column_index ? ", " : " (");
        lav_dialect_postgres.quote(out, column.name);
        if (!with_types) continue;
        lav_buf_putc(out, ' ');
        lav_dialect_type(out, &lav_dialect_postgres, column.facts.domain);
    }
    lav_buf_putc(out, ')');
}

static const char *spell_inline(Delivery *d) {
    bool is_empty = !d->sql.length;
    LavBuf out = {0};
    if (is_empty) write_tuple(d, NULL);
    lav_buf_puts(&out, "(SELECT * FROM (VALUES ");
    lav_buf_add(&out, lav_buf_str(&d->sql));
    lav_buf_puts(&out, ") AS shipped");
    write_columns(&out, d, false);
    lav_buf_puts(&out, is_empty ? " WHERE FALSE)" : ")");
    out.failed |= d->sql.failed;
    return lav_buf_finish(&out, d->server->connection.arena);
}

/* By COPY */

static void write_text(LavBuf *out, LavStr text) {
    if (!lav_buf_reserve(out, 2 * text.length)) return;
    char *to = out->data + out->length;
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        if (c == '\\' || c == '\t' || c == '\n' || c == '\r') *to++ = '\\';
        *to++ = (char)(c == '\n' ? 'n' : c == '\r' ? 'r' : c);
    }
    out->length = (size_t)(to - out->data);
}

static void write_bytes(LavBuf *out, LavStr bytes) {
    static const char digits[] = "0123456789abcdef";
    lav_buf_puts(out, "\\\\x");
    for (size_t i = 0; i < bytes.length; i++) {
        lav_buf_putc(out, digits[(unsigned char)bytes.data[i] >> 4]);
        lav_buf_putc(out, digits[bytes.data[i] & 0xF]);
    }
}

static void write_cell(LavBuf *out, LavDomain domain, LavValue value) {
    char room[LAV_DOMAIN_ROOM];
    if (value.kind == LAV_VALUE_NULL) {
        lav_buf_puts(out, "\\N");
    } else if (domain.kind == LAV_DOMAIN_INTEGER || domain.kind == LAV_DOMAIN_EXACT || domain.kind == LAV_DOMAIN_REAL) {
        lav_buf_add(out, lav_domain_numeral(domain, value, room));
    } else {
        (domain.kind == LAV_DOMAIN_BYTES ? write_bytes : write_text)(out, value.bytes);
    }
}

static void write_line(Delivery *d, const LavValue *row) {
    LAV_EACH (column, d->columns) {
        write_cell(&d->lines, column.facts.domain, row[column_index]);
        lav_buf_putc(&d->lines, column_index + 1 < d->columns.count ? '\t' : '\n');
    }
}

static LavStatus send_lines(Delivery *d, LavError **err) {
    LavPgConnection *connection = &d->server->connection;
    if (d->lines.failed) return lav_fail_nomem(err);
    LAV_TRY(lav_check_interrupt(connection->job->monitor, err));
    for (size_t sent = 0; sent < d->lines.length; sent += CHUNK) {
        size_t left = d->lines.length - sent;
        if (lav_pq.PQputCopyData(connection->server, d->lines.data + sent, left < CHUNK ? (int)left : CHUNK) != 1)
            return lav_pg_fail(connection, NULL, err);
        LAV_TRY(lav_pg_flush(connection, err));
    }
    d->lines.length = 0;
    return LAV_OK;
}

static LavStatus copy_rows(Delivery *d, LavError **err) {
    LavPgConnection *connection = &d->server->connection;
    for (const LavValue *row;;) {
        LAV_TRY(d->rows->next(d->rows, &row, err));
        if (!row) break;
        write_line(d, row);
        if (d->lines.length >= CHUNK) LAV_TRY(send_lines(d, err));
    }
    LAV_TRY(send_lines(d, err));
    if (lav_pq.PQputCopyEnd(connection->server, NULL) != 1) return lav_pg_fail(connection, NULL, err);
    return lav_pg_end_copy(connection, err);
}

/* Only these statements of ours run while the transaction can write. */
static LavStatus create_table(Delivery *d, const char **spelling, LavError **err) {
    LavPgConnection *connection = &d->server->connection;
    LavArena *arena = connection->arena;
    const char *name = LAV_PHRASE(arena, "pg_temp.lavish_%u", ++d->server->tables_created);
    const PGresult *result;
    LavBuf sql = {0};
    lav_buf_printf(&sql, "RELEASE SAVEPOINT reading; CREATE TEMPORARY TABLE %s", name);
    write_columns(&sql, d, true);
    lav_buf_printf(&sql, "; COPY %s FROM STDIN", name);
    const char *start = lav_buf_finish(&sql, arena), *end = lav_format(arena, "ANALYZE %s; " LAV_PG_ONLY_READ, name);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_pg_finish_cursor(d->server, err));
    LAV_TRY(lav_pg_run(connection, start, NULL, &result, err));
    LAV_TRY(copy_rows(d, err));
    *spelling = name;
    return lav_pg_run(connection, end, NULL, &result, err);
}

static LavStatus deliver(Delivery *d, const char **spelling, LavError **err) {
    bool may_create = d->server->may_create;
    while (d->sql.length <= (may_create ? SMALL_BYTES : MOST_INLINE_BYTES)) {
        const LavValue *row;
        LAV_TRY(d->sql.failed ? lav_fail_nomem(err) : d->rows->next(d->rows, &row, err));
        if (!row) return (*spelling = spell_inline(d)) ? LAV_OK : lav_fail_nomem(err);
        write_tuple(d, row);
        if (may_create) write_line(d, row);
    }
    return may_create ? create_table(d, spelling, err) : LAV_OK;
}

LavStatus lav_pg_receive_table(LavBackend *backend, const LavShipment *shipment, const char **spelling,
                               LavError **err) {
    Delivery d = {.server = (LavPgServer *)backend, .rows = shipment->rows};
    *spelling = NULL;
    LAV_EACH (column, shipment->table->columns)
        if (shipment->wanted[column_index] && !LAV_PUSH(d.server->connection.arena, &d.columns, column))
            return lav_fail_nomem(err);
    LavStatus st = deliver(&d, spelling, err);
    lav_buf_free(&d.sql);
    lav_buf_free(&d.lines);
    return st;
}

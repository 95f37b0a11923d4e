/* A statement's rows as native values. */
#include "base/base64.h"
#include "engine/trino/cluster.h"
#include "term/cursor.h"

typedef struct {
    LavCursor cursor; /* first, so that a pointer to it is one to the whole */
    LavTrinoStatement *statement;
    LavDomains columns;
    LavValue *row;
    LavArena *scratch;
} Rows;

static bool read_as(LavArena *scratch, LavStr text, LavType type, LavValue *out) {
    return lav_native_read(scratch, text, lav_datatype_of(type), NULL, 0, out);
}

static bool read_real(LavArena *scratch, const LavTrinoType *type, LavStr text, LavValue *out) {
    if (lav_str_is(text, "Infinity")) text = LAV_STR("INF");
    if (lav_str_is(text, "-Infinity")) text = LAV_STR("-INF");
    return read_as(scratch, text, lav_same_text(type->name, "real") ? LAV_TYPE_FLOAT : LAV_TYPE_DOUBLE, out);
}

/* A decimal comes as a string, and so keeps its digits. */
static bool read_cell(LavArena *scratch, LavDomain domain, const LavTrinoType *type, const LavJsonToken *cell,
                      LavValue *out) {
    *out = (LavValue){LAV_VALUE_NULL};
    if (cell->kind == LAV_JSON_NULL) return true;
    if (lav_json_is_container(cell->kind)) return false;
    switch (domain.kind) {
    case LAV_DOMAIN_INTEGER:
        return read_as(scratch, cell->text, cell->kind == LAV_JSON_BOOLEAN ? LAV_TYPE_BOOLEAN : LAV_TYPE_INTEGER,
                       out) &&
               out->kind == LAV_VALUE_INTEGER;
    case LAV_DOMAIN_EXACT: return read_as(scratch, cell->text, LAV_TYPE_DECIMAL, out);
    case LAV_DOMAIN_REAL: return read_real(scratch, type, cell->text, out);
    case LAV_DOMAIN_TEXT: *out = (LavValue){LAV_VALUE_TEXT, .bytes = cell->text}; return cell->kind == LAV_JSON_STRING;
    case LAV_DOMAIN_BYTES:
        *out = (LavValue){LAV_VALUE_BLOB, .bytes = lav_base64_decode(scratch, cell->text)};
        return out->bytes.data && lav_same_text(type->name, "varbinary");
    case LAV_DOMAIN_DATE: return read_as(scratch, cell->text, LAV_TYPE_DATE, out);
    case LAV_DOMAIN_DATE_TIME: return read_as(scratch, cell->text, LAV_TYPE_DATE_TIME, out);
    default: return false;
    }
}

static LavStatus next_row(LavCursor *cursor, const LavValue **row, LavError **err) {
    Rows *rows = (Rows *)cursor;
    const LavJsonToken *const *cells;
    *row = NULL;
    lav_arena_reset(rows->scratch);
    LAV_TRY(lav_trino_next(rows->statement, &cells, err));
    if (!cells) return LAV_OK;
    LAV_EACH (domain, rows->columns) {
        const LavTrinoColumn *column = &rows->statement->columns.items[domain_index];
        if (read_cell(rows->scratch, domain, column->type, cells[domain_index], &rows->row[domain_index])) continue;
        LAV_TRY(lav_arena_status(rows->scratch, err));
        return lav_trino_fail(rows->statement->session, err, "If a table has just changed, try again with --refresh.",
                              "column %zu of the result has a value that was not foreseen", domain_index + 1);
    }
    *row = rows->row;
    return LAV_OK;
}

LavStatus lav_cluster_run(LavBackend *backend, const char *sql, LavDomains columns, LavCursor **out, LavError **err) {
    LavCluster *cluster = (LavCluster *)backend;
    LavArena *arena = cluster->running;
    lav_arena_reset(arena);
    Rows *rows = LAV_NEW(arena, Rows);
    if (!rows) return lav_fail_nomem(err);
    *rows = (Rows){.cursor.next = next_row,
                   .columns = columns,
                   .row = LAV_NEW_ARRAY(arena, LavValue, columns.count + 1),
                   .scratch = lav_inner_arena(arena)};
    *out = &rows->cursor;
    const char *whole = lav_cluster_statement(arena, cluster, sql);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_trino_start(arena, cluster->session, whole, cluster->path, &rows->statement, err));
    if (!columns.count || rows->statement->columns.count == columns.count) return LAV_OK;
    return lav_trino_fail(cluster->session, err, NULL, "the result has %zu columns, not %zu",
                          rows->statement->columns.count, columns.count);
}

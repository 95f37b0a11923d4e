/* A small table inside a statement. Trino analyses each cell of a VALUES as an expression, which takes seconds for a
 * few thousand. So each column is one literal, in JSON, and UNNEST puts them side by side. */
#include "base/ascii.h"
#include "base/base64.h"
#include "base/json.h"
#include "engine/trino/cluster.h"

typedef struct {
    const char *name;
    LavDomain domain;
    LavBuf json;
    LavJsonPen pen;
} Column;
typedef LAV_VEC(Column *) Columns;

/* What the shipped tables may take of a statement. The rest is left for the plan. */
static size_t room_at(const LavCluster *cluster) {
    return cluster->longest_statement / 4 * 3;
}

void lav_cluster_limit(LavCluster *cluster, size_t longest_statement) {
    enum { USUAL_CELL = 8 };
    cluster->longest_statement = longest_statement;
    cluster->base.backend.most_cells = room_at(cluster) / USUAL_CELL;
}

/* All others travel as text. */
static bool is_integer(LavDomain domain) {
    return domain.kind == LAV_DOMAIN_INTEGER || domain.kind == LAV_DOMAIN_NULL;
}

/* Cells */

static LavStr text_of(LavArena *scratch, LavDomain domain, LavValue value) {
    char room[LAV_DOMAIN_ROOM];
    LavBuf text = {0};
    switch (domain.kind) {
    case LAV_DOMAIN_TEXT:
    case LAV_DOMAIN_DATE: return value.bytes.data ? value.bytes : LAV_STR("");
    case LAV_DOMAIN_BYTES: lav_base64_encode(&text, value.bytes); break;
    case LAV_DOMAIN_DATE_TIME:
        for (size_t i = 0; i < value.bytes.length; i++)
            lav_buf_putc(&text, (char)(value.bytes.data[i] == 'T' ? ' ' : value.bytes.data[i]));
        break;
    default: return lav_str_copy(scratch, lav_domain_numeral(domain, value, room));
    }
    return lav_str(lav_buf_finish(&text, scratch));
}

static void add_cell(LavArena *scratch, Column *column, LavValue value) {
    LavStr text = value.kind == LAV_VALUE_NULL ? (LavStr){0} : text_of(scratch, column->domain, value);
    if (is_integer(column->domain)) {
        lav_json_put_raw(&column->pen, NULL, text.data);
    } else {
        lav_json_put_str(&column->pen, NULL, text);
    }
}

/* Stops once they are longer than `room`. */
static LavStatus add_rows(LavArena *arena, Columns columns, LavCursor *rows, size_t room, bool *fits, LavError **err) {
    LavArena *scratch = lav_inner_arena(arena);
    if (!scratch) return lav_fail_nomem(err);
    for (*fits = true; *fits; lav_arena_reset(scratch)) {
        const LavValue *row;
        size_t length = 0;
        LAV_TRY(rows->next(rows, &row, err));
        if (!row) break;
        LAV_EACH (column, columns) {
            add_cell(scratch, column, row[column_index]);
            length += column->json.length;
        }
        *fits = length <= room;
    }
    return lav_arena_status(scratch, err);
}

/* The definition */

static Columns wanted_columns(LavArena *arena, const LavShipment *shipment) {
    Columns columns = {0};
    LAV_EACH (stored, shipment->table->columns) {
        Column *column = shipment->wanted[stored_index] ? LAV_NEW(arena, Column) : NULL;
        if (!column) continue;
        *column = (Column){stored.name, stored.facts.domain, .pen.out = &column->json};
        if (lav_own_buf(arena, &column->json) && LAV_PUSH(arena, &columns, column))
            lav_json_begin(&column->pen, NULL, '[');
    }
    return columns;
}

static void write_output(LavBuf *out, const Column *column, size_t index) {
    lav_buf_printf(out, column->domain.kind == LAV_DOMAIN_BYTES ? "CAST(from_base64(c%zu) AS " : "CAST(c%zu AS ",
                   index);
    lav_dialect_type(out, &lav_dialect_trino, column->domain);
    lav_buf_puts(out, ") AS ");
    lav_dialect_trino.quote(out, column->name);
}

static void write_array(LavBuf *out, Column *column) {
    lav_json_end(&column->pen, ']');
    lav_buf_puts(out, "CAST(json_parse(");
    lav_buf_quote(out, lav_str_trim(lav_buf_str(&column->json)), '\'');
    lav_buf_printf(out, ") AS ARRAY(%s))", is_integer(column->domain) ? "BIGINT" : "VARCHAR");
    out->failed |= column->json.failed;
}

static const char *definition_of(LavArena *arena, Columns columns) {
    LavBuf sql = {0};
    LAV_EACH (column, columns) {
        lav_buf_puts(&sql, column_index ? ", " : " AS (SELECT ");
        write_output(&sql, column, column_index);
    }
    LAV_EACH (column, columns) {
        lav_buf_puts(&sql, column_index ? ", " : " FROM UNNEST(");
        write_array(&sql, column);
    }
    LAV_EACH (column, columns) lav_buf_printf(&sql, "%sc%zu", column_index ? ", " : ") AS t (", column_index);
    lav_buf_puts(&sql, "))");
    return lav_buf_finish(&sql, arena);
}

/* A query that is split again sends the same tables again. */
static LavStatus keep(LavCluster *cluster, const char *definition, const char **spelling, LavError **err) {
    LavArena *arena = cluster->arena;
    LAV_EACH (table, cluster->shipped)
        if (lav_same_text(table.definition, definition)) return *spelling = table.name, LAV_OK;
    if (cluster->shipped_length + strlen(definition) > room_at(cluster)) return LAV_OK;
    LavShippedTable table = {lav_format(arena, "\"shipped:%zu\"", cluster->shipped.count + 1),
                             lav_strdup(arena, definition)};
    if (!table.name || !table.definition || !LAV_PUSH(arena, &cluster->shipped, table)) return lav_fail_nomem(err);
    cluster->shipped_length += strlen(definition);
    *spelling = table.name;
    return LAV_OK;
}

static LavStatus receive_in(LavArena *arena, LavCluster *cluster, const LavShipment *shipment, const char **spelling,
                            LavError **err) {
    bool fits;
    Columns columns = wanted_columns(arena, shipment);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(add_rows(arena, columns, shipment->rows, room_at(cluster), &fits, err));
    if (!fits) return LAV_OK;
    const char *definition = definition_of(arena, columns);
    return definition ? keep(cluster, definition, spelling, err) : lav_fail_nomem(err);
}

LavStatus lav_cluster_receive(LavBackend *backend, const LavShipment *shipment, const char **spelling, LavError **err) {
    LavArena *arena = lav_arena_new();
    *spelling = NULL;
    LavStatus st = arena ? receive_in(arena, (LavCluster *)backend, shipment, spelling, err) : lav_fail_nomem(err);
    lav_arena_free(arena);
    return st;
}

/* They join any WITH of its own. Around it as a subquery, they would cost it its order. */
const char *lav_cluster_statement(LavArena *arena, const LavCluster *cluster, const char *sql) {
    LavBuf text = {0};
    LAV_EACH (table, cluster->shipped)
        if (strstr(sql, table.name))
            lav_buf_printf(&text, "%s%s%s", text.length ? ",\n" : "WITH ", table.name, table.definition);
    bool has_with = text.length && lav_starts_with(sql, "WITH") && lav_ascii_is_space(sql[strlen("WITH")]);
    if (text.length) lav_buf_putc(&text, has_with ? ',' : '\n');
    lav_buf_puts(&text, has_with ? sql + strlen("WITH") : sql);
    return lav_buf_finish(&text, arena);
}

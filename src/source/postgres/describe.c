#include "source/postgres/describe.h"

#include "source/postgres/store.h"
#include "term/cursor.h"

#define TABLES                                                                                                         \
    "FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace "                             \
    "WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') "

static LavStatus list_tables(LavPgConnection *connection, LavTexts *tables, LavError **err) {
    static const char sql[] = "SELECT c.oid::regclass::text " TABLES "AND NOT c.relispartition AND n.nspname !~ '^pg_' "
                              "AND n.nspname <> 'information_schema' ORDER BY 1 LIMIT 100";
    const PGresult *result;
    LAV_TRY(lav_pg_run(connection, sql, NULL, &result, err));
    *tables = (LavTexts){0};
    for (int row = 0; row < lav_pq.PQntuples(result); row++)
        LAV_PUSH(connection->arena, tables, lav_pg_value(result, row, 0));
    return lav_arena_status(connection->arena, err);
}

static LavStatus only_table(LavPgConnection *connection, LavWhere where, const char **out, LavError **err) {
    LavTexts tables;
    LAV_TRY(list_tables(connection, &tables, err));
    if (tables.count == 1) return *out = tables.items[0], LAV_OK;
    return lav_fail_several_tables(connection->job, tables, where, err);
}

/* By its name, with or without its schema. Case counts only where it tells tables apart. */
static LavStatus find_table(LavPgConnection *connection, const LavSelection *selection, const char **out,
                            LavError **err) {
    /* The usual spelling is found by an index, however many tables there are. */
    static const char exactly[] =
        "SELECT c.oid::regclass::text " TABLES "AND c.relname IN ($1::text::name, split_part($1, '.', 2)::name) "
        "AND ($1 = c.relname AND pg_catalog.pg_table_is_visible(c.oid) OR $1 = n.nspname || '.' || c.relname)";
    static const char loosely[] =
        "SELECT c.oid::regclass::text, $1::text IN (c.relname::text, n.nspname || '.' || c.relname) " TABLES
        "AND (lower($1) = lower(c.relname) AND pg_catalog.pg_table_is_visible(c.oid) "
        "OR lower($1) = lower(n.nspname || '.' || c.relname) OR $1 = c.oid::regclass::text "
        "OR replace($1, '\"', '') IN (c.oid::regclass::text, n.nspname || '.' || c.relname)) ORDER BY 2 DESC";
    const PGresult *result;
    if (!selection->records) return only_table(connection, selection->where, out, err);
    LAV_TRY(lav_pg_run(connection, exactly, selection->records, &result, err));
    if (lav_pq.PQntuples(result) != 1) LAV_TRY(lav_pg_run(connection, loosely, selection->records, &result, err));
    int count = lav_pq.PQntuples(result);
    *out = count ? lav_pg_value(result, 0, 0) : NULL;
    if (count < 2 || lav_same_text(lav_pg_value(result, 0, 1), "t")) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, selection->where, "Spell it as one of them.", "\"%s\" may be %s or %s",
                    selection->records, *out, lav_pg_value(result, 1, 0));
}

static bool name_usual_type(LavPgColumn *column) {
    static const struct {
        unsigned oid;
        const char *name;
    } usual[] = {{LAV_PG_BOOL, "bool"},           {LAV_PG_INT2, "int2"},
                 {LAV_PG_INT4, "int4"},           {LAV_PG_INT8, "int8"},
                 {LAV_PG_FLOAT4, "float4"},       {LAV_PG_FLOAT8, "float8"},
                 {LAV_PG_NUMERIC, "numeric"},     {LAV_PG_DATE, "date"},
                 {LAV_PG_TIMESTAMP, "timestamp"}, {LAV_PG_TIMESTAMPTZ, "timestamptz"},
                 {LAV_PG_BPCHAR, "bpchar"},       {LAV_PG_TEXT, NULL},
                 {LAV_PG_VARCHAR, NULL},          {LAV_PG_UUID, NULL}};
    for (size_t i = 0; i < LAV_COUNT(usual); i++)
        if (usual[i].oid == column->type_oid) return column->type = usual[i].name, true;
    return false;
}

static LavStatus ask_for_types(LavPgConnection *connection, LavPgRelation *relation, LavError **err) {
    static const char sql[] =
        "SELECT CASE WHEN e.typcategory IN ('B', 'N', 'D') OR e.typname IN ('bytea', 'bpchar') THEN e.typname END, "
        "e.oid <> t.oid FROM unnest($1::oid[]) WITH ORDINALITY AS asked (oid, place) "
        "JOIN pg_catalog.pg_type t ON t.oid = asked.oid JOIN pg_catalog.pg_type e "
        "ON e.oid = CASE WHEN t.typname LIKE '\\_%' AND t.typelem <> 0 AND t.typdelim = ',' THEN t.typelem ELSE t.oid "
        "END "
        "ORDER BY place";
    LavBuf list = {0};
    lav_buf_putc(&list, '{');
    LAV_EACH (column, relation->columns) lav_buf_printf(&list, "%s%u", column_index ? "," : "", column.type_oid);
    lav_buf_putc(&list, '}');
    const char *oids = lav_buf_finish(&list, connection->arena);
    const PGresult *types;
    LAV_TRY(oids ? lav_pg_run(connection, sql, oids, &types, err) : lav_fail_nomem(err));
    for (int i = 0; i < (int)relation->columns.count; i++) {
        relation->columns.items[i].type = lav_pg_value(types, i, 0);
        relation->columns.items[i].is_array = lav_same_text(lav_pg_value(types, i, 1), "t");
    }
    return LAV_OK;
}

static LavStatus add_columns(LavPgConnection *connection, const PGresult *description, LavPgRelation *relation,
                             LavError **err) {
    bool all_are_usual = true;
    for (int i = 0; i < lav_pq.PQnfields(description); i++) {
        LavPgColumn column = {.name = lav_pq.PQfname(description, i),
                              .type_oid = lav_pq.PQftype(description, i),
                              .modifier = lav_pq.PQfmod(description, i),
                              .number = lav_pq.PQftablecol(description, i)};
        all_are_usual &= name_usual_type(&column);
        if (!LAV_PUSH(connection->arena, &relation->columns, column)) return lav_fail_nomem(err);
    }
    if (relation->table && relation->columns.count) relation->oid = lav_pq.PQftable(description, 0);
    return all_are_usual ? LAV_OK : ask_for_types(connection, relation, err);
}

/* A table or a column that is gone is drift. What else fails in another release's query is that release's affair. */
static LavStatus note_lack(LavPgConnection *connection, const PGresult *result, bool is_served, LavPgRelation *relation,
                           LavError **err) {
    const char *state = result ? lav_pq.PQresultErrorField(result, PG_DIAG_SQLSTATE) : NULL;
    relation->lacks_column = lav_same_text(state, "42703");
    if (!state || (is_served && !relation->lacks_column && !lav_same_text(state, "42P01")))
        return lav_pg_fail(connection, result, err);
    LavStr words = lav_str(lav_pq.PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY)), rest = words;
    lav_take_until(&rest, "\"");
    relation->lacks =
        lav_str_copy(connection->arena, lav_take_char(&rest, '"') ? lav_take_until(&rest, "\"") : words).data;
    LAV_TRY(lav_arena_status(connection->arena, err));
    return lav_pg_recover(connection, err);
}

static LavStatus describe_query(LavPgConnection *connection, const char *sql, bool is_served, LavPgRelation *relation,
                                LavError **err) {
    PGconn *server = connection->server;
    const PGresult *result;
    if (!sql) return lav_fail_nomem(err);
    LAV_TRY(lav_pg_outcome(connection, lav_pq.PQsendPrepare(server, "", sql, 0, NULL), &result, err));
    if (lav_pg_failed(result)) return note_lack(connection, result, is_served, relation, err);
    LAV_TRY(lav_pg_outcome(connection, lav_pq.PQsendDescribePrepared(server, ""), &result, err));
    if (lav_pg_failed(result)) return lav_pg_fail(connection, result, err);
    if (is_served && !lav_pq.PQnfields(result))
        return lav_fail_fetch(connection->job, err, connection->job->shown,
                              "Check its lav:records, which may only read.", "it gives no columns");
    return add_columns(connection, result, relation, err);
}

LavStatus lav_pg_describe(LavPgConnection *connection, const LavOutlook *outlook, LavPgLayout *layout, LavError **err) {
    const char *records = outlook->selection->records;
    LavPgRelation relation = {.records = records};
    LavStatus st = find_table(connection, outlook->selection, &relation.table, outlook->is_served ? err : NULL);
    if (st != LAV_OK && outlook->is_served) return st;
    if (st != LAV_OK && st != LAV_ERR_MAPPING) return lav_pg_fail(connection, NULL, err);
    if (st == LAV_OK && (relation.table || lav_is_sql_query(records + strspn(records, "( \n")))) {
        const char *sql = relation.table ? lav_format(connection->arena, "SELECT * FROM %s", relation.table) : records;
        LAV_TRY(describe_query(connection, sql, outlook->is_served, &relation, err));
    } else {
        relation.lacks = records ? records : "its one table";
    }
    if (relation.lacks && !relation.lacks_column) LAV_TRY(list_tables(connection, &layout->tables, err));
    return LAV_PUSH(connection->arena, &layout->relations, relation) ? LAV_OK : lav_fail_nomem(err);
}

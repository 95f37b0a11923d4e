/* The tables, primary keys and foreign keys that a database declares. They are asked for as any records would be. */
#include "evolve/bootstrap/schema.h"

/* Each query gives these, with a table's own row first, and then a row for each column of each constraint. */
enum { TABLE, KIND, PLACE, COLUMN, TARGET, TARGET_COLUMN, WIDTH };
static const char *const columns[WIDTH] = {"name", "kind", "place", "own", "target", "theirs"};

/* A virtual table has no page of its own, and keeps its data in tables that are named after it. */
static const char sqlite_query[] =
    "WITH t AS (SELECT name, type, rootpage FROM sqlite_schema m WHERE type IN ('table', 'view') "
    "AND substr(name, 1, 7) <> 'sqlite_' AND NOT EXISTS (SELECT 1 FROM sqlite_schema v WHERE v.type = 'table' "
    "AND v.rootpage = 0 AND substr(m.name, 1, length(v.name) + 1) = v.name || '_' "
    "AND m.sql LIKE 'CREATE TABLE ''%')) "
    "SELECT name, type AS kind, 0 AS place, NULL AS own, NULL AS target, NULL AS theirs, -2 AS id FROM t "
    "UNION ALL SELECT t.name, 'key', p.pk, p.name, NULL, NULL, -1 "
    "FROM (SELECT name FROM t WHERE rootpage > 0 LIMIT -1) t, pragma_table_info(t.name) p WHERE p.pk "
    "UNION ALL SELECT t.name, 'key', f.seq + 1, f.\"from\", f.\"table\", f.\"to\", f.id "
    "FROM (SELECT name FROM t WHERE rootpage > 0 LIMIT -1) t, pragma_foreign_key_list(t.name) f ORDER BY 1, 7, 3";

static const char postgres_query[] =
    "WITH t AS (SELECT c.oid, c.oid::regclass::text AS name, c.relkind FROM pg_catalog.pg_class c "
    "JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') "
    "AND NOT c.relispartition AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema') "
    "SELECT name, CASE WHEN relkind IN ('v', 'm') THEN 'view' ELSE 'table' END AS kind, 0::bigint AS place, "
    "NULL::text AS own, NULL::text AS target, NULL::text AS theirs, ''::text AS id FROM t "
    "UNION ALL SELECT t.name, 'key', p.place, a.attname::text, o.name, b.attname::text, k.conname::text "
    "FROM t JOIN pg_catalog.pg_constraint k ON k.conrelid = t.oid LEFT JOIN t o ON o.oid = k.confrelid "
    "CROSS JOIN unnest(k.conkey, k.confkey) WITH ORDINALITY AS p (own, theirs, place) "
    "JOIN pg_catalog.pg_attribute a ON a.attrelid = t.oid AND a.attnum = p.own "
    "LEFT JOIN pg_catalog.pg_attribute b ON b.attrelid = o.oid AND b.attnum = p.theirs "
    "WHERE k.contype = 'p' OR (k.contype = 'f' AND o.oid IS NOT NULL) ORDER BY 1, 7, 3";

typedef struct {
    LavRecordSink sink; /* first, so that a pointer to it is one to the whole */
    LavArena *arena;
    LavDeclaredTables *tables;
} Reader;

static void add_key_column(LavArena *arena, LavConstraints *constraints, const char *const *row) {
    if (lav_same_text(row[PLACE], "1")) LAV_PUSH(arena, constraints, (LavConstraint){.target = row[TARGET]});
    if (!constraints->count || !row[COLUMN]) return;
    LavConstraint *last = &constraints->items[constraints->count - 1];
    LAV_PUSH(arena, &last->columns, row[COLUMN]);
    if (row[TARGET_COLUMN]) LAV_PUSH(arena, &last->target_columns, row[TARGET_COLUMN]);
}

static LavStatus take_row(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    Reader *r = (Reader *)sink;
    const char *row[WIDTH];
    for (size_t i = 0; i < WIDTH; i++) row[i] = lav_str_copy(r->arena, lav_only_value(&record->fields[i])).data;
    LAV_TRY(lav_arena_status(r->arena, err));
    if (!row[TABLE]) return LAV_OK;
    if (!lav_same_text(row[KIND], "key")) {
        LAV_PUSH(r->arena, r->tables, (LavDeclaredTable){row[TABLE], .is_view = lav_same_text(row[KIND], "view")});
    } else if (r->tables->count) {
        add_key_column(r->arena, &r->tables->items[r->tables->count - 1].constraints, row);
    }
    return lav_arena_status(r->arena, err);
}

LavStatus lav_declared_tables(const LavWrapJob *job, const LavSite *site, LavDeclaredTables *out) {
    LavSelection selection = {.records = lav_site_has(job, site, LAV_SCHEME_POSTGRES) ? postgres_query : sqlite_query,
                              .member = job->given.member};
    Reader reader = {{take_row, job->monitor}, job->arena, out};
    LavDocuments documents;
    *out = (LavDeclaredTables){0};
    for (size_t i = 0; i < WIDTH; i++) LAV_PUSH(job->arena, &selection.fields, (LavFieldPath){.path = columns[i]});
    LAV_TRY(lav_arena_status(job->arena, job->err));
    LAV_TRY(lav_site_glance(job, site, &selection, &documents, job->err));
    return lav_source_read(documents.items, &selection, &reader.sink, job->err);
}

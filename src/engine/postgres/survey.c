/* What the server knows of the tables that a query reads: their columns, keys and sizes. */
#include <stdlib.h>

#include "base/ascii.h"
#include "base/map.h"
#include "engine/postgres/server.h"
#include "source/postgres/store.h"

typedef struct {
    LavServerTable table;
    LavPgRelation relation;
    LavPgDetail *details; /* by column */
    LavFetchJob *job;     /* that first named it */
    bool is_derived;      /* a view or a SELECT */
    bool is_trusted;      /* all its rows keep its constraints, unlike those of a foreign or an inherited table */
} Table;

typedef struct {
    LavPgServer *server;
    LavPgConnection *connection;
    LavArena *arena;
    LAV_VEC(Table *) tables;
} Survey;

/* Columns */

static bool shows_utc(const Survey *survey) {
    static const char *const zones[] = {"UTC", "Etc/UTC", "GMT", "Etc/GMT", NULL};
    return lav_ascii_is_any_of(lav_str(lav_pq.PQparameterStatus(survey->connection->server, "TimeZone")), zones);
}

static Table *table_of(Survey *survey, const LavPgRelation *relation) {
    LavArena *arena = survey->arena;
    LAV_EACH (known, survey->tables)
        if (lav_same_text(known->relation.records, relation->records)) return known;
    Table *t = LAV_NEW(arena, Table);
    LavPgDetail *details = LAV_NEW_ARRAY(arena, LavPgDetail, relation->columns.count);
    if (!t || !details || !LAV_PUSH(arena, &survey->tables, t)) return NULL;
    *t = (Table){.relation = *relation, .details = details, .job = survey->connection->job, .is_derived = true};
    t->table.from = relation->table
                        ? relation->table
                        : lav_format(arena, "(%.*s\n) AS records", LAV_STR_ARGS(lav_pg_statement(relation->records)));
    LAV_EACH (column, relation->columns) {
        LavNatural natural = lav_natural_of_sql(column.type);
        details[column_index] = (LavPgDetail){column, .shows_utc = shows_utc(survey)};
        const char *type = column.is_array ? "an array" : natural ? column.type : "text";
        LAV_PUSH(arena, &t->table.columns,
                 (LavServerColumn){column.name, type, .is_text = !natural, .detail = &details[column_index]});
    }
    return lav_arena_failed(arena) ? NULL : t;
}

/* Those that are served come first, since only their faults are errors. */
static LavStatus describe_source(Survey *survey, LavSurveyed *source, LavError **err) {
    LavOutlooks outlooks = source->job->outlooks;
    LavPgLayout layout = {0};
    survey->connection->job = source->job;
    for (int served = true; served >= false; served--) {
        LAV_EACH (outlook, outlooks) {
            if (outlook.is_served != served || !outlook.selection) continue;
            if (!lav_pg_relation(&layout, outlook.selection->records))
                LAV_TRY(lav_pg_describe(survey->connection, &outlook, &layout, err));
            const LavPgRelation *relation = lav_pg_relation(&layout, outlook.selection->records);
            if (!served || relation->lacks) continue;
            const Table *t = table_of(survey, relation);
            if (!t) return lav_fail_nomem(err);
            source->tables[outlook_index] = &t->table;
        }
    }
    LavBuf copy = {0};
    lav_store_layout(&copy, &layout);
    source->copy.length = copy.length;
    return (source->copy.data = lav_buf_finish(&copy, survey->arena)) ? LAV_OK : lav_fail_nomem(err);
}

/* The catalog. Each question's rows start with a table's OID. */

static bool is_true(const PGresult *result, int row, int column) {
    return lav_same_text(lav_pg_value(result, row, column), "t");
}

static size_t column_numbered(const Table *t, long number) {
    LAV_EACH (column, t->relation.columns)
        if (column.number == number) return column_index;
    return LAV_NO_COLUMN;
}

/* Once a table is rewritten, an earlier snapshot finds it empty. */
static const char about_tables[] =
    "SELECT oid, relkind, relhassubclass, relrowsecurity, has_table_privilege(oid, 'SELECT'), "
    "relfilenode <> pg_relation_filenode(oid), EXISTS (SELECT FROM pg_catalog.pg_foreign_table) "
    "FROM pg_catalog.pg_class WHERE oid";

static void note_table(Survey *survey, Table *t, const PGresult *result, int row) {
    enum { KIND = 1, HAS_CHILDREN, HAS_POLICIES, MAY_READ_ALL, IS_REWRITTEN, SOME_ARE_FOREIGN };
    char kind = *lav_pq.PQgetvalue(result, row, KIND);
    bool is_single = lav_ascii_is_one_of(kind, "rm") && !is_true(result, row, HAS_CHILDREN);
    bool is_local = is_single || (lav_ascii_is_one_of(kind, "rp") && !is_true(result, row, SOME_ARE_FOREIGN));
    t->is_derived = kind == 'v';
    t->is_trusted = is_single || (is_local && kind == 'p');
    if (is_local && !is_true(result, row, HAS_POLICIES))
        t->table.stamp = lav_hash_number(survey->server->stamp, t->relation.oid);
    if (is_single && is_true(result, row, MAY_READ_ALL))
        t->table.row_number = "('x' || encode(tidsend(ctid), 'hex'))::bit(48)::bigint";
    if (is_true(result, row, IS_REWRITTEN)) t->table.obstacle = "its table has just been rewritten";
}

/* A NOT NULL may be NOT VALID. */
static const char about_columns[] =
    "SELECT attrelid, attnum, attnotnull AND NOT EXISTS (SELECT FROM pg_catalog.pg_constraint "
    "WHERE conrelid = attrelid AND contype = 'n' AND NOT convalidated), collname, collisdeterministic, attcollation "
    "FROM pg_catalog.pg_attribute LEFT JOIN pg_catalog.pg_collation c ON c.oid = attcollation "
    "WHERE attnum > 0 AND attrelid";

static void note_column(Survey *survey, Table *t, const PGresult *result, int row) {
    enum { NUMBER = 1, NOT_NULL, COLLATION, IS_DETERMINISTIC, COLLATION_OID };
    size_t at = column_numbered(t, strtol(lav_pq.PQgetvalue(result, row, NUMBER), NULL, 10));
    const char *name = lav_pg_value(result, row, COLLATION), *oid = lav_pg_value(result, row, COLLATION_OID);
    if (at == LAV_NO_COLUMN) return;
    t->table.columns.items[at].not_null = t->is_trusted && is_true(result, row, NOT_NULL);
    bool is_default = !name || lav_same_text(name, "default");
    if (!is_default && !survey->server->collation && is_true(result, row, IS_DETERMINISTIC))
        survey->server->collation = oid;
    t->details[at].keeps_collation = is_default || lav_same_text(oid, survey->server->collation);
}

/* A deferred constraint holds of all that is committed, which is all that we see. */
static const char about_keys[] = "SELECT indrelid, indnkeyatts, indkey FROM pg_catalog.pg_index "
                                 "WHERE indisunique AND indisvalid AND indpred IS NULL AND indrelid";

static void note_key(Survey *survey, Table *t, const PGresult *result, int row) {
    enum { COUNT = 1, NUMBERS };
    LavColumnSet key = {0};
    char *numbers = lav_pq.PQgetvalue(result, row, NUMBERS);
    for (long left = strtol(lav_pq.PQgetvalue(result, row, COUNT), NULL, 10); left > 0; left--) {
        size_t at = column_numbered(t, strtol(numbers, &numbers, 10));
        if (at == LAV_NO_COLUMN || !LAV_PUSH(survey->arena, &key, at)) return; /* it is an expression */
    }
    if (t->is_trusted) LAV_PUSH(survey->arena, &t->table.keys, key);
}

static const struct {
    const char *sql;
    void (*note)(Survey *survey, Table *t, const PGresult *result, int row);
} questions[] = {{about_tables, note_table}, {about_columns, note_column}, {about_keys, note_key}};

static uint64_t estimate_in(const PGresult *plan) {
    const char *rows = NULL;
    for (const char *at = lav_pq.PQgetvalue(plan, 0, 0); (at = strstr(at, " rows=")); at++) rows = at;
    return rows ? strtoull(rows + strlen(" rows="), NULL, 10) : 0;
}

/* Explaining a table gives its size, and locks it against changes of its shape until the query ends. */
static const char *catalog_sql(const Survey *survey) {
    LavBuf sql = {0};
    LAV_EACH (t, survey->tables)
        if (t->relation.table) lav_buf_printf(&sql, "EXPLAIN SELECT FROM %s; ", t->relation.table);
    for (size_t i = 0; i < LAV_COUNT(questions); i++) {
        lav_buf_printf(&sql, "%s IN (0", questions[i].sql);
        LAV_EACH (t, survey->tables) lav_buf_printf(&sql, ", %u", t->relation.oid);
        lav_buf_puts(&sql, "); ");
    }
    lav_buf_puts(&sql, "SAVEPOINT lavish");
    return lav_buf_finish(&sql, survey->arena);
}

static LavStatus read_catalog(Survey *survey, LavError **err) {
    const char *sql = catalog_sql(survey);
    LavPgResults results;
    if (!sql) return lav_fail_nomem(err);
    LAV_TRY(lav_pg_results(survey->connection, lav_pq.PQsendQuery(survey->connection->server, sql), &results, err));
    const PGresult *last = results.count ? results.items[results.count - 1] : NULL, **result = results.items;
    LAV_EACH (t, survey->tables) {
        if (!t->relation.table || !last) continue;
        survey->connection->job = t->job;
        if (*result == last) break;
        t->table.rows = estimate_in(*result++);
    }
    if (lav_pg_failed(last)) return lav_pg_fail(survey->connection, last, err);
    for (size_t i = 0; i < LAV_COUNT(questions); i++, result++) {
        for (int row = 0; row < lav_pq.PQntuples(*result); row++) {
            unsigned long oid = strtoul(lav_pq.PQgetvalue(*result, row, 0), NULL, 10);
            LAV_EACH (t, survey->tables)
                if (t->relation.oid == oid) questions[i].note(survey, t, *result, row);
        }
    }
    return lav_arena_status(survey->arena, err);
}

/* Views and SELECTs. A plan may read one several times, and needs the same rows each time. */

/* Where rows tie, what these give depends on the order in which they come. DISTINCT ON is a Unique. */
static const char *picking_step(const char *plan) {
    static const struct {
        const char *node, *deed;
    } steps[] = {{"Limit  (", "limited"},
                 {" LIMIT ", "limited"}, /* on a foreign server */
                 {"Sample Scan on ", "sampled"},
                 {"WindowAgg  (", "put through a window function"},
                 {"Unique  (", "picked from among their equals"}};
    for (size_t i = 0; i < LAV_COUNT(steps); i++)
        if (strstr(plan, steps[i].node)) return steps[i].deed;
    return NULL;
}

static const char *text_of_plan(LavArena *arena, const PGresult *plan) {
    LavBuf text = {0};
    for (int row = 0; row < lav_pq.PQntuples(plan); row++) lav_buf_put_line(&text, lav_pq.PQgetvalue(plan, row, 0));
    return lav_buf_finish(&text, arena);
}

static bool has_reals(const Table *t) {
    LAV_EACH (column, t->relation.columns)
        if (lav_same_text(column.type, "float4") || lav_same_text(column.type, "float8")) return true;
    return false;
}

/* The last digits of a sum of doubles depend on the order too. A name that needs no quotes is a safe pattern. */
static LavStatus check_functions(Survey *survey, Table *t, const char *plan, LavError **err) {
    const char *sql = lav_format(
        survey->arena,
        "SELECT proname, prokind = 'a' FROM pg_catalog.pg_proc WHERE CASE WHEN provolatile <> 'v' AND (prokind <> 'a' "
        "OR proname IN ('count', 'min', 'max', 'every', 'bool_and', 'bool_or', 'bit_and', 'bit_or'%s)) THEN false "
        "WHEN strpos($1, quote_ident(proname) || '(') = 0 THEN false WHEN quote_ident(proname) <> proname THEN true "
        "ELSE $1 ~ ('[[:<:]]' || proname || '[(]') END",
        has_reals(t) ? "" : ", 'sum', 'avg'");
    const PGresult *found;
    if (!sql) return lav_fail_nomem(err);
    LAV_TRY(lav_pg_run(survey->connection, sql, plan, &found, err));
    if (lav_pq.PQntuples(found))
        t->table.obstacle = LAV_PHRASE(survey->arena, "its rows come from %s(), which %s", lav_pg_value(found, 0, 0),
                                       is_true(found, 0, 1) ? "may depend on the order of its input" : "is volatile");
    return LAV_OK;
}

/* Its plan shows all that is behind it, through any views. */
static LavStatus check_derived(Survey *survey, Table *t, LavError **err) {
    LavPgConnection *connection = survey->connection;
    const char *sql = lav_format(survey->arena, "EXPLAIN VERBOSE SELECT * FROM %s", t->table.from);
    const PGresult *plan;
    if (!sql) return lav_fail_nomem(err);
    connection->job = t->job;
    int sent = lav_pq.PQsendQueryParams(connection->server, sql, 0, NULL, NULL, NULL, NULL, 0);
    LAV_TRY(lav_pg_outcome(connection, sent, &plan, err));
    if (lav_pg_failed(plan)) {
        t->table.obstacle = "its lav:records can't be read as a subquery";
        return lav_pg_recover(connection, err);
    }
    t->table.rows = estimate_in(plan);
    const char *text = text_of_plan(survey->arena, plan);
    if (!text) return lav_fail_nomem(err);
    const char *deed = picking_step(text);
    if (!deed) return check_functions(survey, t, text, err);
    t->table.obstacle = LAV_PHRASE(survey->arena, "its rows are %s, which may come out differently each time", deed);
    return LAV_OK;
}

static LavStatus survey_all(Survey *survey, LavSurveyList sources, LavError **err) {
    LAV_EACH (source, sources) LAV_TRY(describe_source(survey, source, err));
    if (survey->tables.count) LAV_TRY(read_catalog(survey, err));
    LAV_EACH (t, survey->tables)
        if (t->is_derived) LAV_TRY(check_derived(survey, t, err));
    return lav_arena_status(survey->arena, err);
}

/* Plans are for no one wrapper, and may take as long as the most patient allows. */
static LavFetchJob *job_for_plans(LavFetchJob *first, LavSurveyList sources) {
    LavFetchJob *job = lav_memdup(first->arena, first, sizeof *first);
    if (!job) return first;
    job->name = NULL;
    LAV_EACH (source, sources) {
        const LavRemote *remote = source->job->remote;
        if (lav_pg_patience(remote) > lav_pg_patience(job->remote)) job->remote = remote;
    }
    return job;
}

LavStatus lav_pg_survey(LavDataServer *base, LavSurveyList sources, LavError **err) {
    LavPgServer *server = (LavPgServer *)base;
    LavPgConnection *connection = &server->connection;
    LavFetchJob *first = connection->job;
    LavStatus st = survey_all(&(Survey){server, connection, .arena = connection->arena}, sources, err);
    connection->job = job_for_plans(first, sources);
    if (lav_pq.PQtransactionStatus(connection->server) == PQTRANS_INERROR) lav_pg_recover(connection, NULL);
    return st;
}

#include "source/trino/describe.h"

#include "source/postgres/store.h"
#include "source/trino/values.h"
#include "term/cursor.h"

enum { MOST_LISTED = 100 };

/* Names */

/* As in SQL, `name` takes from the location's path what it lacks at its start. NULL unless that makes it whole. */
static const char *qualified(LavArena *arena, LavTexts path, LavTexts name) {
    if (name.count > LAV_TRINO_NAME_PARTS || path.count + name.count < LAV_TRINO_NAME_PARTS) return NULL;
    LavBuf text = {0};
    for (size_t i = 0, lacking = LAV_TRINO_NAME_PARTS - name.count; i < LAV_TRINO_NAME_PARTS; i++) {
        if (i) lav_buf_putc(&text, '.');
        lav_buf_quote(&text, lav_str(i < lacking ? path.items[i] : name.items[i - lacking]), '"');
    }
    return lav_buf_finish(&text, arena);
}

LavStatus lav_trino_name_relation(LavTrinoSession *session, const LavSelection *selection, LavTrinoRelation *out,
                                  LavError **err) {
    LavArena *arena = session->arena;
    LavTexts path = session->location.path;
    const char *records = selection->records;
    *out = (LavTrinoRelation){0};
    if (records && lav_is_sql_query(records + strspn(records, "( \n"))) {
        out->query = lav_str_copy(arena, lav_sqlite_statement(arena, records)).data;
        out->from = lav_format(arena, "(%s\n)", lav_or_empty(out->query));
        return lav_arena_status(arena, err);
    }
    if (records && path.count == LAV_TRINO_NAME_PARTS)
        return lav_fail(err, LAV_ERR_MAPPING, selection->where, "Keep one of them, or give a SELECT.",
                        "%s names a table, and so does lav:records", session->job->shown);
    out->from = qualified(arena, path, records ? lav_trino_name_parts(arena, records) : (LavTexts){0});
    LAV_TRY(lav_arena_status(arena, err));
    if (out->from || (!records && path.count == LAV_TRINO_TABLE)) return LAV_OK;
    return lav_fail(err, LAV_ERR_MAPPING, selection->where,
                    "Write " LAV_TRINO_EXAMPLE ", or give a SELECT with lav:records.",
                    "%s%s not name a catalog, a schema and a table", session->job->shown,
                    records ? " and its lav:records do" : " does");
}

/* The tables of the location's schema */

static LavStatus read_names(LavArena *scratch, LavTrinoSession *session, LavTexts *names, LavError **err) {
    LavTexts path = session->location.path;
    LavTrinoStatement *statement;
    LavBuf sql = {0};
    lav_buf_puts(&sql, "SHOW TABLES FROM ");
    lav_buf_quote(&sql, lav_str(path.items[LAV_TRINO_CATALOG]), '"');
    lav_buf_putc(&sql, '.');
    lav_buf_quote(&sql, lav_str(path.items[LAV_TRINO_SCHEMA]), '"');
    LAV_TRY(lav_trino_start(scratch, session, lav_buf_finish(&sql, scratch), path, &statement, err));
    for (const LavJsonToken *const *row; statement->columns.count && names->count < MOST_LISTED;) {
        LAV_TRY(lav_trino_next(statement, &row, err));
        if (!row) break;
        const char *name = lav_str_copy(session->arena, row[0]->text).data;
        if (name) LAV_PUSH(session->arena, names, name);
    }
    return lav_arena_status(session->arena, err);
}

static LavStatus list_tables(LavTrinoSession *session, LavTexts *names, LavError **err) {
    *names = (LavTexts){0};
    if (session->location.path.count <= LAV_TRINO_SCHEMA) return LAV_OK;
    LavArena *scratch = lav_arena_new();
    LavStatus st = scratch ? read_names(scratch, session, names, err) : lav_fail_nomem(err);
    lav_arena_free(scratch);
    return st;
}

static LavStatus only_table(LavTrinoSession *session, LavWhere where, const char **from, LavError **err) {
    LavTexts tables;
    LAV_TRY(list_tables(session, &tables, err));
    if (tables.count != 1) return lav_fail_several_tables(session->job, tables, where, err);
    return (*from = qualified(session->arena, session->location.path, tables)) ? LAV_OK : lav_fail_nomem(err);
}

/* Columns */

/* A table or a column that is gone is drift. What else fails in another release's query is that release's affair. */
static bool note_lack(LavArena *arena, const LavTrinoStatement *statement, bool is_served, LavPgRelation *relation) {
    if (!statement || !statement->error_name) return false;
    relation->lacks_column = lav_same_text(statement->error_name, "COLUMN_NOT_FOUND");
    if (is_served && !relation->lacks_column && !lav_same_text(statement->error_name, "TABLE_NOT_FOUND")) return false;
    LavStr words = lav_str(statement->error_words), rest = words;
    lav_take_until(&rest, "'");
    relation->lacks = lav_str_copy(arena, lav_take_char(&rest, '\'') ? lav_take_until(&rest, "'") : words).data;
    return true;
}

static LavStatus ask_columns(LavTrinoSession *session, bool is_served, LavTrinoRelation *relation, LavPgRelation *noted,
                             LavError **err) {
    LavArena *arena = session->arena;
    LavTrinoStatement *statement;
    LavError *fault = NULL;
    const char *sql = lav_format(arena, "SELECT * FROM %s LIMIT 0", relation->from);
    LavStatus st = lav_trino_columns(arena, session, sql, session->location.path, &statement, &fault);
    if (st == LAV_OK) return relation->columns = statement->columns, LAV_OK;
    if (!note_lack(arena, statement, is_served, noted)) return lav_error_append(err, fault), st;
    lav_error_free(fault);
    return lav_arena_status(arena, err);
}

static LavStatus find_relation(LavTrinoSession *session, const LavSelection *selection, LavTrinoRelation *out,
                               LavError **err) {
    LAV_TRY(lav_trino_name_relation(session, selection, out, err));
    return out->from ? LAV_OK : only_table(session, selection->where, &out->from, err);
}

static LavStatus find_columns(LavTrinoSession *session, const LavOutlook *outlook, LavTrinoRelation *relation,
                              LavPgRelation *noted, LavError **err) {
    LavError *fault = NULL;
    LavStatus st = find_relation(session, outlook->selection, relation, &fault);
    if (st == LAV_OK) return ask_columns(session, outlook->is_served, relation, noted, err);
    if (outlook->is_served || st != LAV_ERR_MAPPING) return lav_error_append(err, fault), st;
    lav_error_free(fault);
    noted->lacks = noted->records ? noted->records : "its one table";
    return LAV_OK;
}

LavStatus lav_trino_describe(LavTrinoSession *session, const LavOutlook *outlook, LavPgLayout *layout,
                             LavTrinoRelation *relation, LavError **err) {
    LavPgRelation noted = {.records = outlook->selection->records};
    if (!relation->columns.count) LAV_TRY(find_columns(session, outlook, relation, &noted, err));
    LAV_EACH (column, relation->columns) LAV_PUSH(session->arena, &noted.columns, lav_trino_copied_column(&column));
    if (noted.lacks && !noted.lacks_column && !layout->tables.count)
        LAV_TRY(list_tables(session, &layout->tables, err));
    LAV_PUSH(session->arena, &layout->relations, noted);
    return lav_arena_status(session->arena, err);
}

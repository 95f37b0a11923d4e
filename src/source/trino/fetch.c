/* Trino: the rows of a table or a query, in a copy like one of PostgreSQL's. */
#include "source/postgres/store.h"
#include "source/trino/describe.h"
#include "source/trino/values.h"

/* A query's columns may have no names, or the same. */
static const char *operand_of(LavArena *arena, const LavTrinoRelation *relation, size_t column) {
    if (relation->query) return LAV_PHRASE(arena, "c%zu", column);
    LavBuf name = {0};
    lav_buf_quote(&name, lav_str(relation->columns.items[column].name), '"');
    return lav_or_empty(lav_buf_finish(&name, arena));
}

/* A query is run as it is if it can be, since Trino drops the order of a subquery. */
static const char *select_from(LavArena *arena, const LavTrinoRelation *relation, const LavPgRelation *noted) {
    bool is_ready = relation->query;
    LAV_EACH (column, relation->columns) is_ready &= !lav_trino_needs_converting(column.type);
    if (is_ready) return relation->query;
    LavBuf sql = {0};
    LAV_EACH (column, relation->columns) {
        if (!noted->columns.items[column_index].is_fetched) continue;
        lav_buf_puts(&sql, sql.length ? ", " : "SELECT ");
        lav_trino_write_converted(&sql, column.type, operand_of(arena, relation, column_index));
    }
    lav_buf_printf(&sql, " FROM %s", relation->from);
    for (size_t i = 0; relation->query && i < relation->columns.count; i++)
        lav_buf_printf(&sql, "%s%s", i ? ", " : " AS t (", operand_of(arena, relation, i));
    if (relation->query) lav_buf_putc(&sql, ')');
    return lav_buf_finish(&sql, arena);
}

static bool is_as_described(LavTrinoColumns given, const LavTrinoRelation *relation, const LavPgRelation *noted) {
    size_t at = 0;
    LAV_EACH (column, relation->columns) {
        if (!noted->columns.items[column_index].is_fetched) continue;
        if (at == given.count) return false;
        const char *declared = given.items[at++].declared;
        if (!lav_trino_needs_converting(column.type) && !lav_same_text(column.declared, declared)) return false;
    }
    return at == given.count;
}

static LavStatus store_rows(LavTrinoStatement *statement, LavBuf *pending, LavError **err) {
    LavArena *scratch = lav_inner_arena(statement->arena);
    if (!scratch) return lav_fail_nomem(err);
    for (const LavJsonToken *const *row;; lav_arena_reset(scratch)) {
        LAV_TRY(lav_trino_next(statement, &row, err));
        if (!row) return lav_arena_status(scratch, err);
        LAV_EACH (column, statement->columns) {
            LavStr cell = lav_trino_cell(scratch, column.type, row[column_index]);
            LAV_TRY(lav_store_cell(statement->session->job, pending, column.name, cell, err));
        }
    }
}

static LavStatus stream(LavTrinoSession *session, const LavTrinoRelation *relation, const LavPgRelation *noted,
                        LavBuf *pending, LavError **err) {
    LavTrinoStatement *statement;
    const char *sql = select_from(session->arena, relation, noted);
    LAV_TRY(lav_trino_start(session->arena, session, sql, session->location.path, &statement, err));
    if (is_as_described(statement->columns, relation, noted)) return store_rows(statement, pending, err);
    return lav_trino_fail(session, err, "Try again.", "its columns changed while it was being read");
}

static LavStatus fetch_rows(LavArena *arena, LavFetchJob *job, LavBuf *pending, LavError **err) {
    LavTrinoSession *session;
    LavPgLayout layout = {0};
    LavTrinoRelation relation = {0};
    const LavOutlook *served = NULL;
    LAV_TRY(lav_trino_connect(arena, job, &session, err));
    LAV_EACH (outlook, job->outlooks) {
        if (outlook.is_served) served = &job->outlooks.items[outlook_index];
        if (outlook.is_served || !outlook.selection || lav_pg_relation(&layout, outlook.selection->records)) continue;
        LAV_TRY(lav_trino_describe(session, &outlook, &layout, &(LavTrinoRelation){0}, err));
    }
    LAV_TRY(lav_trino_describe(session, served, &layout, &relation, err));
    LavPgRelation *noted = &layout.relations.items[layout.relations.count - 1];
    lav_choose_columns(job, !relation.query, noted);
    lav_store_layout(pending, &layout);
    if (noted->is_fetched) LAV_TRY(stream(session, &relation, noted, pending, err));
    return lav_store_end(job, pending, err);
}

static LavStatus fetch(LavFetchJob *job, LavError **err) {
    LavArena *arena = lav_arena_new();
    LavBuf pending = {0};
    LavStatus st = arena ? fetch_rows(arena, job, &pending, err) : lav_fail_nomem(err);
    lav_buf_free(&pending);
    lav_arena_free(arena);
    return st;
}

const LavFetcherKind lav_fetcher_trino = {.fetch = fetch, .matches = lav_store_matches};

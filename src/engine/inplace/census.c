#include "engine/inplace/census.h"

/* A cluster takes several stages for each, and allows a statement only so many. */
enum { MOST_TABLES = 16 };

uint64_t lav_census_rows(LavDoubts *doubts) {
    return lav_doubted_value(doubts, "count(*)");
}

static void write_key(LavBuf *sql, const LavDoubts *doubts, LavColumnSet columns) {
    const LavDialect *dialect = doubts->backend->dialect;
    const LavServerColumn *all = doubts->table->columns.items;
    if (columns.count == 1) {
        dialect->quote(sql, all[columns.items[0]].name);
        return;
    }
    LAV_EACH (column, columns) {
        lav_buf_puts(sql, column_index ? " AND " : "CASE WHEN ");
        dialect->quote(sql, all[column].name);
        lav_buf_puts(sql, " IS NOT NULL");
    }
    LAV_EACH (column, columns) {
        lav_buf_puts(sql, column_index ? ", " : " THEN ROW(");
        dialect->quote(sql, all[column].name);
    }
    lav_buf_puts(sql, ") END");
}

bool lav_census_is_key(LavDoubts *doubts, LavColumnSet columns) {
    LavBuf sql = {0};
    write_key(&sql, doubts, columns);
    const char *key = lav_or_empty(lav_buf_finish(&sql, doubts->arena));
    return !lav_doubted_value(doubts, LAV_PHRASE(doubts->arena, "count(%s) - count(DISTINCT %s)", key, key));
}

/* Each table gives one row, and so does their product. */
static void add_table(LavBuf *sql, const LavDoubts *doubts, LavOpenDoubts *asked) {
    LavOpenDoubts open = lav_open_doubts(doubts);
    lav_buf_puts(sql, sql->length ? ", " : "SELECT * FROM ");
    LAV_EACH (doubt, open) {
        lav_buf_printf(sql, "%s%s AS c%zu", doubt_index ? ", " : "(SELECT ", doubt->question, asked->count);
        LAV_PUSH(doubts->arena, asked, doubt);
    }
    lav_buf_printf(sql, " FROM %s) AS t%zu", doubts->table->from, asked->count);
}

static LavStatus ask(LavArena *arena, LavBackend *backend, const char *sql, LavOpenDoubts asked, LavError **err) {
    LavDomains counts = {0};
    LavCursor *rows;
    const LavValue *row;
    LAV_EACH (doubt, asked) LAV_PUSH(arena, &counts, (LavDomain){.kind = LAV_DOMAIN_INTEGER});
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(backend->run(backend, sql, counts, &rows, err));
    LAV_TRY(rows->next(rows, &row, err));
    if (!row) return lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, "%s gave no counts of its rows", backend->name);
    LAV_EACH (doubt, asked) *doubt = (LavDoubt){doubt->question, true, (uint64_t)row[doubt_index].integer};
    while (row) LAV_TRY(rows->next(rows, &row, err));
    return LAV_OK;
}

LavStatus lav_take_census(LavDoubtsList list, LavError **err) {
    for (size_t next = 0; next < list.count;) {
        const LavDoubts *first = list.items[next];
        LavBuf sql = {0};
        LavOpenDoubts asked = {0};
        for (size_t tables = 0; next < list.count && tables < MOST_TABLES; next++) {
            if (!lav_open_doubts(list.items[next]).count) continue;
            add_table(&sql, list.items[next], &asked);
            tables++;
        }
        const char *text = lav_buf_finish(&sql, first->arena);
        LAV_TRY(asked.count ? ask(first->arena, first->backend, text, asked, err)
                            : lav_arena_status(first->arena, err));
    }
    return LAV_OK;
}

/* Which keys no two rows share. Only then is a merge a join of the releases, and not a sort of all their values. */
#include <inttypes.h>

#include "engine/duckdb/files/files.h"
#include "source/duckdb/rows.h"

enum { MOST_BITS = 1 << 28 };

typedef struct {
    LavArena *arena;
    LavDuckConnection *connection;
    const char *table;
} Asking;

/* `sql` gives one row of integers. NULL counts as 0. */
static LavStatus ask(const Asking *a, const char *sql, int64_t *answers, size_t count, LavError **err) {
    LavDuckRows *rows;
    const LavValue *row;
    LAV_TRY(lav_duck_select(a->arena, a->connection, sql, count, &rows, err));
    for (;;) {
        LAV_TRY(lav_duck_next(rows, &row, err));
        if (!row) return LAV_OK;
        for (size_t i = 0; i < count; i++) answers[i] = row[i].kind == LAV_VALUE_INTEGER ? row[i].integer : 0;
    }
}

static LavStatus by_hashing(const Asking *a, const LavMaker *node, bool *out, LavError **err) {
    LavBuf sql = {0};
    int64_t is_repeated = true;
    lav_buf_printf(&sql, "SELECT EXISTS (SELECT 1 FROM %s GROUP BY", a->table);
    for (size_t i = 0; i < node->space->key.count; i++) lav_buf_printf(&sql, "%s c%zu", i ? "," : "", node->key[i]);
    lav_buf_puts(&sql, " HAVING count(*) > 1");
    for (size_t i = 0; i < node->space->key.count; i++) lav_buf_printf(&sql, " AND c%zu IS NOT NULL", node->key[i]);
    lav_buf_putc(&sql, ')');
    LAV_TRY(ask(a, lav_buf_finish(&sql, a->arena), &is_repeated, 1, err));
    *out = !is_repeated;
    return LAV_OK;
}

/* Most keys are integers that lie close together, and a bit for each is ten times as fast. */
static LavStatus by_range(const Asking *a, const LavMaker *node, bool *out, LavError **err) {
    enum { COUNT, LEAST, GREATEST, FIGURES };
    size_t key = node->key[0];
    int64_t found[FIGURES] = {0}, distinct = 0;
    const char *sql = lav_format(a->arena, "SELECT count(c%zu), min(c%zu), max(c%zu) FROM %s", key, key, key, a->table);
    LAV_TRY(ask(a, sql, found, FIGURES, err));
    uint64_t span = (uint64_t)found[GREATEST] - (uint64_t)found[LEAST];
    if (span >= MOST_BITS) return by_hashing(a, node, out, err);
    sql = lav_format(a->arena,
                     "SELECT bit_count(bitstring_agg(c%zu, (%" PRId64 ")::BIGINT, (%" PRId64 ")::BIGINT)) FROM %s", key,
                     found[LEAST], found[GREATEST], a->table);
    if ((uint64_t)found[COUNT] <= span + 1) LAV_TRY(ask(a, sql, &distinct, 1, err));
    *out = distinct == found[COUNT];
    return LAV_OK;
}

LavStatus lav_find_unique_keys(LavDuckConnection *connection, const char *table, LavFileAccount *account,
                               LavError **err) {
    Asking a = {lav_arena_new(), connection, table};
    LavStatus st = a.arena ? LAV_OK : lav_fail_nomem(err);
    LAV_EACH (node, account->snapshot.wrapper->nodes) {
        if (st != LAV_OK || !node->has_key) continue;
        bool is_integer = node->space->key.count == 1 &&
                          account->snapshot.facts.columns[node->key[0]].domain.kind == LAV_DOMAIN_INTEGER;
        st = (is_integer ? by_range : by_hashing)(&a, node, &account->is_unique[node_index], err);
    }
    lav_arena_free(a.arena);
    return st;
}

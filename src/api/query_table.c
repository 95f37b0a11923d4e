/* A query's answer as a table: plain rows, whatever the form of the query. */
#include "api/query.h"

typedef struct {
    LavRows rows; /* first, so that a pointer to it is one to the whole */
    LavRows *answer;
    uint64_t left;
} Limited;

static LavStatus next_row(LavRows *rows, bool *found, LavError **err) {
    Limited *limited = (Limited *)rows;
    *found = false;
    LavStatus st = limited->left ? limited->answer->next(limited->answer, found, err) : LAV_OK;
    rows->cells = *found ? limited->answer->cells : NULL;
    limited->left -= *found;
    return st;
}

static void free_rows(LavRows *rows) {
    lav_rows_free(((Limited *)rows)->answer);
    free(rows);
}

static LavStatus read_answer(const LavTable *table, LavRows **out, LavError **err) {
    LavRows *answer;
    LAV_TRY(lav_query_run(table->state, &answer, err));
    Limited *limited = lav_calloc(sizeof *limited);
    if (!limited) {
        lav_rows_free(answer);
        return lav_fail_nomem(err);
    }
    limited->rows = (LavRows){.width = answer->width,
                              .names = answer->names,
                              .prefixes = answer->prefixes,
                              .monitor = answer->monitor,
                              .next = next_row,
                              .free = free_rows,
                              .releases = answer->releases};
    limited->answer = answer;
    limited->left = table->limit;
    *out = &limited->rows;
    return LAV_OK;
}

/* A variable has no type of its own; each of its values does. */
static LavStatus describe(const LavTable *table, LavArena *arena, LavTableColumns *out, LavError **err) {
    LavRows *answer;
    LAV_TRY(lav_query_run(table->state, &answer, err));
    for (size_t i = 0; i < answer->width; i++)
        LAV_PUSH(arena, out, (LavTableColumn){.name = lav_strdup(arena, answer->names[i])});
    lav_rows_free(answer);
    return lav_arena_status(arena, err);
}

static void free_query(void *query) {
    lav_query_free(query);
}

LavStatus lav_table_of_query(LavTable *table, LavWorkspace *workspace, const char *name, LavError **err) {
    LavQueryOptions opts = LAV_QUERY_OPTIONS_INIT;
    LavQuery *query;
    opts.strict = table->strict;
    LAV_TRY(lav_query_open(workspace, name, &opts, &query, err));
    table->read = read_answer;
    table->describe = describe;
    table->state = query;
    return lav_arena_own(table->arena, query, free_query) ? LAV_OK : lav_fail_nomem(err);
}

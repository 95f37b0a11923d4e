/* Times the way from a query's text to its SQL, within one process: rewrite WORKSPACE QUERY-FILE.
 * Prints a name and the median in milliseconds for each kind of plan. */
#include "api/workspace.h"
#include "base/file.h"
#include "clock.h"
#include "engine/run/prepare.h"
#include "engine/sql/sql.h"
#include "rewrite/walk/walk.h"

enum { RUNS = 201 };

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* With facts, it also finds what the query needs, as is done to get them. */
static LavStatus rewrite(LavArena *arena, const LavModel *model, LavStr text, const LavFacts *facts, LavError **err) {
    const LavPlanOptions options = {0};
    LavParsedQuery query;
    LavPlan plan;
    LavSql sql;
    LAV_TRY(lav_query_parse(arena, model, text, "query", NULL, &query, err));
    if (facts) LAV_TRY(lav_plan_needs(arena, model, query.algebra, &options, NULL, &(LavNeeds){0}, err));
    LAV_TRY(lav_plan(arena, model, query.algebra, &options, facts, &plan, err));
    return lav_sql_write(&plan.builder, plan.root, &lav_dialect_sqlite, LAV_SQL_TO_RUN, &sql, err);
}

static LavStatus measure(const char *name, const LavModel *model, LavStr text, const LavFacts *facts, LavError **err) {
    double times[RUNS];
    for (size_t i = 0; i < RUNS; i++) {
        double start = milliseconds();
        LavArena *arena = lav_arena_new();
        LavStatus st = arena ? rewrite(arena, model, text, facts, err) : lav_fail_nomem(err);
        lav_arena_free(arena);
        LAV_TRY(st);
        times[i] = milliseconds() - start;
    }
    qsort(times, RUNS, sizeof *times, compare_times);
    printf("%s %.4f\n", name, times[RUNS / 2]);
    return LAV_OK;
}

static LavStatus run(LavArena *arena, LavWorkspace *workspace, const char *file, LavError **err) {
    LavRequest request = {0};
    LavStr text;
    LavParsedQuery query;
    LavPrepared prepared;
    LAV_TRY(lav_workspace_model(workspace, &request.model, err));
    LAV_TRY(lav_file_read(arena, file, &text, err));
    LAV_TRY(lav_query_parse(arena, request.model, text, file, NULL, &query, err));
    request.algebra = query.algebra;
    LAV_TRY(lav_prepare(arena, &request, &prepared, err));
    LAV_TRY(measure("over merged tables", request.model, text, &prepared.facts, err));
    return measure("over the wrappers, without facts", request.model, text, NULL, err);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: rewrite WORKSPACE QUERY-FILE\n", stderr);
        return 2;
    }
    LavError *err = NULL;
    LavWorkspace *workspace = NULL;
    LavArena *arena = lav_arena_new();
    LavStatus st = arena ? lav_workspace_open(argv[1], NULL, &workspace, &err) : lav_fail_nomem(&err);
    if (st == LAV_OK) st = run(arena, workspace, argv[2], &err);
    if (st != LAV_OK) fprintf(stderr, "rewrite: %s\n", lav_error_message(err));
    lav_error_free(err);
    lav_arena_free(arena);
    lav_workspace_free(workspace);
    return st != LAV_OK;
}

/* Calls of the evaluator in other engines' SQL. tests/engines/test_calls.py runs them. */
#include "api/workspace.h"
#include "engine/run/prepare.h"
#include "engine/sql/ability.h"
#include "engine/sql/calls/calls.h"
#include "rewrite/walk/walk.h"
#include "unit/plan/club.h"

typedef struct {
    const LavScalar *call;
    const LavDomain *domains;
} Call;

static void find_call(void *found, const LavRel *rel) {
    LAV_EACH (def, rel->defs) {
        if (def.value && def.value->call && !*(const LavScalar **)found) *(const LavScalar **)found = def.value;
    }
}

static Call call_for(const char *expression) {
    const char *text =
        lav_format(arena, "SELECT (%s AS ?v) { ?p :name ?name ; :height ?height ; :goals ?goals }", expression);
    LavRequest request = {0};
    LavParsedQuery query;
    LavPrepared prepared;
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_model(open_club(), &request.model, &err), err);
    ck_assert_ok(lav_query_parse(arena, request.model, lav_str(text), "q", NULL, &query, &err), err);
    request.algebra = query.algebra;
    ck_assert_ok(lav_prepare(arena, &request, &prepared, &err), err);
    LavColumnDomains domains = {.builder = &prepared.plan.builder};
    const LavScalar *call = NULL;
    lav_domains_learn(&domains, prepared.plan.root);
    lav_rel_visit(prepared.plan.root, find_call, (void *)&call);
    ck_assert_ptr_nonnull(call);
    return (Call){call, lav_domains_of_args(&domains, call)};
}

static const char *spelt(LavArena *own, const LavDialect *dialect, Call c) {
    static const char *const texts[] = {"a", "b", "c", "d"};
    if (!lav_call_is_spelt(own, dialect, c.call, c.domains)) return "local";
    return lav_call_spell(own, dialect, c.call, c.domains, texts);
}

static const struct {
    const char *expression, *duckdb, *postgres;
} cases[] = {
    {"CONTAINS(?name, \"'$2\")", "(strpos(a, '''$2') > 0)", "(strpos(a, '''$2') > 0)"},
    {"SUM(?height)", "CAST(sum(a) AS DECIMAL(15, 2))", "CAST(sum(a) AS NUMERIC)"},
    {"ENCODE_FOR_URI(?name)", "url_encode(a)", "local"},
    {"?height > 100000000000000000000000000000000000000", "local", "(a > 100000000000000000000000000000000000000)"},
    {"UCASE(?name)", "local", "local"},
    {"REGEX(?name, 'a.')", "local", "local"},
    /* Each level would make the SQL three times as long. */
    {"STRAFTER(STRAFTER(STRAFTER(STRAFTER(STRAFTER(STRAFTER(STRAFTER(STRAFTER(STRAFTER(STRAFTER("
     "?name, 'a'), 'b'), 'c'), 'd'), 'e'), 'f'), 'g'), 'h'), 'i'), 'j')",
     "local", "local"},
};

START_TEST(a_call_is_written_only_where_it_is_exact) {
    Call call = call_for(cases[_i].expression);
    ck_assert_str_eq(spelt(arena, &lav_dialect_duckdb, call), cases[_i].duckdb);
    ck_assert_str_eq(spelt(arena, &lav_dialect_postgres, call), cases[_i].postgres);
}
END_TEST

START_TEST(lack_of_memory_gives_no_other_sql) {
    Call call = call_for("IF(?p = <urn:lavish:id:Player/1> || langMatches(LANG(?name), 'EN'), ROUND(?height / -3), "
                         "COALESCE(?goals * 1.50, SUBSTR(STR(?p), ?goals)))");
    const char *expected = spelt(arena, &lav_dialect_trino, call);
    ck_assert_contains(expected, "floor(");
    for (long nth = 1, failed = true; failed; nth++) {
        LavArena *own = lav_arena_new();
        lav_fail_allocation(nth);
        const char *sql = spelt(own, &lav_dialect_trino, call);
        failed = lav_fail_allocation(0);
        ck_assert_msg(lav_arena_failed(own) || lav_same_text(sql, expected), "allocation %ld: %s", nth, sql);
        lav_arena_free(own);
    }
}
END_TEST

void add_call_tests(Suite *suite) {
    TCase *tests = club_case(suite, "calls");
    tcase_add_loop_test(tests, a_call_is_written_only_where_it_is_exact, 0, LAV_COUNT(cases));
    tcase_add_test(tests, lack_of_memory_gives_no_other_sql);
}

/* Short queries that would take any time or memory. */
#include <sqlite3.h>

#include "engine/run/leash.h"
#include "rewrite/scalar.h"
#include "unit/serving/serving.h"

/* SQLite moves the filter into each subquery, where it doubles. */
static const char *slow_to_compile(void) {
    enum { DEPTH = 60 };
    const char *inner = "?b ex:isbn ?v0, ?w0";
    for (int i = 0; i < DEPTH; i++)
        inner =
            lav_format(arena, "{ SELECT DISTINCT (CONCAT(?v%d, ?w%d) AS ?v%d) (CONCAT(?w%d, ?v%d) AS ?w%d) { %s } }", i,
                       i, i + 1, i, i, i + 1, inner);
    return lav_format(arena, "SELECT * { %s FILTER (?v%d = 'a') }", inner, DEPTH);
}

START_TEST(a_timeout_ends_the_compiling_of_a_statement) {
    write_shop();
    LavWorkspace *shop = open_shop();
    for (int i = 0; i < 2; i++) ask(shop, "Book(isbn)");
    Manner hasty = USUALLY;
    hasty.query.timeout_ms = 100;
    ck_assert_str_eq(ask_so(shop, slow_to_compile(), hasty), "!the query took longer than its timeout");
    ck_assert_str_eq(ask(shop, "Book(isbn) order by ?isbn"), "a b c d ");
    lav_workspace_free(shop);
}
END_TEST

START_TEST(sqlite_gets_no_more_memory_than_its_leash_allows) {
    enum { PART = 1 << 20 };
    LavLeash leash = lav_leash(NULL, _i ? 40 << 20 : 0);
    leash.bytes = leash.most_bytes - PART - PART / 2;
    LavError *err = NULL;
    sqlite3_initialize();
    lav_leash_hold(&leash);
    sqlite3_free(sqlite3_malloc(PART));
    void *first = sqlite3_malloc(PART), *second = sqlite3_malloc(1), *third = sqlite3_realloc(second, PART);
    lav_leash_hold(NULL);
    ck_assert(first && second && !third);
    ck_assert_int_eq(lav_leash_fault(&leash, &err), LAV_ERR_UNSUPPORTED);
    ck_assert_contains(unit_errors(err), _i ? "more than 40 MiB of memory" : "more than 2 GiB of memory");
    sqlite3_free(first);
    sqlite3_free(second);
}
END_TEST

START_TEST(a_plan_gets_no_more_memory_than_its_budget) {
    LavBuilder b = {lav_arena_new(), .heap_size = ((size_t)2 << 30) - (1 << 20)};
    LavError *err = NULL;
    for (int i = 0; i < 100000; i++) lav_column(&b, "any");
    ck_assert_uint_lt(lav_arena_size(b.arena), 4 << 20);
    ck_assert_int_eq(lav_builder_status(&b, &err), LAV_ERR_UNSUPPORTED);
    ck_assert_contains(unit_errors(err), "planning the query takes more than 2 GiB of memory");
    lav_arena_free(b.arena);
}
END_TEST

START_TEST(a_long_prefix_cannot_be_repeated_without_end) {
    LavBuf query = {0};
    lav_buf_printf(&query, "PREFIX a: <urn:%01000000d> ASK { VALUES ?x {", 0);
    for (int i = 0; i < 100000; i++) lav_buf_puts(&query, " a:");
    lav_buf_puts(&query, " } }");
    write_shop();
    LavWorkspace *shop = open_shop();
    ck_assert_str_eq(ask(shop, lav_buf_finish(&query, arena)),
                     "!prefixes and the base make the IRIs longer than 256 MiB in all");
    lav_workspace_free(shop);
}
END_TEST

void add_limit_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "limits");
    tcase_add_test(tests, a_timeout_ends_the_compiling_of_a_statement);
    tcase_add_loop_test(tests, sqlite_gets_no_more_memory_than_its_leash_allows, 0, 2);
    tcase_add_test(tests, a_plan_gets_no_more_memory_than_its_budget);
    tcase_add_test(tests, a_long_prefix_cannot_be_repeated_without_end);
}

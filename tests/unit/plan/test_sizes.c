/* Queries that pass SQLite's limits if they are written down plainly. */
#include "unit/plan/club.h"

START_TEST(a_union_of_many_branches) {
    const char *branches = repeat("{ ?p :goals # }", " UNION ", 900);
    ck_assert_str_eq(answer_with(lav_format(arena, "SELECT ?p { %s }", branches), (LavQueryOptions){0}),
                     "Player/2|Player/3|Player/4");
}
END_TEST

START_TEST(a_long_condition) {
    ck_assert_str_eq(
        answer(lav_format(arena, "SELECT ?g { ?p :goals ?g FILTER(%s) }", repeat("?g = 1#", " || ", 1500))), "10");
}
END_TEST

START_TEST(more_values_than_parameters) {
    const char *query =
        lav_format(arena, "SELECT ?l { ?t :title ?l VALUES ?l { %s 'Reds' } }", repeat("'it\\'s #'", " ", 33000));
    ck_assert_str_eq(answer_with(query, (LavQueryOptions){0}), "Reds");
}
END_TEST

START_TEST(a_chain_of_bindings_that_each_double_the_text) {
    LavBuf query = {0};
    lav_buf_puts(&query, "SELECT ?v60 { ?p :id 1, ?v0 ");
    for (int i = 0; i < 60; i++) lav_buf_printf(&query, "BIND(COALESCE(?v%d + ?v%d, 0) AS ?v%d) ", i, i, i + 1);
    lav_buf_puts(&query, "FILTER(?v60 > 0) }");
    ck_assert_str_eq(answer(lav_buf_finish(&query, arena)), "1152921504606846976");
}
END_TEST

START_TEST(more_tables_than_a_join_takes) {
    add_release("wide", 1, "", lav_format(arena, "id,%s\n1,%s\n", repeat("f#", ",", 80), repeat("v#", ",", 80)));
    ck_assert_str_eq(answer(lav_format(arena, "Player(%s)", repeat("f#", ", ", 80))), repeat("v#", ",", 80));
    ck_assert_str_eq(
        answer(lav_format(arena, "Player(f0, %s) where ?f0 = 'v0'", repeat("f#?", ", ", 80) + strlen("f0?, "))),
        repeat("v#", ",", 80));
}
END_TEST

START_TEST(what_is_still_too_large_is_an_error) {
    const char *query = lav_format(arena, "ASK { ?p :name ?n %s %s }", repeat("FILTER EXISTS { ?p :name ?n#", " ", 40),
                                   repeat("}", "", 40));
    ck_assert_contains(failure(query, (LavQueryOptions){0}), "the query is too large for SQLite");
}
END_TEST

START_TEST(a_long_union_is_kept_apart_from_its_select_and_stays_in_order) {
    const char *branches = repeat("{ <urn:lavish:id:Player/#> :name ?n }", " UNION ", 300);
    const char *query = lav_format(arena, "SELECT ?n { %s } ORDER BY DESC(?n) LIMIT 3", branches);
    ck_assert_contains(rewriting(query, LAV_REWRITING_SQL, NULL), "\nSELECT * FROM (SELECT * FROM (SELECT");
    ck_assert_str_eq(answer_with(query, (LavQueryOptions){0}), "Rob|Di|Cy");
}
END_TEST

void add_size_tests(Suite *suite) {
    TCase *tests = club_case(suite, "sizes");
    tcase_add_test(tests, a_union_of_many_branches);
    tcase_add_test(tests, a_long_condition);
    tcase_add_test(tests, more_values_than_parameters);
    tcase_add_test(tests, a_chain_of_bindings_that_each_double_the_text);
    tcase_add_test(tests, more_tables_than_a_join_takes);
    tcase_add_test(tests, what_is_still_too_large_is_an_error);
    tcase_add_test(tests, a_long_union_is_kept_apart_from_its_select_and_stays_in_order);
}

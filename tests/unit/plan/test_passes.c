/* Each pass leaves its mark on a plan, and no mark on the answer. */
#include "unit/plan/club.h"

static const struct {
    const char *pass, *query, *mark;
    int with, without; /* how often the mark is in the plan */
} cases[] = {
    {"narrow-shapes", "SELECT * { ?p :playsFor ?t . ?t ?any ?o }", "(scan merged:Player", 1, 7},
    {"drop-implied", "SELECT ?t { ?p :playsFor ?t . ?t a :Team }", "(scan", 1, 2},
    {"seed-paths", "SELECT ?q { ?p :name 'Ann' . ?p (:playsFor/^:playsFor)* ?q }", "(distinct", 0, 1},
    {"use-merges", "SELECT ?n { ?p :name ?n }", "(union", 0, 1},
    {"native-expressions", "SELECT ?p { ?p :goals ?g FILTER(?g + 1 > 7) }", "(call", 0, 1},
    {"prune-empty", "SELECT * { ?t :title ?l OPTIONAL { ?t :name ?n } }", "(left-join", 0, 1},
    {"flatten-joins", "SELECT * { { ?p :name ?n ; :goals ?g } { ?p :playsFor ?t . ?t :title ?l } }", "(scan", 2, 4},
    {"push-filters", "SELECT * { { ?p :goals ?g } UNION { ?p :id ?g } FILTER(?g > 3) }", "(> ", 2, 1},
    {"merge-scans", "SELECT * { ?p :name ?n ; :goals ?g ; :height ?h }", "(scan", 1, 3},
    {"merge-optionals", "Player(name, goals?, height?)", "(scan", 1, 3},
    {"prune-columns", "SELECT ?n { ?p :name ?n BIND(UCASE(?n) AS ?unused) }", "UCASE", 0, 1},
    {"drop-distinct", "SELECT DISTINCT ?p ?l { ?p :playsFor ?t . ?t :title ?l }", "(distinct", 0, 1},
    {"aggregate-early", "SELECT ?l (SUM(?g) AS ?s) { ?p :goals ?g ; :playsFor/:title ?l } GROUP BY ?l", "(group", 2, 1},
    {"chain-optionals",
     "SELECT * { ?t :title ?l OPTIONAL { ?p :playsFor ?t ; :goals 5 . ?p :playsFor/^:playsFor ?q } }", "(left-join", 2,
     1},
    {"store-keys", "SELECT * { { ?p :name ?n BIND(LCASE(?n) AS ?k) } { ?q :name ?m BIND(LCASE(?m) AS ?k) } }", "(store",
     1, 0},
    {"order-joins", "Team(title) <-playsFor- Player(name)", "(join-in-order", 1, 0},
};

START_TEST(a_pass_does_what_it_is_named_for) {
    add_release("more", 1, "", lav_format(arena, "id,goals,team\n%s\n", repeat("1#,#,red", "\n", 20)));
    ck_assert_str_eq(lav_pass_name((size_t)_i), cases[_i].pass);
    const char *with = rewriting(cases[_i].query, LAV_REWRITING_PLAN, NULL);
    const char *without = rewriting(cases[_i].query, LAV_REWRITING_PLAN, cases[_i].pass);
    ck_assert_msg(occurrences(with, cases[_i].mark) == cases[_i].with, "%s", with);
    ck_assert_msg(occurrences(without, cases[_i].mark) == cases[_i].without, "%s", without);
    ck_assert_str_ne(answer(cases[_i].query), "");
}
END_TEST

static const struct {
    const char *aggregates, *pattern;
    int groups;
} early[] = {
    {"(AVG(?h) AS ?a) (SUM(?h) AS ?b)", "?p :height ?h", 2},
    {"(SUM(?s) AS ?a) (AVG(?s) AS ?b)", "?p :speed ?s", 2},
    {"(MAX(?b) AS ?a) (SAMPLE(?l) AS ?c) (COUNT(DISTINCT ?l) AS ?d)", "?p :born ?b", 2},
    {"(SUM(STRLEN(?l)) AS ?a) (COUNT(?l) AS ?b)", "", 2},
    {"(COUNT(DISTINCT ?h) AS ?a)", "?p :height ?h", 1},
};

START_TEST(aggregates_that_have_partial_results_come_early) {
    add_release("more", 1, "",
                lav_format(arena, "id,height,speed,born,team\n%s\n",
                           repeat("1#,1.#,0.#1,2020-01-01T10:00:00.#Z,red", "\n", 20)));
    const char *query = lav_format(arena, "SELECT ?l %s { ?p :playsFor ?t . ?t :title ?l . %s } GROUP BY ?l",
                                   early[_i].aggregates, early[_i].pattern);
    const char *plan = rewriting(query, LAV_REWRITING_PLAN, NULL);
    ck_assert_msg(occurrences(plan, "(group") == early[_i].groups, "%s", plan);
    ck_assert_str_ne(answer(query), "");
}
END_TEST

START_TEST(a_union_is_aggregated_early) {
    add_release("more", 1, "", lav_format(arena, "id,goals,team\n%s\n", repeat("1#,#,red", "\n", 20)));
    const char *query =
        "SELECT ?l (SUM(?n) AS ?s) { { ?p :goals ?n ; :playsFor ?t } UNION { ?p :id ?n ; :playsFor ?t } "
        "?t :title ?l } GROUP BY ?l";
    ck_assert_int_eq(occurrences(rewriting(query, LAV_REWRITING_PLAN, NULL), "(group"), 2);
    ck_assert_str_eq(answer(query), "Blues,17|Reds,1481");
}
END_TEST

START_TEST(a_number_is_compared_natively_however_it_is_spelt) {
    const char *query = "SELECT ?h { ?p :height ?h FILTER(?h > 1.70 && !sameTerm(?h, 1.850)) }";
    ck_assert_int_eq(
        occurrences(rewriting("ASK { ?p :height ?h FILTER(?h > 1.70) }", LAV_REWRITING_PLAN, NULL), "(call"), 0);
    ck_assert_str_eq(answer(query), "1.85");
}
END_TEST

START_TEST(no_pass_goes_untested) {
    ck_assert_ptr_null(lav_pass_name(LAV_COUNT(cases)));
}
END_TEST

START_TEST(a_stored_key_is_looked_up_from_the_other_side) {
    const char *query = "SELECT * { ?p :name ?n . ?t :title ?m FILTER(LCASE(?n) = LCASE(?m)) }";
    ck_assert_int_eq(occurrences(rewriting(query, LAV_REWRITING_SQL, NULL), "CROSS JOIN \":q"), 1);
}
END_TEST

START_TEST(no_key_is_stored_where_a_relation_links_the_sides) {
    const char *query = "SELECT * { ?p :name ?n ; :playsFor ?t . ?t :title ?m FILTER(LCASE(?n) = LCASE(?m)) }";
    ck_assert_int_eq(occurrences(rewriting(query, LAV_REWRITING_PLAN, NULL), "(store"), 0);
}
END_TEST

START_TEST(the_side_that_exists_is_given_is_not_the_one_stored) {
    const char *query =
        "ASK { ?p :goals ?g FILTER EXISTS { ?p :name ?n . ?t :title ?m FILTER(LCASE(?n) = LCASE(?m)) } }";
    ck_assert_contains(rewriting(query, LAV_REWRITING_PLAN, NULL), ":= (call {LCASE(?m)}");
}
END_TEST

START_TEST(ten_features_of_one_wrapper_are_one_scan) {
    add_release("wide", 1, "", lav_format(arena, "id,%s\n1,%s\n", repeat("f#", ",", 10), repeat("v#", ",", 10)));
    const char *walk = lav_format(arena, "Player(%s)", repeat("f#", ", ", 10));
    ck_assert_int_eq(occurrences(rewriting(walk, LAV_REWRITING_PLAN, NULL), "(scan"), 1);
    ck_assert_str_eq(answer(walk), repeat("v#", ",", 10));
}
END_TEST

START_TEST(a_wrapper_without_a_location_is_rewritten_to_but_not_run) {
    unit_write("wrappers/planned.trig", "@prefix : <http://example.org/> . :planned a S:Wrapper ; lav:source 'p' ;"
                                        "S:hasAttribute [ lav:name 't' ; owl:sameAs :team ] .");
    ck_assert_contains(rewriting("Team(team)", LAV_REWRITING_SQL, NULL), "FROM \"planned\"");
    ck_assert_contains(failure("Team(team)", (LavQueryOptions){0}), "has no location");
}
END_TEST

void add_pass_tests(Suite *suite) {
    TCase *tests = club_case(suite, "passes");
    tcase_add_loop_test(tests, a_pass_does_what_it_is_named_for, 0, LAV_COUNT(cases));
    tcase_add_test(tests, no_pass_goes_untested);
    tcase_add_loop_test(tests, aggregates_that_have_partial_results_come_early, 0, LAV_COUNT(early));
    tcase_add_test(tests, a_union_is_aggregated_early);
    tcase_add_test(tests, a_number_is_compared_natively_however_it_is_spelt);
    tcase_add_test(tests, a_stored_key_is_looked_up_from_the_other_side);
    tcase_add_test(tests, no_key_is_stored_where_a_relation_links_the_sides);
    tcase_add_test(tests, the_side_that_exists_is_given_is_not_the_one_stored);
    tcase_add_test(tests, ten_features_of_one_wrapper_are_one_scan);
    tcase_add_test(tests, a_wrapper_without_a_location_is_rewritten_to_but_not_run);
}

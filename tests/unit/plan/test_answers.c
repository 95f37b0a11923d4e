/* The corners of SPARQL that a translation to SQL is most likely to cut. */
#include "unit/plan/club.h"

static const struct {
    const char *query, *rows;
} cases[] = {
    /* Patterns */
    {"SELECT ?n ?t { ?p :name ?n ; :playsFor/:title ?t }", "Ann,Reds|Cy,Blues|Rob,Blues"},
    {"SELECT (COUNT(*) AS ?n) { ?t a :Team }", "3"},
    {"SELECT ?o { <urn:lavish:id:Player/4> ?p ?o }", "10|4|Di|http://example.org/Player"},
    {"SELECT ?o { <urn:lavish:id:Player/04> :name ?o }", ""},
    {"SELECT ?s { ?s ?p 'Reds' }", "Team/red"},
    {"SELECT ?b { ?a ?p ?x . ?x :title ?b . ?a :id 1 }", "Reds"},
    {"SELECT ?n { ?p :goals '5' ; :name ?n }", ""},
    {"ASK { ?p :goals 7 }", "true"},
    {"ASK { ?p :goals 8 }", "false"},
    {"SELECT ?x { }", ""},
    /* OPTIONAL, MINUS and EXISTS */
    {"SELECT ?n ?h { ?p :name ?n OPTIONAL { ?p :height ?h } }", "Ann,1.7|Cy,|Di,|Rob,1.85"},
    {"SELECT ?n ?h { ?p :name ?n OPTIONAL { ?p :height ?h FILTER(?n = 'Ann') } }", "Ann,1.7|Cy,|Di,|Rob,"},
    {"SELECT ?n ?h { ?p :name ?n OPTIONAL { { ?p :height ?h FILTER(?n = 'Ann') } } }", "Ann,|Cy,|Di,|Rob,"},
    {"SELECT ?n ?h { ?p :name ?n OPTIONAL { ?p :id ?i OPTIONAL { ?p :height ?h FILTER(?n = 'Ann') } } }",
     "Ann,|Cy,|Di,|Rob,"},
    {"SELECT ?g ?n { BIND(5 AS ?g) OPTIONAL { ?p :goals ?g ; :name ?n } }", "5,Rob"},
    {"SELECT ?n ?x { ?p :name ?n OPTIONAL { ?p :goals ?g BIND('has' AS ?x) } }", "Ann,|Cy,has|Di,has|Rob,has"},
    {"SELECT ?n ?v { ?p :name ?n OPTIONAL { ?p :goals ?v } OPTIONAL { ?p :height ?v } }", "Ann,1.7|Cy,7|Di,10|Rob,5"},
    {"SELECT ?n ?l { ?p :name ?n OPTIONAL { ?p :playsFor ?t } ?t :title ?l FILTER(?n > 'D') }",
     "Di,Blues|Di,Greens|Di,Reds|Rob,Blues"},
    {"SELECT ?n { ?p :name ?n MINUS { ?p :goals ?g } }", "Ann"},
    {"SELECT (COUNT(*) AS ?c) { ?p :name ?n MINUS { ?q :goals ?g } }", "4"},
    {"SELECT ?n { ?p :name ?n ; :goals ?g FILTER NOT EXISTS { ?q :goals ?h FILTER(?h > ?g) } }", "Di"},
    {"SELECT ?l (EXISTS { ?p :playsFor ?t } AS ?e) { ?t :title ?l }", "Blues,true|Greens,false|Reds,true"},
    {"SELECT ?n { ?p :name ?n OPTIONAL { ?p :playsFor ?t } FILTER NOT EXISTS { ?u :title ?l FILTER(?u = ?t) } }", "Di"},
    {"SELECT ?n ?l { ?p :name ?n ; :playsFor/:team ?k OPTIONAL { ?t :title ?l FILTER(LCASE(?l) = CONCAT(?k, 's')) } }",
     "Ann,Reds|Cy,Blues|Rob,Blues"},
    /* VALUES and subqueries */
    {"SELECT ?o { } VALUES ?o { 1 'a' UNDEF }", "|1|a"},
    {"SELECT ?n { VALUES ?p { <urn:lavish:id:Player/1> <urn:lavish:id:Team/red> } ?p :name ?n }", "Ann"},
    {"SELECT ?n { { SELECT (COUNT(*) AS ?n) { ?p :name ?x } } UNION { SELECT (MAX(?g) AS ?n) { ?p :goals ?g } } }",
     "10|4"},
    {"SELECT ?n { ?p :name ?n { SELECT ?p { ?p :goals ?g } ORDER BY DESC(?g) LIMIT 2 } } ORDER BY ?n", "Cy|Di"},
    /* Expressions */
    {"SELECT (?g-1 AS ?a) (100000*100000*?g AS ?b) (?g / 0 AS ?c) { ?p :goals ?g FILTER(?g<11 && ?g>7) }",
     "9,100000000000,"},
    {"SELECT (?h * 100 AS ?cm) { ?p :height ?h }", "170|185"},
    {"SELECT ?n { ?p :name ?n FILTER(?n > 5 || ?n = 'Di') }", "Di"},
    {"SELECT ?n { ?p :name ?n FILTER(?n = \"x' OR '1' = '1\") }", ""},
    {"SELECT (?a = ?b AS ?same) { ?p :name ?n BIND(RAND() AS ?a) BIND(?a AS ?b) }", "true|true|true|true"},
    {"SELECT (COUNT(DISTINCT ?u) AS ?c) { { ?p :name ?n BIND(STRUUID() AS ?u) } ?t :title ?l }", "4"},
    {"SELECT (COUNT(DISTINCT ?a) AS ?c) { ?p :name ?n BIND(BNODE('x') AS ?a) BIND(BNODE('x') AS ?b) FILTER(?a = ?b) }",
     "4"},
    /* Groups and orders */
    {"SELECT (COUNT(*) AS ?c) (SUM(?g) AS ?s) (AVG(?g) AS ?a) (MAX(?g) AS ?m) { ?p :goals ?g FILTER(?g > 99) }",
     "0,0,0,"},
    {"SELECT (COUNT(*) AS ?c) { ?p :goals ?g FILTER(?g > 99) } GROUP BY ?p", ""},
    {"SELECT (SUM(?g) AS ?s) { ?p :name ?n OPTIONAL { ?p :goals ?g } }", ""},
    {"SELECT ?l (AVG(?g) AS ?a) { ?p :goals ?g ; :playsFor/:title ?l } GROUP BY ?l HAVING (COUNT(*) > 1)", "Blues,6"},
    {"SELECT ?k (COUNT(*) AS ?c) { ?p :name ?n BIND(7 AS ?k) } GROUP BY ?k ORDER BY ?k", "7,4"},
    {"SELECT (1 AS ?one) { SELECT (COUNT(*) AS ?c) { ?p :name ?n } }", "1"},
    {"SELECT (COUNT(DISTINCT *) AS ?c) { { ?p :name ?n } UNION { ?p :name ?n } }", "4"},
    {"SELECT (GROUP_CONCAT(?n) AS ?all) { SELECT ?n { ?p :name ?n } ORDER BY DESC(?n) }", "Rob Di Cy Ann"},
    {"SELECT DISTINCT ?t { ?p :playsFor ?t ; :name ?n } ORDER BY DESC(?n)", "Team/blue|Team/red"},
    {"SELECT ?o { <urn:lavish:id:Player/2> ?p ?o FILTER(isNumeric(?o)) } ORDER BY ?o OFFSET 1", "2|5"},
    {"SELECT ?n { ?p :name ?n } ORDER BY ?n LIMIT 99999999999999999999 OFFSET 3", "Rob"},
};

START_TEST(answers_are_the_standard_s) {
    const char *rows = answer(cases[_i].query);
    ck_assert_msg(strcmp(rows, cases[_i].rows) == 0, "%s\ngives %s", cases[_i].query, rows);
}
END_TEST

START_TEST(odd_keys_find_their_rows_again) {
    add_release("pairs", 1, "", "left,right,label\na/b,c,first\na,b/c,second\n100% \xC3\xB6,x,third\n,x,gap\n");
    ck_assert_str_eq(answer("SELECT ?p ?l { ?p :label ?l }"),
                     "Pair/100%25%20%C3%B6/x,third|Pair/a%2Fb/c,first|Pair/a/b%2Fc,second|_,gap");
    ck_assert_str_eq(answer("SELECT ?l { <urn:lavish:id:Pair/a/b%2Fc> :label ?l }"), "second");
    ck_assert_str_eq(answer("SELECT ?l { ?p :right 'x' ; :label ?l }"), "gap|third");
}
END_TEST

START_TEST(values_that_sql_would_misorder_are_ordered_by_value) {
    add_release("more", 1, "",
                "id,born,goals\n7,2020-01-01T10:00:00+05:00,99999999999999999999\n8,2020-01-01T06:00:00Z,-"
                "99999999999999999999\n");
    ck_assert_str_eq(answer("SELECT ?p { ?p :born ?b } ORDER BY ?b"), "Player/7|Player/8");
    ck_assert_str_eq(answer("SELECT ?p { ?p :goals ?g FILTER(?g < 6) }"), "Player/2|Player/8");
    ck_assert_str_eq(answer("SELECT (SUM(?g) AS ?s) (MIN(?g) AS ?m) { ?p :goals ?g }"), "22,-99999999999999999999");
}
END_TEST

START_TEST(provenance_names_the_wrappers_that_gave_a_row) {
    LavQueryOptions options = {.provenance = true};
    ck_assert_str_eq(answer_with("Player(name, goals?)", options),
                     "Ann,,players_1|Cy,7,players_1 players_2|Di,10,players_2|Rob,5,players_2");
    ck_assert_str_eq(answer_with("SELECT (COUNT(*) AS ?c) { ?p :height ?h ; :playsFor/:title 'Reds' }", options),
                     "1,players_1 teams_1");
}
END_TEST

START_TEST(a_wrapper_may_be_named_as_a_subquery_might) {
    unit_write("wrappers/q2.trig",
               "@prefix : <http://example.org/> . :q2 a S:Wrapper ; lav:source 'q' ; lav:location 'teams_1.csv' ;"
               "S:hasAttribute [ lav:name 'team' ; owl:sameAs :team ], [ lav:name 'title' ; owl:sameAs :motto ] .");
    unit_write("ontologies/more.ttl", "@prefix : <http://example.org/> . :Team G:hasFeature :motto .");
    ck_assert_str_eq(answer("Team(motto)"), "Blues|Greens|Reds");
}
END_TEST

START_TEST(an_optional_composite_key_fits_its_own_node_or_all) {
    unit_write("ontologies/more.ttl", "@prefix : <http://example.org/> . :Player :likes :Pair .");
    add_release("pairs", 1, "", "left,right,label\na,a,first\na,b,second\nb,a,third\n");
    add_release("likes", 1, "", "id,left,right\n1,a,b\n");
    ck_assert_str_eq(answer("SELECT ?h ?l { ?p :height ?h OPTIONAL { ?p :likes ?x } OPTIONAL { ?x :label ?l } }"),
                     "1.7,second|1.85,first|1.85,second|1.85,third");
}
END_TEST

START_TEST(ask_has_no_provenance) {
    LavQuery *query;
    ck_assert_int_eq(lav_query_new(open_club(), "ASK {}", NULL, &(LavQueryOptions){.provenance = true}, &query, NULL),
                     LAV_ERR_UNSUPPORTED);
}
END_TEST

START_TEST(the_literal_union_misses_facts_that_are_spread_out) {
    ck_assert_str_eq(answer_with("Player(name, goals)", (LavQueryOptions){.conflicts = LAV_CONFLICTS_KEEP}),
                     "Bob,5|Cy,7|Di,10|Rob,5");
    ck_assert_str_eq(answer_with("Player(name, goals)", (LavQueryOptions){.plan = LAV_PLAN_UCQ}), "Di,10|Rob,5");
}
END_TEST

START_TEST(what_cannot_be_answered_is_an_error) {
    ck_assert_contains(failure("SELECT * {\nSERVICE :s { ?p :name ?n } }", (LavQueryOptions){0}),
                       "q:2: error: SERVICE");
    const char *huge = lav_format(arena, "SELECT (%s AS ?x) { ?p :goals ?g }", repeat("?g * 999999999999", " * ", 100));
    ck_assert_contains(failure(huge, (LavQueryOptions){0}), "digits");
}
END_TEST

START_TEST(strict_minds_only_the_values_that_a_query_uses) {
    add_release("more", 1, "", "id,name,goals\n7,Ed,many\n");
    ck_assert_contains(answer_with("Player(name)", (LavQueryOptions){.strict = true}), "Ed");
    ck_assert_contains(failure("Player(goals)", (LavQueryOptions){.strict = true}),
                       "more_1.csv:2: error: 1 value of more_1.goals");
}
END_TEST

START_TEST(any_allocation_may_fail) {
    static const LavQueryOptions options[] = {{0}, {.provenance = true}, {.plan = LAV_PLAN_UCQ}};
    const char *text =
        "SELECT ?l (AVG(?h) AS ?a) { ?p :playsFor/:title ?l OPTIONAL { ?p :height ?h } "
        "{ ?p :name ?x } UNION { VALUES ?x { 1 } } FILTER EXISTS { ?p :id ?i FILTER(STRLEN(?l) > ?i) } } "
        "GROUP BY ?l ORDER BY ?a";
    survive_failed_allocations(text, options[_i]);
}
END_TEST

void add_answer_tests(Suite *suite) {
    TCase *tests = club_case(suite, "answers");
    tcase_add_loop_test(tests, answers_are_the_standard_s, 0, LAV_COUNT(cases));
    tcase_add_test(tests, odd_keys_find_their_rows_again);
    tcase_add_test(tests, values_that_sql_would_misorder_are_ordered_by_value);
    tcase_add_test(tests, provenance_names_the_wrappers_that_gave_a_row);
    tcase_add_test(tests, a_wrapper_may_be_named_as_a_subquery_might);
    tcase_add_test(tests, an_optional_composite_key_fits_its_own_node_or_all);
    tcase_add_test(tests, ask_has_no_provenance);
    tcase_add_test(tests, the_literal_union_misses_facts_that_are_spread_out);
    tcase_add_test(tests, what_cannot_be_answered_is_an_error);
    tcase_add_test(tests, strict_minds_only_the_values_that_a_query_uses);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 3);
}

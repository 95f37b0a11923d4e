/* Property paths. Ann reports to Bob, Bob to Cy, Cy to Bob, and Di to nobody. */
#include "unit/plan/club.h"

#define P(id) "<urn:lavish:id:Player/" #id ">"

static void write_bosses(void) {
    unit_write("ontologies/more.ttl", "@prefix : <http://example.org/> . :Player :boss :Player .");
    unit_write("wrappers/bosses.csv", "id,boss,tag\n1,2,\n2,3,\n3,2,\n,1,stranger\n");
    unit_write("wrappers/bosses.trig",
               "@prefix : <http://example.org/> . :bosses a S:Wrapper ; lav:location 'bosses.csv' ; S:hasAttribute"
               "[ lav:name 'id' ; owl:sameAs :id ], [ lav:name 'tag' ; owl:sameAs :tag ],"
               "[ lav:name 'boss' ; owl:sameAs :id ; lav:via :boss ] .");
}

static const struct {
    const char *query, *rows;
} cases[] = {
    {"SELECT ?b { " P(1) " :boss+ ?b }", "Player/2|Player/3"},
    {"SELECT ?b { " P(2) " :boss+ ?b }", "Player/2|Player/3"},
    {"SELECT ?b { " P(1) " :boss* ?b }", "Player/1|Player/2|Player/3"},
    {"SELECT ?b { " P(1) " :boss? ?b }", "Player/1|Player/2"},
    {"SELECT ?a { ?a :boss+ " P(1) " }", "_"},
    {"SELECT ?a { ?a :boss+ ?a }", "Player/2|Player/3"},
    {"SELECT ?b { " P(1) " (:boss/:boss)+ ?b }", "Player/3"},
    {"SELECT ?a { ?a (:boss/:playsFor?)+ <urn:lavish:id:Team/red> }", "_"},
    {"SELECT ?b { " P(1) " (:boss/:boss*)* ?b }", "Player/1|Player/2|Player/3"},
    {"SELECT ?b { " P(1) " (^(:boss/:boss)|:name)+ ?b }", "Ann"},
    {"SELECT ?n { [ :tag 'stranger' ] (:boss|:name)+ ?n FILTER isLiteral(?n) }", "Ann|Cy|Rob"},
    {"ASK { " P(1) " :boss+ " P(3) " }", "true"},
    {"ASK { " P(3) " :boss* " P(1) " }", "false"},

    /* Alternatives and sequences count each way; repetitions don't. */
    {"SELECT ?b { " P(2) " :boss|^:boss ?b }", "Player/1|Player/3|Player/3"},
    {"SELECT ?b { " P(2) " (:boss|^:boss)? ?b }", "Player/1|Player/2|Player/3"},
    {"SELECT ?o { " P(4) " !(a|:id) ?o }", "10|Di"},
    {"SELECT ?s { <urn:lavish:id:Team/red> !^:boss ?s }", "Player/1"},

    /* The path of no steps: a constant matches itself, and a variable only the graph's nodes. */
    {"SELECT ?b { " P(99) " :boss* ?b }", "Player/99"},
    {"SELECT ?b { VALUES ?a { " P(4) " " P(99) " 'Reds' 'Pinks' } ?a :boss* ?b }", "Player/4|Reds"},
    {"SELECT ?b { BIND(" P(99) " AS ?a) ?a :boss? ?b }", ""},
    {"SELECT (COUNT(*) AS ?n) { { ?a :nothing* ?b } MINUS { { ?a ?p ?o } UNION { ?s ?p ?a } } }", "0"},
    {"SELECT ?b { ?a :boss* ?b FILTER(?a = 'Greens') }", "Greens"},

    /* What starts a path must not change what it is joined with. */
    {"SELECT ?n ?b { ?a :name ?n OPTIONAL { ?a :boss+ ?b FILTER(?b != ?a) } }",
     "Ann,Player/2|Ann,Player/3|Cy,Player/2|Di,|Rob,Player/3"},
    {"SELECT ?n { ?a :name ?n FILTER NOT EXISTS { ?a :boss+ " P(3) " } }", "Di"},
    {"SELECT ?b { ?a :name 'Di' OPTIONAL { ?a :boss ?x } ?x :boss+ ?b FILTER(?x = " P(1) ") }", "Player/2|Player/3"},
    {"SELECT ?b { ?a :boss+ ?b } VALUES ?a { " P(1) " " P(1) " }", "Player/2|Player/2|Player/3|Player/3"},
    {"SELECT ?w ?b { GRAPH ?w { " P(1) " (:boss|:name)+ ?b } }",
     "http://example.org/bosses,Player/2|http://example.org/bosses,Player/3|http://example.org/players_1,Ann"},
};

START_TEST(paths_give_the_standard_s_answers) {
    ck_assert_str_eq(answer(cases[_i].query), cases[_i].rows);
}
END_TEST

START_TEST(provenance_has_every_wrapper_on_the_way) {
    ck_assert_str_eq(answer_with("SELECT ?x { " P(1) " (:boss|:goals)* ?x }", (LavQueryOptions){.provenance = true}),
                     "5,bosses players_2|7,bosses players_2|Player/1,|Player/2,bosses|Player/3,bosses");
}
END_TEST

START_TEST(a_long_chain_is_followed_to_its_end) {
    LavBuf csv = {0};
    lav_buf_puts(&csv, "id,boss,tag\n");
    for (int i = 1; i <= 20000; i++) lav_buf_printf(&csv, "%d,%d,\n", i, i + 1);
    unit_write("wrappers/bosses.csv", lav_buf_finish(&csv, arena));
    ck_assert_str_eq(answer_with("SELECT (COUNT(*) AS ?n) { ?a :boss+ " P(20001) " }", (LavQueryOptions){0}), "20000");
    ck_assert_contains(from_cache("SELECT name FROM sqlite_schema WHERE type = 'index'"), "boss,");
}
END_TEST

/* In halves, since the parser limits the length of a chain too. */
static const char *with_links(int count) {
    return lav_format(arena, "ASK { " P(1) " ((%s)|(%s))+ " P(3) " }", repeat(":boss", "|", count / 2),
                      repeat(":boss", "|", count - count / 2));
}

START_TEST(a_repetition_has_at_most_1000_links) {
    ck_assert_str_eq(answer_with(with_links(1000), (LavQueryOptions){0}), "true");
    ck_assert_contains(failure(with_links(1001), (LavQueryOptions){0}), "more than 1000");
}
END_TEST

START_TEST(any_allocation_may_fail) {
    survive_failed_allocations("SELECT ?b { ?a :name 'Ann' . ?a (:boss/!:name?)* ?b FILTER EXISTS { ?b :boss? ?c } }",
                               (LavQueryOptions){.provenance = _i});
}
END_TEST

void add_path_tests(Suite *suite) {
    TCase *tests = club_case(suite, "paths");
    tcase_add_checked_fixture(tests, write_bosses, NULL);
    tcase_add_loop_test(tests, paths_give_the_standard_s_answers, 0, LAV_COUNT(cases));
    tcase_add_test(tests, provenance_has_every_wrapper_on_the_way);
    tcase_add_test(tests, a_long_chain_is_followed_to_its_end);
    tcase_add_test(tests, a_repetition_has_at_most_1000_links);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}

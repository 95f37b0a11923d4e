/* GRAPH and FROM, RDF sources beside wrappers, and the queries that give graphs. */
#include "term/term.h"
#include "unit/plan/club.h"

#define P(id) "<urn:lavish:id:Player/" #id ">"
#define EX "http://example.org/"

static void add_rdf(const char *name, const char *settings, const char *trig) {
    unit_write(lav_format(arena, "wrappers/%s.trig", name),
               lav_format(arena, "<" EX "%s> a S:Wrapper ; lav:location '%s.data.trig' ; %s .", name, name, settings));
    unit_write(lav_format(arena, "wrappers/%s.data.trig", name), lav_format(arena, "@prefix : <" EX "> . %s", trig));
}

static void write_fans(void) {
    add_rdf("fans", "lav:format 'rdf'",
            P(1) " a :Player ; :name 'Ann', 'Anna'@de ; :id 01 . :eve :admires " P(
                2) " ; :home [ :town 'Ulm' ] ."
                   ":rumours { " P(4) " :playsFor <urn:lavish:id:Team/green> . :eve :admires " P(2) " }");
}

static const struct {
    const char *query, *rows;
} cases[] = {
    /* A wrapper's graph has its own triples, overridden or not. */
    {"SELECT ?s ?v ?n { GRAPH ?w { " P(2) " :name ?n } ?w lav:source ?s ; lav:version ?v }",
     "players,1,Bob|players,2,Rob"},
    {"SELECT ?n { GRAPH :players_1 { ?p :name ?n ; :playsFor/:team 'red' } }", "Ann|Bob"},
    {"SELECT ?w { GRAPH ?w { ?p :name 'Rob' ; :height ?h } }", ""},
    {"SELECT ?w { GRAPH ?w {} }", EX "fans|" EX "players_1|" EX "players_2|" EX "rumours|" EX "teams_1"},
    {"ASK { GRAPH :nowhere {} }", "false"},
    {"ASK { GRAPH :rumours { FILTER(true) } }", "true"},
    {"ASK { ?w ?p 'players' }", "false"},
    {"SELECT ?n FROM :players_1 FROM :players_2 { " P(2) " :name ?n }", "Bob|Rob"},
    {"SELECT ?p FROM :fans FROM :rumours { :eve :admires ?p }", "Player/2"},
    {"SELECT ?w FROM NAMED :teams_1 FROM NAMED :rumours { GRAPH ?w {} OPTIONAL { ?s ?p ?o } FILTER(!BOUND(?s)) }",
     EX "rumours|" EX "teams_1"},
    {"ASK FROM :teams_1 { GRAPH :teams_1 {} }", "false"},

    /* Every operator works in one graph at a time. */
    {"SELECT ?w ?n { GRAPH ?w { SELECT (COUNT(*) AS ?n) { ?p :name ?m } } }",
     EX "fans,2|" EX "players_1,3|" EX "players_2,2|" EX "rumours,0|" EX "teams_1,0"},
    {"SELECT ?n { GRAPH ?w { SELECT ?n { ?p :name ?n FILTER(LANG(?n) = '') } ORDER BY DESC(?n) OFFSET 1 LIMIT 1 } } "
     "ORDER BY ?n",
     "Bob|Di"},
    {"SELECT ?n { GRAPH ?w { ?p :name ?n MINUS { ?p :playsFor ?t } } }", "Ann|Anna|Di"},
    {"SELECT ?n { GRAPH ?w { ?p :goals ?n MINUS { ?q :name ?m } } }", "10|5|7"},
    {"SELECT ?g { GRAPH ?w { ?p :goals ?g FILTER NOT EXISTS { ?p :name ?n } } }", "7"},
    {"SELECT ?w { GRAPH ?w { ?t :title 'Reds' FILTER(!BOUND(?w)) } }", EX "teams_1"},
    {"SELECT ?w ?v { GRAPH ?w { ?t :title 'Greens' GRAPH ?v { ?p :playsFor ?t } } }", EX "teams_1," EX "rumours"},

    /* RDF joins the virtual graph as it is, and the whole is a set. */
    {"SELECT ?n { :eve :admires/:name ?n }", "Rob"},
    {"SELECT ?n { " P(1) " :name ?n }", "Ann|Anna"},
    {"SELECT (COUNT(*) AS ?n) { ?p a :Player }", "4"},
    {"SELECT ?i { ?p :height 1.7 ; :id ?i }", "01|1"},
    {"SELECT ?l { ?p :name 'Di' ; :playsFor/:title ?l }", "Greens"},
    {"SELECT ?x { :eve (:admires|:playsFor)+ ?x }", "Player/2|Team/blue"},
    {"SELECT ?p { ?p :height+ 1.70 }", "Player/1"},
    {"SELECT ?t { :eve :home ?h . ?x :town ?t FILTER(?h = ?x) }", "Ulm"},
    {"Player(name) -playsFor-> Team(title); where ?title = 'Greens'", "Di,Greens"},

    {"CONSTRUCT { ?t :has ?p . ?t a :Club } { ?p :goals ?g ; :playsFor ?t }",
     "Team/blue," EX "has,Player/2|Team/blue," EX "has,Player/3|Team/blue," LAV_RDF "type," EX "Club|"
     "Team/green," EX "has,Player/4|Team/green," LAV_RDF "type," EX "Club"},
    {"CONSTRUCT { [] :is ?g . ?g :no 1 . ?p ?g 1 . ?p :no ?none } { ?p :goals ?g } ORDER BY ?g LIMIT 2",
     "_," EX "is,5|_," EX "is,7"},
    {"CONSTRUCT { [] a :Goal } { ?p :goals ?g FILTER(?g > 6) }",
     "_," LAV_RDF "type," EX "Goal|_," LAV_RDF "type," EX "Goal"},
    {"CONSTRUCT {} { ?p :goals ?g }", ""},
    {"DESCRIBE :eve { FILTER(false) }", "_," EX "town,Ulm|" EX "eve," EX "admires,Player/2|" EX "eve," EX "home,_"},
    {"DESCRIBE ?t ?l { ?t :title ?l FILTER(?l = 'Reds') }",
     "Team/red," EX "team,red|Team/red," EX "title,Reds|Team/red," LAV_RDF "type," EX "Team"},
};

START_TEST(graphs_give_the_standard_s_answers) {
    ck_assert_str_eq(answer(cases[_i].query), cases[_i].rows);
}
END_TEST

START_TEST(a_newer_release_of_rdf_wins_for_each_language) {
    const char *query = "SELECT ?o { :x ?p ?o }";
    add_rdf("v1", "lav:source 's'", ":x a :Old ; :label 'one'@en, 'eins'@de ; :size 1 .");
    add_rdf("v2", "lav:source 's' ; lav:version '2'", ":x a :New ; :label 'two'@en .");
    ck_assert_str_eq(answer(query), "1|eins|" EX "New|" EX "Old|two");
    ck_assert_contains(answer_with(query, (LavQueryOptions){.conflicts = LAV_CONFLICTS_KEEP}), "one|two");
    add_rdf("v2", "lav:source 's' ; lav:version '2' ; lav:replaces true", ":x :label 'three'@en .");
    ck_assert_str_eq(answer(query), "three");
}
END_TEST

START_TEST(documents_share_no_blank_nodes) {
    add_rdf("one", "", "_:x :says 1 .");
    add_rdf("two", "", "_:x :says 2 .");
    ck_assert_str_eq(answer("SELECT (COUNT(DISTINCT ?x) AS ?n) { ?x :says ?y }"), "2");
}
END_TEST

START_TEST(rdf_has_provenance) {
    ck_assert_str_eq(answer_with("SELECT ?n { " P(1) " :name ?n }", (LavQueryOptions){.provenance = true}),
                     "Ann,fans players_1|Anna,fans");
}
END_TEST

START_TEST(a_query_that_rdf_cannot_touch_stays_native) {
    ck_assert_int_eq(occurrences(rewriting("SELECT * { ?t :title ?l }", LAV_REWRITING_PLAN, NULL), "rdf:"), 0);
    ck_assert_contains(failure("SELECT * { ?p :name ?n }", (LavQueryOptions){.plan = LAV_PLAN_UCQ}), "RDF sources");
}
END_TEST

START_TEST(an_equality_with_a_subject_is_a_join) {
    const char *query = "SELECT ?t { :eve :home ?h . ?x :town ?t FILTER(?h = ?x) }";
    ck_assert_int_eq(occurrences(rewriting(query, LAV_REWRITING_PLAN, NULL), "(call"), 0);
}
END_TEST

/* Most objects are in one triple, so by the averages the class would have one instance. */
START_TEST(sqlite_is_not_told_that_a_common_value_is_rare) {
    add_rdf("many", "", repeat(":s# a :Fan ; :number # .", " ", 1000));
    ck_assert_str_eq(answer_with("SELECT (COUNT(*) AS ?n) { ?s a :Fan }", (LavQueryOptions){0}), "1000");
    ck_assert(lav_ends_with(from_cache("SELECT stat FROM sqlite_stat1 WHERE idx LIKE '%object,'"), " 200 200"));
}
END_TEST

/* Long enough to be parsed in several pieces. */
START_TEST(a_large_document_keeps_its_prefixes_graphs_labels_and_lines) {
    const char *filler = repeat("_:same :has [ :number # ] ; :note 'thirty characters of padding..' .", "\n", 40000);
    add_rdf("large", "", lav_format(arena, "PREFIX x: <" EX "> x:g { %s } x:a x:has x:b .", filler));
    ck_assert_str_eq(
        answer_with("SELECT ?g (COUNT(DISTINCT ?s) AS ?a) (COUNT(DISTINCT ?o) AS ?b) { GRAPH ?g { ?s :has ?o } }"
                    "GROUP BY ?g",
                    (LavQueryOptions){0}),
        EX "g,1,40000|" EX "large,1,1");
    add_rdf("large", "", lav_format(arena, "%s\n:a :b :c :d .\n:e :f :g .", filler));
    ck_assert_contains(failure("ASK {}", (LavQueryOptions){0}), "large.data.trig:40001: error: broken Turtle");
}
END_TEST

START_TEST(any_allocation_may_fail) {
    static const char *const queries[] = {
        "SELECT * { GRAPH ?w { SELECT (COUNT(*) AS ?n) { ?p :name ?m } LIMIT 1 } ?w lav:source ?s }",
        "CONSTRUCT { ?p :has [ :name ?n ] } FROM :fans FROM :rumours { ?p :name ?n }",
        "DESCRIBE :eve ?p { ?p :goals 5 }"};
    survive_failed_allocations(queries[_i], (LavQueryOptions){0});
}
END_TEST

void add_graph_tests(Suite *suite) {
    TCase *tests = club_case(suite, "graphs");
    tcase_add_checked_fixture(tests, write_fans, NULL);
    tcase_add_loop_test(tests, graphs_give_the_standard_s_answers, 0, LAV_COUNT(cases));
    tcase_add_test(tests, a_newer_release_of_rdf_wins_for_each_language);
    tcase_add_test(tests, documents_share_no_blank_nodes);
    tcase_add_test(tests, rdf_has_provenance);
    tcase_add_test(tests, an_equality_with_a_subject_is_a_join);
    tcase_add_test(tests, sqlite_is_not_told_that_a_common_value_is_rare);
    tcase_add_test(tests, a_query_that_rdf_cannot_touch_stays_native);
    tcase_add_test(tests, a_large_document_keeps_its_prefixes_graphs_labels_and_lines);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 3);
}

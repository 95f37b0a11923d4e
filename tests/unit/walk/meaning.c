/* The translation of walks to SPARQL. */
#include "sparql/parse.h"
#include "unit/walk/suite.h"

START_TEST(a_walk_is_one_pattern_without_distinct) {
    use_football();
    ck_assert_str_eq(meaning("SportsTeam(teamName) <-playsFor- Player(playerName)"),
                     "SELECT ?teamName ?playerName WHERE { ?SportsTeam a sc:SportsTeam ; ex:teamName ?teamName . "
                     "?Player a ex:Player ; ex:playerName ?playerName ; ex:playsFor ?SportsTeam . }");
}
END_TEST

START_TEST(without_features_the_nodes_are_the_columns) {
    use_football();
    ck_assert_contains(meaning("Player -- Country as home"), "SELECT ?Player ?home WHERE");
}
END_TEST

START_TEST(a_concept_is_one_node_and_an_alias_another) {
    use_firm();
    ck_assert_str_eq(meaning("Employee(name) -manager-> Employee as boss(name); Employee(name, salary)"),
                     "SELECT ?name ?boss_name ?salary WHERE { ?Employee a :Employee ; :name ?name ; :salary ?salary ; "
                     ":manager ?boss . ?boss a :Employee ; :name ?boss_name . }");
    ck_assert_contains(meaning("Employee -manager-> Employee"), "{ ?Employee a :Employee ; :manager ?Employee . }");
}
END_TEST

START_TEST(columns_of_one_name_get_their_concepts) {
    use_workspace(":A a G:Concept ; G:hasFeature :name ; :p :B . :B a G:Concept ; G:hasFeature other:name .",
                  "w name other:name");
    ck_assert_str_eq(meaning("A(name) -- B(name)"), "SELECT ?A_name ?B_name WHERE { ?A a :A ; :name ?A_name ; :p ?B . "
                                                    "?B a :B ; other:name ?B_name . }");
}
END_TEST

START_TEST(an_optional_arrow_takes_the_rest_of_its_path) {
    use_football();
    ck_assert_str_eq(
        meaning("Player(weight?) -playsFor?-> SportsTeam(teamName) -competesIn?-> League; Player(foot)"),
        "SELECT ?weight ?teamName ?foot WHERE { ?Player a ex:Player ; ex:foot ?foot . "
        "OPTIONAL { ?Player ex:weight ?weight } "
        "OPTIONAL { ?Player ex:playsFor ?SportsTeam . ?SportsTeam a sc:SportsTeam ; ex:teamName ?teamName . "
        "OPTIONAL { ?SportsTeam ex:competesIn ?League . ?League a ex:League . } } }");
}
END_TEST

START_TEST(a_path_from_an_optional_node_is_optional_with_it) {
    use_football();
    ck_assert_str_eq(meaning("Player -playsFor?-> SportsTeam; SportsTeam -- League(leagueName)"),
                     meaning("Player -playsFor?-> SportsTeam -- League(leagueName)"));
}
END_TEST

START_TEST(an_inner_optional_part_sees_a_required_node) {
    use_football();
    ck_assert_contains(meaning("Country <-nationality- Player -playsFor?-> SportsTeam -- League -heldIn?-> Country"),
                       "?League a ex:League . ?Country a sc:Country . OPTIONAL { ?League ex:heldIn ?Country . } } }");
}
END_TEST

START_TEST(clauses_become_filters_and_modifiers) {
    use_football();
    ck_assert_str_eq(meaning("Player(height); where ?height > 1; where ?height < 9; order by desc(?height), ?Player\n"
                             "offset 5; limit 99999999999999999999"),
                     "SELECT ?height WHERE { ?Player a ex:Player ; ex:height ?height . FILTER (?height > 1) "
                     "FILTER (?height < 9) } ORDER BY desc(?height) ?Player LIMIT 9223372036854775807 OFFSET 5");
    ck_assert_contains(meaning("Player; limit 0"), "} LIMIT 0");
}
END_TEST

START_TEST(gathering_keeps_a_row_for_each_instance_with_a_plain_column) {
    use_football();
    const char *walk = "SportsTeam(teamName) <-playsFor- Player(playerName*)";
    ck_assert(parsed(walk).gathers);
    ck_assert(!parsed("Player(playerName?)").gathers);
    ck_assert_contains(meaning(walk), "STR(?playerName_value)), \"\"); separator=\"\"), 3) AS ?playerName) WHERE");
    ck_assert_contains(meaning(walk),
                       "OPTIONAL { ?Player ex:playerName ?playerName_value } } GROUP BY ?SportsTeam ?teamName");
}
END_TEST

START_TEST(a_condition_on_a_gathered_cell_comes_after_the_gathering) {
    use_football();
    ck_assert_contains(
        meaning("teamName playerName*; where strlen(?playerName) > 9; where ?Player != ex:a"),
        "FILTER (?Player != ex:a) } GROUP BY ?SportsTeam ?teamName } FILTER (strlen(?playerName) > 9) }");
}
END_TEST

static const char *algebra_text(const LavAlgebra *algebra) {
    LavBuf text = {0};
    LavAlgebra unprefixed = *algebra;
    unprefixed.prefixes = (LavPrefixes){0};
    lav_op_write(&text, &unprefixed, algebra->op);
    return lav_buf_finish(&text, arena);
}

START_TEST(the_translation_needs_no_workspace) {
    LavError *err = NULL;
    LavAlgebra *alone;
    use_football();
    LavParsedQuery query = parsed("Player(height, foot*) -nationality?-> Country; where xsd:integer(?height) > 1");
    ck_assert_ok(lav_sparql_parse(arena, lav_str(query.sparql), LAV_NOWHERE, NULL, &alone, &err), err);
    ck_assert_str_eq(algebra_text(alone), algebra_text(query.algebra));
}
END_TEST

void add_meaning_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "meaning");
    tcase_add_test(tests, a_walk_is_one_pattern_without_distinct);
    tcase_add_test(tests, without_features_the_nodes_are_the_columns);
    tcase_add_test(tests, a_concept_is_one_node_and_an_alias_another);
    tcase_add_test(tests, columns_of_one_name_get_their_concepts);
    tcase_add_test(tests, an_optional_arrow_takes_the_rest_of_its_path);
    tcase_add_test(tests, a_path_from_an_optional_node_is_optional_with_it);
    tcase_add_test(tests, an_inner_optional_part_sees_a_required_node);
    tcase_add_test(tests, clauses_become_filters_and_modifiers);
    tcase_add_test(tests, gathering_keeps_a_row_for_each_instance_with_a_plain_column);
    tcase_add_test(tests, a_condition_on_a_gathered_cell_comes_after_the_gathering);
    tcase_add_test(tests, the_translation_needs_no_workspace);
}

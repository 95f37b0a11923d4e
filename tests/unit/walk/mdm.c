/* MDM's form of a walk. */
#include "unit/walk/suite.h"

#define NAME_OF_PERSON "VALUES ?n { :name } :Person G:hasFeature :name"

START_TEST(the_columns_are_the_selected_variables) {
    use_firm();
    ck_assert_str_eq(meaning("SELECT ?t ?n WHERE { VALUES (?n ?t) { (:name :townName) }\n"
                             ":Person G:hasFeature :name ; :livesIn :Town . :Town G:hasFeature :townName }"),
                     "SELECT ?t ?n WHERE { ?Person a :Person ; :name ?n ; :livesIn ?Town . "
                     "?Town a :Town ; :townName ?t . }");
}
END_TEST

START_TEST(a_concept_stands_for_its_key) {
    use_firm();
    ck_assert_str_eq(meaning("SELECT ?e ?r { VALUES (?e ?r) { (:Employee :Room) } :Employee :sitsIn :Room }"),
                     "SELECT ?e ?r_building ?r_number WHERE { ?Employee a :Employee ; :personId ?e ; :sitsIn ?Room . "
                     "?Room a :Room ; :building ?r_building ; :number ?r_number . }");
}
END_TEST

START_TEST(a_feature_that_is_not_selected_is_still_required) {
    use_firm();
    ck_assert_str_eq(meaning("SELECT ?n { " NAME_OF_PERSON ", :personId }"),
                     "SELECT ?n WHERE { ?Person a :Person ; :name ?n ; :personId ?personId . }");
}
END_TEST

START_TEST(a_selected_variable_keeps_its_name) {
    use_firm();
    ck_assert_str_eq(meaning("SELECT ?personId { VALUES ?personId { :name } :Person G:hasFeature :name, :personId }"),
                     "SELECT ?personId WHERE { ?Person a :Person ; :name ?personId ; :personId ?Person_personId . }");
    ck_assert_contains(meaning("SELECT ?Person { VALUES ?Person { :name } :Person G:hasFeature :name }"),
                       "SELECT ?Person WHERE { ?Person_2 a :Person ; :name ?Person . }");
}
END_TEST

START_TEST(a_subclass_narrows_its_node) {
    use_firm();
    ck_assert_str_eq(understood("SELECT ?n { " NAME_OF_PERSON " . :Client rdfs:subClassOf :Person }"), "Client(name)");
}
END_TEST

START_TEST(filters_and_modifiers_are_kept) {
    use_firm();
    ck_assert_str_eq(meaning("SELECT DISTINCT ?n { " NAME_OF_PERSON " FILTER (?n != 'a') } ORDER BY DESC(?n) LIMIT 2"),
                     "SELECT DISTINCT ?n WHERE { ?Person a :Person ; :name ?n . FILTER (?n != \"a\") } "
                     "ORDER BY DESC(?n) LIMIT 2");
}
END_TEST

START_TEST(values_over_instances_are_plain_sparql) {
    use_firm();
    ck_assert_ptr_null(parsed("SELECT ?p ?v { VALUES ?p { :name } ?a a :Person ; ?p ?v }").walk);
}
END_TEST

START_TEST(what_a_walk_cannot_say_is_refused) {
    static const char *const cases[][2] = {
        {"SELECT ?n { " NAME_OF_PERSON " OPTIONAL { :Person :livesIn :Town } }", "can't have OPTIONAL"},
        {"SELECT (COUNT(?n) AS ?c) { " NAME_OF_PERSON " }", "can't have BIND or an expression in SELECT"},
        {"SELECT ?n { " NAME_OF_PERSON " ; ?p :Town }", "can't have a variable"},
        {"SELECT ?n { " NAME_OF_PERSON " FILTER EXISTS { ?a :age 1 } }", "can't have EXISTS"},
        {"SELECT ?n { VALUES ?n { :name :personId } :Person G:hasFeature :name }", "other than one row of VALUES"},
        {"ASK { " NAME_OF_PERSON " }", "can't have another form than SELECT"},
    };
    use_firm();
    for (size_t i = 0; i < LAV_COUNT(cases); i++)
        ck_assert_contains(fault(LAV_ERR_UNSUPPORTED, cases[i][0]), cases[i][1]);
}
END_TEST

START_TEST(a_pattern_must_agree_with_its_values_and_the_global_graph) {
    static const char *const cases[][2] = {
        {"SELECT ?x { " NAME_OF_PERSON " }", "?x is selected but is not in VALUES"},
        {"SELECT ?n { VALUES ?n { :title } :Person G:hasFeature :name }", "title is in VALUES but not in the pattern"},
        {"SELECT ?n { VALUES ?n { :Note } :Note :about :Project }", "Note has no key to stand for it"},
        {"SELECT ?n { " NAME_OF_PERSON " .\n:Person :livesin :Town }", "2:"},
        {"SELECT ?n { " NAME_OF_PERSON " ; :livesin :Town }", "no relation :livesin / Did you mean :livesIn?"},
        {"SELECT ?n { " NAME_OF_PERSON " ; rdfs:subClassOf :Client }", "Person is not below Client"},
        {"SELECT ?n { " NAME_OF_PERSON " . :Town G:hasFeature :townName }", "does not connect Town to Person"},
    };
    use_firm();
    for (size_t i = 0; i < LAV_COUNT(cases); i++) ck_assert_contains(fault(LAV_ERR_QUERY, cases[i][0]), cases[i][1]);
}
END_TEST

void add_mdm_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "mdm");
    tcase_add_test(tests, the_columns_are_the_selected_variables);
    tcase_add_test(tests, a_concept_stands_for_its_key);
    tcase_add_test(tests, a_feature_that_is_not_selected_is_still_required);
    tcase_add_test(tests, a_selected_variable_keeps_its_name);
    tcase_add_test(tests, a_subclass_narrows_its_node);
    tcase_add_test(tests, filters_and_modifiers_are_kept);
    tcase_add_test(tests, values_over_instances_are_plain_sparql);
    tcase_add_test(tests, what_a_walk_cannot_say_is_refused);
    tcase_add_test(tests, a_pattern_must_agree_with_its_values_and_the_global_graph);
}

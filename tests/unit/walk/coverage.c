/* Asking for what no wrapper has. */
#include "unit/walk/suite.h"

START_TEST(what_no_wrapper_supplies_is_named) {
    use_firm();
    ck_assert_str_eq(fault(LAV_ERR_QUERY, "Town\nTown -- Person(name, age)"),
                     "2:22: no wrapper supplies the feature age / "
                     "Release a wrapper with an attribute that is owl:sameAs it.");
    ck_assert_str_eq(fault(LAV_ERR_QUERY, "Project -- Client"), "1:9: no wrapper supplies the relation fundedBy / "
                                                                "Release a wrapper that has it in its named graph.");
    ck_assert_contains(fault(LAV_ERR_QUERY, "Island"), "1:1: no wrapper supplies the concept Island");
    ck_assert_contains(fault(LAV_ERR_QUERY, "SELECT ?a { VALUES ?a { :age } :Person G:hasFeature :age }"),
                       "no wrapper supplies the feature age");
}
END_TEST

START_TEST(wrappers_that_cannot_be_joined_cover_nothing) {
    use_firm();
    ck_assert_contains(
        fault(LAV_ERR_QUERY, "Note(stars, mood)"),
        "Note has no key, and no single wrapper supplies it with stars, mood / Wrappers join only on keys.");
    ck_assert_contains(fault(LAV_ERR_QUERY, "Room(seats, floor)"),
                       "no wrappers that share a key supply Room with seats, floor / ");
}
END_TEST

START_TEST(an_uncovered_optional_part_is_a_warning) {
    use_firm();
    ck_assert_contains(warnings("Person(name, age?)"),
                       "1:14: no wrapper supplies the feature age, so this optional part is always empty");
    ck_assert_contains(warnings("Project -fundedBy?-> Client"), "no wrapper supplies the relation fundedBy, so");
    ck_assert_contains(warnings("Note(stars, mood*)"), "no single wrapper supplies it with mood, stars, so");
    ck_assert_str_eq(warnings("Note(text, stars?, mood?) -about?-> Project(title)"),
                     warnings("Note(text, stars?, mood?)"));
    ck_assert_str_eq(warnings("Note(text?, mood?) -about?-> Project(title)"), "");
}
END_TEST

START_TEST(sparql_is_only_warned_and_once_for_each_term) {
    use_firm();
    ck_assert_str_eq(warnings("SELECT * { ?a a :Person ; :name ?b ; ?p ?o }"), "");
    ck_assert_str_eq(warnings("SELECT * { ?a :nme ?b .\n?c :nme ?d }"),
                     "1:15: the global graph has no feature or relation :nme / Did you mean :name?\n");
    ck_assert_contains(warnings("ASK { ?a a :Persn }"),
                       "the global graph has no concept :Persn / Did you mean :Person?");
    ck_assert_contains(warnings("ASK { ?a :name ?b MINUS { ?a :age 1 } }"), "no wrapper supplies the feature :age");
    ck_assert_contains(warnings("ASK { ?a :manager|:fundedBy ?b }"), "no wrapper supplies the relation :fundedBy");
    ck_assert_contains(warnings("ASK { ?a G:hasFeature ?b }"), "Queries see instances only.");
    ck_assert_contains(warnings("Person\nwhere exists { ?Person :nme ?n }"), "2:24: the global graph has no feature");
}
END_TEST

void add_coverage_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "coverage");
    tcase_add_test(tests, what_no_wrapper_supplies_is_named);
    tcase_add_test(tests, wrappers_that_cannot_be_joined_cover_nothing);
    tcase_add_test(tests, an_uncovered_optional_part_is_a_warning);
    tcase_add_test(tests, sparql_is_only_warned_and_once_for_each_term);
}

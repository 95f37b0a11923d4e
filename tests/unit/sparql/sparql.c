#include "sparql.h"

const LavPrefixes *known_prefixes(void) {
    static LavPrefix items[] = {
        {"", "http://e/"}, {"foaf", "http://xmlns.com/foaf/0.1/"}, {"rdf", LAV_RDF}, {"xsd", LAV_XSD}, {"torn", NULL}};
    static const LavPrefixes prefixes = {items, LAV_COUNT(items), LAV_COUNT(items)};
    return &prefixes;
}

START_TEST(queries_and_updates_look_like_sparql) {
    static const char *const texts[] = {"SELECT * {}",
                                        "select ?a {}",
                                        "SELECT$a{}",
                                        "SELECT DISTINCT ?a {}",
                                        "SELECT(1 AS ?a){}",
                                        "SELECT (COUNT(*) AS ?n) {}",
                                        "SELECT COUNT(*) {}",
                                        "SELECT name, age WHERE {}",
                                        "ASK{}",
                                        "ask where {}",
                                        "ASK FROM <g> {}",
                                        "CONSTRUCT {} {}",
                                        "CONSTRUCT WHERE {}",
                                        "DESCRIBE <a>",
                                        "DESCRIBE ex:a",
                                        "DESCRIBE *",
                                        "\xEF\xBB\xBF# note\nPREFIX a: <b> BASE <c> PREFIX : <d>\nASK {}",
                                        "SELECT * { \xFF }",
                                        "INSERT DATA {}",
                                        "DELETE WHERE {}",
                                        "DELETE {} WHERE {}",
                                        "LOAD <a>",
                                        "CLEAR ALL",
                                        "DROP GRAPH <g>",
                                        "CREATE GRAPH <g>",
                                        "COPY DEFAULT TO <g>",
                                        "WITH <g> DELETE {} WHERE {}"};
    for (size_t i = 0; i < LAV_COUNT(texts); i++)
        ck_assert_msg(lav_sparql_looks_like(lav_str(texts[i])), "%s", texts[i]);
}
END_TEST

START_TEST(walks_over_names_like_keywords_do_not) {
    static const char *const texts[] = {"",
                                        "# SELECT * {}",
                                        "Player(name)",
                                        "Load(weight)",
                                        "Load -on-> Truck",
                                        "Load <-has-Truck-at-> Depot",
                                        "Construct(name)",
                                        "Construct as c(name)",
                                        "Select(name, size?, tags*)\nwhere ?size > 1",
                                        "Describe -- Thing",
                                        "Ask(price) where NOT EXISTS { ?Ask :p ?o }",
                                        "ask bid where exists { ?a ?b ?c }",
                                        "load weight",
                                        "Base(name)",
                                        "Prefix(name)",
                                        "base height",
                                        "select:Thing(name)",
                                        "Selection(name)",
                                        "PREFIX a: <b> Copy(title)"};
    for (size_t i = 0; i < LAV_COUNT(texts); i++)
        ck_assert_msg(!lav_sparql_looks_like(lav_str(texts[i])), "%s", texts[i]);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("sparql");
    TCase *tests = unit_case(suite, "opening");
    tcase_add_test(tests, queries_and_updates_look_like_sparql);
    tcase_add_test(tests, walks_over_names_like_keywords_do_not);
    add_algebra_tests(suite);
    add_fault_tests(suite);
    return suite;
}

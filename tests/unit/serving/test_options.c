/* The options that a protocol sets beside a query's text. */
#include "term/term.h"
#include "unit/serving/serving.h"

#define BOOK "urn:lavish:id:Book/"

static const struct {
    const char *query, *column;
    bool descending;
    const char *answer;
} sorted[] = {
    {"Book(isbn, price?)", "price", false, "d, a,6 b,30 c,200 "},
    {"Book(isbn, price?)", "price", true, "c,200 b,30 a,6 d, "},
    {"Book(isbn, price) order by ?isbn limit 2", "price", true, "b,30 a,6 "},
    {"Book(isbn, price*)", "isbn", true, "d, c,200 b,30 a,6 "},
    {"SELECT DISTINCT (?p > 10 AS ?dear) { ?b ex:price ?p } ORDER BY ?p", "dear", true, "true false "},
    {"SELECT (?p > 10 AS ?dear) ?p { ?b ex:price ?p } ORDER BY DESC(?p)", "dear", false, "false,6 true,200 true,30 "},
    {"SELECT ?x { VALUES ?x { 'a' 10 9.5 ex:i } }", "x", false, "http://example.org/i 9.5 10 a "},
    {"SELECT ?none ?p { ?b ex:price ?p FILTER (?p = 6) }", "none", false, ",6 "},
    {"CONSTRUCT { ?b rdf:value ?p } { ?b ex:price ?p } ORDER BY ?p LIMIT 2", "object", true,
     BOOK "b," LAV_RDF "value,30 " BOOK "a," LAV_RDF "value,6 "},
    {"DESCRIBE <" BOOK "d>", "predicate", true,
     BOOK "d," LAV_RDF "type,http://example.org/Book " BOOK "d,http://example.org/isbn,d "},
    {"SELECT ?b { ?b ex:price ?p }", "p", false, "!the answer has no column \"p\" to sort by"},
    {"ASK {}", "boolean", false, "!the answer has no column \"boolean\" to sort by"},
};

START_TEST(the_finished_answer_is_sorted) {
    write_shop();
    LavWorkspace *shop = open_shop();
    for (size_t i = 0; i < LAV_COUNT(sorted); i++) {
        Manner manner = USUALLY;
        manner.query.sort_by = sorted[i].column;
        manner.query.descending = sorted[i].descending;
        ck_assert_str_eq(ask_so(shop, sorted[i].query, manner), sorted[i].answer);
    }
    lav_workspace_free(shop);
}
END_TEST

START_TEST(provenance_follows_its_rows_but_sorts_none) {
    write_shop();
    LavWorkspace *shop = open_shop();
    Manner manner = USUALLY;
    manner.query.provenance = manner.query.descending = true;
    manner.query.sort_by = "p";
    const char *query = "SELECT ?p { ?b ex:price ?p }";
    ck_assert_str_eq(ask_so(shop, query, manner), "200,books_v1 30,books_v1 6,books_v2 ");
    manner.query.sort_by = "provenance";
    ck_assert_str_eq(ask_so(shop, query, manner), "!an answer can't be sorted by its provenance");
    lav_workspace_free(shop);
}
END_TEST

START_TEST(a_dataset_takes_the_place_of_the_querys_own) {
    write_shop();
    LavWorkspace *shop = open_shop();
    const char *first = "http://example.org/books_v1", *relative = "books_v1";
    const char *merged = "SELECT ?p FROM ex:books_v2 { ?b ex:isbn 'a' ; ex:price ?p }";
    const char *named = "SELECT ?g FROM NAMED ex:books_v2 { GRAPH ?g {} }";
    Manner from = USUALLY, from_named = USUALLY;
    from.query.from = from_named.query.from_named = &first;
    from.query.from_count = from_named.query.from_named_count = 1;
    ck_assert_str_eq(ask(shop, merged), "6 ");
    ck_assert_str_eq(ask_so(shop, merged, from), "5 ");
    ck_assert_str_eq(ask_so(shop, named, from), "");
    ck_assert_str_eq(ask_so(shop, merged, from_named), "");
    ck_assert_str_eq(ask_so(shop, named, from_named), "http://example.org/books_v1 ");
    ck_assert_str_eq(ask_so(shop, "Book(price) where ?price < 10", from), "5 ");
    from.query.from = &relative;
    ck_assert_str_eq(ask_so(shop, merged, from), "!the name of a graph is no absolute IRI");
    lav_workspace_free(shop);
}
END_TEST

START_TEST(many_unknown_graphs_give_few_warnings) {
    const char *graphs[1000];
    for (size_t i = 0; i < LAV_COUNT(graphs); i++) graphs[i] = lav_format(arena, "urn:g:%zu", i / 2);
    write_shop();
    LavWorkspace *shop = open_shop();
    Manner manner = USUALLY;
    manner.query.from = graphs;
    manner.query.from_count = LAV_COUNT(graphs);
    ck_assert_contains(ask_so(shop, "ASK { ?s ?p ?o }", manner),
                       "!there is no graph <urn:g:4>!of the graphs that the query names, 500 in all don't exist");
    lav_workspace_free(shop);
}
END_TEST

START_TEST(a_walk_is_no_sparql) {
    write_shop();
    LavWorkspace *shop = open_shop();
    Manner manner = USUALLY;
    manner.query.only_sparql = true;
    ck_assert_contains(ask_so(shop, "Book(isbn)", manner), "!expected SELECT, ASK, CONSTRUCT or DESCRIBE");
    ck_assert_str_eq(ask_so(shop, "ASK {}", manner), "true ");
    lav_workspace_free(shop);
}
END_TEST

void add_option_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "options");
    tcase_add_test(tests, the_finished_answer_is_sorted);
    tcase_add_test(tests, provenance_follows_its_rows_but_sorts_none);
    tcase_add_test(tests, a_dataset_takes_the_place_of_the_querys_own);
    tcase_add_test(tests, many_unknown_graphs_give_few_warnings);
    tcase_add_test(tests, a_walk_is_no_sparql);
}

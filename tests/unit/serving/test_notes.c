/* What is kept between queries changes no answer. */
#include <unistd.h>

#include "api/workspace.h"
#include "unit/serving/serving.h"

#define PRICES "Book(price) order by ?price"

/* A connection makes notes in its second query, and reads them in its third. One that writes is closed. */
static const char *ask_often_so(LavWorkspace *shop, const char *query, Manner manner) {
    const char *first = ask_so(shop, query, manner);
    for (int i = 0; i < 3; i++) ck_assert_str_eq(ask_so(shop, query, manner), first);
    return first;
}

static const char *ask_often(LavWorkspace *shop, const char *query) {
    return ask_often_so(shop, query, USUALLY);
}

/* Of the connection that the next query will get. */
static LavNotes notes_of(LavWorkspace *shop) {
    LavCache *cache;
    LavError *err = NULL;
    ck_assert_ok(lav_cache_take(lav_workspace_shelf(shop), unit_path("."), false, NULL, &cache, &err), err);
    ck_assert_ptr_nonnull(lav_cache_notes(cache));
    LavNotes notes = *lav_cache_notes(cache);
    lav_cache_put_back(cache);
    return notes;
}

START_TEST(look_ups_of_other_keys_need_no_more_notes) {
    write_shop();
    LavWorkspace *shop = open_shop();
    ck_assert_str_eq(ask_often(shop, "Book(isbn, price) where ?price = 30"), "b,30 ");
    ck_assert_str_eq(ask_often(shop, "SELECT ?p { <urn:lavish:id:Book/a> ex:price ?p }"), "6 ");
    ask_often(shop, "Book(isbn, price) where ?price = 7");
    size_t count = notes_of(shop).entries.count;
    ck_assert_uint_gt(count, 0);
    ck_assert_str_eq(ask(shop, "Book(isbn, price) where ?price = 200"), "c,200 ");
    ck_assert_str_eq(ask(shop, "SELECT ?p { <urn:lavish:id:Book/b> ex:price ?p }"), "30 ");
    ck_assert_uint_eq(notes_of(shop).entries.count, count);
    lav_workspace_free(shop);
}
END_TEST

START_TEST(a_change_of_documents_shows_in_the_next_query) {
    write_shop();
    LavWorkspace *shop = open_shop();
    ck_assert_str_eq(ask_often(shop, PRICES), "6 30 200 ");
    unit_write("wrappers/2.csv", "isbn,cost\na,7\n");
    ck_assert_str_eq(ask_often(shop, PRICES), "7 30 200 ");
    const char *added = unit_write("wrappers/1-more.csv", "isbn,price\ne,1.0\n");
    ck_assert_str_eq(ask_often(shop, PRICES), "1 7 30 200 ");
    unlink(added);
    ck_assert_str_eq(ask_often(shop, PRICES), "7 30 200 ");
    unlink(unit_path("wrappers/2.csv"));
    ck_assert_contains(ask_often(shop, PRICES), "matches no file");
    lav_workspace_free(shop);
}
END_TEST

START_TEST(another_process_may_change_or_delete_the_cache) {
    write_shop();
    LavWorkspace *shop = open_shop(), *other = open_shop();
    ck_assert_str_eq(ask_often(shop, PRICES), "6 30 200 ");
    unit_write("wrappers/2.csv", "isbn,cost\na,7\na,8\n"); /* which moves the prices to a table of their own */
    ck_assert_str_eq(ask(other, PRICES), "7 8 30 200 ");
    ck_assert_str_eq(ask_often(shop, PRICES), "7 8 30 200 ");
    ck_assert_int_eq(lav_workspace_refresh(other, true, false, NULL, NULL), LAV_OK);
    ck_assert_str_eq(ask_often(shop, PRICES), "7 8 30 200 ");
    ck_assert_int_eq(rename(unit_path(".lavish"), unit_path("gone")), 0);
    ck_assert_str_eq(ask_often(shop, PRICES), "7 8 30 200 ");
    ck_assert_int_eq(access(unit_path(".lavish/cache"), F_OK), 0);
    lav_workspace_free(other);
    lav_workspace_free(shop);
}
END_TEST

START_TEST(warnings_come_with_every_answer) {
    write_shop();
    unit_write("wrappers/2.csv", "isbn,cost\na,free\n");
    unit_write("ontologies/more.ttl", PREFIX "ex:Sale a G:Concept ; G:hasFeature ex:day, ex:sum .");
    unit_write("wrappers/sales.csv", "day,sum\nMonday,4\n");
    unit_write("wrappers/sales.trig", PREFIX
               "ex:old a S:Wrapper ; lav:source 'sales' ; lav:location 'sales.csv' ; lav:ignores () ;"
               "  S:hasAttribute [ lav:name 'day' ; owl:sameAs ex:day ] ."
               "ex:new a S:Wrapper ; lav:source 'sales' ; lav:version '2' ; lav:location 'sales.csv' ; lav:ignores () ;"
               "  S:hasAttribute [ lav:name 'day' ; owl:sameAs ex:day ], [ lav:name 'total' ; owl:sameAs ex:sum ] .");
    LavWorkspace *shop = open_shop();
    ck_assert_contains(ask_often(shop, PRICES), "\"free\" is not an xsd:integer");
    ck_assert_contains(ask_often(shop, "Sale(day)"), "Monday !a field was probably renamed");
    Manner strict = USUALLY;
    strict.query.strict = true;
    ck_assert_int_eq(*ask_often_so(shop, PRICES, strict), '!');
    lav_workspace_free(shop);
}
END_TEST

START_TEST(options_have_notes_of_their_own) {
    write_shop();
    unit_write("wrappers/more.nt", "<urn:lavish:id:Book/z> <http://example.org/price> \"dear\" .\n");
    unit_write("wrappers/more.trig", PREFIX "ex:more a S:Wrapper ; lav:location 'more.nt' .");
    LavWorkspace *shop = open_shop();
    const char *first = "books=1", *query = "SELECT ?p { ?b ex:price ?p } ORDER BY ?p";
    Manner keeping = USUALLY, sourced = USUALLY, past = USUALLY;
    keeping.query.conflicts = LAV_CONFLICTS_KEEP;
    sourced.query.provenance = true;
    past.query.as_of = &first;
    past.query.as_of_count = 1;
    for (int round = 0; round < 4; round++) {
        ck_assert_str_eq(ask(shop, query), "6 30 200 dear ");
        ck_assert_str_eq(ask_so(shop, query, keeping), "5 6 30 200 dear ");
        ck_assert_str_eq(ask_so(shop, query, sourced), "6,books_v2 30,books_v1 200,books_v1 dear,more ");
        ck_assert_str_eq(ask_so(shop, query, past), "5 30 200 dear ");
    }
    lav_workspace_free(shop);
}
END_TEST

/* The first three have the same SQL. */
START_TEST(a_kept_statement_calls_the_functions_of_its_present_query) {
    write_shop();
    LavWorkspace *shop = open_shop();
    for (int round = 0; round < 3; round++) {
        ck_assert_str_eq(ask(shop, "SELECT (UCASE(?i) AS ?x) { ?b ex:isbn ?i } ORDER BY ?i"), "A B C D ");
        ck_assert_str_eq(ask(shop, "SELECT (CONCAT(?i, '!') AS ?x) { ?b ex:isbn ?i } ORDER BY ?i"), "a! b! c! d! ");
        ck_assert_str_eq(ask(shop, "SELECT (SUBSTR(?i, 2) AS ?x) { ?b ex:isbn ?i } ORDER BY ?i"), "    ");
        ck_assert_str_eq(ask(shop, "SELECT (GROUP_CONCAT(?i; SEPARATOR='') AS ?x) { ?b ex:price 6 ; ex:isbn ?i }"),
                         "a ");
        ck_assert_str_eq(ask(shop, "SELECT (COUNT(DISTINCT ?u) AS ?x) { ?b ex:isbn ?i BIND (STRUUID() AS ?u) }"), "4 ");
    }
    lav_workspace_free(shop);
}
END_TEST

START_TEST(notes_are_bounded) {
    write_shop();
    LavWorkspace *shop = open_shop();
    ask_often(shop, PRICES);
    for (int i = 0; i < 600; i++)
        ck_assert_str_eq(ask(shop, lav_format(arena, "SELECT ?v%d { <urn:lavish:id:Book/a> ex:price ?v%d }", i, i)),
                         "6 ");
    ck_assert_uint_lt(notes_of(shop).entries.count, 400);
    lav_workspace_free(shop);
}
END_TEST

/* Each failure meets a connection with no notes yet, or with all of them, and must spoil no later answer. */
START_TEST(lack_of_memory_leaves_no_wrong_note) {
    enum { STEP = 7 };
    static const char query[] = "SELECT (UCASE(?i) AS ?x) { ?b ex:isbn ?i ; ex:price 30 }";
    write_shop();
    LavWorkspace *shop = open_shop();
    ask_often(shop, query);
    bool failed = true;
    for (long nth = 1; failed; nth += STEP) {
        LavBuf reply = {0};
        ck_assert(lav_buf_grow(&reply, 100));
        lav_shelf_clear(lav_workspace_shelf(shop));
        for (int i = 0; i <= 2 * _i; i++) ask(shop, query);
        lav_fail_allocation(nth);
        LavStatus st = request(shop, query, USUALLY, &reply);
        failed = lav_fail_allocation(0);
        if (st == LAV_OK) ck_assert_str_eq(lav_buf_str(&reply).data, "B ");
        lav_buf_free(&reply);
        ck_assert(st == LAV_OK || st == LAV_ERR_NOMEM);
        ck_assert_str_eq(ask(shop, query), "B ");
    }
    lav_workspace_free(shop);
}
END_TEST

void add_note_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "notes");
    tcase_add_test(tests, look_ups_of_other_keys_need_no_more_notes);
    tcase_add_test(tests, a_change_of_documents_shows_in_the_next_query);
    tcase_add_test(tests, another_process_may_change_or_delete_the_cache);
    tcase_add_test(tests, warnings_come_with_every_answer);
    tcase_add_test(tests, options_have_notes_of_their_own);
    tcase_add_test(tests, a_kept_statement_calls_the_functions_of_its_present_query);
    tcase_add_test(tests, notes_are_bounded);
    tcase_add_loop_test(tests, lack_of_memory_leaves_no_wrong_note, 0, 2);
}

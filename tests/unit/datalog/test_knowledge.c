#include <math.h>

#include "unit/datalog/suite.h"

START_TEST(a_text_has_one_symbol) {
    LavSymbols *symbols = lav_symbols_new(arena);
    ck_assert_uint_eq(lav_symbol(symbols, LAV_STR("")), LAV_EMPTY_SYMBOL);
    ck_assert_uint_eq(lav_symbol(symbols, (LavStr){0}), LAV_EMPTY_SYMBOL);
    ck_assert_uint_eq(lav_symbol_find(symbols, LAV_STR("oak")), LAV_NO_SYMBOL);
    LavSymbol oak = lav_symbol(symbols, (LavStr){"oaks", 3});
    const char *text = lav_symbol_text(symbols, oak).data;
    for (int i = 0; i < 2000; i++) lav_symbol_of_number(symbols, i % 1000);
    ck_assert_uint_eq(lav_symbol_count(symbols), 1002);
    ck_assert_uint_eq(lav_symbol_find(symbols, LAV_STR("oak")), oak);
    ck_assert_ptr_eq(lav_symbol_text(symbols, oak).data, text);
    ck_assert_str_eq(text, "oak");
}
END_TEST

START_TEST(only_decimal_numbers_are_numbers) {
    static const char *const others[] = {"", "INF", "NaN", "0x10", "1,5", " 1", "1e", "-", ".", "a1"};
    LavSymbols *symbols = lav_symbols_new(arena);
    ck_assert(lav_symbol_number(symbols, lav_symbol(symbols, LAV_STR("-2.50"))) == -2.5);
    ck_assert(lav_symbol_number(symbols, lav_symbol(symbols, LAV_STR("1E3"))) == 1000);
    for (size_t i = 0; i < LAV_COUNT(others); i++)
        ck_assert_msg(isnan(lav_symbol_number(symbols, lav_symbol(symbols, lav_str(others[i])))), "%s", others[i]);
}
END_TEST

START_TEST(numbers_are_written_shortly) {
    LavKnowledge known = lav_knowledge(lav_symbols_new(arena));
    static const double numbers[] = {3, 0.1 + 0.2, -0.0, 2.0 / 3, 1234567};
    for (size_t i = 0; i < LAV_COUNT(numbers); i++)
        LAV_TELL(&known, "n", lav_symbol_of_number(known.symbols, numbers[i]));
    ck_assert_str_eq(facts_in(&known, "n"), "n(3). n(0.3). n(0). n(0.666666666667). n(1234567).");
}
END_TEST

START_TEST(a_relation_is_a_set_that_is_searched_by_its_start) {
    LavKnowledge known = knowledge_of(lav_symbols_new(arena), "n(1). n(2). n(3).");
    const LavSymbol *n = lav_known(&known, "n")->cells;
    ck_assert(LAV_TELL(&known, "e", n[0], n[2]) && LAV_TELL(&known, "e", n[0], n[1]));
    ck_assert(!LAV_TELL(&known, "e", n[0], n[2]));
    const LavTuples *e = lav_known(&known, "e");
    ck_assert_ptr_eq(LAV_RECALL(e, n[0]), lav_tuple(e, 0));
    ck_assert_ptr_eq(LAV_RECALL(e, n[0], n[1]), lav_tuple(e, 1));
    ck_assert_ptr_null(LAV_RECALL(e, n[1]));
    LAV_TELL(&known, "e", n[1], n[1]);
    ck_assert_ptr_eq(LAV_RECALL(e, n[1]), lav_tuple(e, 2));
    ck_assert_ptr_null(LAV_RECALL(e, LAV_NO_SYMBOL));
    ck_assert_ptr_null(LAV_RECALL(lav_known(&known, "absent"), n[0]));
    ck_assert(!lav_tuples_have(lav_known(&known, "absent"), n) && !lav_tuples_add(NULL, n));
}
END_TEST

START_TEST(a_relation_may_have_no_arguments) {
    LavKnowledge known = lav_knowledge(lav_symbols_new(arena));
    LavTuples *ready = lav_knowledge_relation(&known, "ready", 0);
    ck_assert(!lav_tuples_have(ready, NULL));
    ck_assert(lav_tuples_add(ready, NULL) && !lav_tuples_add(ready, NULL));
    ck_assert(lav_tuples_have(ready, NULL) && ready->digest);
}
END_TEST

static uint64_t digest_of(const char *program) {
    LavKnowledge known = knowledge_of(lav_symbols_new(arena), program);
    return lav_known(&known, "e")->digest;
}

START_TEST(a_digest_depends_only_on_the_texts_and_their_order) {
    ck_assert_uint_eq(digest_of("e(a, b). e(c, d)."), digest_of("x(d). e(a, b). e(c, d). e(a, b)."));
    ck_assert_uint_ne(digest_of("e(a, b). e(c, d)."), digest_of("e(c, d). e(a, b)."));
    ck_assert_uint_ne(digest_of("e(a, b). e(c, d)."), digest_of("e(a, d). e(c, b)."));
    ck_assert_uint_ne(digest_of("e(a, b)."), digest_of("e(b, a)."));
    ck_assert_uint_eq(digest_of("e(X) :- x(X)."), 0);
}
END_TEST

START_TEST(what_is_included_is_shared_and_never_changed) {
    LavSymbols *symbols = lav_symbols_new(arena);
    LavKnowledge first = knowledge_of(symbols, "e(1, 2). e(3, 4)."),
                 second = knowledge_of(symbols, "e(3, 4). e(5, 6).");
    LavKnowledge both = lav_knowledge(symbols);
    lav_knowledge_include(&both, lav_known(&first, "absent"));
    lav_knowledge_include(&both, lav_known(&first, "e"));
    const LavTuples *e = lav_known(&both, "e");
    ck_assert_ptr_eq(LAV_RECALL(e, e->cells[0]), lav_known(&first, "e")->cells);
    lav_knowledge_include(&both, lav_known(&second, "e"));
    LAV_TELL(&both, "e", e->cells[0], e->cells[0]);
    ck_assert_str_eq(facts_in(&both, NULL), "e(1, 2). e(3, 4). e(5, 6). e(1, 1).");
    ck_assert_uint_eq(e->digest, digest_of(facts_in(&both, NULL)));
    ck_assert_str_eq(facts_in(&first, NULL), "e(1, 2). e(3, 4).");
    ck_assert_str_eq(facts_in(&second, NULL), "e(3, 4). e(5, 6).");
}
END_TEST

void add_knowledge_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "knowledge");
    tcase_add_test(tests, a_text_has_one_symbol);
    tcase_add_test(tests, only_decimal_numbers_are_numbers);
    tcase_add_test(tests, numbers_are_written_shortly);
    tcase_add_test(tests, a_relation_is_a_set_that_is_searched_by_its_start);
    tcase_add_test(tests, a_relation_may_have_no_arguments);
    tcase_add_test(tests, a_digest_depends_only_on_the_texts_and_their_order);
    tcase_add_test(tests, what_is_included_is_shared_and_never_changed);
}

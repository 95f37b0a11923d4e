#include "unit/datalog/suite.h"

static const char *derived(const char *name, const char *program) {
    LavKnowledge known = knowledge_of(lav_symbols_new(arena), program);
    return facts_in(&known, name);
}

static bool holds(const char *condition) {
    return *derived("yes", LAV_PHRASE(arena, "yes :- %s.", condition));
}

START_TEST(recursion_ends_on_a_cycle) {
    ck_assert_str_eq(derived("r", "e(1, 2). e(2, 3). e(3, 1). e(4, 5). r(1). r(Y) :- r(X), e(X, Y)."),
                     "r(1). r(2). r(3).");
}
END_TEST

START_TEST(negation_waits_for_all_of_a_relation) {
    ck_assert_str_eq(derived("lost", "lost(X) :- not r(X), e(X, _). r(Y) :- r(X), e(X, Y).\n"
                                     "e(1, 2). e(2, 3). e(3, 1). e(4, 5). r(1)."),
                     "lost(4).");
    ck_assert_str_eq(derived("leaf", "e(1, 2). e(2, 3). leaf(X) :- e(_, X), not e(X, _)."), "leaf(3).");
    ck_assert(holds("not source(_, _)"));
}
END_TEST

START_TEST(all_constants_are_text) {
    ck_assert(holds("3 = \"3\", oak = \"oak\", 3 != 3.0, not = \"not\""));
    ck_assert_str_eq(derived("n", "n(03). n(\"03\"). n(-1.50e+3). n(\"+1\")."), "n(03). n(-1.50e+3). n(\"+1\").");
    ck_assert(holds("\"\\u00e9\\u20AC\\uD83D\\uDE00\\u0041\" = \"é€😀A\""));
}
END_TEST

START_TEST(order_is_of_numbers_or_of_texts) {
    ck_assert(holds("9 < 10, 3 <= 3.0, 3 >= 3.0, 1e2 > \"99\", -2 < -1, 9007199254740993 > 9007199254740992"));
    ck_assert(holds("\"Z\" < a, z < \"é\", a10 < a9, \"\" < a, a <= a"));
    ck_assert(!holds("3 < 3.0") && !holds("1 < a") && !holds("1 >= a") && !holds("\"\" <= 0"));
}
END_TEST

START_TEST(equality_binds_in_any_order) {
    ck_assert_str_eq(derived("p", "p(X, Z) :- Z > 1, Y = Z, X = oak, n(W), W = Y. n(1). n(2)."), "p(\"oak\", 2).");
}
END_TEST

START_TEST(comments_and_a_byte_order_mark_are_skipped) {
    ck_assert_str_eq(derived(NULL, LAV_BYTE_ORDER_MARK "% a(1).\r\na(\"%#\"). # a(2).\ra(3).%"), "a(\"%#\"). a(3).");
    ck_assert_str_eq(derived(NULL, ""), "");
}
END_TEST

START_TEST(bodies_see_what_is_given_but_the_result_is_the_programs_own) {
    LavKnowledge given = knowledge_of(lav_symbols_new(arena), "r(1). r(2). e(1, 2). e(2, 3).");
    LavKnowledge out = run_over(&given, "r(Y) :- r(X), e(X, Y). none(X) :- e(X, X).");
    ck_assert_str_eq(facts_in(&out, NULL), "r(2). r(3).");
    ck_assert_uint_eq(out.relations.count, 2);
    ck_assert_str_eq(facts_in(&given, "r"), "r(1). r(2).");
}
END_TEST

START_TEST(a_program_tells_of_its_names_and_facts) {
    LavDatalog program;
    LavStr text = LAV_STR("b(X) :- not c, a(X, _).\n  a(\"é\", 1). a(2,\n3) . % end");
    ck_assert_int_eq(lav_datalog_parse(lav_symbols_new(arena), text, "rules.dl", &program, NULL), LAV_OK);
    ck_assert_uint_eq(program.uses.count, 3);
    LavPredicateUse b = program.uses.items[0], c = program.uses.items[1], a = program.uses.items[2];
    ck_assert(lav_same_text(b.name, "b") && b.is_derived && !b.is_read && !b.is_stated);
    ck_assert(c.arity == 0 && c.is_read && !c.is_derived);
    ck_assert(a.arity == 2 && a.is_read && a.is_stated && !a.is_derived && a.where.line == 1 && a.where.column == 16);
    ck_assert_uint_eq(program.facts.count, 2);
    LavStatedFact fact = program.facts.items[1];
    ck_assert(lav_str_is(fact.text, "a(2,\n3) .") && fact.where.line == 2 && fact.where.column == 14);
}
END_TEST

static const char *answer(const char *question) {
    LavKnowledge given = knowledge_of(lav_symbols_new(arena), "e(1, 2). e(2, 3)."), out = lav_knowledge(given.symbols);
    LavError *err = NULL;
    LavDatalog program;
    LavTexts variables;
    if (lav_datalog_parse_question(given.symbols, lav_str(question), NULL, &program, &variables, &err) != LAV_OK ||
        lav_datalog_run(&program, &given, NULL, &out, &err) != LAV_OK)
        return unit_errors(err);
    const char *names = "";
    LAV_EACH (variable, variables) names = LAV_PHRASE(arena, "%s%s ", names, variable);
    return LAV_PHRASE(arena, "%s%s", names, facts_in(&out, LAV_ANSWER));
}

START_TEST(a_question_shows_its_named_variables) {
    ck_assert_str_eq(answer("e(Z, _Y), e(_Y, A)"), "Z A ?(1, 3).");
    ck_assert_str_eq(answer("e(1, _)."), "?.");
    ck_assert_str_eq(answer("e(3, _)"), "");
    ck_assert_contains(answer("not e(X, 1)"), "the variable X is unsafe");
    ck_assert_contains(answer("p(X) :- e(X, _)."), "expected the end of the question");
    ck_assert_contains(answer(""), "expected a condition");
    ck_assert_contains(answer("e(X)"), "e has 2 arguments, not 1");
    ck_assert_contains(answer("p(A, B, C, D, E, F, G), p(G, H, I, J, K, L, M)"), "at most 12 variables");
}
END_TEST

START_TEST(a_written_fact_is_read_back) {
    LavSymbols *symbols = lav_symbols_new(arena);
    const LavStr texts[] = {LAV_STR(""),      LAV_STR("\"\\\n\r\t\0\x7F"),
                            LAV_STR("é😀"),    LAV_STR("X"),
                            LAV_STR("_"),     LAV_STR("1."),
                            LAV_STR("-1e-3"), LAV_STR("1e"),
                            LAV_STR("% a")};
    LavSymbol tuple[LAV_COUNT(texts)];
    for (size_t i = 0; i < LAV_COUNT(texts); i++) tuple[i] = lav_symbol(symbols, texts[i]);
    LavBuf text = {0};
    lav_write_fact(&text, symbols, "p", tuple, LAV_COUNT(tuple));
    LavKnowledge known = knowledge_of(symbols, lav_buf_finish(&text, arena));
    ck_assert(lav_tuples_have(lav_known(&known, "p"), tuple));
    LAV_TELL(&known, "q", lav_symbol(symbols, LAV_STR("a\xFF")));
    ck_assert_str_eq(facts_in(&known, "q"), "q(\"a\\uFFFD\").");
}
END_TEST

/* e(0, 1), e(1, 2) and so on. */
static LavKnowledge chain(int length) {
    LavKnowledge known = lav_knowledge(lav_symbols_new(arena));
    for (int i = 0; i < length; i++)
        LAV_TELL(&known, "e", lav_symbol_of_number(known.symbols, i), lav_symbol_of_number(known.symbols, i + 1));
    return known;
}

/* Each of these would take hours if it were quadratic. */
START_TEST(work_is_in_proportion_to_the_result) {
    enum { LENGTH = 200000 };
    LavKnowledge given = chain(LENGTH);
    LavKnowledge out = run_over(&given, "r(0). r(Y) :- e(X, Y), r(X).\n"
                                        "far(A, D) :- e(A, B), e(C, D), e(B, C).\n"
                                        "same(A) :- e(A, _), e(_, B), A = B.\n"
                                        "any :- e(A, B), e(C, D), A < B, C < D.");
    ck_assert_uint_eq(lav_known(&out, "r")->count, LENGTH + 1);
    ck_assert_uint_eq(lav_known(&out, "far")->count, LENGTH - 2);
    ck_assert_uint_eq(lav_known(&out, "same")->count, LENGTH - 1);
    ck_assert_uint_eq(lav_known(&out, "any")->count, 1);
}
END_TEST

START_TEST(many_strata_need_no_deep_stack) {
    LavBuf text = {0};
    for (int i = 0; i < 200000; i++) lav_buf_printf(&text, "p%d :- not p%d.\n", i, i + 1);
    LavDatalog program;
    ck_assert_int_eq(lav_datalog_parse(lav_symbols_new(arena), lav_buf_str(&text), NULL, &program, NULL), LAV_OK);
    lav_buf_free(&text);
}
END_TEST

START_TEST(a_long_run_can_be_interrupted) {
    LavKnowledge given = chain(10000), out = lav_knowledge(given.symbols);
    LavDatalog program;
    LavStr text = LAV_STR("p :- e(A, _), e(B, _), e(C, _), A < B, B < C, C < A.");
    ck_assert_int_eq(lav_datalog_parse(given.symbols, text, NULL, &program, NULL), LAV_OK);
    LavMonitor monitor = {0};
    lav_set_timeout(&monitor, 20);
    ck_assert_int_eq(lav_datalog_run(&program, &given, &monitor, &out, NULL), LAV_ERR_INTERRUPTED);
}
END_TEST

void add_language_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "language");
    tcase_add_test(tests, recursion_ends_on_a_cycle);
    tcase_add_test(tests, negation_waits_for_all_of_a_relation);
    tcase_add_test(tests, all_constants_are_text);
    tcase_add_test(tests, order_is_of_numbers_or_of_texts);
    tcase_add_test(tests, equality_binds_in_any_order);
    tcase_add_test(tests, comments_and_a_byte_order_mark_are_skipped);
    tcase_add_test(tests, bodies_see_what_is_given_but_the_result_is_the_programs_own);
    tcase_add_test(tests, a_program_tells_of_its_names_and_facts);
    tcase_add_test(tests, a_question_shows_its_named_variables);
    tcase_add_test(tests, a_written_fact_is_read_back);
    tcase_add_test(tests, work_is_in_proportion_to_the_result);
    tcase_add_test(tests, many_strata_need_no_deep_stack);
    tcase_add_test(tests, a_long_run_can_be_interrupted);
}

/* Each allocation fails in turn. The work must then say so, and otherwise give its usual result. */
#include "datalog/archive.h"
#include "unit/datalog/suite.h"
#include "wrangle/ahp.h"

enum { LINKS = 20 };

static void fail_each_allocation(LavStatus (*work)(LavArena *)) {
    bool has_failed = true;
    for (long nth = 1; has_failed; nth++) {
        LavArena *own = lav_arena_new();
        lav_fail_allocation(nth);
        LavStatus st = work(own);
        has_failed = lav_fail_allocation(0);
        lav_arena_free(own);
        ck_assert_msg(st == (has_failed ? LAV_ERR_NOMEM : LAV_OK), "allocation %ld gives status %d", nth, st);
    }
}

/* It goes on regardless, as a stage may. */
static LavKnowledge make_chain(LavSymbols *symbols) {
    LavKnowledge chain = lav_knowledge(symbols), all = lav_knowledge(symbols);
    for (int i = 0; i < LINKS; i++)
        LAV_TELL(&chain, "e", lav_symbol_of_number(symbols, i), lav_symbol_of_number(symbols, i + 1));
    lav_knowledge_include(&all, lav_known(&chain, "e"));
    LAV_RECALL(lav_known(&all, "e"), LAV_EMPTY_SYMBOL);
    LAV_TELL(&all, "e", lav_symbol(symbols, LAV_STR("a")), lav_symbol(symbols, LAV_STR("b")));
    return all;
}

static LavStatus evaluate(LavArena *own) {
    LavSymbols *symbols = lav_symbols_new(own);
    if (!symbols) return lav_arena_status(own, NULL);
    LavKnowledge given = make_chain(symbols), out = lav_knowledge(symbols), answers = lav_knowledge(symbols);
    LavStr text = LAV_STR("e(\"b\", c). e(X, Z) :- e(X, Y), e(Y, Z). root(X) :- e(X, _), not e(_, X).");
    LavDatalog program;
    LavTexts variables;
    LAV_TRY(lav_datalog_parse(symbols, text, "rules.dl", &program, NULL));
    LAV_TRY(lav_datalog_run(&program, &given, NULL, &out, NULL));
    LAV_TRY(lav_datalog_parse_question(symbols, LAV_STR("root(X), e(X, Y)"), NULL, &program, &variables, NULL));
    LAV_TRY(lav_datalog_run(&program, &out, NULL, &answers, NULL));
    return lav_known(&answers, LAV_ANSWER)->count == LINKS ? LAV_OK : LAV_ERR_ENGINE;
}

static LavStatus refuse(LavArena *own) {
    LavSymbols *symbols = lav_symbols_new(own);
    if (!symbols) return lav_arena_status(own, NULL);
    LavDatalog program;
    LavStatus st = lav_datalog_parse(symbols, LAV_STR("a :- not b. b :- c(1). c(1) :- a."), NULL, &program, NULL);
    return st == LAV_ERR_SYNTAX ? LAV_OK : st;
}

static LavStatus pack_and_unpack(LavArena *own) {
    LavSymbols *symbols = lav_symbols_new(own), *others = lav_symbols_new(own);
    if (!symbols || !others) return lav_arena_status(own, NULL);
    LavNamedKnowledge body = {"chain", make_chain(symbols)};
    LavKnowledgeList list = {.items = &body, .count = 1};
    LavBuf bytes = {0};
    lav_knowledge_pack(&bytes, symbols, list, 1);
    if (bytes.failed) lav_arena_fail(own);
    bool is_sound = lav_knowledge_unpack(others, lav_buf_str(&bytes), 1, &list);
    lav_buf_free(&bytes);
    LAV_TRY(lav_arena_status(own, NULL));
    return is_sound && lav_known(&list.items[0].knowledge, "e")->count == LINKS + 1 ? LAV_OK : LAV_ERR_ENGINE;
}

static LavStatus weigh(LavArena *own) {
    LavPairwise statements[] = {{0, 1, 3}, {1, 2, 3}, {2, 0, 3}, {3, 4, 5}};
    LavAhpWeights result =
        lav_ahp_weigh(own, 5, (LavPairwiseList){.items = statements, .count = LAV_COUNT(statements)});
    return !result.weights == lav_arena_failed(own) ? lav_arena_status(own, NULL) : LAV_ERR_ENGINE;
}

START_TEST(lack_of_memory_is_reported) {
    fail_each_allocation(evaluate);
    fail_each_allocation(refuse);
    fail_each_allocation(pack_and_unpack);
    fail_each_allocation(weigh);
}
END_TEST

void add_memory_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "memory");
    tcase_add_test(tests, lack_of_memory_is_reported);
}

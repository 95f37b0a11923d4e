#include "unit/datalog/suite.h"

LavKnowledge run_over(const LavKnowledge *given, const char *program) {
    LavError *err = NULL;
    LavDatalog parsed;
    LavKnowledge out = lav_knowledge(given->symbols);
    ck_assert_ok(lav_datalog_parse(given->symbols, lav_str(program), "rules.dl", &parsed, &err), err);
    ck_assert_ok(lav_datalog_run(&parsed, given, NULL, &out, &err), err);
    return out;
}

LavKnowledge knowledge_of(LavSymbols *symbols, const char *program) {
    LavKnowledge nothing = lav_knowledge(symbols);
    return run_over(&nothing, program);
}

const char *facts_in(const LavKnowledge *knowledge, const char *name) {
    LavBuf text = {0};
    LAV_EACH (tuples, knowledge->relations) {
        if (name && strcmp(name, tuples->name) != 0) continue;
        LAV_EACH_TUPLE (tuple, tuples) {
            if (text.length) lav_buf_putc(&text, ' ');
            lav_write_fact(&text, knowledge->symbols, tuples->name, tuple, tuples->arity);
        }
    }
    return lav_buf_finish(&text, arena);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("datalog");
    add_knowledge_tests(suite);
    add_language_tests(suite);
    add_refusal_tests(suite);
    add_archive_tests(suite);
    add_memory_tests(suite);
    add_random_tests(suite);
    add_ahp_tests(suite);
    add_process_tests(suite);
    return suite;
}

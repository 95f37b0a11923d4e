#include "unit/datalog/suite.h"

static const struct {
    const char *program, *error;
} refusals[] = {
    {"a(1).\nb(2)\n\n", "2:5: expected \".\" or \":-\", but the text ends"},
    {"a(1)\nb(2).", "2:1: expected \".\" or \":-\", but found b"},
    {"a :- b\r\nc.", "2:1: expected \",\" or \".\", but found c"},
    {"a(1 \"x\").", "1:5: expected \",\" or \")\", but found a quoted text"},
    {"a().", "1:3: expected a variable or a constant, but found \")\""},
    {"a :- b, .", "1:9: expected a condition, but found \".\""},
    {"a :- B(1).", "1:7: expected a comparison, but found \"(\""},
    {"a :- not X = 1.", "1:10: expected the name of a relation, but found X"},
    {"not a.", "1:1: expected the name of a relation, but found not"},
    {":- a.", "1:1: expected the name of a relation, but found \":-\""},
    {"a(crimeRank).", "1:3: the word crimeRank has a capital in it"},
    {"a(\"é\", 'x').", "1:8: unexpected character '"},
    {"a(é).", "1:3: unexpected character é"},
    {"a(X) :- b(Y), X = Y + 1.", "1:21: unexpected character +"},
    {"a.\x01", "1:3: unexpected control character U+0001"},
    {"a.\nb(\"x).\nc(\"y\").", "2:3: this text has no closing quote"},
    {"a(\"x\\q\").", "1:5: this escape stands for no character"},
    {"a(\"x\\", "1:5: this escape stands for no character"},
    {"a(\"\\u12\").", "1:4: this escape stands for no character"},
    {"a(\"\\uD800\").", "1:4: this escape stands for no character"},
    {"a(\"\\uD800\\u0041\").", "1:4: this escape stands for no character"},
    {"a(\"caf\xE9\").", "1:7: the byte 0xE9 is not UTF-8"},
    {"\xFF", "1:1: the byte 0xFF is not UTF-8"},
    {"a(1,2,3,4,5,6,7,8,9,0,1,2,3).", "1:27: a relation may have at most 12 arguments"},
    {"a(1, 2).\nb(X) :- a(X).", "2:9: a has 1 argument here, but 2 on line 1"},
    {"a.\nb(Oak).", "2:3: the variable Oak is unsafe: a fact has only constants"},
    {"a(_).", "1:1: _ is unsafe in a fact, where it would stand for every value"},
    {"a(_) :- b(_).", "1:1: _ is unsafe in a rule's head, where it would stand for every value"},
    {"a :- b(_),\n_ = 1.", "2:1: _ is unsafe in a comparison, where it would stand for every value"},
    {"a(X, Y) :- b(X).", "1:6: the variable Y is unsafe: no positive atom binds it"},
    {"a :- b(X),\n not c(X, _Y).", "2:11: the variable _Y is unsafe: no positive atom binds it"},
    {"a :- X > 1.", "1:6: the variable X is unsafe: no positive atom binds it"},
    {"a :- X = Y, Y = X.", "1:6: the variable X is unsafe: no positive atom binds it"},
    {"a :- not a.", "1:6: the rules can't be stratified: a needs not a"},
    {"c :- a.\na :- d, not b.\nb :- not c.",
     "2:9: the rules can't be stratified: a needs not b, b needs not c, c needs a"},
    {"a:-not b. b:-c. c:-d. d:-e. e:-f. f:-g. g:-h. h:-i. i:-j. j:-a.",
     "1:4: the rules can't be stratified: a needs not b, b needs c, c needs d, d needs e, e needs f, f needs g, "
     "g needs h, h needs i, i needs j, and so on"},
};

static const char *refusal_of(const char *text) {
    LavError *err = NULL;
    LavDatalog program;
    ck_assert_int_eq(lav_datalog_parse(lav_symbols_new(arena), lav_str(text), "rules.dl", &program, &err),
                     LAV_ERR_SYNTAX);
    ck_assert_str_eq(lav_error_file(err), "rules.dl");
    ck_assert_ptr_nonnull(lav_error_hint(err));
    const char *said =
        LAV_PHRASE(arena, "%u:%u: %s", lav_error_line(err), lav_error_column(err), lav_error_message(err));
    lav_error_free(err);
    return said;
}

START_TEST(a_refusal_tells_where_and_why) {
    ck_assert_str_eq(refusal_of(refusals[_i].program), refusals[_i].error);
}
END_TEST

START_TEST(a_rule_has_at_most_64_conditions) {
    const char *rule = "a(1,2,3,4,5,6,7,8,9,0,1,2) :-";
    for (int i = 0; i < 64; i++) rule = LAV_PHRASE(arena, "%s%s\nnot b(1,2,3,4,5,6,7,8,9,0,1,2)", rule, i ? "," : "");
    LavKnowledge known = knowledge_of(lav_symbols_new(arena), LAV_PHRASE(arena, "%s.", rule));
    ck_assert_uint_eq(lav_known(&known, "a")->count, 1);
    ck_assert_str_eq(refusal_of(LAV_PHRASE(arena, "%s,\nc.", rule)), "66:1: a rule may have at most 64 conditions");
}
END_TEST

START_TEST(text_is_not_read_past_its_end) {
    LavStr whole = LAV_STR("h(X, \"é\\uD83D\\uDE00\\n\", -3.5e+1) :- a(X, Y), not b(Y, _), Y >= 3, X != a. % c\r\n");
    for (size_t length = 1; length < whole.length; length++) {
        char *copy = lav_calloc(length);
        memcpy(copy, whole.data, length);
        LavDatalog program;
        LavStatus st = lav_datalog_parse(lav_symbols_new(arena), (LavStr){copy, length}, NULL, &program, NULL);
        ck_assert_int_eq(st, length + strlen(" % c\r\n") < whole.length ? LAV_ERR_SYNTAX : LAV_OK);
        free(copy);
    }
}
END_TEST

void add_refusal_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "refusals");
    tcase_add_loop_test(tests, a_refusal_tells_where_and_why, 0, LAV_COUNT(refusals));
    tcase_add_test(tests, a_rule_has_at_most_64_conditions);
    tcase_add_test(tests, text_is_not_read_past_its_end);
}

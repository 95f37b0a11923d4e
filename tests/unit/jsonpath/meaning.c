#include "unit/jsonpath/nodes.h"

START_TEST(slices_and_unions_keep_their_order_and_duplicates) {
    const char *digits = "[0,1,2,3,4,5]";
    ck_assert_str_eq(nodes(digits, "$[1:5:2]"), "[1,3]");
    ck_assert_str_eq(nodes(digits, "$[-2:]"), "[4,5]");
    ck_assert_str_eq(nodes(digits, "$[::-2]"), "[5,3,1]");
    ck_assert_str_eq(nodes(digits, "$[99:-99:-4]"), "[5,1]");
    ck_assert_str_eq(nodes(digits, "$[::0, 4:2, -7, 6]"), "[]");
    ck_assert_str_eq(nodes(digits, "$[-1, 0, 0, :2, ?@ > 4]"), "[5,0,0,0,1,5]");
    ck_assert_str_eq(nodes("{\"a\":1,\"b\":2}", "$['b', 0, 'a', *]"), "[2,1,1,2]");
}
END_TEST

START_TEST(a_node_comes_before_its_descendants) {
    ck_assert_str_eq(nodes("{\"b\":{\"b\":{\"a\":1},\"a\":2},\"a\":3}", "$..a"), "[3,2,1]");
    ck_assert_str_eq(nodes("[[[1]],2]", "$..*..*"), "[[1],1,1]");
}
END_TEST

START_TEST(numbers_compare_exactly) {
    const char *numbers = "[9007199254740992,9007199254740993,0.1,0.10000000000000000001,1e400,-0.0,\"0.1\"]";
    ck_assert_str_eq(nodes(numbers, "$[?@ == 9007199254740993]"), "[9007199254740993]");
    ck_assert_str_eq(nodes(numbers, "$[?@ == 10E-2]"), "[0.1]");
    ck_assert_str_eq(nodes(numbers, "$[?@ > 0.1 && @ < 1]"), "[0.10000000000000000001]");
    ck_assert_str_eq(nodes(numbers, "$[?@ > 9e399 || @ == 0]"), "[1e400,-0.0]");
}
END_TEST

START_TEST(only_like_values_compare) {
    const char *values = "[1,\"1\",true,\"true\",null,{},[]]";
    ck_assert_str_eq(nodes(values, "$[?@ == true]"), "[true]");
    ck_assert_str_eq(nodes(values, "$[?@ < '2']"), "[\"1\"]");
    ck_assert_str_eq(nodes(values, "$[?@ <= null]"), "[null]");
    ck_assert_str_eq(nodes("[{\"a\":null},{}]", "$[?@.a == @.b]"), "[{}]");
    ck_assert_str_eq(
        nodes("[{\"a\":[1],\"b\":2},{\"b\":2.0,\"a\":[1]},{\"a\":[1]},{\"a\":[1,1],\"b\":2}]", "$[?@ == $[0]].b"),
        "[2,2.0]");
}
END_TEST

START_TEST(functions_measure_and_count) {
    const char *values = "[\"é😀\",[1,[2]],{\"a\":1,\"b\":2},22]";
    ck_assert_str_eq(nodes(values, "$[?length(@) == 2]"), "[\"é😀\",[1,[2]],{\"a\":1,\"b\":2}]");
    ck_assert_str_eq(nodes(values, "$[?count(@..*) == 3]"), "[[1,[2]]]");
    ck_assert_str_eq(nodes("[[1],[1,1],[]]", "$[?value(@.*) == 1]"), "[[1]]");
}
END_TEST

/* Both are JSON strings' contents. The pattern is in the document, so each call compiles another. */
static bool function_holds(const char *function, const char *text, const char *pattern) {
    const char *json = lav_format(arena, "[[\"\",\"x\"],[\"%s\",\"%s\"]]", text, pattern);
    const char *got = nodes(json, lav_format(arena, "$[?%s(@[0], @[1])]", function));
    ck_assert_msg(got[0] == '[', "%.500s", got);
    return got[1] != ']';
}

static const struct {
    const char *text, *pattern;
    bool matches, is_found;
} patterns[] = {
    {"ab", "a|ab", true, true},
    {"xaby", "a.", false, true},
    {"a\\n", "a.", false, false},
    {"a\\n", "a$", false, false},
    {"x\\nab", "b", false, true},
    {"ba", "^a", false, false},
    {"", "", true, true},
    {"aaa", "a{2,}", true, true},
    {"a", "a{2,}", false, false},
    {"aaa", "a{1,2}", false, true},
    {"abab", "(ab)+(|c)*", true, true},
    {"éÉ", "é+\\\\p{Lu}", true, true},
    {"-^]", "[-a][a^][\\\\]-]", true, true},
    {":", "[:a:]", true, true},
    {"a #\\u0000", "a #\\u0000", true, true},
    {"\\n", "[^\\\\p{L}a-z]", true, true},
    /* None of these is an I-Regexp. */
    {"1", "\\\\d", false, false},
    {"a", "(?i)a", false, false},
    {"a", "a*?", false, false},
    {"aa", "(a)\\\\1", false, false},
    {"a", "a)|(a", false, false},
    {"a{,1}", "a{,1}", false, false},
    {"a", "a{2,1}", false, false},
    {"a", "[z-a]|a", false, false},
    {"a", "[]a]", false, false},
    {"a", "[a-c-e]", false, false},
    {"a", "\\\\p{Latin}", false, false},
};

START_TEST(patterns_are_i_regexps) {
    ck_assert_int_eq(function_holds("match", patterns[_i].text, patterns[_i].pattern), patterns[_i].matches);
    ck_assert_int_eq(function_holds("search", patterns[_i].text, patterns[_i].pattern), patterns[_i].is_found);
}
END_TEST

START_TEST(a_patterns_work_is_bounded) {
    const char *many = repeated("", "a", 50000, "");
    ck_assert(!function_holds("match", many, "(a*)*[bc]"));
    ck_assert(!function_holds("search", many, "(a|a+|[a-z]{1,})+[0-9]"));
    ck_assert(function_holds("search", "aaab", repeated("", "a?", 300, "[bc]")));
    const char *long_text = lav_format(arena, "[\"%s\"]", many);
    ck_assert(strstr(nodes(long_text, repeated("$[?search(@, '", "a?", 300, "[bc]')]")), "too complex a pattern"));
    const char *ambiguous = repeated("$[?search(@, '", "a?", 1500, "[bc]')]");
    ck_assert(strstr(nodes("[\"aaaa\"]", ambiguous), "too complex a pattern"));
}
END_TEST

void add_meaning_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "meaning");
    tcase_add_test(tests, slices_and_unions_keep_their_order_and_duplicates);
    tcase_add_test(tests, a_node_comes_before_its_descendants);
    tcase_add_test(tests, numbers_compare_exactly);
    tcase_add_test(tests, only_like_values_compare);
    tcase_add_test(tests, functions_measure_and_count);
    tcase_add_loop_test(tests, patterns_are_i_regexps, 0, LAV_COUNT(patterns));
    tcase_add_test(tests, a_patterns_work_is_bounded);
}

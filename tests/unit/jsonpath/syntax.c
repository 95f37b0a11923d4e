#include "unit/jsonpath/nodes.h"

static const struct {
    const char *path, *cause, *hint;
} faulty[] = {
    {"$.first name", "needs . or [ at column 8", "$['first name']"},
    {"$.été-2", "needs . or [ at column 6", "Quote a key"},
    {"$.2020", "lacks a name at column 3", "starts with a digit"},
    {"$rows[*]", "needs . or [ at column 2", "$.a[*]"},
    {"$.a ", "ends in white space at column 4", "Leave it out"},
    {"$.a.[0]", "a dot before the bracket at column 5", "$.a[0]"},
    {"$[*]]", "needs . or [ at column 5", "$.a[*]"},
    {"$[a]", "lacks a selector at column 3", "'name'"},
    {"$[01]", "malformed index at column 3", "zeros"},
    {"$[9007199254740992]", "too large an index at column 3", "2^53"},
    {"$['\\ud800']", "bad escape at column 4", "JSON's"},
    {"$[?@.a = 1]", "unknown operator at column 8", "=="},
    {"$[?@.a =~ /x/]", "unknown operator at column 8", "use match or search"},
    {"$[?@.a == b]", "needs a value or a path at column 11", "text in quotes"},
    {"$[?@.a-b]", "has a - at column 7", "@['first-name']"},
    {"$[?@.a == 1.]", "malformed number at column 11", "-0.5"},
    {"$[?(@.a]", "lacks a ) at column 8", "Filters look like"},
    {"$[?!@.a == 1]", "negates one side of a comparison at column 5", "!(a == b)"},
    {"$[?1 == @.*]", "where one is needed, at column 9", "test each"},
    {"$[?length(@..a) > 1]", "where one is needed, at column 11", "names and indexes"},
    {"$[?length(@)]", "uses a value as a test at column 4", "Compare it"},
    {"$[?match(@, 'a') == true]", "uses a test as a value at column 4", "alone"},
    {"$[?count(1) > 1]", "needs a path at column 10", "count(@.tags[*])"},
    {"$[?match(@)]", "lacks an argument at column 11", "a value and a pattern"},
    {"$[?size(@) > 1]", "unknown function at column 4", "length, count"},
    {"$[?match(@, 'a{99999}')]", "too complex a pattern at column 13", "smaller counts"},
};

START_TEST(a_fault_has_its_column_and_a_hint) {
    const char *text = faults("t.json", faulty[_i].path, "a");
    ck_assert_contains(text, faulty[_i].cause);
    ck_assert_contains(strstr(text, "hint: "), faulty[_i].hint);
}
END_TEST

static const char *nested(const char *opening, const char *closing, unsigned depth) {
    return faults("t.json", repeated(repeated("$[?", opening, depth, "@"), closing, depth, "]"), "a");
}

START_TEST(nesting_has_a_limit) {
    ck_assert_str_eq(nested("(", ")", 31), "");
    ck_assert_contains(nested("(", ")", 32), "nested too deeply at column 36\nhint: The limit is 32");
    ck_assert(strstr(nested("@[?", "]", 100000), "nested too deeply"));
    ck_assert(strstr(nested("length(", ")", 100000), "nested too deeply"));
    ck_assert_str_eq(faults("t.json", repeated("$", ".a", 256, ""), "a"), "");
    ck_assert_contains(faults("t.json", repeated("$", ".a", 257, ""), "a"), "too many segments");
}
END_TEST

START_TEST(length_alone_is_no_limit) {
    ck_assert_str_eq(nodes("[7,1999,2000]", repeated("$[?", "@==# || ", 2000, "@==-1]")), "[7,1999]");
    ck_assert_str_eq(faults("t.json", NULL, repeated("@", "['a','b']", 200, "")), "");
}
END_TEST

void add_syntax_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "syntax");
    tcase_add_loop_test(tests, a_fault_has_its_column_and_a_hint, 0, LAV_COUNT(faulty));
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, length_alone_is_no_limit);
}

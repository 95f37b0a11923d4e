#include "term/cursor.h"
#include "unit/term/suite.h"

static const char *canonical(const char *term) {
    LavTerm result = lav_term_canonical(arena, term_of(term));
    if (!lav_term_same(result, term_of(term)))
        ck_assert(lav_term_is_canonical(result) && !lav_term_is_canonical(term_of(term)));
    return lav_str_copy(arena, result.text).data;
}

static int sort_order(LavTerm a, LavTerm b) {
    LavBuf of_a = {0}, of_b = {0};
    lav_term_sort_key(&of_a, a);
    lav_term_sort_key(&of_b, b);
    int order = lav_str_compare(lav_buf_str(&of_a), lav_buf_str(&of_b));
    lav_buf_free(&of_a);
    lav_buf_free(&of_b);
    return (order > 0) - (order < 0);
}

static void assert_sorted(const char *terms, int order) {
    LavStr rest = lav_str(terms);
    for (LavTerm before = take_term(&rest), after; rest.length; before = after) {
        after = take_term(&rest);
        ck_assert_msg(sort_order(before, after) == order, "%s and %s", shown(before), shown(after));
    }
}

static const char *written(LavTerm term) {
    LavBuf out = {0};
    lav_term_write(&out, term);
    return lav_buf_finish(&out, arena);
}

START_TEST(exact_numbers_keep_every_digit) {
    ck_assert_str_eq(canonical("+007"), "7");
    ck_assert_str_eq(canonical("-0"), "0");
    ck_assert_str_eq(canonical("195.00"), "195");
    ck_assert_str_eq(canonical("-.50"), "-0.5");
    ck_assert_str_eq(canonical("-0.0"), "0");
    ck_assert_str_eq(canonical("0123456789012345678901234567890.1234567890123456789010"),
                     "123456789012345678901234567890.123456789012345678901");
}
END_TEST

START_TEST(reals_take_their_shortest_digits) {
    ck_assert_str_eq(canonical("3.09756E1"), "30.9756");
    ck_assert_str_eq(canonical("1.2e1"), "12");
    ck_assert_str_eq(canonical("0.30000000000000004e0"), "0.30000000000000004");
    ck_assert_str_eq(canonical("1e20"), "100000000000000000000");
    ck_assert_str_eq(canonical("1e21"), "1.0E21");
    ck_assert_str_eq(canonical("1e-6"), "0.000001");
    ck_assert_str_eq(canonical("-15e-8"), "-1.5E-7");
    ck_assert_str_eq(canonical("4.9e-324"), "5.0E-324");
    ck_assert_str_eq(canonical("1e999"), "INF");
    ck_assert_str_eq(canonical("-0e0"), "-0");
    ck_assert_str_eq(canonical("'0.100000001'^^xsd:float"), "0.1");
    ck_assert_str_eq(canonical("'16777217'^^xsd:float"), "16777216");
}
END_TEST

START_TEST(times_keep_their_offset) {
    ck_assert_str_eq(canonical("'2020-03-01T10:00:00.500+00:00'^^xsd:dateTime"), "2020-03-01T10:00:00.5Z");
    ck_assert_str_eq(canonical("'2020-03-01T10:00:00.000-05:30'^^xsd:dateTime"), "2020-03-01T10:00:00-05:30");
    ck_assert_str_eq(canonical("'1999-12-31T24:00:00+02:00'^^xsd:dateTime"), "2000-01-01T00:00:00+02:00");
    ck_assert_str_eq(canonical("'-0044-03-15-00:00'^^xsd:date"), "-0044-03-15Z");
    ck_assert_str_eq(canonical("'12020-02-29+00:00'^^xsd:date"), "12020-02-29Z");
}
END_TEST

START_TEST(ill_typed_literals_stay_as_they_are) {
    LavStr rest = LAV_STR("'01.0'^^xsd:integer '1e1'^^xsd:decimal '0300'^^xsd:byte ''^^xsd:double 'inf'^^xsd:float "
                          "'TRUE'^^xsd:boolean '1900-02-29'^^xsd:date '02020-01-01'^^xsd:date "
                          "'2020-01-01T24:00:01'^^xsd:dateTime '2020-01-01T00:00:00+14:01'^^xsd:dateTime");
    while (rest.length) {
        LavTerm term = take_term(&rest);
        ck_assert_msg(!lav_term_is_canonical(term), "%s", shown(term));
        ck_assert(lav_term_same(lav_term_canonical(arena, term), term));
    }
}
END_TEST

START_TEST(sort_keys_follow_order_by) {
    assert_sorted(
        "error _:b <a> <ab> '-INF'^^xsd:double -1e300 -10.5 -10 -9 -0.01 0 1e-300 0.1 '0.1'^^xsd:float 1 1.01 "
        "9007199254740992 9007199254740993 1e16 100000000000000000000000000000000000000001 'INF'^^xsd:float "
        "false true '-0001-01-01'^^xsd:date '2020-01-01T12:00:00+05:00'^^xsd:dateTime "
        "'2020-01-01T08:00:00Z'^^xsd:dateTime '2020-01-01T08:00:00.1Z'^^xsd:dateTime "
        "'' 'Z' 'a' 'a'@en 'ab' 'é'",
        -1);
    ck_assert_int_eq(sort_order(lav_string(LAV_STR("a")), lav_string(LAV_STR("a\0"))), -1);
    ck_assert_int_eq(sort_order(lav_string(LAV_STR("a\0z")), lav_string(LAV_STR("a\1"))), -1);
}
END_TEST

START_TEST(equal_values_sort_together) {
    assert_sorted("1 1.0 01 1e0 '1'^^xsd:float '1'^^xsd:byte", 0);
    assert_sorted("0 -0e0 -0.0", 0);
    assert_sorted("0.1 1e-1", 0);
    assert_sorted("'2020-01-01T01:00:00+01:00'^^xsd:dateTime '2020-01-01T00:00:00.0Z'^^xsd:dateTime", 0);
}
END_TEST

START_TEST(n_triples_escapes_what_it_must) {
    ck_assert_str_eq(written(lav_string(LAV_STR("a\"\\\n\0é"))), "\"a\\\"\\\\\\n\\u0000é\"");
    ck_assert_str_eq(written(lav_iri(LAV_STR("urn:a b>"))), "<urn:a\\u0020b\\u003E>");
    ck_assert_str_eq(written(term_of("1")), "\"1\"^^<" LAV_XSD "integer>");
    ck_assert_str_eq(written(term_of("'a'@en")), "\"a\"@en");
    ck_assert_str_eq(written(term_of("_:b")), "_:b");
}
END_TEST

START_TEST(only_what_reads_back_is_written_bare) {
    ck_assert_str_eq(shown(term_of("'1.5'^^xsd:decimal")), "1.5");
    ck_assert_str_eq(shown(term_of("'195'^^xsd:decimal")), "'195'^^xsd:decimal");
    ck_assert_str_eq(shown(term_of("'1.'^^xsd:decimal")), "'1.'^^xsd:decimal");
    ck_assert_str_eq(shown(term_of("'1.5'^^xsd:double")), "'1.5'^^xsd:double");
    ck_assert_str_eq(shown(term_of("'1'^^xsd:int")), "'1'^^xsd:int");
    ck_assert_str_eq(shown(term_of("'1'^^xsd:boolean")), "'1'^^xsd:boolean");
}
END_TEST

START_TEST(a_copy_owns_its_text) {
    char text[] = "5", type[] = "urn:t";
    LavTerm copy = lav_term_copy(arena, lav_literal(lav_str(text), lav_datatype(type)));
    text[0] = type[0] = '?';
    ck_assert_str_eq(shown(copy), "'5'^^<urn:t>");
}
END_TEST

void add_term_tests(TCase *tests) {
    tcase_add_test(tests, exact_numbers_keep_every_digit);
    tcase_add_test(tests, reals_take_their_shortest_digits);
    tcase_add_test(tests, times_keep_their_offset);
    tcase_add_test(tests, ill_typed_literals_stay_as_they_are);
    tcase_add_test(tests, sort_keys_follow_order_by);
    tcase_add_test(tests, equal_values_sort_together);
    tcase_add_test(tests, n_triples_escapes_what_it_must);
    tcase_add_test(tests, only_what_reads_back_is_written_bare);
    tcase_add_test(tests, a_copy_owns_its_text);
}

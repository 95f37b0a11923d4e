#include <math.h>
#include <stdio.h>

#include "base/map.h"
#include "term/date_format.h"
#include "term/native.h"
#include "term/real.h"
#include "unit/term/suite.h"

static LavDatatype xsd(const char *name) {
    return lav_datatype(lav_format(arena, LAV_XSD "%s", name));
}

/* The value's kind and its term's text. Checks that the term leads back to the same value. */
static const char *read_with(const char *type, const char *text, const char *const *formats, size_t count) {
    static const char *const kinds[] = {"NULL", "INTEGER", "REAL", "TEXT", "BLOB"};
    LavValue value, again;
    if (!lav_native_read(arena, lav_str(text), xsd(type), formats, count, &value)) return "unreadable";
    LavTerm term = lav_native_to_term(arena, value, xsd(type));
    ck_assert(lav_native_from_term(arena, term, xsd(type), &again));
    ck_assert(again.kind == value.kind && lav_value_compare(again, value) == 0);
    return lav_format(arena, "%s %.*s", kinds[value.kind], LAV_STR_ARGS(term.text));
}

static const char *read_as(const char *type, const char *text) {
    return read_with(type, text, NULL, 0);
}

static const char *read_time(const char *format, const char *text) {
    return read_with("dateTime", text, &format, 1);
}

static bool is_regular(const char *type, const char *text) {
    LavValue value;
    ck_assert(lav_native_read(arena, lav_str(text), xsd(type), NULL, 0, &value));
    return lav_native_is_regular(value, xsd(type).type);
}

START_TEST(integers_lose_no_digits) {
    ck_assert_str_eq(read_as("integer", " 12.0 "), "INTEGER 12");
    ck_assert_str_eq(read_as("integer", "1.2E1"), "INTEGER 12");
    ck_assert_str_eq(read_as("integer", "9007199254740993"), "INTEGER 9007199254740993");
    ck_assert_str_eq(read_as("integer", "-9223372036854775808"), "INTEGER -9223372036854775808");
    ck_assert_str_eq(read_as("integer", "9223372036854775808"), "BLOB 9223372036854775808");
    ck_assert_str_eq(read_as("integer", "1e21"), "BLOB 1000000000000000000000");
    ck_assert_str_eq(read_as("integer", "12.5"), "unreadable");
    ck_assert_str_eq(read_as("integer", "1,000"), "unreadable");
    ck_assert_str_eq(read_as("integer", "-"), "unreadable");
    ck_assert_str_eq(read_as("integer", "1e999999999999999999999"), "unreadable");
    ck_assert_str_eq(read_as("byte", "-128"), "INTEGER -128");
    ck_assert_str_eq(read_as("byte", "128"), "unreadable");
    ck_assert_str_eq(read_as("positiveInteger", "0"), "unreadable");
}
END_TEST

START_TEST(each_decimal_has_one_native_form) {
    ck_assert_str_eq(read_as("decimal", "195.00"), "INTEGER 195");
    ck_assert_str_eq(read_as("decimal", "-0.0"), "INTEGER 0");
    ck_assert_str_eq(read_as("decimal", "193.04"), "REAL 193.04");
    ck_assert_str_eq(read_as("decimal", "+.19304e3"), "REAL 193.04");
    ck_assert_str_eq(read_as("decimal", "0.123456789012345"), "REAL 0.123456789012345");
    ck_assert_str_eq(read_as("decimal", "0.1234567890123456"), "BLOB 0.1234567890123456");
    ck_assert_str_eq(read_as("decimal", "1e-22"), "REAL 0.0000000000000000000001");
    ck_assert_str_eq(read_as("decimal", "1e-23"), "BLOB 0.00000000000000000000001");
}
END_TEST

START_TEST(reals_keep_what_sql_would_lose) {
    ck_assert_str_eq(read_as("double", "30.97560"), "REAL 30.9756");
    ck_assert_str_eq(read_as("double", "-INF"), "REAL -INF");
    ck_assert_str_eq(read_as("double", "NaN"), "BLOB NaN");
    ck_assert_str_eq(read_as("double", "-0.0"), "BLOB -0");
    ck_assert_str_eq(read_as("double", "1e999"), "unreadable");
    ck_assert_str_eq(read_as("float", "0.1"), "REAL 0.1");
    ck_assert_str_eq(read_as("float", "1e-60"), "unreadable");
}
END_TEST

START_TEST(booleans_have_several_spellings_and_strings_one) {
    ck_assert_str_eq(read_as("boolean", "YES"), "INTEGER true");
    ck_assert_str_eq(read_as("boolean", "False"), "INTEGER false");
    ck_assert_str_eq(read_as("boolean", "1"), "INTEGER true");
    ck_assert_str_eq(read_as("boolean", "2"), "unreadable");
    ck_assert_str_eq(read_as("string", " 007"), "TEXT  007");
    ck_assert_str_eq(read_as("gYear", " 2020"), "TEXT 2020");
}
END_TEST

START_TEST(iso_8601_is_read_generously) {
    ck_assert_str_eq(read_as("dateTime", "2020-03-01 10:00:00"), "TEXT 2020-03-01T10:00:00");
    ck_assert_str_eq(read_as("dateTime", "2020-03-01T10:00"), "TEXT 2020-03-01T10:00:00");
    ck_assert_str_eq(read_as("dateTime", "20200301T100005,50+0100"), "TEXT 2020-03-01T10:00:05.5+01:00");
    ck_assert_str_eq(read_as("dateTime", "2020-03-01 10:00:00 UTC"), "TEXT 2020-03-01T10:00:00Z");
    ck_assert_str_eq(read_as("dateTime", "2020-03-01"), "TEXT 2020-03-01T00:00:00");
    ck_assert_str_eq(read_as("dateTime", "2020-03-01-10"), "unreadable");
    ck_assert_str_eq(read_as("date", "20200301"), "TEXT 2020-03-01");
    ck_assert_str_eq(read_as("date", "2020-03-01 00:00:00"), "TEXT 2020-03-01");
    ck_assert_str_eq(read_as("date", "2020-03-01 10:00:00"), "unreadable");
    ck_assert_str_eq(read_as("date", "2020-02-30"), "unreadable");
    ck_assert_str_eq(read_as("date", "03/01/2020"), "unreadable");
}
END_TEST

START_TEST(patterns_match_the_whole_text) {
    ck_assert_str_eq(read_time("%m/%d/%Y %H:%M", "1/22/2020 17:00"), "TEXT 2020-01-22T17:00:00");
    ck_assert_str_eq(read_time("%m/%d/%y %R", "1/22/20 7:00"), "TEXT 2020-01-22T07:00:00");
    ck_assert_str_eq(read_time("%m/%d/%Y", "1/22/20"), "unreadable");
    ck_assert_str_eq(read_time("%m/%d/%y", "1/22/2020"), "unreadable");
    ck_assert_str_eq(read_time("%m/%d/%y %H", "1/22/2020"), "unreadable");
    ck_assert_str_eq(read_time("%m/%d/%Y", "2/30/2020"), "unreadable");
    ck_assert_str_eq(read_time("%m/%d/%Y", "2020-01-22"), "TEXT 2020-01-22T00:00:00");
    ck_assert_str_eq(read_time("%Y%m%d", "2020111"), "unreadable");
    ck_assert_str_eq(read_time("%d %B", "1 March"), "unreadable");
    ck_assert_str_eq(read_time("%a, %e %b %Y %T %z", "Sun,  1 mar 2020 10:00:00 -0530"),
                     "TEXT 2020-03-01T10:00:00-05:30");
    ck_assert_str_eq(read_time("%F %I:%M:%S.%f %p", "2020-03-01 12:05:00.250 am"), "TEXT 2020-03-01T00:05:00.25");
    ck_assert_str_eq(read_time("%Y.%j", "2020.366"), "TEXT 2020-12-31T00:00:00");
    ck_assert_str_eq(read_time("%Y.%j", "2021.366"), "unreadable");
    ck_assert_str_eq(read_with("date", "1/22/2020 17:00", (const char *[]){"%m/%d/%Y %R"}, 1), "TEXT 2020-01-22");
}
END_TEST

START_TEST(unix_time_is_in_utc) {
    ck_assert_str_eq(read_time("%s", "1740733849"), "TEXT 2025-02-28T09:10:49Z");
    ck_assert_str_eq(read_time("%s", "1562247183.969"), "TEXT 2019-07-04T13:33:03.969Z");
    ck_assert_str_eq(read_time("%s", "-1"), "TEXT 1969-12-31T23:59:59Z");
    ck_assert_str_eq(read_time("%s", "1562247183969"), "unreadable");
}
END_TEST

START_TEST(day_and_month_are_never_guessed) {
    const char *formats[] = {"%d/%m/%Y", "%m/%d/%Y"};
    ck_assert_str_eq(read_with("date", "3/4/2020", formats, 2), "unreadable");
    ck_assert_str_eq(read_with("date", "4/4/2020", formats, 2), "TEXT 2020-04-04");
    ck_assert_str_eq(read_with("date", "4/13/2020", formats, 2), "TEXT 2020-04-13");
}
END_TEST

START_TEST(unknown_directives_are_pointed_out) {
    ck_assert_ptr_null(lav_date_format_fault("%Y%%%m"));
    ck_assert_str_eq(lav_date_format_fault("%Y %U"), "%U");
    ck_assert_str_eq(lav_date_format_fault("%Y%"), "%");
    ck_assert_str_eq(read_time("%Y%", "2020"), "unreadable");
}
END_TEST

START_TEST(only_canonical_literals_of_the_type_are_native) {
    LavValue value;
    ck_assert(!lav_native_from_term(arena, term_of("01"), xsd("integer"), &value));
    ck_assert(!lav_native_from_term(arena, term_of("1"), xsd("int"), &value));
    ck_assert(!lav_native_from_term(arena, term_of("1.0"), xsd("decimal"), &value));
    ck_assert(!lav_native_from_term(arena, term_of("'a'@en"), xsd("string"), &value));
}
END_TEST

START_TEST(regular_values_are_those_that_sql_orders_rightly) {
    ck_assert(is_regular("date", "2020-03-01") && is_regular("dateTime", "2020-03-01T10:00:00.25"));
    ck_assert(!is_regular("date", "2020-03-01Z") && !is_regular("date", "-0001-03-01"));
    ck_assert(!is_regular("dateTime", "2020-03-01T10:00:00+01:00") && !is_regular("dateTime", "12020-03-01T10:00:00"));
    ck_assert(is_regular("double", "INF") && !is_regular("double", "NaN") && !is_regular("gYear", "2020"));
}
END_TEST

START_TEST(integers_and_reals_compare_exactly) {
    LavValue odd = {LAV_VALUE_INTEGER, .integer = 9007199254740993};
    ck_assert_int_gt(lav_value_compare(odd, (LavValue){LAV_VALUE_REAL, .real = 9007199254740992.0}), 0);
    ck_assert_int_gt(lav_value_compare((LavValue){LAV_VALUE_REAL, .real = 1e19}, odd), 0);
    ck_assert_int_lt(lav_value_compare(odd, (LavValue){LAV_VALUE_TEXT, .bytes = LAV_STR("")}), 0);
}
END_TEST

START_TEST(tagged_terms_read_back) {
    LavStr rest = LAV_STR("error _:b <a> '' 'a'@en 01 '1'^^xsd:int 1.0 'x'^^urn:t '2020-03-01'^^xsd:date");
    while (rest.length) {
        LavTerm term = take_term(&rest);
        LavBuf out = {0};
        lav_tagged_write(&out, term);
        ck_assert_str_eq(shown(lav_tagged_read(lav_buf_str(&out))), shown(term));
        lav_buf_free(&out);
    }
}
END_TEST

/* What the C library gives for the fewest digits that read back. */
static void assert_shortest(double value) {
    char room[LAV_NUMBER_ROOM], printed[LAV_NUMBER_ROOM];
    for (int digits = 1; snprintf(printed, sizeof printed, "%.*e", digits - 1, value), strtod(printed, NULL) != value;)
        digits++;
    LavNumeral ours = lav_real_to_numeral(value, LAV_TYPE_DOUBLE, room), theirs;
    if (!lav_numeral_read(lav_str(printed), &theirs) || lav_numeral_compare(&ours, &theirs) != 0)
        ck_abort_msg("%a is not written as %s", value, printed);
}

START_TEST(doubles_of_ordinary_size_get_their_shortest_digits) {
    for (uint64_t i = 0; i < 20000; i++) {
        uint64_t bits = lav_hash_number(1, i);
        double mantissa = (double)((bits >> 11) >> (i % 4 ? 0 : i % 48));
        int exponent;
        assert_shortest(ldexp(frexp(mantissa, &exponent), (int)(bits % 67) - 14) * (i % 2 ? 1 : -1));
        assert_shortest((double)(bits % 1000000000000000) / 1e13);
    }
}
END_TEST

void add_native_tests(TCase *tests) {
    tcase_add_test(tests, integers_lose_no_digits);
    tcase_add_test(tests, each_decimal_has_one_native_form);
    tcase_add_test(tests, reals_keep_what_sql_would_lose);
    tcase_add_test(tests, booleans_have_several_spellings_and_strings_one);
    tcase_add_test(tests, iso_8601_is_read_generously);
    tcase_add_test(tests, patterns_match_the_whole_text);
    tcase_add_test(tests, unix_time_is_in_utc);
    tcase_add_test(tests, day_and_month_are_never_guessed);
    tcase_add_test(tests, unknown_directives_are_pointed_out);
    tcase_add_test(tests, only_canonical_literals_of_the_type_are_native);
    tcase_add_test(tests, regular_values_are_those_that_sql_orders_rightly);
    tcase_add_test(tests, integers_and_reals_compare_exactly);
    tcase_add_test(tests, tagged_terms_read_back);
    tcase_add_test(tests, doubles_of_ordinary_size_get_their_shortest_digits);
}

#include "unit/term/suite.h"

START_TEST(terms_are_taken_apart_and_made) {
    assert_gives("(STR 01)", "'01'");
    assert_gives("(STR _:b)", "error");
    assert_gives("(LANG 'a'@en-US)", "'en-us'");
    assert_gives("(LANG <a>)", "error");
    assert_gives("(DATATYPE 'a')", "xsd:string");
    assert_gives("(isNumeric '1200'^^xsd:byte)", "false");
    assert_gives("(isLiteral 1)", "true");
    assert_gives("(IRI '../c' <http://x/a/b>)", "<http://x/c>");
    assert_gives("(IRI 'urn:a b')", "error");
    assert_gives("(IRI 'relative')", "error");
    assert_gives("(STRDT '01' <http://www.w3.org/2001/XMLSchema#integer>)", "01");
    assert_gives("(STRDT 'a'@en <urn:t>)", "error");
    assert_gives("(STRLANG 'a' 'en')", "'a'@en");
    assert_gives("(STRLANG 'a' '')", "error");
}
END_TEST

START_TEST(fresh_values_differ) {
    assert_gives("(sameTerm (BNODE) (BNODE))", "false");
    assert_gives("(= (UUID) (UUID))", "false");
    assert_gives("(REGEX (STRUUID) '^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$')", "true");
    assert_gives("(&& (>= (RAND) 0) (< (RAND) 1) (!= (RAND) (RAND)))", "true");
    assert_gives("(sameTerm (NOW) (NOW))", "true");
}
END_TEST

START_TEST(a_named_blank_node_lasts_one_solution) {
    LavEvaluator *evaluator = lav_evaluator_new(false);
    const LavExpr *expr = expr_of("(BNODE 'a')");
    const char *first = shown(lav_eval(evaluator, expr, NULL));
    ck_assert_str_eq(shown(lav_eval(evaluator, expr, NULL)), first);
    lav_arena_reset(lav_evaluator_arena(evaluator));
    ck_assert_str_ne(shown(lav_eval(evaluator, expr, NULL)), first);
    lav_evaluator_free(evaluator);
}
END_TEST

START_TEST(strings_count_characters) {
    assert_gives("(STRLEN 'añ😀')", "3");
    assert_gives("(SUBSTR 'añ😀b'@es 2 2)", "'ñ😀'@es");
    assert_gives("(SUBSTR '12345' 0 3)", "'12'");
    assert_gives("(SUBSTR '12345' -99999999999999999999)", "'12345'");
    assert_gives("(SUBSTR '12345' 3 -1)", "''");
    assert_gives("(SUBSTR '12345' 1.5)", "error");
    assert_gives("(UCASE 'straße ć'@de)", "'STRASSE Ć'@de");
    assert_gives("(LCASE 'ΟΔΟΣ Σ')", "'οδος σ'");
    assert_gives("(ENCODE_FOR_URI 'a b/ö~'@en)", "'a%20b%2F%C3%B6~'");
}
END_TEST

START_TEST(arguments_must_be_compatible) {
    assert_gives("(CONTAINS 'abc'@en 'b')", "true");
    assert_gives("(CONTAINS 'abc' 'b'@en)", "error");
    assert_gives("(STRSTARTS 'abc'@en 'a'@fr)", "error");
    assert_gives("(STRENDS 'c' 'bc')", "false");
    assert_gives("(STRENDS 'abc'@en 'bc'@en)", "true");
    assert_gives("(STRBEFORE 'abc'@en 'z')", "''");
    assert_gives("(STRBEFORE 'abc'@en '')", "''@en");
    assert_gives("(STRAFTER 'abc'@en 'a')", "'bc'@en");
    assert_gives("(CONCAT 'a'@en 'b'@en)", "'ab'@en");
    assert_gives("(CONCAT 'a'@en 'b')", "'ab'");
    assert_gives("(CONCAT)", "''");
    assert_gives("(CONCAT 'a' 1)", "error");
    assert_gives("(langMatches 'en-GB' 'EN')", "true");
    assert_gives("(langMatches 'eng' 'en')", "false");
    assert_gives("(langMatches '' '*')", "false");
}
END_TEST

START_TEST(regular_expressions_are_xpaths) {
    assert_gives("(REGEX 'É' '^é$' 'i')", "true");
    assert_gives("(REGEX 'a\n' 'a$')", "false");
    assert_gives("(REGEX 'a\nb' 'a$' 'm')", "true");
    assert_gives("(REGEX 'a\nb' 'a.b')", "false");
    assert_gives("(REGEX 'a\nb' 'a.b' 's')", "true");
    assert_gives("(REGEX 'a# ' 'a # [ ]' 'x')", "true");
    assert_gives("(REGEX 'abc' 'A.C' 'iq')", "false");
    assert_gives("(REGEX 'x-1' '^\\i\\c+$')", "true");
    assert_gives("(REPLACE 'abcde' '[a-z-[a-e-[bd]]]+' '_')", "'a_c_e'");
    assert_gives("(REGEX 'a' '(')", "error");
    assert_gives("(REGEX 'a' 'a' 'z')", "error");
    assert_gives("(REGEX <a> 'a')", "error");
}
END_TEST

START_TEST(replacements_are_xpaths) {
    assert_gives("(REPLACE 'abcd'@en '(ab)|(a)' '[1=$1][2=$2]')", "'[1=ab][2=]cd'@en");
    assert_gives("(REPLACE 'ab' '(a)' '$10$2\\$')", "'a0$b'");
    assert_gives("(REPLACE 'aaa' '^a' 'b')", "'baa'");
    assert_gives("(REPLACE 'a.b' '.' '$1' 'q')", "'a$1b'");
    assert_gives("(REPLACE 'a' 'x*' 'b')", "error");
    assert_gives("(REPLACE 'a' 'x' '$')", "error");
}
END_TEST

START_TEST(a_regular_expression_that_is_too_much_is_a_fault) {
    ck_assert_contains(evaluated(lav_format(arena, "(REGEX '%060d!' '^(0+)+$')", 0), false), "takes too much work");
    ck_assert_contains(evaluated("(REGEX 'a' 'a{70000}')", false), "too large");
    ck_assert_contains(evaluated(lav_format(arena, "(REGEX 'a' '%070000d')", 0), false), "too large");
}
END_TEST

/* Each place in the text is cheap enough by itself. */
START_TEST(the_work_of_a_whole_call_counts) {
    ck_assert_contains(evaluated(lav_format(arena, "(REGEX '%0500000d!' '(0+)\\1[12]')", 0), false),
                       "takes too much work");
    ck_assert_contains(evaluated(lav_format(arena, "(REGEX '%0500000d' '0{60000}[12]')", 0), false), "too much work");
    ck_assert_contains(evaluated(lav_format(arena, "(REPLACE '%0500000d' '(?=0*$)0' '')", 0), false), "too much work");
    ck_assert_contains(evaluated(lav_format(arena, "(REGEX '%040d!!!!!' '^(0|0){44}')", 0), false), "too much work");
}
END_TEST

START_TEST(an_interrupt_ends_a_match) {
    LavMonitor monitor = {0};
    LavEvaluator *evaluator = lav_evaluator_new(false);
    const LavExpr *expr = expr_of(lav_format(arena, "(REGEX '%040d!%05000000d' '^(0|0){44}')", 0, 0));
    lav_evaluator_watch(evaluator, &monitor);
    lav_set_timeout(&monitor, 20);
    ck_assert_contains(outcome(evaluator, lav_eval(evaluator, expr, NULL)), "interrupted");
    lav_evaluator_free(evaluator);
}
END_TEST

START_TEST(a_string_cannot_grow_without_end) {
    ck_assert_contains(evaluated(lav_format(arena, "(REPLACE '%01000d' '0' '%0300000d')", 0, 0), false), "256 MiB");
}
END_TEST

START_TEST(sets_of_characters_are_xml_schemas) {
    assert_gives("(REPLACE 'aαb' '\\p{IsGreek}' '_')", "'a_b'");
    assert_gives("(REPLACE 'aé😀1' '[\\P{IsBasicLatin}\\d]' '_')", "'a___'");
    assert_gives("(REPLACE 'a é' '[\\p{IsLatin-1Supplement}\\s]' '_')", "'a__'");
    assert_gives("(REPLACE 'a-1 ' '[\\I-[\\C]]' '_')", "'a__ '");
    assert_gives("(REGEX '\u00A0' '\\s')", "false");
    assert_gives("(REGEX 'a' '\\p{IsKlingon}')", "error");
}
END_TEST

/* Whatever comes before, and so wherever a callout falls. */
START_TEST(counting_work_changes_no_pattern) {
    static const char *const cases[][2] = {
        {"aab", "a+?b"},         {"aab", "a{1,2}+b"},   {"éé", "é{2}"},     {"A", "(?i)a"},
        {"aa", "(?<n>a)\\k<n>"}, {"aa", "(a)\\1"},      {"a+", "\\Qa+\\E"}, {"A", "\\x41"},
        {"a", "\\p{Ll}"},        {"+", "[[:alpha:]+]"}, {"]", "[]+]"},      {"ab", "a(?#+|)b"},
        {"ab", "a(?<=a)(?!c)b"}, {"b", "(?:a|b|c)"},    {"a{x}", "a{x}"},   {"", "(|a)"}};
    for (int before = 1; before < 40; before++) {
        for (size_t i = 0; i < LAV_COUNT(cases); i++)
            assert_gives(
                lav_format(arena, "(REGEX '%0*d%s' '^%0*d%s$')", before, 0, cases[i][0], before, 0, cases[i][1]),
                "true");
        assert_gives(lav_format(arena, "(REGEX '%0*dé(+\\' '%0*dÉ(+\\' 'qi')", before, 0, before, 0), "true");
        assert_gives(lav_format(arena, "(REGEX '%0*daa' '%0*d a { 1, 2 } ? $' 'x')", before, 0, before, 0), "true");
    }
}
END_TEST

START_TEST(long_texts_and_many_patterns_still_match) {
    assert_gives(lav_format(arena, "(REGEX '%0100000d' '^(0|1)*$')", 0), "true");
    LavEvaluator *evaluator = lav_evaluator_new(false);
    for (int i = 0; i < 200; i++) {
        const LavExpr *expr = expr_of(lav_format(arena, "(REGEX '7' '^%d$')", i % 50));
        ck_assert_str_eq(outcome(evaluator, lav_eval(evaluator, expr, NULL)), i % 50 == 7 ? "true" : "false");
    }
    lav_evaluator_free(evaluator);
}
END_TEST

START_TEST(halves_round_upwards) {
    assert_gives("(ROUND 2.5)", "'3'^^xsd:decimal");
    assert_gives("(ROUND -2.5)", "'-2'^^xsd:decimal");
    assert_gives("(ROUND -2.51)", "'-3'^^xsd:decimal");
    assert_gives("(ROUND 0.05)", "'0'^^xsd:decimal");
    assert_gives("(ROUND -2.5e0)", "'-2'^^xsd:double");
    assert_gives("(ROUND 0.49999999999999994e0)", "'0'^^xsd:double");
    assert_gives("(CEIL -0.5)", "'0'^^xsd:decimal");
    assert_gives("(CEIL 99.001)", "'100'^^xsd:decimal");
    assert_gives("(FLOOR -0.001)", "'-1'^^xsd:decimal");
    assert_gives("(ABS '-3'^^xsd:int)", "3");
}
END_TEST

START_TEST(times_give_their_own_fields) {
    assert_gives("(YEAR '2020-03-01'^^xsd:date)", "2020");
    assert_gives("(DAY '2020-02-29T24:00:00'^^xsd:dateTime)", "1");
    assert_gives("(HOURS '2020-03-01T23:05:00-08:00'^^xsd:dateTime)", "23");
    assert_gives("(HOURS '2020-03-01'^^xsd:date)", "error");
    assert_gives("(SECONDS '2020-03-01T23:05:03.250'^^xsd:dateTime)", "3.25");
    assert_gives("(TIMEZONE '2020-03-01T23:05:00-08:30'^^xsd:dateTime)", "'-PT8H30M'^^xsd:dayTimeDuration");
    assert_gives("(TIMEZONE '2020-03-01T23:05:00Z'^^xsd:dateTime)", "'PT0S'^^xsd:dayTimeDuration");
    assert_gives("(TIMEZONE '2020-03-01T23:05:00'^^xsd:dateTime)", "error");
    assert_gives("(TZ '2020-03-01T23:05:00-08:00'^^xsd:dateTime)", "'-08:00'");
    assert_gives("(MONTH '2020-03-01')", "error");
}
END_TEST

START_TEST(hashes_are_lower_case_hex) {
    assert_gives("(MD5 'abc')", "'900150983cd24fb0d6963f7d28e17f72'");
    assert_gives("(SHA1 'abc')", "'a9993e364706816aba3e25717850c26c9cd0d89d'");
    assert_gives("(SUBSTR (SHA256 'abc') 57)", "'f20015ad'");
    assert_gives("(SUBSTR (SHA384 'abc') 89)", "'34c825a7'");
    assert_gives("(SUBSTR (SHA512 'abc') 121)", "'a54ca49f'");
    assert_gives("(MD5 'abc'@en)", "error");
}
END_TEST

START_TEST(casts_follow_xpath) {
    assert_gives("(xsd:integer ' 012 ')", "12");
    assert_gives("(xsd:integer '1.5')", "error");
    assert_gives("(xsd:integer -7.875)", "-7");
    assert_gives("(xsd:integer 1152921504606846976e0)", "1152921504606846976");
    assert_gives("(STRLEN (STR (xsd:decimal -1.7e308)))", "310");
    assert_gives("(xsd:integer 'INF'^^xsd:double)", "error");
    assert_gives("(xsd:int 3000000000)", "error");
    assert_gives("(xsd:decimal '1e0')", "error");
    assert_gives("(xsd:decimal 0.1e0)", "0.1");
    assert_gives("(xsd:double true)", "'1'^^xsd:double");
    assert_gives("(xsd:float '-10.2E3')", "'-10200'^^xsd:float");
    assert_gives("(xsd:boolean '0')", "false");
    assert_gives("(xsd:boolean '2')", "error");
    assert_gives("(xsd:boolean 2.5)", "true");
    assert_gives("(xsd:string 1.0)", "'1'");
    assert_gives("(xsd:string 999999e0)", "'999999'");
    assert_gives("(xsd:string -1e6)", "'-1.0E6'");
    assert_gives("(xsd:unsignedByte '255')", "'255'^^xsd:unsignedByte");
    assert_gives("(xsd:positiveInteger 0.5)", "error");
    assert_gives("(xsd:string <urn:a>)", "'urn:a'");
    assert_gives("(xsd:date '2020-03-01T10:00:00Z'^^xsd:dateTime)", "'2020-03-01Z'^^xsd:date");
    assert_gives("(xsd:dateTime '2020-03-01'^^xsd:date)", "'2020-03-01T00:00:00'^^xsd:dateTime");
    assert_gives("(xsd:dateTime 1)", "error");
}
END_TEST

void add_function_tests(TCase *tests) {
    tcase_add_test(tests, terms_are_taken_apart_and_made);
    tcase_add_test(tests, fresh_values_differ);
    tcase_add_test(tests, a_named_blank_node_lasts_one_solution);
    tcase_add_test(tests, strings_count_characters);
    tcase_add_test(tests, arguments_must_be_compatible);
    tcase_add_test(tests, regular_expressions_are_xpaths);
    tcase_add_test(tests, replacements_are_xpaths);
    tcase_add_test(tests, a_regular_expression_that_is_too_much_is_a_fault);
    tcase_add_test(tests, the_work_of_a_whole_call_counts);
    tcase_add_test(tests, an_interrupt_ends_a_match);
    tcase_add_test(tests, a_string_cannot_grow_without_end);
    tcase_add_test(tests, sets_of_characters_are_xml_schemas);
    tcase_add_test(tests, counting_work_changes_no_pattern);
    tcase_add_test(tests, long_texts_and_many_patterns_still_match);
    tcase_add_test(tests, halves_round_upwards);
    tcase_add_test(tests, times_give_their_own_fields);
    tcase_add_test(tests, hashes_are_lower_case_hex);
    tcase_add_test(tests, casts_follow_xpath);
}

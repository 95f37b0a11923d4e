#include "unit/repair/suite.h"

static const char *const spellings[][2] = {
    {"Zip Code ⇒ City  # why", "\"Zip Code\" -> City"},
    {"a,b=>c", "a, b -> c"},
    {"usually a = x y, b -> c", "usually a = \"x y\", b -> c"},
    {"usually -> a = \"\\\"\\n\\x01\"", "\"usually\" -> a = \"\\\"\\n\\x01\""},
    {"beer-name->item#", "beer-name -> \"item#\""},
    {"a:\"{{{4 digits}}\"->\"{1:6 digits}{1:/100}\"", "a: \"{{{4 digits}}\" -> \"{1:6 digits}{1:/100}\""},
    {"a: each \"St\" → \"\"", "a: each \"St\" -> \"\""},
    {"a: \"{text} {word}\" -> \"{1}\",b:\"{2}\"", "a: \"{text} {word}\" -> \"{1}\", b: \"{2}\""}};

START_TEST(a_rule_reads_back_as_it_prints) {
    for (int i = 0; i < 2; i++)
        ck_assert_str_eq(lav_repair_rule_text(arena, rules_of(spellings[_i][i]).items[0]), spellings[_i][1]);
}
END_TEST

static const char *const malformed[] = {"a",
                                        "a ->",
                                        "-> b",
                                        "a -> a",
                                        "a -> b -> c",
                                        "a = -> b",
                                        "\"a -> b",
                                        "a: b",
                                        "a: \"{x}\" -> \"\"",
                                        "a: \"{text\" -> \"\"",
                                        "a: \"{text}\" -> \"{2}\"",
                                        "a: \"{text}\" -> \"{1:x}\"",
                                        "a: each \"{text}\" -> \"\"",
                                        "a: \"\\q\" -> \"\"",
                                        "a: \"x\" -> \"y\", b",
                                        "a,b,c,d,e,f,g,h,i -> j",
                                        "\xFF -> b"};

START_TEST(a_malformed_rule_is_refused_with_its_line) {
    LavRepairRules rules = {0};
    LavError *err = NULL;
    LavStr text = lav_str(lav_format(arena, "# first\r\n\r\n%s", malformed[_i]));
    ck_assert_int_eq(lav_repair_rules_parse(arena, text, "rules", &rules, &err), LAV_ERR_SYNTAX);
    ck_assert_uint_eq(lav_error_line(err), 3);
    ck_assert_ptr_nonnull(lav_error_hint(err));
    lav_error_free(err);
}
END_TEST

static const char *const filtered[][3] = {
    {"plain", "1,234.50;1,5;12,34,567;0.055999999999999994;9.9999999999999999",
     "0:1,234.50>1234.50 2:12,34,567>1234567 3:0.055999999999999994>0.056 4:9.9999999999999999>10"},
    {"short", "100;007.0;-1.50", "1:007.0>007 2:-1.50>-1.5"},
    {"comma", "1.234,5", "0:1.234,5>1234.5"},
    {"*1000", "1.25;0.0001", "0:1.25>1250 1:0.0001>0.1"},
    {"/100", "5;250", "0:5>0.05 1:250>2.5"},
    {"title", "ÉCOLE d'ART", "0:ÉCOLE d'ART>École D'art"},
    {"month", "Sept;ma", "0:Sept>09"},
    {"3 digits", "7;1234;x", "0:7>007"}};

START_TEST(a_filter_leaves_what_it_cannot_read) {
    LavRepairJob job = {.frame = frame_of(lav_format(arena, "a;%s", filtered[_i][1])),
                        .rules = rules_of(lav_format(arena, "a: \"{text}\" -> \"{1:%s}\"", filtered[_i][0]))};
    ck_assert_str_eq(changes_of(job), filtered[_i][2]);
}
END_TEST

void add_rule_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "rules");
    tcase_add_loop_test(tests, a_rule_reads_back_as_it_prints, 0, LAV_COUNT(spellings));
    tcase_add_loop_test(tests, a_malformed_rule_is_refused_with_its_line, 0, LAV_COUNT(malformed));
    tcase_add_loop_test(tests, a_filter_leaves_what_it_cannot_read, 0, LAV_COUNT(filtered));
}

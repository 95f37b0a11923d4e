#include "term/aggregate.h"
#include "unit/term/suite.h"

enum { ALL, DISTINCT };

static const char *aggregate(LavAggregateKind kind, bool distinct, const char *terms) {
    LavSetFunction function = {.kind = kind, .distinct = distinct, .separator = "|"};
    LavEvaluator *evaluator = lav_evaluator_new(false);
    LavAccumulator *accumulator = lav_accumulator_new(&function);
    for (LavStr rest = lav_str(terms); rest.length;) {
        lav_accumulator_add(accumulator, evaluator, take_term(&rest));
        lav_arena_reset(lav_evaluator_arena(evaluator));
    }
    LavTerm result = lav_accumulator_result(accumulator, evaluator);
    lav_accumulator_free(accumulator);
    const char *answer = outcome(evaluator, result);
    lav_evaluator_free(evaluator);
    return answer;
}

/* Returns whether the `nth` allocation was reached, and checks that its failure is then reported. */
static bool fails_cleanly(const LavSetFunction *function, long nth) {
    LavTerm terms[] = {term_of("2"), term_of("1.5"), term_of("2")};
    LavEvaluator *evaluator = lav_evaluator_new(false);
    lav_fail_allocation(nth);
    LavAccumulator *accumulator = lav_accumulator_new(function);
    for (size_t i = 0; accumulator && i < LAV_COUNT(terms); i++) lav_accumulator_add(accumulator, evaluator, terms[i]);
    if (accumulator) lav_accumulator_result(accumulator, evaluator);
    bool failed = lav_fail_allocation(0);
    if (accumulator) ck_assert_int_eq(lav_evaluator_status(evaluator, NULL), failed ? LAV_ERR_NOMEM : LAV_OK);
    lav_accumulator_free(accumulator);
    lav_evaluator_free(evaluator);
    return failed;
}

START_TEST(sums_are_exact) {
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, "0.1 0.2 3 0.05"), "3.35");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, "9223372036854775807 9223372036854775807 -1"),
                     "18446744073709551613");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, "900000000000000000 0.001 900000000000000000"),
                     "1800000000000000000.001");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, "'1'^^xsd:int 2"), "3");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, "1 0.5 2e0"), "'3.5'^^xsd:double");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_AVG, ALL, "90 91"), "90.5");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_AVG, ALL, "91 91"), "'91'^^xsd:decimal");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_AVG, ALL, "1 '2'^^xsd:float"), "'1.5'^^xsd:float");
    ck_assert_contains(aggregate(LAV_AGGREGATE_SUM, ALL, lav_format(arena, "1%090d 1", 0)), "too long");
}
END_TEST

START_TEST(sums_of_doubles_are_rounded_once) {
    static const char *const cases[][2] = {
        {"0.1e0 0.2e0 0.3e0", "'0.6'^^xsd:double"},
        {"0.3e0 0.2e0 0.1e0", "'0.6'^^xsd:double"},
        {"1e100 -1e0 -1e100", "'-1'^^xsd:double"},
        {"1.7e308 1.7e308 -1.7e308", "1.7E308"},
        {"1.7e308 1.7e308", "'INF'^^xsd:double"},
        {"5e-324 5e-324", "1.0E-323"},
        {"9007199254740992e0 1e0", "'9007199254740992'^^xsd:double"},
        {"9007199254740992e0 1e0 1e-300", "'9007199254740994'^^xsd:double"},
        {"-9007199254740994e0 -1e0", "'-9007199254740996'^^xsd:double"},
        {"'INF'^^xsd:double 1e0 '-INF'^^xsd:double", "'NaN'^^xsd:double"},
        {"-0e0", "'0'^^xsd:double"},
    };
    for (size_t i = 0; i < LAV_COUNT(cases); i++)
        ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, cases[i][0]), cases[i][1]);
}
END_TEST

/* Adds up a partial sum for each term, which counts `times`. */
static const char *sum_in_parts(const char *terms, int64_t times) {
    LavSetFunction inner = {.kind = LAV_AGGREGATE_SUM, .partial = true};
    LavSetFunction outer = {.kind = LAV_AGGREGATE_SUM, .of_partials = true};
    LavEvaluator *evaluator = lav_evaluator_new(false);
    LavAccumulator *whole = lav_accumulator_new(&outer);
    for (LavStr rest = lav_str(terms); rest.length;) {
        LavAccumulator *part = lav_accumulator_new(&inner);
        lav_accumulator_add_times(part, evaluator, take_term(&rest), times);
        lav_accumulator_add(whole, evaluator, lav_accumulator_result(part, evaluator));
        lav_accumulator_free(part);
    }
    const char *answer = outcome(evaluator, lav_accumulator_result(whole, evaluator));
    lav_accumulator_free(whole);
    lav_evaluator_free(evaluator);
    return answer;
}

START_TEST(partial_sums_lose_nothing) {
    ck_assert_str_eq(sum_in_parts("0.1e0 -0.3e0", 3),
                     aggregate(LAV_AGGREGATE_SUM, ALL, "0.1e0 0.1e0 0.1e0 -0.3e0 -0.3e0 -0.3e0"));
    ck_assert_str_eq(sum_in_parts("1.7e308 2 -1.7e308", 10000000000), "'20000000000'^^xsd:double");
    ck_assert_str_eq(sum_in_parts("900000000000000000 0.5", 100), "'90000000000000000050'^^xsd:decimal");
    ck_assert_str_eq(sum_in_parts("'0.5'^^xsd:float 1", 2), "'3'^^xsd:float");
    ck_assert_str_eq(sum_in_parts("'-INF'^^xsd:double 1e0", 2), "'-INF'^^xsd:double");
    ck_assert_str_eq(sum_in_parts("1e0 'a'", 1), "error");
}
END_TEST

START_TEST(empty_groups_have_the_standard_results) {
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_COUNT, ALL, ""), "0");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, ""), "0");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_AVG, ALL, ""), "0");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_MIN, ALL, ""), "error");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SAMPLE, ALL, ""), "error");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_GROUP_CONCAT, ALL, ""), "''");
}
END_TEST

START_TEST(errors_spoil_only_what_needs_every_value) {
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, "1 error 2"), "error");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_AVG, ALL, "1 '2'"), "error");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, ALL, "'1.5'^^xsd:integer"), "error");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_GROUP_CONCAT, ALL, "'a' _:b"), "error");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_COUNT, ALL, "error _:b 1"), "2");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SAMPLE, ALL, "error 'a'@en 2"), "'a'@en");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_MIN, ALL, "error 10 9.5 1e1"), "9.5");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_MAX, ALL, "<a> 'b' error 'a'"), "'b'");
}
END_TEST

START_TEST(distinct_goes_by_term_and_sorts_what_it_joins) {
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_COUNT, DISTINCT, "1 1 01 1.0 'a'@en 'a'@EN"), "4");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_SUM, DISTINCT, "2 2 3"), "5");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_GROUP_CONCAT, ALL, "'b' '' 'b'@en <a>"), "'b||b|a'");
    ck_assert_str_eq(aggregate(LAV_AGGREGATE_GROUP_CONCAT, DISTINCT, "10 9 10 'b' 'a'"), "'9|10|a|b'");
}
END_TEST

START_TEST(lack_of_memory_is_reported) {
    for (LavAggregateKind kind = LAV_AGGREGATE_COUNT; kind <= LAV_AGGREGATE_GROUP_CONCAT; kind++)
        for (int distinct = ALL; distinct <= DISTINCT; distinct++)
            for (long nth = 1; fails_cleanly(&(LavSetFunction){.kind = kind, .distinct = distinct}, nth);) nth++;
}
END_TEST

void add_aggregate_tests(TCase *tests) {
    tcase_add_test(tests, sums_are_exact);
    tcase_add_test(tests, sums_of_doubles_are_rounded_once);
    tcase_add_test(tests, partial_sums_lose_nothing);
    tcase_add_test(tests, empty_groups_have_the_standard_results);
    tcase_add_test(tests, errors_spoil_only_what_needs_every_value);
    tcase_add_test(tests, distinct_goes_by_term_and_sorts_what_it_joins);
    tcase_add_test(tests, lack_of_memory_is_reported);
}

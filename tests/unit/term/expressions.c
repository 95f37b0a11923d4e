#include "term/function.h"
#include "unit/term/suite.h"

/* ?a is an integer, ?b a decimal, ?c a string and ?d anything. */
static LavType type_of(const char *expr) {
    return lav_expr_type(expr_of(expr),
                         (LavType[]){LAV_TYPE_INTEGER, LAV_TYPE_DECIMAL, LAV_TYPE_STRING, LAV_TYPE_NONE});
}

static const char *written(const char *expr) {
    LavBuf out = {0};
    lav_expr_write(&out, expr_of(expr), (const char *[]){"a", "b", "c"},
                   &(LavPrefixes){&(LavPrefix){"xsd", LAV_XSD}, 1, 1});
    return lav_buf_finish(&out, arena);
}

START_TEST(logic_has_three_values) {
    assert_gives("(|| ?a false true)", "true");
    assert_gives("(|| ?a false)", "error");
    assert_gives("(&& ?a false)", "false");
    assert_gives("(&& 'x' 1)", "true");
    assert_gives("(! ?a)", "error");
    assert_gives("(! 'NaN'^^xsd:double)", "true");
    assert_gives("(! 'x'^^xsd:integer)", "true");
    assert_gives("(! <a>)", "error");
    assert_gives("(BOUND ?a)", "false");
    assert_gives("(IF ?a 1 2)", "error");
    assert_gives("(IF '' (/ 1 0) 2)", "2");
    assert_gives("(COALESCE ?a (/ 1 0) 3)", "3");
    assert_gives("(IN 2 ?a 2.0)", "true");
    assert_gives("(IN 2 ?a 3)", "error");
    assert_gives("(IN ?a)", "false");
}
END_TEST

START_TEST(numbers_compare_by_value) {
    assert_gives("(= 1 1.0e0)", "true");
    assert_gives("(sameTerm 1 01)", "false");
    assert_gives("(< 9007199254740992 9007199254740993)", "true");
    assert_gives("(= 0.1 '0.1'^^xsd:float)", "true");
    assert_gives("(= 0.1e0 '0.1'^^xsd:float)", "false");
    assert_gives("(!= 'NaN'^^xsd:double 'NaN'^^xsd:double)", "true");
    assert_gives("(>= 'NaN'^^xsd:double 1)", "false");
    assert_gives("(< 1 '2')", "error");
}
END_TEST

START_TEST(unknown_values_might_be_equal) {
    assert_gives("(= 'a'^^urn:t 'a'^^urn:t)", "true");
    assert_gives("(= 'a'^^urn:t 'b'^^urn:t)", "error");
    assert_gives("(= 'a'^^xsd:integer 'a')", "error");
    assert_gives("(= 'a'^^urn:t 'a'@en)", "false");
    assert_gives("(= 'a'^^urn:t <a>)", "false");
    assert_gives("(= 1 '1')", "false");
    assert_gives("(= 'a'@en 'a'@EN)", "true");
    assert_gives("(< 'a'@en 'b'@en)", "error");
    assert_gives("(<= <a> <a>)", "error");
}
END_TEST

START_TEST(a_time_without_a_zone_may_be_in_any) {
    assert_gives("(= '2002-04-02T23:00:00-04:00'^^xsd:dateTime '2002-04-03T02:00:00-01:00'^^xsd:dateTime)", "true");
    assert_gives("(< '2020-01-01T00:00:00'^^xsd:dateTime '2020-01-01T14:00:00Z'^^xsd:dateTime)", "error");
    assert_gives("(< '2020-01-01T00:00:00'^^xsd:dateTime '2020-01-01T14:00:00.1Z'^^xsd:dateTime)", "true");
    assert_gives("(!= '2006-08-23'^^xsd:date '2006-08-23Z'^^xsd:date)", "error");
    assert_gives("(!= '2006-08-23'^^xsd:date '2006-08-23T00:00:00'^^xsd:dateTime)", "true");
}
END_TEST

START_TEST(arithmetic_promotes_types) {
    assert_gives("(+ '1'^^xsd:byte '127'^^xsd:byte)", "128");
    assert_gives("(/ 4 2)", "'2'^^xsd:decimal");
    assert_gives("(+ 0.5 '0.25'^^xsd:float)", "'0.75'^^xsd:float");
    assert_gives("(+ 0.1e0 0.2)", "'0.30000000000000004'^^xsd:double");
    assert_gives("(- '05'^^xsd:int)", "-5");
    assert_gives("(- 0e0)", "'-0'^^xsd:double");
    assert_gives("(/ 1 0)", "error");
    assert_gives("(/ -1 0e0)", "'-INF'^^xsd:double");
    assert_gives("(+ '1' 1)", "error");
}
END_TEST

START_TEST(decimal_arithmetic_is_exact) {
    assert_gives("(+ 0.1 0.2)", "0.3");
    assert_gives("(* 100000000000000000000 3)", "300000000000000000000");
    assert_gives("(- 1 100000000000000000000.5)", "-99999999999999999999.5");
    assert_gives("(* 9223372036854775807 -9223372036854775807)", "-85070591730234615847396907784232501249");
    assert_gives("(* 0.0000000001 0.0000000001)", "0.00000000000000000001");
    assert_gives("(/ -2 3)", "-0.666666666666666666");
    assert_gives("(/ 1000000000000000000000000 999999999999.7)", "1000000000000.30000000000009");
}
END_TEST

START_TEST(a_number_beyond_range_is_a_fault) {
    const char *huge = lav_format(arena, "1%050d", 0);
    ck_assert_contains(evaluated(lav_format(arena, "(COALESCE (* %s %s) 0)", huge, huge), false),
                       "q.rq:7: error: a number is too long for exact arithmetic");
}
END_TEST

START_TEST(loose_text_is_a_number_only_among_numbers) {
    assert_loosely_gives("(* '1.1' 100)", "'110'^^xsd:decimal");
    assert_loosely_gives("(+ ' 1.2E1 ' '3')", "15");
    assert_loosely_gives("(ROUND '2.5')", "'3'^^xsd:decimal");
    assert_loosely_gives("(SUBSTR '12345' '2' '2.0')", "'23'");
    assert_loosely_gives("(> '10' 9)", "true");
    assert_loosely_gives("(> '10' '9')", "false");
    assert_loosely_gives("(IN '007' 7)", "true");
    assert_loosely_gives("(= 'n/a' 0)", "false");
    assert_loosely_gives("(* 'n/a' 2)", "error");
}
END_TEST

START_TEST(types_are_as_sharp_as_is_sound) {
    ck_assert_int_eq(type_of("(- (* ?a 2) (STRLEN ?d))"), LAV_TYPE_INTEGER);
    ck_assert_int_eq(type_of("(/ ?a ?a)"), LAV_TYPE_DECIMAL);
    ck_assert_int_eq(type_of("(ROUND (* ?a 1.0))"), LAV_TYPE_DECIMAL);
    ck_assert_int_eq(type_of("(* ?d 1e0)"), LAV_TYPE_DOUBLE);
    ck_assert_int_eq(type_of("(+ ?a ?d)"), LAV_TYPE_NONE);
    ck_assert_int_eq(type_of("(COALESCE ?b 0.5)"), LAV_TYPE_DECIMAL);
    ck_assert_int_eq(type_of("(COALESCE ?b 0.50)"), LAV_TYPE_NONE);
    ck_assert_int_eq(type_of("(IF ?d ?a '1'^^xsd:int)"), LAV_TYPE_NONE);
    ck_assert_int_eq(type_of("(LCASE (CONCAT ?d ?c))"), LAV_TYPE_STRING);
    ck_assert_int_eq(type_of("(LCASE ?d)"), LAV_TYPE_NONE);
    ck_assert_int_eq(type_of("(< ?d 1)"), LAV_TYPE_BOOLEAN);
}
END_TEST

START_TEST(writing_keeps_the_grouping) {
    ck_assert_str_eq(written("(* (- (- ?a 1) (- ?b 2)) (- ?c))"), "(?a - 1 - (?b - 2)) * -?c");
    ck_assert_str_eq(written("(&& (|| ?a ?b) (! (IN ?c 1 2)) (! EXISTS))"),
                     "(?a || ?b) && !(?c IN (1, 2)) && !EXISTS {…}");
    ck_assert_str_eq(written("(= (< ?a 1) (BOUND ?b))"), "(?a < 1) = BOUND(?b)");
    ck_assert_str_eq(written("(iri (xsd:string ?a) <urn:base>)"), "IRI(xsd:string(?a))");
}
END_TEST

START_TEST(variables_and_randomness_are_found) {
    LavVars vars = {0};
    lav_expr_vars(arena, expr_of("(&& (< ?c ?c) EXISTS)"), &vars);
    ck_assert(vars.count == 2 && vars.items[0] == 2 && vars.items[1] == 0);
    ck_assert(lav_expr_repeatable(expr_of("(YEAR (NOW))")));
    ck_assert(!lav_expr_repeatable(expr_of("(< (RAND) 1)")));
}
END_TEST

START_TEST(functions_are_found_in_any_case_but_casts_are_not) {
    ck_assert_str_eq(lav_function_name(lav_function_find(LAV_STR("ISiri"))), "isIRI");
    ck_assert_ptr_null(lav_function_find(LAV_STR(LAV_XSD "Integer")));
    ck_assert_ptr_null(lav_function_find(LAV_STR("BOUND")));
    ck_assert(!lav_function_accepts(lav_function_find(LAV_STR("*")), 1));
    ck_assert_ptr_null(lav_expr_call(arena, "STR", (const LavExpr *[]){NULL}, 1));
}
END_TEST

START_TEST(lack_of_memory_is_reported) {
    const LavExpr *expr = expr_of("(CONCAT (REPLACE (UCASE 'aß') 'S+' '$0!') (STR (/ 1 8)) (xsd:string 1.50e0) "
                                  "(LANG (STRLANG 'a' 'EN')) (STR (IRI 'b' <urn:a/>)) (STR (isBlank (BNODE 'x'))))");
    for (long nth = 1, failed = true; failed; nth++) {
        lav_fail_allocation(nth);
        LavEvaluator *evaluator = lav_evaluator_new(false);
        LavTerm result = evaluator ? lav_eval(evaluator, expr, NULL) : (LavTerm){0};
        failed = lav_fail_allocation(0);
        if (!failed)
            ck_assert_str_eq(outcome(evaluator, result), "'ASS!0.1251.5enurn:a/btrue'");
        else if (evaluator)
            ck_assert_int_eq(lav_evaluator_status(evaluator, NULL), LAV_ERR_NOMEM);
        lav_evaluator_free(evaluator);
    }
}
END_TEST

void add_expression_tests(TCase *tests) {
    tcase_add_test(tests, logic_has_three_values);
    tcase_add_test(tests, numbers_compare_by_value);
    tcase_add_test(tests, unknown_values_might_be_equal);
    tcase_add_test(tests, a_time_without_a_zone_may_be_in_any);
    tcase_add_test(tests, arithmetic_promotes_types);
    tcase_add_test(tests, decimal_arithmetic_is_exact);
    tcase_add_test(tests, a_number_beyond_range_is_a_fault);
    tcase_add_test(tests, loose_text_is_a_number_only_among_numbers);
    tcase_add_test(tests, types_are_as_sharp_as_is_sound);
    tcase_add_test(tests, writing_keeps_the_grouping);
    tcase_add_test(tests, variables_and_randomness_are_found);
    tcase_add_test(tests, functions_are_found_in_any_case_but_casts_are_not);
    tcase_add_test(tests, lack_of_memory_is_reported);
}

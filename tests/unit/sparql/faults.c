/* What invalid, oversized and unsupported queries are told. */
#include "sparql.h"

static const char everything[] =
    "BASE <http://b/> PREFIX p: <p#> SELECT DISTINCT ?a (GROUP_CONCAT(?b; SEPARATOR='\\t') AS ?c) FROM NAMED <g> {"
    " ?a p:x\\-y/^a|!(:q|^:r)* [ :p/:q (1 'é'@en-GB \"\"\"\\u00e9\"\"\"^^:t) ], _:b ; ?p -1.5e3 ."
    " OPTIONAL { ?a :p ?b FILTER(?b-1 < 2*3 && !BOUND(?b) || ?b NOT IN (IRI('x'), xsd:integer(?b))) }"
    " {} UNION { SELECT * { GRAPH ?g {} } } MINUS { SERVICE SILENT <s> {} } BIND(IF(1, -?a, 3) AS ?d)"
    " VALUES (?e) { (UNDEF) } FILTER NOT EXISTS { ?a :p true } FILTER(?a) } # note\n"
    "GROUP BY ?a STR(?d) HAVING(COUNT(*) > COUNT(*)) ORDER BY DESC(?b) LIMIT 1 VALUES ?a { :a }";

/* "LINE:COLUMN: message / hint". */
static const char *fault_in(LavStatus expected, LavStr text) {
    LavError *err = NULL;
    LavAlgebra *algebra;
    LavStatus status = lav_sparql_parse(arena, text, LAV_NOWHERE, known_prefixes(), &algebra, &err);
    const char *report = !err ? "no fault"
                              : lav_format(arena, "%u:%u: %s / %s", lav_error_line(err), lav_error_column(err),
                                           lav_error_message(err), lav_error_hint(err) ? lav_error_hint(err) : "");
    lav_error_free(err);
    ck_assert_msg(status == expected, "%.80s gave %s", text.data, report);
    return report;
}

static const char *fault(LavStatus expected, const char *text) {
    return fault_in(expected, lav_str(text));
}

static const char *repeat(const char *before, const char *part, size_t times, const char *after) {
    LavBuf text = {0};
    lav_buf_puts(&text, before);
    while (times--) lav_buf_puts(&text, part);
    lav_buf_puts(&text, after);
    return lav_buf_finish(&text, arena);
}

static void fail_each_allocation(const char *text, LavStatus otherwise) {
    bool failed = true;
    for (long nth = 1; failed; nth++) {
        LavArena *own = lav_arena_new();
        LavError *err = NULL;
        LavAlgebra *algebra;
        lav_fail_allocation(nth);
        LavStatus status = lav_sparql_parse(own, lav_str(text), LAV_NOWHERE, known_prefixes(), &algebra, &err);
        failed = lav_fail_allocation(0);
        LavStatus told = err ? lav_error_status(err) : status;
        /* A fault that was found before memory ran out still stands. */
        ck_assert(told == LAV_ERR_NOMEM ? failed : told == otherwise && (!failed || told != LAV_OK));
        lav_error_free(err);
        lav_arena_free(own);
    }
}

START_TEST(a_fault_has_a_place_a_cause_and_a_hint) {
    ck_assert_str_eq(
        fault(LAV_ERR_SYNTAX, "ASK {\r\n  ?é :p 1 ?b :p 2 }"),
        "2:11: expected \".\" or \"}\", found \"?b\" / Put a dot between patterns, and close each group with a brace.");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { ?a :p"), "1:12: expected an object, found the end of the query");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, ""), "1:1: expected SELECT, ASK");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK {“}"), "found the character U+201C");
}
END_TEST

START_TEST(places_count_from_the_given_start) {
    LavError *err = NULL;
    LavAlgebra *algebra;
    ck_assert_int_eq(lav_sparql_parse(arena, LAV_STR("ASK ?"), (LavWhere){"q.rq", 7, 10}, NULL, &algebra, &err),
                     LAV_ERR_SYNTAX);
    ck_assert_ptr_null(algebra);
    ck_assert_uint_eq(lav_error_column(err), 14);
    ck_assert_contains(unit_errors(err), "q.rq:7: error");
}
END_TEST

START_TEST(misspelt_names_get_suggestions) {
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELCT * {}"), "Did you mean SELECT?");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT * WEHRE {}"), "Did you mean WHERE?");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { ?a :p 1 OPTINAL {} }"), "Did you mean OPTIONAL?");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT ?a (COUNT(*) AS ?n) {} GRUOP BY ?a"), "Did you mean GROUP?");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER(STRLENN(?a)) }"), "Did you mean STRLEN?");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER regx(?a, \"b\") }"), "Did you mean REGEX?");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { ?a faof:name 1 }"),
                       "\"faof:\" is not declared / Did you mean \"foaf:\"?");
    ck_assert_contains(fault(LAV_ERR_UNSUPPORTED, "ASK { FILTER(xsd:intger(?a)) }"), "Did you mean xsd:integer?");
}
END_TEST

START_TEST(common_slips_get_advice) {
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT ?a, ?b {}"), "with spaces");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT COUNT(*) {}"), "(COUNT(*) AS ?n)");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER(?a and ?b) }"), "Write &&");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER(?a<?b&&?c>?d) }"), "put a space");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { <a b> :p 1 }"), "has no spaces");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK {} ORDER BY ?a DESC"), "DESC(?a)");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER REGEX(?a, \"\\d\") }"), "1:25: unknown escape");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { ?a :p \"b\n\" }"), "1:13: this string is not closed");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { ?a :p 1 . SELECT * {} }"), "braces of its own");
}
END_TEST

START_TEST(a_disputed_prefix_must_be_declared) {
    ck_assert_contains(fault(LAV_ERR_QUERY, "ASK { torn:a :p 1 }"),
                       "in different ways / Declare it in the query: PREFIX torn:");
    fault(LAV_OK, "PREFIX torn: <http://t/> ASK { torn:a :p 1 }");
}
END_TEST

START_TEST(as_needs_a_new_variable) {
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { ?a :p 1 BIND(2 AS ?a) }"), "1:25: ?a is already in scope");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT (1 AS ?a) { OPTIONAL { ?a :p 1 } }"), "already in scope");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT ?a (1 AS ?a) {}"), "already in scope");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT (1 AS ?a) {} VALUES ?a { 2 }"), "already in scope");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { ?a :p ?b } GROUP BY (?b AS ?a)"), "already in scope");
}
END_TEST

START_TEST(grouping_is_checked) {
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT ?a (COUNT(*) AS ?n) { ?a :p 1 }"),
                       "1:8: ?a is neither grouped nor aggregated");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT (?b + 1 AS ?n) { ?a :p ?b } GROUP BY ?a"), "1:9: ?b is neither");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "SELECT * {} ORDER BY COUNT(*)"), "SELECT * is not allowed");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER(SUM(?a)) }"), "SUM is not allowed here");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK {} HAVING(MAX(SUM(?a)))"), "SUM is not allowed here");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK {} HAVING EXISTS { FILTER(SUM(?a)) }"), "SUM is not allowed here");
}
END_TEST

START_TEST(a_blank_label_belongs_to_one_bgp) {
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { _:a :p 1 BIND(1 AS ?b) _:a :p 2 }"), "_:a is already used");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { _:a :p 1 FILTER EXISTS { _:a :p 2 } }"), "_:a is already used");
    fault(LAV_OK, "ASK { _:a :p 1 FILTER EXISTS { _:b :p 2 } _:a :p* 3 }");
}
END_TEST

START_TEST(values_and_arguments_are_counted) {
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { VALUES (?a ?b) { (1) } }"),
                       "expected 2 values in this row, found 1");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { VALUES (?a ?a) {} }"), "lists ?a twice");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER SUBSTR(?a) }"),
                       "SUBSTR cannot take 1 argument / It takes 2 or 3.");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER IF(1, 2) }"), "It takes 3.");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER xsd:integer() }"), ": xsd:integer cannot take 0");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER IRI(\"a\", \"b\") }"), "It takes 1.");
}
END_TEST

START_TEST(updates_and_unknown_functions_are_unsupported) {
    ck_assert_contains(fault(LAV_ERR_UNSUPPORTED, "PREFIX a: <b> insert data {}"),
                       "insert begins an update, and updates are not supported");
    ck_assert_contains(fault(LAV_ERR_UNSUPPORTED, "ASK { FILTER :f(DISTINCT 1) }"),
                       "1:14: the function :f is not supported");
    ck_assert_contains(fault(LAV_ERR_UNSUPPORTED, "ASK { FILTER <STR>(1) }"), "<STR> is not supported");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { FILTER :f(1) "), "expected");
}
END_TEST

START_TEST(text_must_be_utf8_without_nul) {
    static const char *const sequences[] = {"\xFF", "\x80", "\xC0\xAF", "\xE2\x82", "\xED\xA0\x80", "\xF4\x90\x80\x80"};
    for (size_t i = 0; i < LAV_COUNT(sequences); i++)
        ck_assert_contains(fault(LAV_ERR_SYNTAX, lav_format(arena, "ASK {}\n# %s", sequences[i])),
                           "2:3: the text is not valid UTF-8");
    ck_assert_contains(fault_in(LAV_ERR_SYNTAX, LAV_STR("ASK {}\0")), "1:7: the text has a NUL byte");
    ck_assert_contains(fault(LAV_ERR_SYNTAX, "ASK { ?a :p \"\\u0000\" }"), "not a valid character");
}
END_TEST

START_TEST(nesting_is_limited) {
    static const char *const shapes[][2] = {
        {"ASK ", "{"},   {"ASK { FILTER", "("}, {"ASK { FILTER ", "STR("}, {"ASK { ?a ", "("},
        {"ASK { ", "("}, {"ASK { ", "[ :p "},   {"ASK ", "{ SELECT * "},   {"ASK ", "{ FILTER EXISTS "}};
    for (size_t i = 0; i < LAV_COUNT(shapes); i++)
        ck_assert_contains(fault(LAV_ERR_UNSUPPORTED, repeat(shapes[i][0], shapes[i][1], 100000, "")),
                           "nested more than 200 deep");
    fault(LAV_OK, repeat(repeat("ASK", "{", 200, ""), "}", 200, ""));
}
END_TEST

START_TEST(the_depth_of_trees_is_limited) {
    static const char *const shapes[][3] = {{"ASK { {}", " UNION {}", "}"},
                                            {"ASK {", " OPTIONAL {}", "}"},
                                            {"ASK { FILTER(1", "+1", ") }"},
                                            {"ASK {} HAVING(SUM(1", "*1", "))"},
                                            {"ASK { ?a :p", "/:p", " ?b }"},
                                            {"ASK { ?a :p", "|:p", " ?b }"},
                                            {"ASK { FILTER EXISTS {", " MINUS {}", "} }"}};
    for (size_t i = 0; i < LAV_COUNT(shapes); i++) {
        fault(LAV_OK, repeat(shapes[i][0], shapes[i][1], 990, shapes[i][2]));
        ck_assert_contains(fault(LAV_ERR_UNSUPPORTED, repeat(shapes[i][0], shapes[i][1], 50000, shapes[i][2])),
                           "chained more than 1000 deep");
    }
}
END_TEST

START_TEST(flat_lists_may_be_long) {
    fault(LAV_OK, repeat("ASK { FILTER(1", " || 1", 19999, ") }"));
    fault(LAV_OK, repeat("ASK {", " { [] :p 1 } FILTER(1)", 1000, "}"));
    fault(LAV_OK, repeat("ASK { VALUES ?a {", " 1", 20000, "} }"));
}
END_TEST

START_TEST(a_lone_expression_has_no_aggregates_patterns_or_remainder) {
    static const char *const cases[][2] = {{"SUM(?a)", "SUM is not allowed"},
                                           {"NOT EXISTS {}", "EXISTS is not allowed"},
                                           {"?a ?b", "expected the end of the expression"}};
    for (size_t i = 0; i < LAV_COUNT(cases); i++) {
        LavTexts names = {0};
        LavError *err = NULL;
        const LavExpr *expr;
        ck_assert_int_eq(lav_sparql_parse_expr(arena, lav_str(cases[i][0]), LAV_NOWHERE, NULL, &names, &expr, &err),
                         LAV_ERR_SYNTAX);
        ck_assert_contains(unit_errors(err), cases[i][1]);
    }
}
END_TEST

START_TEST(a_query_cut_short_anywhere_is_judged_without_reading_beyond_it) {
    for (size_t length = 1; length < sizeof everything; length++) {
        char *text = lav_calloc(length);
        memcpy(text, everything, length);
        LavAlgebra *algebra;
        LavError *err = NULL;
        LavStatus status =
            lav_sparql_parse(arena, (LavStr){text, length}, LAV_NOWHERE, known_prefixes(), &algebra, &err);
        ck_assert(status == LAV_OK || (status == LAV_ERR_SYNTAX && !lav_error_next(err)));
        lav_error_free(err);
        free(text);
    }
}
END_TEST

START_TEST(any_allocation_may_fail) {
    fail_each_allocation(everything, LAV_OK);
    fail_each_allocation("CONSTRUCT { _:a :p (?b) } FROM :g { _:a :p ?b } ORDER BY ?b", LAV_OK);
    fail_each_allocation("DESCRIBE * { ?a :p 1 }", LAV_OK);
    fail_each_allocation("ASK { faof:a :p 1 }", LAV_ERR_SYNTAX);
    fail_each_allocation("ASK { FILTER regx(1) }", LAV_ERR_SYNTAX);
    fail_each_allocation("ASK { FILTER :f(1) }", LAV_ERR_UNSUPPORTED);
}
END_TEST

void add_fault_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "faults");
    tcase_add_test(tests, a_fault_has_a_place_a_cause_and_a_hint);
    tcase_add_test(tests, places_count_from_the_given_start);
    tcase_add_test(tests, misspelt_names_get_suggestions);
    tcase_add_test(tests, common_slips_get_advice);
    tcase_add_test(tests, a_disputed_prefix_must_be_declared);
    tcase_add_test(tests, as_needs_a_new_variable);
    tcase_add_test(tests, grouping_is_checked);
    tcase_add_test(tests, a_blank_label_belongs_to_one_bgp);
    tcase_add_test(tests, values_and_arguments_are_counted);
    tcase_add_test(tests, updates_and_unknown_functions_are_unsupported);
    tcase_add_test(tests, text_must_be_utf8_without_nul);
    tcase_add_test(tests, nesting_is_limited);
    tcase_add_test(tests, the_depth_of_trees_is_limited);
    tcase_add_test(tests, flat_lists_may_be_long);
    tcase_add_test(tests, a_lone_expression_has_no_aggregates_patterns_or_remainder);
    tcase_add_test(tests, a_query_cut_short_anywhere_is_judged_without_reading_beyond_it);
    tcase_add_test(tests, any_allocation_may_fail);
}

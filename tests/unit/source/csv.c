#include "unit/source/tables.h"

static const char *table(const char *text, const char *paths) {
    return rows(document("t.csv", text), NULL, paths);
}

START_TEST(values_are_kept_as_typed) {
    ck_assert_str_eq(table("a,b\n01234,NA\n,Null\n9007199254740993, None \n", "a & b"),
                     "01234|NA;-|Null;9007199254740993|None;");
}
END_TEST

START_TEST(quotes_protect_separators_spaces_and_line_breaks) {
    LavDocument quoted = document("t.csv", "a,b\n\" x,\"\"y\"\" \", \"1\r\n2\" \n5\" disk,\"\"\n");
    ck_assert_str_eq(rows(quoted, NULL, "a & b & a"), " x,\"y\" |1\r\n2| x,\"y\" ;5\" disk|-|5\" disk;");
    ck_assert_str_eq(lines(quoted, NULL, "a"), "2;4;");
}
END_TEST

START_TEST(line_ends_blank_rows_and_a_mark_make_no_difference) {
    ck_assert_str_eq(table("\xEF\xBB\xBFid,b\r\n1,2\r\n\r\n,\r\n3,4", "id & b"), "1|2;3|4;");
    ck_assert_str_eq(table("\n\na,b\r1,2\r  \r3,4\r", "a & b"), "1|2;3|4;");
    ck_assert_str_eq(table("a,b\r\r\n1,2\r\r\n3,4\n\x1A", "a & b"), "1|2;3|4;");
    ck_assert_str_eq(table("a,b,\n1,2\n3,4,,,\n", "a & b"), "1|2;3|4;");
}
END_TEST

START_TEST(columns_match_ignoring_case_spaces_and_order) {
    ck_assert_str_eq(table(" B ,ÉTÉ\n1,2\n", "été & b"), "2|1;");
    ck_assert_str_eq(table("id,ID\n1,2\n", "ID & id"), "2|1;");
    ck_assert_contains(table("id,ID\n1,2\n", "Id"), "t.csv:1: error: 2 columns are named \"Id\"");
    ck_assert_str_eq(table("a,a,b\n1,2,3\n", "b"), "3;");
}
END_TEST

START_TEST(the_header_tells_the_separator) {
    ck_assert_str_eq(table("\"a\";\"b, c\"\n1,5;2\n", "a & b, c"), "1,5|2;");
    ck_assert_str_eq(table("a|b\n1|2\n", "b"), "2;");
    ck_assert_str_eq(table("a\tb\n\t2\n", "a & b"), "-|2;");
    ck_assert_str_eq(table("id,tags (a|b|c)\n1,x|y\n", "id"), "1;");
    ck_assert_str_eq(table("a\nx;y\n", "a"), "x;y;");
    ck_assert_str_eq(rows(document("t.tsv", "a\tb\n\"Weird Al\" Y\t1,2\n"), NULL, "a & b"), "\"Weird Al\" Y|1,2;");
}
END_TEST

static const char *whole(const char *text) {
    return whole_table(document("t.csv", text), (LavSelection){0});
}

START_TEST(titles_and_decimal_commas_do_not_mislead) {
    ck_assert_str_eq(whole("Sales, north, 2020\na;b\n1,5;2,5\n3;4\n"), "a|b:1,5|2,5;3|4;");
    ck_assert_str_eq(whole("town;price, net, EUR\nUlm;1,5\n"), "town|price, net, EUR:Ulm|1,5;");
    ck_assert_str_eq(whole("a, b\tc\n1,5\t2\n"), "a, b|c:1,5|2;");
    ck_assert_str_eq(whole("price\n1,5\n2,5\n"), "price:1,5;2,5;");
    ck_assert_str_eq(table("name\nDoe, J\nRoe, K\n", "name"), "Doe, J;Roe, K;");
    ck_assert_contains(whole("a,b\n1,2,3\n"), "the row has 3 cells");
    ck_assert_contains(whole("a;b, c\n1;2,5\n"), "may be separated by \",\" or by \";\"");
}
END_TEST

START_TEST(a_first_line_may_declare_the_separator) {
    ck_assert_str_eq(whole("\xEF\xBB\xBFsep=;\r\na;b,c\r\n1;2,5\r\n"), "a|b,c:1|2,5;");
    ck_assert_str_eq(whole("\"sep=^\"\na^b\n1^2\n"), "a|b:1|2;");
    ck_assert_str_eq(whole("sep=x,y\n1,2\n"), "sep=x|y:1|2;");
    ck_assert_str_eq(lines(document("t.csv", "sep=,,\na,b\n1,2\n"), NULL, "a"), "3;");
}
END_TEST

START_TEST(a_formula_that_only_quotes_a_text_is_that_text) {
    ck_assert_str_eq(table("a,b\n=\"007\",\"=\"\"0,\"\"\"\"8\"\"\"\n=\"\",=\"a\"&\"b\"\n=1+2,=\"\n", "a & b"),
                     "007|0,\"8;-|=\"a\"&\"b\";=1+2|=\";");
}
END_TEST

START_TEST(a_row_has_a_largest_size) {
    const char *text = repeated("a,b\n1,\"", repeated("", "x", 1 << 10, "\n"), 33 << 10, "\"\n");
    ck_assert_contains(table(text, "a"), "t.csv:2: error: the row is longer than 32 MB");
}
END_TEST

START_TEST(a_damaged_table_is_an_error_with_its_line) {
    ck_assert_contains(table("a,b\n1,2\n3", "a"), "t.csv:3: error: the row has 1 cell, but the header has 2");
    ck_assert_contains(table("a,b\n1,2,3\n", "a"), "t.csv:2: error: the row has 3 cells");
    ck_assert_contains(table("a,b\n1,2\n3,\"x\ny", "a"), "t.csv:3: error: a quoted cell is never closed");
    ck_assert_contains(table("a,b\n1,\"x\"y\n", "a"), "t.csv:2: error: a quoted cell goes on");
}
END_TEST

START_TEST(rows_may_cross_the_window_anywhere) {
    for (unsigned shift = 0; shift < 16; shift++) {
        const char *header = repeated("a,b", " ", shift, "\r\n");
        const char *text = table(repeated(header, "\"x\"\"\n\",yy\r\n", 15000, "z"), "a");
        ck_assert_contains(text, "t.csv:30002: error: the row has 1 cell");
    }
    ck_assert(
        lav_same_text(table(repeated("a,b\n", "#,\"#\"\n", 40000, ""), "a & b"), repeated("", "#|#;", 40000, "")));
    ck_assert_str_eq(table(repeated("a,b\n\"", "long\n", 100000, "\",1\n"), "b"), "1;");
}
END_TEST

START_TEST(a_cell_may_end_anywhere_in_a_block) {
    for (unsigned length = 1; length < 50; length++) {
        const char *x = repeated("", "x", length, "");
        const char *text = lav_format(arena, "a,b\n%s,\"%s\"\"\r%s;\"\r\né%s,%s", x, x, x, x, x);
        ck_assert_str_eq(table(text, "a & b"), lav_format(arena, "%s|%s\"\r%s;;é%s|%s;", x, x, x, x, x));
        ck_assert_str_eq(lines(document("t.csv", text), NULL, "a"), "2;4;");
        ck_assert_contains(table(lav_format(arena, "a,b\n1,2\n3,\"%s", x), "a"),
                           "3: error: a quoted cell is never closed");
    }
}
END_TEST

START_TEST(a_table_fits_by_its_header) {
    ck_assert_str_eq(fit(document("t.csv", "a,b\n,1\n"), NULL, "a & c"), "10");
    ck_assert_str_eq(fit(document("t.csv", "a,b\n"), NULL, "a"), "no records");
    ck_assert_str_eq(fit(document("t.csv", "Report\n\na,b\n1,2\n"), NULL, "a & b"), "11");
    ck_assert_str_eq(fit(document("t.csv", "a\n1\n"), "$.results[*]", "a"), "no path");
    ck_assert_str_eq(unread(document("t.csv", "A,b,c,\n"), NULL, "a & gone"), "b;c;");
}
END_TEST

void add_csv_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "csv");
    tcase_add_test(tests, values_are_kept_as_typed);
    tcase_add_test(tests, quotes_protect_separators_spaces_and_line_breaks);
    tcase_add_test(tests, line_ends_blank_rows_and_a_mark_make_no_difference);
    tcase_add_test(tests, columns_match_ignoring_case_spaces_and_order);
    tcase_add_test(tests, the_header_tells_the_separator);
    tcase_add_test(tests, titles_and_decimal_commas_do_not_mislead);
    tcase_add_test(tests, a_first_line_may_declare_the_separator);
    tcase_add_test(tests, a_formula_that_only_quotes_a_text_is_that_text);
    tcase_add_test(tests, a_row_has_a_largest_size);
    tcase_add_test(tests, a_damaged_table_is_an_error_with_its_line);
    tcase_add_test(tests, rows_may_cross_the_window_anywhere);
    tcase_add_test(tests, a_cell_may_end_anywhere_in_a_block);
    tcase_add_test(tests, a_table_fits_by_its_header);
}

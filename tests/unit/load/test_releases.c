#include "unit/load/workspace.h"

#define GOALS MAPS("goals", "")
#define FULL_NAME MAPS("name", "lav:path 'fullName'")

START_TEST(each_document_goes_to_the_release_that_fits) {
    unit_write("d/a.csv", "id,name\n1,Ann\n");
    unit_write("d/b.csv", "id,fullName\n2,Bo\n");
    unit_write("d/c.csv", "Name , ID\nCy,3\n");
    add_wrapper("w1", "d/*.csv", "", ID NAME);
    add_wrapper("w2", "d/*.csv", "", ID FULL_NAME);
    ck_assert_str_eq(load_rows("w1", "id name"), "1|Ann\n3|Cy\n");
    ck_assert_str_eq(load_rows("w2", "id name"), "2|Bo\n");
}

START_TEST(older_files_keep_a_column_that_a_release_drops) {
    unit_write("d/a.csv", "id,name,goals\n1,Ann,3\n");
    unit_write("d/b.csv", "id,name\n2,Bo\n");
    add_wrapper("w1", "d/*.csv", "", ID NAME GOALS);
    add_wrapper("w2", "d/*.csv", "", ID NAME MAPS("tag", "lav:path 'name'"));
    ck_assert_str_eq(load_rows("w2", "id"), "2\n");
    ck_assert_str_eq(load_rows("w1", "id goals"), "1|3\n");
}

START_TEST(among_equals_the_newest_reads) {
    unit_write("d.csv", "id,name\n1,Ann\n");
    add_wrapper("w9", "d.csv", "", ID NAME);
    ck_assert_str_eq(load_rows("w9", "id"), "1\n");
    add_wrapper("w10", "d.csv", "", ID NAME);
    ck_assert_str_eq(load_rows("w9", "id"), "");
    ck_assert_str_eq(load_rows("w10", "id"), "1\n");
}

START_TEST(an_optional_path_counts_where_it_is_found) {
    unit_write("a.jsonl", "{\"id\": 1}\n{\"id\": 2, \"goals\": 3}\n");
    unit_write("b.jsonl", "{\"id\": 3}\n");
    add_wrapper("w1", "*.jsonl", "", ID MAPS("goals", "lav:optional true"));
    ck_assert_str_eq(load_rows("w1", "id"), "1\n2\n3\n");
    add_wrapper("w2", "*.jsonl", "", ID);
    ck_assert_str_eq(load_rows("w1", "id"), "1\n2\n");
    ck_assert_str_eq(load_rows("w2", "id"), "3\n");
}

START_TEST(a_key_that_appears_late_is_read) {
    LavBuf lines = {0};
    for (int i = 1; i < 50000; i++) lav_buf_printf(&lines, "{\"id\": %d}\n", i);
    lav_buf_puts(&lines, "{\"id\": 50000, \"name\": \"Last\"}\n");
    unit_write("d.jsonl", lav_buf_finish(&lines, arena));
    add_wrapper("w", "d.jsonl", "lav:filter 'BOUND(?name)'", ID NAME);
    ck_assert_str_eq(load_rows("w", "id name"), "50000|Last\n");
}

START_TEST(when_tells_documents_of_one_shape_apart) {
    unit_write("2019.csv", "id,height\n1,180\n");
    unit_write("2021.csv", "id,height\n2,1.7\n");
    unit_write("notes.csv", "something,else\n1,2\n");
    add_wrapper("w1", "*.csv", "lav:when \"?_file < '2020'\"", ID MAPS("height", ""));
    add_wrapper("w2", "*.csv", "lav:when \"CONTAINS(?_location, '/2021.')\"",
                ID MAPS("height", "lav:expr '?value * 100'"));
    ck_assert_str_eq(load_rows("w1", "id height"), "1|180\n");
    ck_assert_str_eq(load_rows("w2", "id height"), "2|170\n");
}

START_TEST(a_when_that_fails_is_an_error) {
    unit_write("2021-03.csv", "id\n1\n");
    add_wrapper("w", "*.csv", "lav:when '?_file >= 2021'", ID);
    ck_assert_contains(load_errors("w", LAV_ERR_MAPPING),
                       "the lav:when of w is neither true nor false for 2021-03.csv");
}

START_TEST(a_lone_header_that_lacks_columns_is_not_taken_for_no_rows_in_silence) {
    add_wrapper("w", "d.csv", "", ID NAME);
    unit_write("d.csv", "id,name");
    ck_assert_str_eq(load_warnings("w"), "");
    unit_write("d.csv", "id,na");
    ck_assert_contains(load_errors("w", LAV_ERR_SOURCE), "d.csv:1: error: the file ends in its first line");
    unit_write("d.csv", "<html>503</html>\n");
    for (int run = 0; run < 2; run++)
        ck_assert_contains(load_warnings("w"), "d.csv:1: the file has no rows, and its header lacks");
    LavSnapshot snapshot = load("w");
    ck_assert_int_eq(lav_snapshot_report(&snapshot, NULL, true, NULL, NULL), LAV_ERR_SOURCE);
}

START_TEST(a_lone_header_goes_to_the_release_that_expects_it) {
    unit_write("d.csv", "id,name");
    add_wrapper("w1", "d.csv", "", ID NAME);
    add_wrapper("w2", "d.csv", "", ID NAME GOALS);
    ck_assert_str_eq(load_warnings("w2"), "");
    ck_assert_uint_eq(load("w1").documents, 1);
}

START_TEST(an_empty_file_is_doubted_unless_others_have_rows) {
    add_wrapper("w", "*.csv", "", ID NAME);
    unit_write("a.csv", "");
    ck_assert_str_eq(load_warnings("w"), "a.csv:1: the file is empty, and w has no rows\n");
    unit_write("b.csv", "id,name\n1,Ann\n");
    ck_assert_str_eq(load_warnings("w"), "");
}

START_TEST(all_of_the_winning_releases_wrappers_read) {
    unit_write("d.csv", "id,name,goals,team\n1,Ann,3,x\n");
    add_wrapper("players1", "d.csv", "", ID NAME GOALS);
    add_wrapper("teams1", "d.csv", "", MAPS("team", ""));
    add_wrapper("names2", "d.csv", "", ID NAME);
    add_wrapper("goals2", "d.csv", "", ID GOALS);
    ck_assert_str_eq(load_rows("players1", "id"), "");
    ck_assert_str_eq(load_rows("names2", "name"), "Ann\n");
    ck_assert_str_eq(load_rows("goals2", "goals"), "3\n");
    ck_assert_str_eq(load_rows("teams1", "team"), "x\n");
}

START_TEST(documents_without_records_fit) {
    unit_write("a.csv", "");
    unit_write("b.csv", "id,goals\n");
    unit_write("c.csv", "id,goals\n1,\n");
    unit_write("d.csv", "id,goals\n2,3\n");
    add_wrapper("w", "*.csv", "", ID GOALS);
    ck_assert_str_eq(load_rows("w", "id goals"), "1|-\n2|3\n");
    ck_assert_uint_eq(load("w").documents, 4);
}

START_TEST(drift_names_each_document_its_fields_and_the_way_on) {
    unit_write("d/a.csv", "id,name,goals\n1,Ann,1\n");
    unit_write("d/it's.csv", "id,fullName,scored\n2,Bo,2\n");
    unit_write("d/z.csv", "id,name\n3,Cy\n");
    add_wrapper("w1", "d/*.csv", "", ID NAME GOALS);
    add_wrapper("w2", "d/*.csv", "", ID FULL_NAME GOALS);
    const char *errors = load_errors("w1", LAV_ERR_DRIFT);
    ck_assert_contains(errors, "d/it's.csv: error: the document has drifted: no release of s fits it "
                               "(against version 2, gone: goals; new: scored)\n");
    ck_assert_contains(errors, "d/it'\\''s.csv' --source s -o s-next.trig`");
    ck_assert_contains(errors, "d/z.csv: error: the document has drifted: no release of s fits it "
                               "(against version 1, gone: goals; new: none in its records)\n");
}

START_TEST(a_new_envelope_is_drift) {
    unit_write("d.json", "{\"data\": [{\"id\": 1}]}");
    add_wrapper("w", "d.json", "lav:records '$.results[*]'", ID);
    ck_assert_contains(load_errors("w", LAV_ERR_DRIFT), "gone: $.results[*]; new: data)");
}

START_TEST(a_release_drifts_though_one_of_its_wrappers_fits) {
    unit_write("d.csv", "id,name,team,label\n1,Ann,x,X\n");
    add_wrapper("players", "d.csv", "", ID NAME);
    add_wrapper("teams", "d.csv", "", MAPS("team", "") MAPS("title", ""));
    ck_assert_contains(load_errors("players", LAV_ERR_DRIFT), "gone: title; new: label)");
}

START_TEST(only_an_asked_wrappers_location_must_work) {
    unit_write("d.csv", "id\n1\n");
    unit_write("drifted.csv", "other\n1\n");
    add_wrapper("w1", "d.csv", "", ID);
    add_wrapper("w2", "absent/*.csv", "", ID);
    add_wrapper("w3", NULL, "", ID);
    add_wrapper("w4", "${LAVISH_TEST_UNSET}.csv", "", ID);
    add_wrapper("w5", "drifted.csv", "", ID);
    ck_assert_str_eq(load_rows("w1", "id"), "1\n");
    ck_assert_contains(load_errors("w2", LAV_ERR_IO), "matches no file");
    ck_assert_contains(load_errors("w3", LAV_ERR_SOURCE),
                       "w3.trig:2: error: wrapper w3 has no location, so it can be rewritten to but not run");
}

START_TEST(a_document_at_two_locations_is_read_once) {
    unit_write("d.csv", "text\nhi\n");
    add_wrapper("w", "*.csv", "lav:location '../d.csv'", MAPS("text", ""));
    ck_assert_str_eq(load_rows("w", "text"), "hi\n");
}

START_TEST(a_release_for_another_format_does_not_fit) {
    unit_write("d/old", "<all><p><id>1</id></p></all>");
    unit_write("d/new", "[{\"id\": 2}]");
    add_wrapper("w1", "d/*", "lav:format 'xml'", ID);
    add_wrapper("w2", "d/*", "lav:format 'json'", ID);
    ck_assert_str_eq(load_rows("w1", "id"), "1\n");
    ck_assert_str_eq(load_rows("w2", "id"), "2\n");
}

START_TEST(a_truncated_document_does_not_fall_back_to_an_older_release) {
    unit_write("d.jsonl", "{\"id\": 1}\n{\"id\": 2}\n{\"id\": 3, \"na");
    add_wrapper("w1", "d.jsonl", "", ID);
    add_wrapper("w2", "d.jsonl", "", ID NAME);
    ck_assert_contains(load_errors("w2", LAV_ERR_SOURCE), "d.jsonl:3: error:");
}

START_TEST(two_releases_that_both_make_blank_nodes_are_warned_of) {
    unit_write("d.csv", "id,text,team\n1,hi,x\n");
    add_wrapper("w1", "d.csv", "", ID MAPS("text", ""));
    add_wrapper("w2", "d.csv", "", ID MAPS("team", ""));
    ck_assert_str_eq(load_warnings("w1"), "");
    add_wrapper("w2", "d.csv", "", ID MAPS("team", "") MAPS("text", ""));
    for (int run = 0; run < 2; run++)
        ck_assert_str_eq(load_warnings("w1"),
                         "d.csv:0: both w1 and w2 read this document, so each Note without a key counts twice\n");
}

void add_release_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "releases");
    tcase_add_test(tests, each_document_goes_to_the_release_that_fits);
    tcase_add_test(tests, older_files_keep_a_column_that_a_release_drops);
    tcase_add_test(tests, among_equals_the_newest_reads);
    tcase_add_test(tests, an_optional_path_counts_where_it_is_found);
    tcase_add_test(tests, a_key_that_appears_late_is_read);
    tcase_add_test(tests, when_tells_documents_of_one_shape_apart);
    tcase_add_test(tests, a_when_that_fails_is_an_error);
    tcase_add_test(tests, a_lone_header_that_lacks_columns_is_not_taken_for_no_rows_in_silence);
    tcase_add_test(tests, a_lone_header_goes_to_the_release_that_expects_it);
    tcase_add_test(tests, an_empty_file_is_doubted_unless_others_have_rows);
    tcase_add_test(tests, all_of_the_winning_releases_wrappers_read);
    tcase_add_test(tests, documents_without_records_fit);
    tcase_add_test(tests, drift_names_each_document_its_fields_and_the_way_on);
    tcase_add_test(tests, a_new_envelope_is_drift);
    tcase_add_test(tests, a_release_drifts_though_one_of_its_wrappers_fits);
    tcase_add_test(tests, only_an_asked_wrappers_location_must_work);
    tcase_add_test(tests, a_document_at_two_locations_is_read_once);
    tcase_add_test(tests, a_release_for_another_format_does_not_fit);
    tcase_add_test(tests, a_truncated_document_does_not_fall_back_to_an_older_release);
    tcase_add_test(tests, two_releases_that_both_make_blank_nodes_are_warned_of);
}

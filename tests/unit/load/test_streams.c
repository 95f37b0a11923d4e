#include "unit/load/workspace.h"

#define STREAM "lav:stream true"
#define WINDOW(span) "lav:time 'at' ; lav:window '" span "'"
#define FULL_NAME MAPS("name", "lav:path 'fullName'")

/* JSON with ' for its quotes. */
static void write_records(const char *file, const char *text) {
    char *json = lav_strdup(arena, text);
    for (char *at = json; (at = strchr(at, '\''));) *at = '"';
    unit_write(file, json);
}

START_TEST(each_record_goes_to_the_release_that_finds_most_and_then_the_newest) {
    write_records("s.jsonl", "{'id':1,'name':'Ann','goals':3}\n{'id':2,'fullName':'Bo'}\n{'name':'Cy','id':3}\n"
                             "{'id':4,'name':'Di','fullName':'Diana'}\n");
    add_wrapper("w1", "s.jsonl", STREAM, ID NAME MAPS("goals", "lav:optional true"));
    add_wrapper("w2", "s.jsonl", STREAM, ID FULL_NAME);
    ck_assert_str_eq(load_rows("w1", "id name"), "1|Ann\n3|Cy\n");
    ck_assert_str_eq(load_rows("w2", "id name"), "2|Bo\n4|Diana\n");
}

START_TEST(null_is_a_missing_value_and_an_absent_field_is_drift) {
    write_records("s.jsonl", "{'id':1,'who':{'name':null}}\n{'id':2,'who':null}\n");
    add_wrapper("w1", "s.jsonl", STREAM, ID MAPS("name", "lav:path 'who.name'"));
    ck_assert_str_eq(load_rows("w1", "id name"), "1|-\n2|-\n");
    write_records("s.jsonl", "{'id':1,'who':{'name':'Ann'}}\n\n{'id':2,'who':{}}\n");
    ck_assert_contains(load_errors("w1", LAV_ERR_DRIFT), "s.jsonl:3: error: the record has drifted");
}

START_TEST(a_value_can_decide_the_fit_of_a_filter) {
    write_records("s.jsonl", "{'all':[{'kind':'b','id':1,'fullName':'Ann'}]}\n"
                             "{'all':[{'kind':'a','id':2,'fullName':'Bo'}]}\n");
    add_wrapper("w1", "s.jsonl", STREAM " ; lav:records '$.all[?@.kind == \"a\"]'", ID NAME);
    ck_assert_contains(load_errors("w1", LAV_ERR_DRIFT), "s.jsonl:2: error:");
}

START_TEST(a_table_changes_with_its_header) {
    unit_write("s.csv", "id;name\n1;\"A\nnn\"\nid;name\nname;id\nBo;2\n;\nid;fullName;x\n3;Cy;\n4\n5;Total;\n");
    add_wrapper("w1", "s.csv", STREAM, ID NAME);
    add_wrapper("w2", "s.csv", STREAM, ID FULL_NAME);
    ck_assert_str_eq(load_rows("w1", "id name"), "1|A\nnn\n2|Bo\n");
    ck_assert_str_eq(load_rows("w2", "id name"), "3|Cy\n5|Total\n");
    ck_assert_str_eq(load_warnings("w2"),
                     "s.csv:10: 1 malformed record is set aside: it has 1 cell, and the header 3\n");
}

START_TEST(a_table_without_a_header_changes_with_its_width) {
    unit_write("s.csv", "1,Ann\n2,x,Bo\n3,Cy\n");
    add_wrapper("w1", "s.csv", STREAM " ; lav:headerRow 0",
                MAPS("id", "lav:path '[1]'") MAPS("name", "lav:path '[2]'"));
    add_wrapper("w2", "s.csv", STREAM " ; lav:headerRow 0",
                MAPS("id", "lav:path '[1]'") MAPS("name", "lav:path '[3]'"));
    ck_assert_str_eq(load_rows("w1", "id name"), "1|Ann\n3|Cy\n");
    ck_assert_str_eq(load_rows("w2", "id name"), "2|Bo\n");
}

START_TEST(a_last_line_counts_once_it_is_surely_whole) {
    static const struct {
        const char *text, *rows, *warning;
    } cases[] = {{"{'id':1}\n{'id':2}", "1\n2\n", NULL},
                 {"{'id':1}\n{'id':2", "1\n", "s:2: the last record is unfinished"},
                 {"{'id':1}\n{'id':2\n", "1\n", "s:2: 1 malformed record"},
                 {"{'id':1}\r{'id':2}\r", "", "s:1: 1 malformed record"},
                 {"d':0}\n{'id':1}\n", "1\n", "s:1: 1 malformed record"},
                 {"id\n1\n2", "1\n", "s:3: the last record is unfinished"},
                 {"i", "", "s:1: the last record is unfinished"},
                 {"id\n", "", NULL},
                 {"", "", NULL}};
    add_wrapper("w1", "s", STREAM, ID);
    for (size_t i = 0; i < LAV_COUNT(cases); i++) {
        write_records("s", cases[i].text);
        ck_assert_str_eq(load_rows("w1", "id"), cases[i].rows);
        if (cases[i].warning) ck_assert_contains(load_warnings("w1"), cases[i].warning);
        if (!cases[i].warning) ck_assert_str_eq(load_warnings("w1"), "");
    }
}

START_TEST(a_window_ends_at_the_newest_time_that_has_come) {
    write_records("s.jsonl", "{'gone':0,'at':10}\nold\n{'id':1,'at':39}\nnew\n{'id':2,'at':100}\n{'id':3,'at':40}\n"
                             "{'id':4,'at':'2999-01-01T00:00:00Z'}\n{'id':5,'at':'soon'}\n{'id':6}\n");
    add_wrapper("w1", "s.jsonl", WINDOW("1m"), ID);
    ck_assert_str_eq(load_rows("w1", "id"), "2\n3\n4\n");
    ck_assert_str_eq(load_warnings("w1"),
                     "s.jsonl:4: 1 malformed record is set aside: it is not JSON\n"
                     "s.jsonl:8: 2 undated records are set aside, first here: its at is no time\n");
}

START_TEST(each_wrapper_has_its_own_window_and_time) {
    write_records("s.jsonl", "{'id':1,'name':'A'}\n{'id':2,'fullName':'B','at':1}\n{'id':3,'fullName':'C','at':9}\n");
    add_wrapper("w1", "s.jsonl", STREAM, ID NAME);
    add_wrapper("w2", "s.jsonl", WINDOW("5s"), ID FULL_NAME);
    ck_assert_str_eq(load_rows("w1", "id"), "1\n");
    ck_assert_str_eq(load_rows("w2", "id"), "3\n");
    add_wrapper("w2", "s.jsonl", WINDOW("8s"), ID FULL_NAME);
    ck_assert_str_eq(load_rows("w2", "id"), "2\n3\n");
}

START_TEST(when_tells_records_of_one_shape_apart_by_their_time) {
    write_records("s.jsonl", "{'id':1,'at':'2026-03-01T09:59:59.5Z'}\n{'id':2,'at':'2026-03-01 11:00+01'}\n");
    add_wrapper("w1", "s.jsonl", "lav:time 'at'", ID);
    add_wrapper("w2", "s.jsonl", "lav:time 'at' ; lav:when '?_time >= \"2026-03-01T10:00:00Z\"^^xsd:dateTime'", ID);
    ck_assert_str_eq(load_rows("w1", "id"), "1\n");
    ck_assert_str_eq(load_rows("w2", "id"), "2\n");
    add_wrapper("w2", "s.jsonl", "lav:time 'at' ; lav:when '?_time > 5'", ID);
    ck_assert_contains(load_errors("w2", LAV_ERR_MAPPING), "neither true nor false");
}

START_TEST(records_that_fall_back_with_a_new_field_are_warned_of) {
    write_records("s.jsonl", "{'id':1,'name':'Ann'}\n{'id':2}\n");
    add_wrapper("w1", "s.jsonl", STREAM " ; lav:ignores ()", ID);
    add_wrapper("w2", "s.jsonl", STREAM, ID NAME);
    ck_assert_str_eq(load_warnings("w1"), "");
    write_records("s.jsonl", "{'id':1,'name':'Ann'}\n{'id':2,'fullName':'Bo'}\n");
    ck_assert_contains(load_warnings("w1"),
                       "records fall back to version 1 of s (against version 2, gone: name; new: fullName)");
}

START_TEST(a_document_is_no_stream) {
    static const char *const texts[] = {"[{'id':1}]\n", "{\n  'id': 1\n}\n", "<?xml version='1.0'?><a/>"};
    add_wrapper("w1", "s", STREAM, ID);
    for (size_t i = 0; i < LAV_COUNT(texts); i++) {
        write_records("s", texts[i]);
        ck_assert_contains(load_errors("w1", LAV_ERR_UNSUPPORTED), "a stream is JSON Lines or CSV");
    }
}

void add_stream_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "streams");
    tcase_add_test(tests, each_record_goes_to_the_release_that_finds_most_and_then_the_newest);
    tcase_add_test(tests, null_is_a_missing_value_and_an_absent_field_is_drift);
    tcase_add_test(tests, a_value_can_decide_the_fit_of_a_filter);
    tcase_add_test(tests, a_table_changes_with_its_header);
    tcase_add_test(tests, a_table_without_a_header_changes_with_its_width);
    tcase_add_test(tests, a_last_line_counts_once_it_is_surely_whole);
    tcase_add_test(tests, a_window_ends_at_the_newest_time_that_has_come);
    tcase_add_test(tests, each_wrapper_has_its_own_window_and_time);
    tcase_add_test(tests, when_tells_records_of_one_shape_apart_by_their_time);
    tcase_add_test(tests, records_that_fall_back_with_a_new_field_are_warned_of);
    tcase_add_test(tests, a_document_is_no_stream);
}

#include "unit/source/reading.h"

static LavDocument json(const char *text) {
    return document("t.json", text);
}

START_TEST(scalars_keep_their_text) {
    ck_assert_str_eq(rows(json("[{\"a\":9007199254740993},{\"a\":1.50e3},{\"a\":true},{\"a\":\" "
                               "\\u00f6\\n\"},{\"a\":\"\"},{\"a\":null},{}]"),
                          NULL, "a"),
                     "9007199254740993;1.50e3;true; ö\n;-;-;;");
}
END_TEST

START_TEST(a_token_may_end_anywhere_in_a_block) {
    for (unsigned length = 1; length < 50; length++) {
        const char *x = repeated("", "7", length, ""), *indent = repeated("", " ", length, "\t");
        LavDocument text =
            json(lav_format(arena, "[%s{\"a\":%s%s.%s,\"b\":\"%s\\\"é%s\"}]", indent, indent, x, x, x, x));
        ck_assert_str_eq(rows(text, NULL, "a & b"), lav_format(arena, "%s.%s|%s\"é%s;", x, x, x, x));
        ck_assert_contains(rows(json(lav_format(arena, "[{\"a\":%s:}]", x)), NULL, "a"), "error");
        ck_assert_contains(rows(json(lav_format(arena, "[{\"a\":\"%s\t\"}]", x)), NULL, "a"), "error");
    }
}
END_TEST

START_TEST(values_have_natural_types) {
    LavDocument records = json("[{\"i\":-1,\"d\":1e2,\"s\":\"1\",\"l\":[true,null,1.5]},{\"i\":null}]");
    LavSelection wanted = selection(NULL, "i & d & s & l & l[*]");
    LavField fields[5];
    ck_assert_int_eq(lav_source_describe(arena, &records, &wanted, NULL, &(LavProbe){0}, fields, NULL), LAV_OK);
    ck_assert_int_eq(fields[0].naturals, LAV_NATURAL_INTEGER);
    ck_assert_int_eq(fields[1].naturals, LAV_NATURAL_DOUBLE);
    ck_assert_int_eq(fields[2].naturals, LAV_NATURAL_STRING);
    ck_assert_int_eq(fields[3].naturals, LAV_NATURAL_BOOLEAN | LAV_NATURAL_DOUBLE);
    ck_assert(fields[3].unpacked && !fields[4].unpacked);
}
END_TEST

START_TEST(paths_reach_into_a_record) {
    LavDocument record = json("[{\"b\":{\"h\":1},\"n\":[{\"t\":\"x\"},{},{\"t\":\"z\"}],\"m\":[1,null],\"e\":[]}]");
    ck_assert_str_eq(rows(record, NULL, "b.h & n[0].t & n[-1].t & n[7].t & @.b['h'] & b.*"), "1|x|z||1|[1];");
    ck_assert_str_eq(rows(record, NULL, "n[*].t & m & m[*] & e & @..t"), "[x,-,z]|[1,-]|[1,-]|[]|[x,z];");
    ck_assert_str_eq(rows(record, NULL, "b & n"), "!{...}|![{...},{...},{...}];");
}
END_TEST

START_TEST(keys_may_have_odd_characters) {
    LavDocument record = json("[{\"Last Update\":1,\"@id\":2,\"$ref\":3,\"a.b\":4,\"h [cm]\":5,\"it's\":6,\"é\":7}]");
    ck_assert_str_eq(
        rows(record, NULL, "Last Update & @id & $ref & a.b & ['a.b'] & h [cm] & ['it\\'s'] & [\"\\u00e9\"]"),
        "1|2|3|4|4|5|6|7;");
}
END_TEST

START_TEST(records_paths_select_members) {
    LavDocument nested = json("{\"d\":{\"s\":[{\"a\":1},null,{\"a\":2}]},\"k\":{\"x\":{\"a\":3},\"y\":{\"a\":4}},\"r\":"
                              "[[5,6],[7,8]],\"a\":9}");
    ck_assert_str_eq(rows(nested, "$.d.s[*]", "a"), "1;2;");
    ck_assert_str_eq(rows(nested, "$['d'].s", "a"), "1;2;");
    ck_assert_str_eq(rows(nested, "$.d.s[2]", "a"), "2;");
    ck_assert_str_eq(rows(nested, "$.k.*", "a"), "3;4;");
    ck_assert_str_eq(rows(nested, "$.r[*]", "[1]"), "6;8;");
    ck_assert_str_eq(rows(nested, "$.r[*][*]", "@"), "5;6;7;8;");
    ck_assert_str_eq(rows(nested, "$", "a"), "9;");
}
END_TEST

START_TEST(records_may_be_inside_records) {
    LavDocument tree = json("{\"c\":[{\"c\":[{\"n\":2,\"c\":[{\"n\":3}]},{\"n\":4}],\"n\":1},{\"n\":5}],\"n\":0}");
    ck_assert_str_eq(rows(tree, "$..c[*]", "n & ^.n & ^.^.n"), "1|0|;5|0|;2|1|0;4|1|0;3|2|1;");
}
END_TEST

START_TEST(outer_values_may_come_before_or_after) {
    LavDocument leagues = json("{\"l\":[{\"k\":\"a\",\"t\":[{\"i\":1},{\"i\":2}]},{\"t\":[]},{\"t\":[{\"i\":3}],\"k\":"
                               "\"b\"},{\"t\":[{\"i\":4}]}],\"v\":7}");
    ck_assert_str_eq(rows(leagues, "$.l[*].t[*]", "i & ^.k & ^.^.v & $.v & ^.^.^.v"),
                     "1|a|7|7|;2|a|7|7|;3|b|7|7|;4||7|7|;");
    LavDocument many = json(repeated("{\"l\":[", "{\"t\":[#],\"k\":\"\\t#\"},", 20000, "{}],\"v\":7}"));
    ck_assert(lav_same_text(rows(many, "$.l[*].t", "@ & ^.k & $.v"), repeated("", "#|\t#|7;", 20000, "")));
}
END_TEST

START_TEST(keys_of_any_length_differ_in_any_byte) {
    for (int length = 1; length <= 20; length++) {
        const char *key = repeated("", "k", (unsigned)length, "");
        for (int at = 0; at < length; at++) {
            char *other = lav_strdup(arena, key);
            other[at] = 'x';
            ck_assert_str_eq(rows(json(lav_format(arena, "[{\"%s\":1},{\"%s\":2}]", key, other)), NULL, key), "1;;");
        }
    }
}
END_TEST

START_TEST(a_record_has_its_key) {
    LavDocument world = json("{\"CH\":{\"c\":{\"CHF\":{\"n\":1},\"E\\u0055R\":{\"n\":2}}},\"AQ\":{\"c\":[]},"
                             "\"FR\":{\"c\":{\"EUR\":{\"n\":3,\"~\":4}}}}");
    ck_assert_str_eq(rows(world, "$.*.c.*", "~ & @.~ & n & ^.~ & ^.^.~ & ['~']"),
                     "CHF|CHF|1|c|CH|;EUR|EUR|2|c|CH|;EUR|EUR|3|c|FR|4;");
    ck_assert_str_eq(rows(world, "$..[?@.n > 1]", "~ & ^.^.~"), "EUR|CH;EUR|FR;");
    ck_assert_str_eq(rows(world, "$['FR','CH']", "~ & $.*.~"), "FR|[CH,AQ,FR];CH|[CH,AQ,FR];");
    ck_assert_str_eq(rows(world, "$.*", "c.*.~ & c.*.n"), "[CHF,EUR]|[1,2];[]|[];[EUR]|[3];");
    ck_assert_str_eq(rows(json("{\"en\":\"English\",\"\":1}"), "$.*", "~ & @"), "en|English;-|1;");
}
END_TEST

START_TEST(keys_last_while_large_values_stream) {
    LavDocument many = json(repeated("{\"all\":{", "\"\\t#\":{\"t\":{\"k#\":#}},", 20000, "\"z\":null}}"));
    ck_assert(lav_same_text(rows(many, "$.*.*.t.*", "~ & ^.^.~ & ^.^.^.~"), repeated("", "k#|\t#|all;", 20000, "")));
}
END_TEST

START_TEST(a_member_of_a_list_has_only_a_key_that_is_data) {
    LavDocument days = json("{\"mon\":[{\"a\":1},{\"a\":2}],\n\"tue\":[{\"a\":3}]}");
    ck_assert_str_eq(rows(days, "$.*[*]", "~ & a"), "mon|1;mon|2;tue|3;");
    ck_assert_str_eq(rows(days, "$.*", "~ & a"), "mon|1;mon|2;tue|3;");
    ck_assert_contains(rows(days, "$.tue[*]", "~"), "t.json:2: error: the JSONPath \"~\" asks for the key");
    ck_assert_contains(rows(days, "$", "mon[*].~"), "asks for the key");
    ck_assert_str_eq(rows(days, "$.tue[*]", "~? & ^.~?"), "-|-;");
    ck_assert_str_eq(fit(days, "$.tue.*", "~ & a"), "01");
}
END_TEST

START_TEST(each_line_is_a_record_or_a_document) {
    LavDocument log = document("t.ndjson", "{\"t\":[1,2],\"k\":\"a\"}\r\n\n{\"t\":[3],\"k\":\"b\"}");
    ck_assert_str_eq(rows(log, NULL, "k"), "a;b;");
    ck_assert_str_eq(lines(log, NULL, "k"), "1;3;");
    ck_assert_str_eq(rows(log, "$.t[*]", "@ & $.k & ^.k"), "1|a|a;2|a|a;3|b|b;");
    ck_assert_str_eq(rows(document("t.jsonl", "[1,2]\n[3,4]\n"), NULL, "[0]"), "1;3;");
}
END_TEST

START_TEST(a_key_may_first_appear_late) {
    LavDocument log = document("t.jsonl", repeated("", "{\"a\":#}\n", 49999, "{\"late\":1}\n"));
    ck_assert_str_eq(fit(log, NULL, "a & late"), "11");
    ck_assert_str_eq(fit(log, NULL, "a & late?"), "10");
}
END_TEST

START_TEST(nothing_there_differs_from_something_else) {
    ck_assert_str_eq(fit(json("[]"), NULL, "a"), "no records");
    ck_assert_str_eq(fit(json("{\"r\":null}"), "$.r[*]", "a"), "no records");
    ck_assert_str_eq(fit(json("{\"r\":[]}"), "$.r[*].s[*]", "a"), "no records");
    ck_assert_str_eq(fit(json("{\"r\":[{\"a\":1}]}"), NULL, "a"), "no path");
    ck_assert_str_eq(fit(json("{\"r\":[null,{\"other\":[]}]}"), "$.r[*].s[*]", "a"), "no path");
    ck_assert_str_eq(fit(json("[]"), "$.r[*]", "a"), "no path");
    ck_assert_str_eq(fit(json("[{\"n\":null,\"e\":[],\"o\":{},\"l\":[{}]}]"), NULL,
                         "n & n.x & n[*] & e[*].x & e[0].x & o.x & l[*].x & x"),
                     "11111000");
}
END_TEST

START_TEST(an_object_among_lists_is_not_dropped) {
    ck_assert_contains(rows(json("[{\"t\":[{\"a\":1}]},\n{\"t\":{\"a\":2}}]"), "$[*].t[*]", "a"),
                       "t.json:2: error: the records path finds an object");
}
END_TEST

START_TEST(unread_fields_are_named_as_paths) {
    LavDocument page =
        json("{\"n\":1,\"r\":[{\"a\":1,\"b\":{\"c\":2,\"d\":3},\"l\":[{\"t\":1,\"u\":2},{\"t\":3}]},{\"x.y\":[1]}]}");
    ck_assert_str_eq(unread(page, "$.r[*]", "a & b.c & l[0].t"), "b.d;l[*].u;['x.y'];");
    ck_assert_str_eq(unread(page, NULL, "a"), "n;r;");
}
END_TEST

START_TEST(damaged_json_is_an_error_with_its_line) {
    ck_assert_contains(rows(json("[{\"a\":1},\n{\"a\":"), NULL, "a"), "t.json:2: error: the JSON ends in the middle");
    ck_assert_contains(rows(json("[{\"a\":1},\n\n{\"a\":NaN}]"), NULL, "a"), "t.json:3: error: malformed JSON");
    ck_assert_contains(rows(json("[]\n[]"), NULL, "a"), "t.json:2: error: more follows");
    ck_assert_contains(rows(document("t.jsonl", "\"a\"\n\"b"), NULL, "@"), "t.jsonl:2: error: the JSON ends");
    ck_assert_contains(rows(json(repeated("[", "{\"a\":#},\n", 30000, "]")), NULL, "a"), "t.json:30001: error");
}
END_TEST

START_TEST(the_cause_of_a_fault_is_named) {
    static const char *const cases[][2] = {
        {"[1,]", "a trailing comma, at ]"},
        {"[{\"a\":1,}]", "a trailing comma"},
        {"[1] // one", "a comment, at // one"},
        {"[{'a':1}]", "a single quote"},
        {"[-Infinity]", "a value that JSON lacks"},
        {"[None]", "a value of Python's"},
        {"<html>", "a tag"},
        {"{\"a\":1},\n{\"a\":2}", "a comma between documents"},
        {"[{a:1}]", "a key in double quotes is missing"},
        {"[{\"a\" 1}]", "a colon is missing"},
        {"[{\"a\":}]", "a value is missing"},
        {"[1 2]", "a comma or ] is missing"},
        {"[{\"a\":1]", "a comma or } is missing"},
        {"[nullx]", "a value is missing"},
        {"007", "a bad number"},
        {"2020-01-01", "a bad number"},
        {"[1.]", "a bad number"},
        {"[1e+]", "a bad number"},
        {"[\"C:\\data\"]", "a string with a bad escape"},
        {"[\"\\u12\"]", "a string with a bad escape"},
        {"[\"a\nb\"]", "a string with a line break"},
        {"[1]\x01", "text outside any value, at the byte 0x01"},
    };
    for (size_t i = 0; i < LAV_COUNT(cases); i++)
        ck_assert_contains(rows(json(cases[i][0]), NULL, "@"),
                           lav_format(arena, "t.json:1: error: malformed JSON: %s", cases[i][1]));
}
END_TEST

START_TEST(escapes_are_decoded) {
    ck_assert_str_eq(rows(json("[\"\\\"\\\\\\/\\t\",\"\\uD83D\\uDE00\",\"\\uD83Dx\\uDE00\\uD83D\\u0041\"]"), NULL, "@"),
                     "\"\\/\t;\U0001F600;?x??A;");
}
END_TEST

/* Each length of padding puts the end of the first window at another place in the record. */
START_TEST(a_token_may_lie_across_windows) {
    enum { WINDOW = 128 << 10 };
    const char *record =
        "{\"a\\u0062\":-12.5e+3,\"s\":\"\\\\\\\"\\uD83D\\uDE00é\",\"t\":true,\"n\":null}\r\n{\"ab\":7}";
    for (int cut = 0; record[cut]; cut++) {
        LavDocument log = document("t.jsonl", lav_format(arena, "{}%*s%s", WINDOW - 2 - cut, "", record));
        ck_assert_str_eq(rows(log, NULL, "ab & s & t & n"), "|||;-12.5e+3|\\\"\U0001F600é|true|-;7|||;");
        ck_assert_str_eq(lines(log, NULL, "ab"), "1;1;2;");
    }
}
END_TEST

static const char *nested(unsigned depth) {
    return rows(json(repeated("", "{\"a\":", depth, repeated("1", "}", depth, ""))), "$", "@..[?@ == 1]");
}

START_TEST(nesting_has_a_limit) {
    ck_assert_str_eq(nested(256), "[1];");
    ck_assert_contains(nested(257), "t.json:1: error: the JSON is nested more than 256 deep");
    ck_assert_contains(rows(json(repeated("", "[", 100000, "")), NULL, "a"), "nested more than 256 deep");
}
END_TEST

START_TEST(a_value_has_a_size_limit) {
    enum { LONGEST = 32 << 20 };
    ck_assert_str_eq(rows(json(lav_format(arena, "[{\"b\":\"%*s\",\"a\":1}]", LONGEST, "")), NULL, "a"), "1;");
    ck_assert_contains(rows(json(lav_format(arena, "[\n\"%*s\"]", LONGEST + 2, "")), NULL, "a"),
                       "t.json:2: error: a value is longer than 32 MB");
    LavDocument listed = json(repeated("[{\"a\":1,\"b\":[", "0,", 2000000, "0]}]"));
    ck_assert_str_eq(rows(listed, NULL, "a & b[0]"), "1|0;");
    ck_assert_contains(rows(listed, NULL, "b"), "the values for one record take more than 64 MB");
}
END_TEST

START_TEST(lines_are_read_as_people_save_them) {
    static const char *const texts[] = {
        "\xEF\xBB\xBF{\"a\":1}\r\n\r\n  \r\n\xEF\xBB\xBF{\"a\":2}\r\n",
        "{\"a\":1}\r{\"a\":2}",
        "\n{\n  \"a\": 1\n}\n{\n  \"a\": 2\n}\n",
        "{\"a\":1}{\"a\":2}",
        "[\n  {\"a\": 1},\n  {\"a\": 2}\n]\n",
    };
    for (size_t i = 0; i < LAV_COUNT(texts); i++) {
        ck_assert_str_eq(rows(document("t.jsonl", texts[i]), NULL, "a"), "1;2;");
        ck_assert_str_eq(rows(json(texts[i]), NULL, "a"), "1;2;");
    }
    ck_assert_str_eq(lines(json(texts[1]), NULL, "a"), "1;2;");
    ck_assert_str_eq(rows(json("{\"r\":[1]}\n{\"r\":[2]}"), "$.r[*]", "@"), "1;2;");
    ck_assert_str_eq(rows(document("t.jsonl", "\x1E{\"a\":1}\n\x1E{\"a\":2}\n"), NULL, "a"), "1;2;");
    ck_assert_str_eq(rows(document("t.jsonl", "[{\"a\":1},{\"a\":2}]\n"), NULL, "[*].a"), "[1,2];");
    ck_assert_contains(rows(document("t.jsonl", "{\"a\":1\n{\"a\":2}\n"), NULL, "a"), "t.jsonl:2: error: malformed");
}
END_TEST

START_TEST(null_is_a_document_without_records) {
    ck_assert_str_eq(fit(json("null"), NULL, "a"), "no records");
    ck_assert_str_eq(fit(json("null"), "$.r[*]", "a"), "no records");
    ck_assert_str_eq(fit(document("t.jsonl", "null\n"), NULL, "a"), "no records");
    static const char *const paths[] = {"$.r", "$.r[*]", "$.r.*", "$.r.s[*]", "$.r[?@.a]"};
    for (size_t i = 0; i < LAV_COUNT(paths); i++) {
        ck_assert_str_eq(fit(json("{\"r\":null}"), paths[i], "a"), "no records");
        ck_assert_str_eq(rows(json("{\"r\":null}"), paths[i], "a"), "");
    }
}
END_TEST

/* From $ a path builds a tree, and from the record it may not. */
START_TEST(the_short_cut_for_names_changes_nothing) {
    LavDocument log =
        document("t.jsonl", "{\"a\":1,\"b\":{\"c\":\"é\",\"d\":\"\"},\"x\":{\"a\":9}}\n"
                            "{\"b\":{\"c\":1,\"d\":2},\"a\":3,\"b\":{\"d\":4},\"a\":5}\n"
                            "{\"a\":[1,2],\"b\":[{\"c\":3}]}\n{\"a\":{},\"b\":null}\n{\"a\":null}\n{}\n7\n");
    ck_assert_str_eq(rows(log, NULL, "a & b.c & b.d & a & x.*"), rows(log, NULL, "$.a & $.b.c & $.b.d & $.a & $.x.*"));
    ck_assert_str_eq(rows(log, NULL, "b & b.d"), rows(log, NULL, "$.b & $.b.d"));
}
END_TEST

START_TEST(faulty_paths_are_all_reported) {
    const char *text = faults("t.json", "$.a[?]", "b[0 & c['d & e.~.f & g[0]h & fine");
    ck_assert_contains(text, "\"$.a[?]\" needs a value or a path");
    ck_assert_contains(text, "\"b[0\" lacks a ]");
    ck_assert_contains(text, "not closed");
    ck_assert_contains(text, "has a misplaced ~");
    ck_assert_contains(text, "after ]");
    ck_assert_contains(faults("t.json", "/a/b", "a"), "does not start at the JSON document");
}
END_TEST

void add_json_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "json");
    tcase_add_test(tests, scalars_keep_their_text);
    tcase_add_test(tests, values_have_natural_types);
    tcase_add_test(tests, paths_reach_into_a_record);
    tcase_add_test(tests, keys_may_have_odd_characters);
    tcase_add_test(tests, records_paths_select_members);
    tcase_add_test(tests, records_may_be_inside_records);
    tcase_add_test(tests, outer_values_may_come_before_or_after);
    tcase_add_test(tests, keys_of_any_length_differ_in_any_byte);
    tcase_add_test(tests, a_record_has_its_key);
    tcase_add_test(tests, keys_last_while_large_values_stream);
    tcase_add_test(tests, a_member_of_a_list_has_only_a_key_that_is_data);
    tcase_add_test(tests, each_line_is_a_record_or_a_document);
    tcase_add_test(tests, a_key_may_first_appear_late);
    tcase_add_test(tests, nothing_there_differs_from_something_else);
    tcase_add_test(tests, an_object_among_lists_is_not_dropped);
    tcase_add_test(tests, unread_fields_are_named_as_paths);
    tcase_add_test(tests, damaged_json_is_an_error_with_its_line);
    tcase_add_test(tests, the_cause_of_a_fault_is_named);
    tcase_add_test(tests, escapes_are_decoded);
    tcase_add_test(tests, a_token_may_lie_across_windows);
    tcase_add_test(tests, a_token_may_end_anywhere_in_a_block);
    tcase_add_test(tests, nesting_has_a_limit);
    tcase_add_test(tests, a_value_has_a_size_limit);
    tcase_add_test(tests, lines_are_read_as_people_save_them);
    tcase_add_test(tests, null_is_a_document_without_records);
    tcase_add_test(tests, the_short_cut_for_names_changes_nothing);
    tcase_add_test(tests, faulty_paths_are_all_reported);
}

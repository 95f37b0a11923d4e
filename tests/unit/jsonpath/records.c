/* Filters, slices and unions in wrappers: what is a record, what a value, and what drift. */
#include "unit/jsonpath/nodes.h"

/* Written with single quotes. */
static LavDocument named(const char *name, const char *text) {
    char *json = lav_strdup(arena, text);
    for (char *quote = json; (quote = strchr(quote, '\''));) *quote = '"';
    return document(name, json);
}

static LavDocument json(const char *text) {
    return named("t.json", text);
}

#define SHOP "{'items':[\n{'id':1,'price':5},\n{'id':2,'price':50},\n{'id':3}],'most':10}"

START_TEST(selected_records_know_their_lines_and_surroundings) {
    LavDocument shop = json(SHOP);
    ck_assert_str_eq(rows(shop, "$.items[?@.price < $.most]", "id & ^.most"), "1|10;");
    ck_assert_str_eq(rows(shop, "items[-1]", "id & $.items[0].id"), "3|1;");
    ck_assert_str_eq(lines(shop, "$.items[::-1, 1]", "id"), "4;3;2;3;");
}
END_TEST

START_TEST(each_line_has_its_own_root) {
    LavDocument log = named("t.jsonl", "{'t':[1,2,3],'n':2}\n{'t':[1,2,3],'n':1}");
    ck_assert_str_eq(rows(log, "$.t[?@ > $.n]", "@"), "3;2;3;");
    ck_assert_str_eq(rows(log, NULL, "t[?@ > $.n]"), "[3];[2,3];");
}
END_TEST

START_TEST(rows_of_a_list_stay_whole_and_named_lists_are_spread) {
    LavDocument tables = json("{'a':[['h','i'],[1,2],[3,4]],'b':[[5,6]]}");
    ck_assert_str_eq(rows(tables, "$.a[1:]", "[1]"), "2;4;");
    ck_assert_str_eq(rows(tables, "$.a[2,1]", "[1]"), "4;2;");
    ck_assert_str_eq(rows(tables, "$.a[?@[0] == 3]", "[1]"), "4;");
    ck_assert_str_eq(rows(tables, "$['b','a']", "[1]"), "6;i;2;4;");
}
END_TEST

START_TEST(lists_keep_their_positions) {
    LavDocument record = json("[{'p':[{'k':1,'n':'x'},{'k':2},{'k':1},{'k':1,'n':'z'}],'b':2}]");
    ck_assert_str_eq(rows(record, NULL, "p[?@.k == 1].n & p[1:].n & ['a','b'] & p[9,0].k & p[?@.k == 7].n"),
                     "[x,-,z]|[-,-,z]|[-,2]|[-,1]|[];");
}
END_TEST

START_TEST(selecting_no_records_is_not_drift) {
    LavDocument shop = json(SHOP);
    ck_assert_str_eq(fit(shop, "$.items[?@.price > 99]", "id"), "no records");
    ck_assert_str_eq(fit(shop, "$.items[?@.id == 7 && @.price > 1].parts[*]", "id"), "no records");
    ck_assert_str_eq(fit(shop, "$..[?@.price > 99]", "id"), "no records");
    ck_assert_str_eq(fit(shop, "$.items[5:]", "id"), "no records");
    ck_assert_str_eq(fit(shop, "$.items[?@.sold]", "id"), "no records");
    ck_assert_str_eq(fit(shop, "$.items[?@.sold && @.sold.year == 1]", "id"), "no records");
    ck_assert_str_eq(fit(shop, "$.items[?@.cost > 99 || @.price > 99]", "id"), "no records");
    ck_assert_str_eq(fit(json("{'items':[]}"), "$.items[?@.cost > 1]", "id"), "no records");
    ck_assert_str_eq(fit(json("{'items':null}"), "$.items[?@.cost > 1]", "id"), "no records");
}
END_TEST

START_TEST(a_lost_list_or_compared_field_is_drift) {
    LavDocument shop = json(SHOP);
    ck_assert_str_eq(fit(shop, "$.goods[?@.price > 1]", "id"), "no path");
    ck_assert_str_eq(fit(shop, "$.most[?@.price > 1]", "id"), "no path");
    ck_assert_str_eq(fit(shop, "$[1:]", "id"), "no path");
    ck_assert_str_eq(fit(shop, "$.items[?@.cost > 1]", "id"), "no path");
    ck_assert_str_eq(fit(shop, "$.items[?@.id > 1 && match(@.name, 'a')]", "id"), "no path");
    ck_assert_str_eq(fit(shop, "$.items[?@.price < $.limit]", "id"), "no path");
    ck_assert_str_eq(fit(shop, "$.items[?@.id == 2].parts[*]", "id"), "no path");
    ck_assert_str_eq(unread(shop, "$.items[?@.cost > 1]", "id & ^.most"), "price;");
    ck_assert_str_eq(unread(shop, "$.goods[?@.price > 1]", "id"), "items;most;");
}
END_TEST

START_TEST(an_attribute_is_judged_over_all_records) {
    LavDocument people = json("[{'p':[{'k':'work','n':1}]},{'p':[{'k':'home','no':2}]}]");
    ck_assert_str_eq(fit(people, NULL, "p[?@.k == 'fax'].n & p[3:].n & p[?@.k == 'work'].n & ['q','p']"), "1111");
    ck_assert_str_eq(fit(people, NULL, "p[?@.k == 'home'].n & p[?@.kind == 'home'].no & q[1:] & ['q','r']"), "0000");
    ck_assert_str_eq(unread(people, NULL, "p[?@.k == 'work'].n"), "p[*].no;");
}
END_TEST

START_TEST(a_wildcard_takes_an_objects_members_but_not_an_envelopes) {
    ck_assert_str_eq(rows(json("{'x':{'a':1},'y':{'a':2}}"), "$[*]", "a"), "1;2;");
    ck_assert_str_eq(fit(json("{'x':{},'y':{'a':2}}"), "$[*]", "a?"), "1");
    LavDocument page = json("{'n':1,'r':[{'a':1}]}");
    ck_assert_str_eq(fit(page, "$[*]", "a? & $.n"), "no path");
    ck_assert_str_eq(unread(page, "$[*]", "a"), "n;r;");
    ck_assert_str_eq(fit(json("{}"), "$[*]", "a"), "no path");
    ck_assert_str_eq(fit(json("{'x':{'a':1}}"), NULL, "a"), "no path");
}
END_TEST

START_TEST(large_values_are_gone_over_again) {
    enum { COUNT = 30000 };
    LavDocument list = json(repeated("{'l':[", "{'t':[#],'k':'\\t#'},", COUNT, "{'k':0}],'v':29998}"));
    ck_assert_str_eq(rows(list, "$.l[-2, 0].t", "@ & ^.k & ^.^.v"), "29999|\t29999|29998;0|\t0|29998;");
    ck_assert_str_eq(rows(list, "$.l[?@.t[0] >= $.v]", "t"), "[29998];[29999];");
    ck_assert_str_eq(rows(list, "$[?@[-1].k == 0][7]", "k"), "\t7;");
    ck_assert(lav_same_text(rows(list, "$..t", "@ & ^.k"), repeated("", "#|\t#;", COUNT, "")));
    ck_assert(lav_ends_with(rows(list, "$.l[::-1].t", "^.k"), ";\t2;\t1;\t0;"));
    ck_assert(lav_ends_with(rows(list, repeated("$.l[", "#,", 70, "0].t"), "@"), ";68;69;0;"));
}
END_TEST

START_TEST(only_a_backward_slice_holds_its_list) {
    LavDocument list = json(repeated("[", "[],[],[],[],[],[],[],[],[],[],", 150000, "[7]]"));
    ck_assert_str_eq(rows(list, "$[?@[0] == 7]", "[0]"), "7;");
    ck_assert_str_eq(rows(list, "$[-1:]", "[0]"), "7;");
    ck_assert_contains(rows(list, "$[::-1]", "[0]"), "t.json:1: error: a slice with a negative step holds this list");
}
END_TEST

START_TEST(a_path_that_multiplies_without_end_is_stopped) {
    LavDocument deep = json(repeated(repeated("", "[", 60, ""), "]", 60, ""));
    ck_assert_contains(rows(deep, repeated("$", "[0,0]", 59, ".a"), "a"), "takes too much work");
    ck_assert_contains(rows(deep, NULL, repeated("@", "[0,0]", 50, "")), "takes too much work");
    ck_assert_contains(rows(deep, repeated("$[?@", "..*", 20, ".a]"), "a"), "takes too much work");
}
END_TEST

static void keep_warning(void *text, const LavError *warning) {
    *(const char **)text = lav_strdup(arena, lav_error_message(warning));
}

START_TEST(a_pattern_that_can_match_nothing_gets_a_warning) {
    const char *warning = "";
    LavDocument codes = json("[{'c':'12'}]");
    LavSelection wanted = selection("$[?match(@.c, '\\\\d+')]", "c");
    LavMonitor monitor = {.on_warning = keep_warning, .context = &warning};
    ck_assert_int_eq(lav_source_probe(arena, &codes, &wanted, false, &monitor, &(LavProbe){0}, NULL), LAV_OK);
    ck_assert_contains(warning, "the pattern \"\\d+\" is not an I-Regexp");
}
END_TEST

static LavStatus ignore_record(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    (void)sink, (void)record, (void)err;
    return LAV_OK;
}

START_TEST(any_allocation_may_fail) {
    LavDocument wide = json(repeated("{'m':'a.','l':[{'n':'ab','t':[1,2],", " ", 17000, "'e':'\\t'}]}"));
    LavSelection wanted = selection("$..[?match(@.n, $.m) && !search(@['e'], 'x')].t[::-1, -1]", "@ & ^.t[?@ > 1]");
    ck_assert_str_eq(rows(wide, wanted.records, "@"), "2;1;2;");
    bool failed = true;
    for (long nth = 1; failed; nth++) {
        lav_fail_allocation(nth);
        LavStatus status = lav_source_read(&wide, &wanted, &(LavRecordSink){.take = ignore_record}, NULL);
        failed = lav_fail_allocation(0);
        ck_assert_msg(status == (failed ? LAV_ERR_NOMEM : LAV_OK), "allocation %ld: status %d", nth, status);
    }
}
END_TEST

void add_records_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "records");
    tcase_add_test(tests, selected_records_know_their_lines_and_surroundings);
    tcase_add_test(tests, each_line_has_its_own_root);
    tcase_add_test(tests, rows_of_a_list_stay_whole_and_named_lists_are_spread);
    tcase_add_test(tests, lists_keep_their_positions);
    tcase_add_test(tests, selecting_no_records_is_not_drift);
    tcase_add_test(tests, a_lost_list_or_compared_field_is_drift);
    tcase_add_test(tests, an_attribute_is_judged_over_all_records);
    tcase_add_test(tests, a_wildcard_takes_an_objects_members_but_not_an_envelopes);
    tcase_add_test(tests, large_values_are_gone_over_again);
    tcase_add_test(tests, only_a_backward_slice_holds_its_list);
    tcase_add_test(tests, a_path_that_multiplies_without_end_is_stopped);
    tcase_add_test(tests, a_pattern_that_can_match_nothing_gets_a_warning);
    tcase_add_test(tests, any_allocation_may_fail);
}

#include "unit/load/workspace.h"

#define TEAM MAPS("team", "")
#define TITLE MAPS("title", "")

/* The JSON is written with ' for ". */
static void add_json(const char *text, const char *attributes) {
    char *json = lav_strdup(arena, text);
    for (char *c = json; (c = strchr(c, '\'')); c++) *c = '"';
    unit_write("d.json", json);
    add_wrapper("w", "d.json", "", attributes);
}

START_TEST(an_instance_is_keyed_blank_or_absent) {
    add_json("[{'id': 1, 'name': 'Ann', 'team': 'x'}, {'name': 'Bo', 'team': 'x'}, {'name': 'Bo'}, {'team': 'y'}, {}]",
             ID NAME TEAM);
    ck_assert_str_eq(load_rows("w", "@Player name @Team"), "key|Ann|key\n_a|Bo|key\n_b|Bo|-\n-|-|key\n");
    ck_assert(load("w").facts.flat);
}

START_TEST(a_concept_without_its_whole_key_gives_blank_nodes) {
    add_json("[{'id': 1, 'text': 'hi', 'title': 'X'}, {'id': 1, 'text': 'hi', 'title': 'X'}]",
             ID MAPS("text", "") TITLE);
    ck_assert_str_eq(load_rows("w", "@Player @Note @Team"), "key|_a|_a\nkey|_b|_b\n");
}

START_TEST(lists_of_values_lie_side_by_side) {
    add_json("[{'id': 1, 'name': 'Ann', 'tag': ['a', 'b', 'c'], 'goals': [1, 2]}, {'id': 2, 'tag': [], 'goals': []}]",
             ID NAME MAPS("tag", "") MAPS("goals", ""));
    ck_assert_str_eq(load_rows("w", "@Player id name tag goals"),
                     "key|1|Ann|a|1\nkey|1|Ann|b|2\nkey|1|Ann|c|-\nkey|2|-|-|-\n");
    ck_assert(!load("w").facts.flat);
}

START_TEST(a_blank_node_is_the_same_in_all_its_records_rows) {
    add_json("[{'id': 1, 'tag': ['a', 'b', 'c'], 'text': [null, 'hi']}, {'id': 2, 'tag': 'd', 'text': [null, null]}]",
             ID MAPS("tag", "") MAPS("text", ""));
    ck_assert_str_eq(load_rows("w", "tag @Note text"), "a|_a|-\nb|_a|hi\nc|_a|-\nd|-|-\nd|-|-\n");
}

START_TEST(a_list_of_keys_gives_an_instance_for_each) {
    add_json("[{'id': 1, 'colour': 'red', 'teams': [{'code': 'x', 'title': 'X'}, {'code': 'y'}, {'title': 'Z'}]}]",
             ID MAPS("team", "lav:path 'teams[*].code'") MAPS("title", "lav:path 'teams[*].title'") MAPS("colour", ""));
    ck_assert_str_eq(load_rows("w", "id @Team team title colour"), "1|key|x|X|red\n1|key|y|-|red\n1|_a|-|Z|red\n");
}

START_TEST(an_empty_list_of_keys_leaves_the_other_instances) {
    add_json("[{'id': 1, 'team': []}, {'id': 2, 'team': ['x']}]", ID TEAM);
    ck_assert_str_eq(load_rows("w", "id @Team team"), "1|-|-\n2|key|x\n");
    ck_assert(load("w").facts.flat);
}

START_TEST(lists_of_other_lengths_than_the_keys_are_not_paired) {
    add_json("[{'team': ['x', 'y'], 'title': ['X']},\n{'team': ['z', 'w'], 'title': []},\n"
             " {'team': ['v'], 'title': ['V', 'Vee']}]",
             TEAM TITLE);
    ck_assert_str_eq(load_rows("w", "team title"), "x|-\ny|-\nz|-\nw|-\nv|V\nv|Vee\n");
    ck_assert_str_eq(load_warnings("w"), "d.json:1: 1 value of w.title can't be read and is left out: the lists title "
                                         "and team have 1 and 2 members, so they can't be paired\n");
}

START_TEST(related_lists_of_keys_give_every_pair) {
    add_json("[{'id': [1, 2], 'name': ['Ann', 'Bo'], 'team': ['x', 'y', 'z']}]", ID NAME TEAM);
    ck_assert_str_eq(load_rows("w", "id name team"), "1|Ann|x\n1|Ann|y\n1|Ann|z\n2|Bo|x\n2|Bo|y\n2|Bo|z\n");
}

START_TEST(unrelated_lists_of_keys_do_not_multiply) {
    add_json("[{'match': 'm', 'id': [1, 2, 3], 'city': 'Oslo', 'street': ['a', 'b']}]",
             MAPS("match", "") ID MAPS("city", "") MAPS("street", ""));
    ck_assert_str_eq(load_rows("w", "match id city street"), "m|1|Oslo|a\nm|2|Oslo|b\nm|3|Oslo|a\n");
}

START_TEST(a_new_relation_multiplies_the_lists_anew) {
    const char *attributes = MAPS("match", "") ID MAPS("city", "") MAPS("street", "");
    add_json("[{'match': 'm', 'id': [1, 2], 'city': 'Oslo', 'street': ['a', 'b']}]", attributes);
    ck_assert_uint_eq(load("w").facts.rows, 2);
    unit_write("ontologies/more.ttl", "@prefix ex: <http://example.org/> . ex:Player ex:livesAt ex:Place .");
    ck_assert_uint_eq(load("w").facts.rows, 4);
}

START_TEST(an_iri_that_cannot_be_inverted_is_spelt_out) {
    add_json("[{'city': 'a/b', 'street': 'ö %'}, {'city': 'a'}]", MAPS("city", "") MAPS("street", ""));
    const LavWrapper *wrapper = load("w").wrapper;
    const char *column = wrapper->columns.items[wrapper->instances.items[0]->iri_column].name;
    LavCache *cache = open_cache(NULL);
    ck_assert_str_eq(select_rows(cache, lav_format(arena, "SELECT [%s] FROM [%s]", column, wrapper->table)),
                     "a%2Fb-%C3%B6%20%25\n-\n");
    lav_cache_close(cache);
}

/* The promises that hold, by their initials. */
static const char *facts_of(const char *column) {
    LavSnapshot snapshot = load("w");
    LavColumnFacts facts = snapshot.facts.columns[column_named(snapshot.wrapper, column)];
    return lav_format(arena, "%s%s%s%s", facts.complete ? "c" : "", facts.regular ? "r" : "", facts.small ? "s" : "",
                      facts.keyed && *column == '@' ? "k" : "");
}

START_TEST(facts_follow_the_documents) {
    add_wrapper("w", "*.csv", "", ID MAPS("goals", "") MAPS("height", ""));
    unit_write("a.csv", "id,goals,height\n");
    ck_assert_str_eq(facts_of("goals"), "crs");
    ck_assert_str_eq(facts_of("@Player"), "crsk");
    unit_write("b.csv", "id,goals,height\n1,-2147483648,1.5\n");
    ck_assert_str_eq(facts_of("goals"), "crs");
    ck_assert_str_eq(facts_of("height"), "cr");
    ck_assert_str_eq(facts_of("@Player"), "crsk");
    unit_write("a.csv", "id,goals,height\n,2147483648,0.12345678901234567\n");
    ck_assert_str_eq(facts_of("id"), "rs");
    ck_assert_str_eq(facts_of("goals"), "cr");
    ck_assert_str_eq(facts_of("height"), "c");
    ck_assert_str_eq(facts_of("@Player"), "cr");
    ck_assert_uint_eq(load("w").facts.rows, 2);
    ck_assert_int_eq(remove(unit_path("a.csv")), 0);
    ck_assert_str_eq(facts_of("id"), "crs");
    ck_assert_str_eq(facts_of("@Player"), "crsk");
}

START_TEST(blank_nodes_differ_between_documents_and_wrappers) {
    unit_write("a.csv", "text\nhi\n");
    unit_write("b.csv", "text\nhi\n");
    add_wrapper("w", "*.csv", "", MAPS("text", ""));
    add_wrapper("v", "*.csv", "", MAPS("text", ""));
    const LavWrapper *w = load("w").wrapper, *v = load("v").wrapper;
    unit_write("a.csv", "text\nhi\nho\n");
    ck_assert_str_eq(load_rows("w", "@Note"), "_a\n_b\n_c\n");
    LavCache *cache = open_cache(NULL);
    const char *node = w->columns.items[column_named(w, "@Note")].name;
    const char *sql = lav_format(arena, "SELECT count(*) FROM [%s] JOIN [%s] USING ([%s])", w->table, v->table, node);
    ck_assert_str_eq(select_rows(cache, sql), "0\n");
    lav_cache_close(cache);
}

void add_row_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "rows");
    tcase_add_test(tests, an_instance_is_keyed_blank_or_absent);
    tcase_add_test(tests, a_concept_without_its_whole_key_gives_blank_nodes);
    tcase_add_test(tests, lists_of_values_lie_side_by_side);
    tcase_add_test(tests, a_blank_node_is_the_same_in_all_its_records_rows);
    tcase_add_test(tests, a_list_of_keys_gives_an_instance_for_each);
    tcase_add_test(tests, an_empty_list_of_keys_leaves_the_other_instances);
    tcase_add_test(tests, lists_of_other_lengths_than_the_keys_are_not_paired);
    tcase_add_test(tests, related_lists_of_keys_give_every_pair);
    tcase_add_test(tests, unrelated_lists_of_keys_do_not_multiply);
    tcase_add_test(tests, a_new_relation_multiplies_the_lists_anew);
    tcase_add_test(tests, an_iri_that_cannot_be_inverted_is_spelt_out);
    tcase_add_test(tests, facts_follow_the_documents);
    tcase_add_test(tests, blank_nodes_differ_between_documents_and_wrappers);
}

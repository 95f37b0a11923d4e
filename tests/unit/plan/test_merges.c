/* Merged tables and indexes: what they hold, and when they are made, reused and dropped. */
#include "unit/plan/club.h"

static const char *merged_tables(void) {
    return from_cache("SELECT name FROM sqlite_schema WHERE type = 'table' AND name LIKE 'merged:%' ORDER BY 1");
}

static const char *quick(const char *query) {
    return answer_with(query, (LavQueryOptions){0});
}

START_TEST(the_newest_release_with_a_value_wins) {
    ck_assert_str_eq(answer("Player(id, name)"), "1,Ann|2,Rob|3,Cy|4,Di");
    ck_assert_str_eq(answer_with("Player(id, name)", (LavQueryOptions){.conflicts = LAV_CONFLICTS_KEEP}),
                     "1,Ann|2,Bob|2,Rob|3,Cy|4,Di");
}
END_TEST

START_TEST(sources_and_rows_of_one_release_add_up) {
    add_release("crm", 1, "", "id,name\n2,Bobby\n2,Rob\n2,Bobby\n");
    ck_assert_str_eq(answer("Player(id, name) where ?id = 2"), "2,Bobby|2,Rob");
    ck_assert_str_eq(merged_tables(), "merged:Player|merged:Player:name");
}
END_TEST

START_TEST(a_replacing_release_deletes) {
    add_release("players", 3, "lav:replaces true", "id,name\n1,Anna\n2,\n");
    ck_assert_str_eq(answer("Player(id, name?, height?)"), "1,Anna,1.7|2,,1.85");
    ck_assert_str_eq(answer("SELECT ?p { ?p a :Player }"), "Player/1|Player/2");
}
END_TEST

START_TEST(a_relation_is_overridden_whatever_it_leads_to) {
    unit_write("ontologies/more.ttl", "@prefix : <http://example.org/> . :Player :playsFor :Pair .");
    add_release("players", 3, "", "id,left,right\n1,a,b\n");
    ck_assert_str_eq(answer("SELECT * { ?p :playsFor ?x }"), "Player/1,Pair/a/b|Player/2,Team/blue|Player/3,Team/blue");
    const char *walk = "Player(name) -playsFor-> Team(title)";
    ck_assert_str_eq(answer(walk), "Cy,Blues|Rob,Blues");
    ck_assert_ptr_null(strstr(rewriting(walk, LAV_REWRITING_SQL, NULL), "lavish_"));
}
END_TEST

START_TEST(a_concept_whose_kinds_have_keys_of_their_own_is_joined_kind_by_kind) {
    unit_write("ontologies/more.ttl",
               "@prefix : <http://example.org/> . :Thing a G:Concept ; G:hasFeature :size, :hue ."
               ":Team rdfs:subClassOf :Thing . :Pair rdfs:subClassOf :Thing .");
    add_release("a", 1, "", "team,size,hue\nred,big,red\n");
    add_release("b", 1, "", "left,right,size,hue\nx,y,small,grey\n");
    ck_assert_str_eq(answer("Thing(size, hue)"), "big,red|small,grey");
    ck_assert_ptr_null(strstr(rewriting("Thing(size, hue)", LAV_REWRITING_SQL, NULL), "lavish_"));
}
END_TEST

START_TEST(a_merge_serves_other_queries_over_its_wrappers) {
    quick("Player(name)");
    const char *version = from_cache("PRAGMA schema_version");
    ck_assert_str_eq(quick("Player(height, goals)"), "1.85,5");
    ck_assert_str_eq(from_cache("PRAGMA schema_version"), version);
}
END_TEST

START_TEST(a_wider_or_newer_merge_takes_the_place_of_the_old) {
    quick("Player(height)");
    quick("Player(name)");
    unit_write("wrappers/players_2.csv", "id,name,goals,team\n1,Annie,1,\n");
    ck_assert_str_eq(quick("Player(name)"), "Annie|Bob|Cy");
    ck_assert_str_eq(merged_tables(), "merged:Player");
}
END_TEST

START_TEST(refresh_drops_the_merges_that_are_out_of_date) {
    LavError *err = NULL;
    LavRows *report;
    quick("Player(name) -- Team(title)");
    unit_write("wrappers/players_2.csv", "id,name,goals,team\n");
    ck_assert_ok(lav_workspace_refresh(open_club(), false, false, &report, &err), err);
    lav_rows_free(report);
    ck_assert_str_eq(merged_tables(), "merged:Team");
}
END_TEST

START_TEST(feeds_that_share_a_sorter_keep_their_types) {
    add_release("a", 1, "", "id,goals\n9,9007199254740993\n");
    add_release("b", 1, "", "id,tag\n9,007\n");
    add_release("z", 1, "", "id,speed\n9,1.5\n");
    ck_assert_str_eq(answer("Player(goals, tag, speed)"), "9007199254740993,007,1.5");
}
END_TEST

/* Keys 1000 + (i * step) % 6000: in order for a step of 1, and a shuffle for 7. */
static void add_many(int version, int step) {
    LavBuf csv = {0};
    lav_buf_puts(&csv, "id,goals,tag,team\n");
    for (int i = 0; i < 6000; i++) {
        int key = 1000 + i * step % 6000;
        lav_buf_printf(&csv, key % (version + 1) ? "%d,,t%d,red\n" : "%d,%d,t%d,blue\n", key,
                       key % (version + 1) ? key : version, key);
    }
    add_release("many", version, "", lav_buf_finish(&csv, arena));
}

START_TEST(large_feeds_merge_whether_in_order_or_not) {
    add_many(1, 1);
    add_many(2, 7);
    add_many(4, 1);
    const char *query = "SELECT ?g (COUNT(*) AS ?n) { ?p :goals ?g ; :tag ?t } GROUP BY ?g";
    ck_assert_str_eq(quick(query), "1,1600|2,1600|4,1200");
    ck_assert_str_eq(answer_with(query, (LavQueryOptions){.without = "use-merges"}), quick(query));
}
END_TEST

START_TEST(only_the_indexes_on_a_query_s_way_are_made) {
    static const char indexes[] = "SELECT name FROM sqlite_schema WHERE name LIKE '% by %' ORDER BY 1";
    add_many(1, 1);
    quick("Player(tag) -- Team(title)");
    ck_assert_str_eq(quick("Player(id, tag) -- Team(title) where ?id = 1001"), "1001,t1001,Reds");
    ck_assert_str_eq(from_cache(indexes), "");
    ck_assert_str_eq(quick("Player(id, tag) -- Team(title) where ?tag = 't1002'"), "1002,t1002,Blues");
    ck_assert_str_eq(from_cache(indexes), "merged:Player by any tag,");
    ck_assert_str_eq(quick("Player(tag) -- Team(title) where ?title = 'Greens'"), "");
    ck_assert_str_eq(from_cache(indexes), "merged:Player by any playsFor,|merged:Player by any tag,");
}
END_TEST

START_TEST(any_allocation_may_fail_while_merging) {
    add_release("crm", 1, "", "id,name\n2,Bobby\n,Nobody\n");
    LavWorkspace *workspace = open_club();
    LavQuery *query;
    ck_assert_int_eq(lav_query_new(workspace, "Player(name)", NULL, NULL, &query, NULL), LAV_OK);
    const char *expected = answer_with("Player(name)", (LavQueryOptions){.without = "use-merges"});
    LavStatus st = LAV_ERR_NOMEM;
    for (long nth = 1; st != LAV_OK; nth++) {
        LavRows *rows;
        lav_fail_allocation(nth);
        st = lav_query_run(query, &rows, NULL);
        ck_assert_msg(lav_fail_allocation(0) ? st == LAV_ERR_NOMEM || st == LAV_OK : st == LAV_OK,
                      "allocation %ld: status %d", nth, st);
        lav_rows_free(rows);
    }
    lav_query_free(query);
    ck_assert_str_eq(quick("Player(name)"), expected);
}
END_TEST

static size_t count_rows(LavWorkspace *workspace, const char *query) {
    size_t count;
    ck_assert_int_eq(run_to_the_end(workspace, query, NULL, &count), LAV_OK);
    return count;
}

/* The second of each pair only reads, and so leaves its connection for the next. */
START_TEST(an_open_workspace_sees_what_changed_between_its_queries) {
    LavWorkspace *workspace = open_club();
    for (int i = 0; i < 2; i++) ck_assert_uint_eq(count_rows(workspace, "Team(title)"), 3);
    unit_write("wrappers/teams_1.csv", "team,title\nred,Reds\n");
    ck_assert_str_eq(answer_with("Team(title)", (LavQueryOptions){0}), "Reds");
    for (int i = 0; i < 2; i++) ck_assert_uint_eq(count_rows(workspace, "Team(title)"), 1);
    ck_assert_int_eq(rename(unit_path(".lavish"), unit_path("gone")), 0);
    unit_write("wrappers/teams_1.csv", "team,title\nred,Reds\nblue,Blues\n");
    ck_assert_uint_eq(count_rows(workspace, "Team(title)"), 2);
}
END_TEST

void add_merge_tests(Suite *suite) {
    TCase *tests = club_case(suite, "merges");
    tcase_add_test(tests, the_newest_release_with_a_value_wins);
    tcase_add_test(tests, sources_and_rows_of_one_release_add_up);
    tcase_add_test(tests, a_replacing_release_deletes);
    tcase_add_test(tests, a_relation_is_overridden_whatever_it_leads_to);
    tcase_add_test(tests, a_concept_whose_kinds_have_keys_of_their_own_is_joined_kind_by_kind);
    tcase_add_test(tests, a_merge_serves_other_queries_over_its_wrappers);
    tcase_add_test(tests, a_wider_or_newer_merge_takes_the_place_of_the_old);
    tcase_add_test(tests, refresh_drops_the_merges_that_are_out_of_date);
    tcase_add_test(tests, feeds_that_share_a_sorter_keep_their_types);
    tcase_add_test(tests, large_feeds_merge_whether_in_order_or_not);
    tcase_add_test(tests, only_the_indexes_on_a_query_s_way_are_made);
    tcase_add_test(tests, any_allocation_may_fail_while_merging);
    tcase_add_test(tests, an_open_workspace_sees_what_changed_between_its_queries);
}

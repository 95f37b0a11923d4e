#include "unit/sample/suite.h"

static LavWorkspace *workspace;

static void open_workspace(void) {
    LavError *err = NULL;
    unit_write("ontologies/club.ttl", "@prefix ex: <http://example.org/> .\n"
                                      "ex:Member a G:Concept ; G:hasFeature ex:id, ex:sex ; ex:knows ex:Member .\n"
                                      "ex:id rdfs:subClassOf sc:identifier .");
    unit_write("wrappers/club.trig",
               "@prefix ex: <http://example.org/> .\n"
               "ex:club a S:Wrapper ; lav:source 'club' ; lav:location 'club.csv' ; S:hasAttribute\n"
               "[ lav:name 'id' ; owl:sameAs ex:id ], [ lav:name 'sex' ; owl:sameAs ex:sex ],\n"
               "[ lav:name 'friend' ; owl:sameAs ex:id ; lav:via ex:knows ] .");
    unit_write("wrappers/club.csv", "id,sex,friend\na,f,b\na,f,c\nb,m,c\nb,m,a\nc,m,a\nc,m,d\nd,,\n");
    ck_assert_ok(lav_workspace_open(unit_path(""), NULL, &workspace, &err), err);
}

static void close_workspace(void) {
    lav_workspace_free(workspace);
}

#define TRIANGLES "Member as a(id, sex) -knows-> Member as b(id) -knows-> Member as c -knows-> Member as a"

static const struct {
    const char *query;
    LavSampleOptions opts;
} samples[] = {
    {"Member as a(id, sex?) -knows?-> Member as b(id) -knows?-> Member as c(id)", {1, 5, .by = "a_sex"}},
    {TRIANGLES "; where STRLEN(?a_id) = STRLEN(?b_id) || ?a_id < ?b_id", {1, 3, .by = "a_sex", .at_least = 1}},
    {"Member(id, sex); order by ?id; limit 2", {1, 5, .by = "sex", .allocation = LAV_ALLOCATION_PROPORTIONAL}},
    {"SELECT * { ?a ex:sex ?x OPTIONAL { ?b ex:sex ?x ; ex:id ?i } ?a ex:id ?j . ?c ex:id ?k FILTER(?j < ?k) }",
     {1, 2, .by = "k"}},
    {TRIANGLES, {1, .by = "a_sex"}},
};

static LavStatus sample(int which, LavBuf *out) {
    const LavSampleOptions *opts = &samples[which].opts;
    LavQuery *query;
    LavRows *rows;
    LAV_TRY(lav_query_new(workspace, samples[which].query, NULL, NULL, &query, NULL));
    LavStatus st = add_rows(out, (opts->rows ? lav_query_sample : lav_query_estimate)(query, opts, &rows, NULL), &rows);
    lav_query_free(query);
    return st;
}

START_TEST(lack_of_memory_gives_an_error_or_the_same_sample) {
    check_without_memory(sample, _i);
}
END_TEST

static LavStatus tailor(int which, LavBuf *out) {
    (void)which;
    LavTailorOptions opts = {1, .by = (const char *const[]){"sex"}, .by_count = 1, .wants = &(LavWant){"*", 1},
                             .want_count = 1};
    LavTailor *made = NULL;
    LavRows *rows;
    LAV_TRY(lav_query_new(workspace, "Member(id, sex)", NULL, NULL, &opts.walk, NULL));
    LavStatus st = lav_tailor_new(&opts, &made, NULL);
    lav_query_free(opts.walk);
    if (st == LAV_OK) st = add_rows(out, lav_tailor_draw(made, 1, &rows, NULL), &rows);
    lav_tailor_free(made);
    return st;
}

START_TEST(lack_of_memory_gives_an_error_or_the_same_set_of_a_walk) {
    check_without_memory(tailor, 0);
}
END_TEST

START_TEST(a_timeout_ends_the_search_for_rows) {
    LavQueryOptions opts = LAV_QUERY_OPTIONS_INIT;
    LavBuf text = {0};
    LavQuery *query;
    LavRows *rows;
    LavError *err = NULL;
    opts.timeout_ms = 200;
    lav_buf_puts(&text, "SELECT * { FILTER(CONCAT(?i0, ?i1) = 'never')");
    for (int i = 0; i < 30; i++) lav_buf_printf(&text, " ?m%d ex:id ?i%d .", i, i);
    lav_buf_puts(&text, " }");
    ck_assert_ok(lav_query_new(workspace, lav_buf_finish(&text, arena), NULL, &opts, &query, &err), err);
    ck_assert_int_eq(lav_query_sample(query, &(LavSampleOptions){1, .rows = 1}, &rows, NULL), LAV_ERR_TIMEOUT);
    ck_assert_ptr_null(rows);
    lav_query_free(query);
}
END_TEST

void add_query_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "queries");
    tcase_add_checked_fixture(tests, open_workspace, close_workspace);
    tcase_add_loop_test(tests, lack_of_memory_gives_an_error_or_the_same_sample, 0, LAV_COUNT(samples));
    tcase_add_test(tests, lack_of_memory_gives_an_error_or_the_same_set_of_a_walk);
    tcase_add_test(tests, a_timeout_ends_the_search_for_rows);
}

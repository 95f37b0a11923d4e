/* Baselines as text, and what only a program can see of a check. The command's golden cases cover the rest. */
#include <unistd.h>

#include "api/workspace.h"
#include "base/file.h"
#include "evolve/check/baseline.h"
#include "unit/check/cases.h"

#define BASELINE "wrappers/w.v1.baseline"

static LavWorkspace *open_club(void) {
    unit_write("ontologies/g.ttl", PREFIX "ex:C a G:Concept ; G:hasFeature ex:id, ex:height, ex:foot, ex:nick .\n"
                                          "ex:id rdfs:subClassOf sc:identifier . ex:height rdfs:range xsd:decimal .");
    unit_write("wrappers/w.trig",
               PREFIX "ex:v1 a S:Wrapper ; lav:source 's' ; lav:location 'd.json' ; lav:ignores () ; S:hasAttribute\n"
                      "[ lav:name 'id' ; owl:sameAs ex:id ], [ lav:name 'height' ; owl:sameAs ex:height ],\n"
                      "[ lav:name 'foot' ; owl:sameAs ex:foot ] .");
    unit_write("wrappers/d.json",
               "[{\"id\":1,\"height\":1.7,\"foot\":\"l\\\"\\n\\u0001é\\\\\"},\n"
               "{\"id\":2,\"height\":1.8,\"foot\":\"right\"}, {\"id\":3,\"height\":1.9,\"foot\":\"right\"}]");
    unit_write("queries/q.walk", "C(id, height)");
    LavWorkspace *workspace = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_open(unit_path("wrappers"), NULL, &workspace, &err), err);
    return workspace;
}

static LavStr written_baseline(LavWorkspace *workspace) {
    LavError *err = NULL;
    LavStr text;
    ck_assert_ok(lav_workspace_examine(workspace, NULL, NULL, NULL, &err), err);
    ck_assert_ok(lav_file_read(arena, unit_path(BASELINE), &text, &err), err);
    return text;
}

START_TEST(a_baseline_reads_back_and_is_the_one_that_release_makes) {
    LavWorkspace *workspace = open_club();
    LavStr text = written_baseline(workspace);
    LavLots lots;
    LavRecordsJob job = {0};
    LavRecords records;
    LavPortrait *baseline;
    LavError *err = NULL;
    ck_assert_ok(lav_baseline_read(arena, unit_path(BASELINE), &baseline, &err), err);
    ck_assert_str_eq(lav_portrait_traits(baseline, "foot")->codes.items[0].text, "l\"\n\1é\\");
    ck_assert_str_eq(lav_baseline_text(arena, baseline).data, text.data);

    ck_assert_ok(lav_workspace_model(workspace, &job.model, &err), err);
    job.wrapper = job.model->wrappers.items[0];
    ck_assert_ok(lav_records_find(arena, &job, &records, &err), err);
    ck_assert_ok(lav_lots_observe(arena, &records, NULL, &lots, &err), err);
    ck_assert_str_eq(lav_baseline_make(arena, job.wrapper, &lots).data, text.data);
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(a_baseline_that_is_cut_short_anywhere_is_refused) {
    LavWorkspace *workspace = open_club();
    LavStr text = written_baseline(workspace);
    LavPortrait *baseline;
    for (size_t length = 0; length + 1 < text.length; length++) {
        const char *path = unit_write("cut", lav_str_copy(arena, (LavStr){text.data, length}).data);
        ck_assert_int_eq(lav_baseline_read(arena, path, &baseline, NULL), LAV_ERR_SYNTAX);
    }
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(the_plain_function_writes_no_baseline_and_later_options_are_refused) {
    LavWorkspace *workspace = open_club();
    ck_assert_int_eq(lav_workspace_check(workspace, true, NULL, NULL), LAV_OK);
    ck_assert(!lav_is_file(unit_path(BASELINE)));
    ck_assert_int_eq(lav_workspace_examine(workspace, &(LavCheckOptions){.version = 2}, NULL, NULL, NULL),
                     LAV_ERR_USAGE);
    lav_workspace_free(workspace);
}
END_TEST

static void empty_album(void) {
    LavTexts files = {0};
    ck_assert_int_eq(lav_list_files(arena, unit_path(".lavish/cache/check"), &files, NULL), LAV_OK);
    LAV_EACH (file, files) unlink(file);
}

/* The findings as JSON, or NULL if memory ran out. */
static const char *examine_failing(LavWorkspace *workspace, long nth, bool *failed) {
    LavRows *rows;
    char *text = NULL;
    size_t size = 0;
    lav_fail_allocation(nth);
    LavStatus st = lav_workspace_examine(workspace, NULL, &rows, NULL, NULL);
    *failed = lav_fail_allocation(0);
    ck_assert_int_eq(st, rows ? LAV_ERR_SOURCE : LAV_ERR_NOMEM);
    if (!rows) return NULL;
    FILE *out = open_memstream(&text, &size);
    ck_assert_int_eq(lav_rows_write(rows, LAV_FORMAT_JSON, out, NULL), LAV_OK);
    lav_rows_free(rows);
    fclose(out);
    const char *written = lav_strdup(arena, text);
    free(text);
    return written;
}

/* With nothing in the cache, and then with all. */
START_TEST(lack_of_memory_gives_an_error_or_every_finding) {
    enum { STEP = 3 };
    LavWorkspace *workspace = open_club();
    bool failed;
    written_baseline(workspace);
    unit_write("wrappers/d.json",
               "[{\"id\":1,\"height\":170,\"foot\":\"L\",\"x\":1}, {\"id\":2,\"height\":180,\"foot\":\"R\"},"
               "{\"id\":2,\"height\":190,\"foot\":\"R\"}, {\"id\":3,\"height\":\"tall\"}]");
    unit_write("queries/nick.rq", "SELECT * { ?c ex:nick ?n }");
    const char *whole = examine_failing(workspace, 0, &failed);
    static const char *const parts[] = {"100 times larger", "\\\"L\\\"", "duplicate-key",
                                        "unreadable",       "new-field", "uncovered"};
    for (size_t i = 0; i < LAV_COUNT(parts); i++) ck_assert_contains(whole, parts[i]);
    for (long nth = 1; nth == 1 || failed; nth += STEP) {
        if (!_i) empty_album();
        const char *text = examine_failing(workspace, nth, &failed);
        ck_assert_msg(text ? lav_same_text(text, whole) : failed, "allocation %ld gave %.3000s", nth, text ? text : "");
    }
    lav_workspace_free(workspace);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("check");
    TCase *tests = unit_case(suite, "baselines");
    tcase_add_test(tests, a_baseline_reads_back_and_is_the_one_that_release_makes);
    tcase_add_test(tests, a_baseline_that_is_cut_short_anywhere_is_refused);
    tcase_add_test(tests, the_plain_function_writes_no_baseline_and_later_options_are_refused);
    tcase_add_loop_test(tests, lack_of_memory_gives_an_error_or_every_finding, 0, 2);
    add_jump_tests(suite);
    add_unread_tests(suite);
    return suite;
}

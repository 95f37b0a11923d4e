#include <unistd.h>

#include "base/file.h"
#include "catalog/catalog.h"
#include "evolve/history/past.h"
#include "unit/unit.h"

#define PREFIX "@prefix ex: <http://example.org/> . "
#define METRES "id,height\na,1.7\nb,1.8\n"
#define CENTIMETRES "id,height\na,170\nb,180\n"

static const char ontology[] = PREFIX "ex:Person a G:Concept ; G:hasFeature ex:id, ex:height ."
                                      "ex:id rdfs:subClassOf sc:identifier . ex:height rdfs:range xsd:decimal ."
                                      "ex:size owl:equivalentProperty ex:height .";

static void add_release(int version, const char *height) {
    unit_write("ontologies/people.ttl", ontology);
    unit_write(lav_format(arena, "wrappers/v%d.trig", version),
               lav_format(arena,
                          PREFIX "ex:v%d a S:Wrapper ; lav:source 's' ; lav:version '%d' ; lav:location '../*.csv' ;"
                                 "S:hasAttribute [ lav:name 'id' ; owl:sameAs ex:id ],"
                                 "[ lav:name 'height' ; owl:sameAs ex:size ; lav:split ';' ; %s ] .",
                          version, version, height));
}

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

static const LavModel *read_model(void) {
    LavCatalog *catalog;
    LavError *err = NULL;
    ck_assert_ok(lav_catalog_open(unit_path("."), NULL, &catalog, &err), err);
    ck_assert(lav_arena_own(arena, catalog, free_catalog));
    return lav_catalog_model(catalog);
}

static LavStatus refresh(void) {
    LavWorkspace *workspace;
    ck_assert_int_eq(lav_workspace_open(unit_path("."), NULL, &workspace, NULL), LAV_OK);
    LavStatus st = lav_workspace_refresh(workspace, false, false, NULL, NULL);
    lav_workspace_free(workspace);
    return st;
}

static LavRecords present_records(void) {
    const LavModel *model = read_model();
    LavRecords records;
    LavError *err = NULL;
    LavRecordsJob job = {.model = model, .wrapper = model->wrappers.items[0]};
    ck_assert_ok(lav_records_find(arena, &job, &records, &err), err);
    return records;
}

typedef LavStatus Verdict(const LavRecords *records, LavError **err);

static void judge(Verdict *verdict) {
    LavRecords records = present_records();
    LavError *err = NULL;
    ck_assert_ok(verdict(&records, &err), err);
}

typedef struct {
    LavCellSink sink;
    LavBuf text;
} Heights;

static LavStatus take_height(LavCellSink *sink, const LavCell *cells, LavWhere where, LavError **err) {
    (void)where, (void)err;
    for (size_t i = 0; i < cells[1].count; i++)
        lav_buf_printf(&((Heights *)sink)->text, "%s%.*s", i ? ";" : " ", LAV_STR_ARGS(cells[1].values[i].text));
    return LAV_OK;
}

/* The standing and the heights of the first release's last good rows. */
static const char *last_good(void) {
    static const char *const standings[] = {"present", "changed", "lost"};
    const LavModel *model = read_model();
    Heights heights = {.sink.take = take_height};
    LavPast *past;
    LavError *err = NULL;
    ck_assert_ok(lav_past_open(arena, model, model->wrappers.items[0], NULL, &past, &err), err);
    if (!past) return "none";
    lav_buf_puts(&heights.text, standings[lav_past_standing(past)]);
    ck_assert_ok(lav_past_read(past, &heights.sink, &err), err);
    ck_assert_uint_eq(lav_past_documents(past).count > 0, lav_past_standing(past) == LAV_PAST_PRESENT);
    return lav_buf_finish(&heights.text, arena);
}

static void begin(const char *data) {
    add_release(1, "");
    unit_write("a.csv", data);
}

START_TEST(looking_leaves_no_trace) {
    begin(METRES);
    ck_assert_str_eq(last_good(), "present 1.7 1.8");
    unit_write("a.csv", "id,cm\na,170\n");
    ck_assert_str_eq(last_good(), "none");
    ck_assert(!lav_is_folder(unit_path(".lavish")));
}

START_TEST(a_change_counts_once_it_is_read) {
    begin("id,height\na,1.7;1.75\n");
    judge(lav_past_approve);
    unit_write("a.csv", METRES);
    ck_assert_str_eq(last_good(), "changed 1.7;1.75");
    ck_assert_int_eq(refresh(), LAV_OK);
    ck_assert_str_eq(last_good(), "present 1.7 1.8");
    unit_write("a.csv", "id,cm\na,170\n");
    ck_assert_str_eq(last_good(), "lost 1.7 1.8");
}

START_TEST(doubt_holds_until_the_next_approval) {
    begin(METRES);
    judge(lav_past_approve);
    unit_write("a.csv", CENTIMETRES);
    unit_write("b.csv", "id,height\nc,190\n");
    ck_assert_int_eq(refresh(), LAV_OK);
    judge(lav_past_doubt);
    ck_assert_str_eq(last_good(), "lost 1.7 1.8");
    judge(lav_past_approve);
    ck_assert_str_eq(last_good(), "present 170 180 190");
}

START_TEST(doubt_falls_back_on_what_was_only_read) {
    begin(METRES);
    ck_assert_int_eq(refresh(), LAV_OK);
    unit_write("a.csv", CENTIMETRES);
    judge(lav_past_doubt);
    ck_assert_int_eq(refresh(), LAV_OK);
    add_release(2, "lav:expr '?value / 100'");
    ck_assert_int_eq(refresh(), LAV_OK);
    ck_assert_str_eq(last_good(), "lost 1.7 1.8");
}

START_TEST(doubted_rows_are_never_the_good_ones) {
    begin(CENTIMETRES);
    ck_assert_int_eq(refresh(), LAV_OK);
    judge(lav_past_doubt);
    ck_assert_str_eq(last_good(), "none");
}

START_TEST(what_a_newer_release_was_written_for_is_not_the_older_ones) {
    begin(METRES);
    judge(lav_past_approve);
    unit_write("a.csv", CENTIMETRES);
    ck_assert_int_eq(refresh(), LAV_OK);
    add_release(2, "lav:expr '?value / 100'");
    ck_assert_int_eq(refresh(), LAV_OK);
    ck_assert_str_eq(last_good(), "lost 1.7 1.8");
}

START_TEST(a_series_is_judged_file_by_file) {
    begin(METRES);
    unit_write("b.csv", "id,height\nc,1.9\n");
    unit_write("c.csv", "id,height\nd,2\n");
    judge(lav_past_approve);
    ck_assert_int_eq(refresh(), LAV_OK);
    unlink(unit_path("c.csv"));
    unit_write("b.csv", "");
    unit_write("d.csv", "id,cm\ne,150\n");
    add_release(2, "lav:path 'cm'");
    ck_assert_int_eq(refresh(), LAV_OK);
    ck_assert_str_eq(last_good(), "lost 1.7 1.8 1.9");
}

START_TEST(a_renaming_keeps_the_snapshot) {
    begin(METRES);
    ck_assert_int_eq(refresh(), LAV_OK);
    unlink(unit_path("a.csv"));
    unit_write("ontologies/more.ttl", PREFIX "ex:height owl:deprecated true ; owl:equivalentProperty ex:tallness .");
    ck_assert_str_eq(last_good(), "lost 1.7 1.8");
}

/* Lack of memory */

typedef LavStatus Work(LavWorkspace *workspace, const LavRecords *records, LavError **err);

static LavStatus approve_and_doubt(LavWorkspace *workspace, const LavRecords *records, LavError **err) {
    (void)workspace;
    LAV_TRY(lav_past_doubt(records, err));
    return lav_past_approve(records, err);
}

static LavStatus prepare_as_of(LavWorkspace *workspace, const LavRecords *records, LavError **err) {
    (void)records;
    LavQueryOptions opts = {.version = 3, .as_of = (const char *[]){"s=1"}, .as_of_count = 1};
    LavQuery *query;
    LavStatus st = lav_query_new(workspace, "Person(size)", NULL, &opts, &query, err);
    lav_query_free(query);
    return st;
}

static LavStatus freeze(LavWorkspace *workspace, const LavRecords *records, LavError **err) {
    (void)records;
    return lav_workspace_freeze(workspace, "v1", NULL, NULL, err);
}

static Work *const works[] = {approve_and_doubt, prepare_as_of, freeze};

START_TEST(lack_of_memory_loses_no_rows) {
    begin("id,height\na,1.7;1.75\n");
    unit_write("b.csv", "id,height\nb,1.8\n");
    ck_assert_int_eq(refresh(), LAV_OK);
    unit_write("a.csv", "id,cm\na,170\n");
    add_release(2, "lav:path 'cm'");
    LavRecords records = present_records();
    LavWorkspace *workspace;
    ck_assert_int_eq(lav_workspace_open(unit_path("."), NULL, &workspace, NULL), LAV_OK);
    LavStatus st = LAV_ERR_NOMEM;
    for (long nth = 1; st != LAV_OK; nth++) {
        LavError *err = NULL;
        lav_fail_allocation(nth);
        st = works[_i](workspace, &records, &err);
        bool failed = lav_fail_allocation(0);
        ck_assert_msg(st == LAV_OK || (failed && st == LAV_ERR_NOMEM), "%ld: %s", nth, unit_errors(err));
        lav_error_free(err);
    }
    lav_workspace_free(workspace);
    ck_assert_contains(last_good(), " 1.7;1.75 1.8");
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("history");
    TCase *tests = unit_case(suite, "past");
    tcase_add_test(tests, looking_leaves_no_trace);
    tcase_add_test(tests, a_change_counts_once_it_is_read);
    tcase_add_test(tests, doubt_holds_until_the_next_approval);
    tcase_add_test(tests, doubt_falls_back_on_what_was_only_read);
    tcase_add_test(tests, doubted_rows_are_never_the_good_ones);
    tcase_add_test(tests, what_a_newer_release_was_written_for_is_not_the_older_ones);
    tcase_add_test(tests, a_series_is_judged_file_by_file);
    tcase_add_test(tests, a_renaming_keeps_the_snapshot);
    tcase_add_loop_test(tests, lack_of_memory_loses_no_rows, 0, LAV_COUNT(works));
    return suite;
}

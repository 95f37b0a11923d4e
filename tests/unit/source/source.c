#include <pthread.h>

#include "unit/source/reading.h"

static const struct {
    const char *name, *text, *records, *paths;
} samples[] = {
    {"s.csv", "a;b\n1;\"x\"\"\"\n2;y\n", NULL, "a & b"},
    {"s.json", "{\"l\":[{\"t\":[{\"a\":\"\\n\",\"b\":[1,2],\"c\":1}],\"k\":1}],\"v\":2}", "$..t[*]",
     "a & ['b'] & ^.k & $.v & x.y"},
    {"s.jsonl", "{\"a\":1}\n{\"a\":2}\n", NULL, "a"},
    {"s.xml", "<!DOCTYPE f [<!ENTITY e \"x\">]><f><l><t a=\"1\"><b/><c/></t><k>1</k></l></f>", "//t[@a]",
     "@a & string(b) & ../k & /f/l"},
    {"whole.xml", "<f><t a=\"1\"/><k>1</k></f>", "/f/t[1]", "@a & ../k"},
};

START_TEST(the_content_tells_the_format_when_the_name_does_not) {
    for (size_t i = 0; i < LAV_COUNT(samples); i++) {
        const char *named = rows(document(samples[i].name, samples[i].text), samples[i].records, samples[i].paths);
        ck_assert_ptr_null(strstr(named, "error"));
        ck_assert_str_eq(rows(document("data.txt", samples[i].text), samples[i].records, samples[i].paths), named);
    }
}
END_TEST

START_TEST(a_declared_format_overrules_the_name) {
    LavDocument log = document("log.json", "{\"a\":1}\n{\"b\":2}\n");
    LavSelection wanted = selection(NULL, "a & b?");
    wanted.format = "NDJSON";
    LavProbe probe;
    LavError *err = NULL;
    ck_assert_ok(lav_source_probe(arena, &log, &wanted, true, NULL, &probe, &err), err);
    ck_assert(probe.found[0] && probe.found[1]);
    wanted.format = "avro";
    ck_assert_int_eq(lav_source_validate(&wanted, NULL, &err), LAV_ERR_UNSUPPORTED);
    ck_assert_contains(unit_errors(err), "\"avro\" is unknown or not supported yet");
}
END_TEST

START_TEST(what_is_not_built_is_refused) {
    ck_assert_contains(rows(document("t.csv.bz2", "BZh91AY&SY"), NULL, "a"), "bzip2 files are not supported");
    ck_assert_contains(faults("*.csv", "$[*]", "a"), "has no records path");
    ck_assert_str_eq(faults("data", "[[", "a[["), "");
}
END_TEST

START_TEST(a_blank_document_has_no_records) {
    for (size_t i = 0; i < LAV_COUNT(samples); i++) {
        ck_assert_str_eq(fit(document(samples[i].name, ""), samples[i].records, "a"), "no records");
        ck_assert_str_eq(rows(document(samples[i].name, "\xEF\xBB\xBF \r\n"), samples[i].records, "a"), "");
    }
}
END_TEST

typedef struct {
    LavRecordSink sink;
    const char *rewritten; /* a file to change at each record */
    LavStatus answer;
    unsigned count;
} Taker;

static LavStatus take(LavRecordSink *sink, const LavRecord *record, LavError **err) {
    (void)record, (void)err;
    Taker *taker = (Taker *)sink;
    if (taker->rewritten) unit_write(taker->rewritten, "a\n2\n");
    taker->count++;
    return taker->answer;
}

START_TEST(a_file_that_changes_while_it_is_read_is_an_error) {
    LavDocument table = document("t.csv", "a\n1\n");
    LavSelection wanted = selection(NULL, "a");
    Taker taker = {.sink = {.take = take}, .rewritten = "t.csv"};
    LavError *err = NULL;
    ck_assert_int_eq(lav_source_read(&table, &wanted, &taker.sink, &err), LAV_ERR_IO);
    ck_assert_contains(unit_errors(err), "Try again");
}
END_TEST

START_TEST(the_sink_or_an_interrupt_ends_the_reading) {
    LavMonitor monitor = {.interrupted = true};
    for (size_t i = 0; i < LAV_COUNT(samples); i++) {
        LavDocument sample = document(samples[i].name, samples[i].text);
        LavSelection wanted = selection(samples[i].records, samples[i].paths);
        Taker taker = {.sink = {.take = take}, .answer = LAV_ERR_ENGINE};
        ck_assert_int_eq(lav_source_read(&sample, &wanted, &taker.sink, NULL), LAV_ERR_ENGINE);
        ck_assert_uint_eq(taker.count, 1);
        ck_assert_int_eq(lav_source_probe(arena, &sample, &wanted, true, &monitor, &(LavProbe){0}, NULL),
                         LAV_ERR_INTERRUPTED);
    }
}
END_TEST

START_TEST(no_cut_of_json_or_xml_passes_for_whole) {
    const size_t nested[] = {1, 4};
    for (size_t i = 0; i < LAV_COUNT(nested); i++) {
        LavStr cut = lav_str(samples[nested[i]].text);
        while (--cut.length) {
            LavDocument sample = document(samples[nested[i]].name, lav_str_copy(arena, cut).data);
            ck_assert_contains(rows(sample, samples[nested[i]].records, samples[nested[i]].paths), ":1: error");
        }
    }
}
END_TEST

typedef struct {
    LavDocument document;
    LavSelection selection;
    Taker taker;
    pthread_t thread;
} Job;

static void *read_often(void *context) {
    Job *job = context;
    for (int i = 0; i < 50; i++) lav_source_read(&job->document, &job->selection, &job->taker.sink, NULL);
    return NULL;
}

START_TEST(a_fault_on_one_thread_does_not_reach_another) {
    Job jobs[] = {{.document = document("sound.xml", repeated("<a>", "<r>#</r>", 200, "</a>"))},
                  {.document = document("broken.xml", "<a><r></a>")}};
    for (size_t i = 0; i < LAV_COUNT(jobs); i++) {
        jobs[i].selection = selection(NULL, "text()");
        jobs[i].taker.sink.take = take;
        ck_assert_int_eq(pthread_create(&jobs[i].thread, NULL, read_often, &jobs[i]), 0);
    }
    for (size_t i = 0; i < LAV_COUNT(jobs); i++) pthread_join(jobs[i].thread, NULL);
    ck_assert_uint_eq(jobs[0].taker.count, 10000);
    ck_assert_uint_eq(jobs[1].taker.count, 0);
}
END_TEST

static LavStatus use_fully(LavArena *scratch, const char *location, const LavSelection *wanted, LavError **err) {
    LavDocuments documents = {0};
    LAV_TRY(lav_source_validate(wanted, location, err));
    LAV_TRY(lav_source_locate(scratch, location, "/", LAV_NOWHERE, &documents, err));
    LAV_TRY(lav_source_probe(scratch, documents.items, wanted, true, NULL, &(LavProbe){0}, err));
    LAV_TRY(lav_source_unread_fields(scratch, documents.items, wanted, &(LavTexts){0}, err));
    return lav_source_read(documents.items, wanted, &(Taker){.sink = {.take = take}}.sink, err);
}

START_TEST(any_allocation_may_fail) {
    for (size_t i = 0; i < LAV_COUNT(samples); i++) {
        document(lav_format(arena, "d/%s", samples[i].name), samples[i].text);
        const char *location = unit_path(lav_format(arena, "${LAV_TEST_UNSET:-d}/../d/%s*", samples[i].name));
        LavSelection wanted = selection(samples[i].records, samples[i].paths);
        bool failed = true;
        for (long nth = 1; failed; nth++) {
            LavArena *scratch = lav_arena_new();
            LavError *err = NULL;
            lav_fail_allocation(nth);
            LavStatus status = use_fully(scratch, location, &wanted, &err);
            failed = lav_fail_allocation(0);
            ck_assert_msg(status == (failed ? LAV_ERR_NOMEM : LAV_OK), "%s, allocation %ld: status %d", samples[i].name,
                          nth, status);
            lav_error_free(err);
            lav_arena_free(scratch);
        }
    }
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("source");
    add_locate_tests(suite);
    add_relations_tests(suite);
    add_csv_tests(suite);
    add_table_tests(suite);
    add_arff_tests(suite);
    add_xlsx_tests(suite);
    add_json_tests(suite);
    add_sqlite_tests(suite);
    add_xml_tests(suite);
    add_fields_tests(suite);
    add_packing_tests(suite);
    add_encoding_tests(suite);
    TCase *tests = unit_case(suite, "every format");
    tcase_add_test(tests, the_content_tells_the_format_when_the_name_does_not);
    tcase_add_test(tests, a_declared_format_overrules_the_name);
    tcase_add_test(tests, what_is_not_built_is_refused);
    tcase_add_test(tests, a_blank_document_has_no_records);
    tcase_add_test(tests, a_file_that_changes_while_it_is_read_is_an_error);
    tcase_add_test(tests, the_sink_or_an_interrupt_ends_the_reading);
    tcase_add_test(tests, no_cut_of_json_or_xml_passes_for_whole);
    tcase_add_test(tests, a_fault_on_one_thread_does_not_reach_another);
    tcase_add_test(tests, any_allocation_may_fail);
    return suite;
}

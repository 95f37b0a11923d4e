/* What only a program can see of tables. The golden cases of cat cover the rest. */
#include <pthread.h>
#include <unistd.h>

#include "base/buf.h"
#include "base/map.h"
#include "engine/format/rows.h"
#include "term/term.h"
#include "unit/table/opening.h"

enum { MANY = 100000 };

static LavTable *open_table(LavWorkspace *workspace, const char *name) {
    LavTable *table;
    LavError *err;
    ck_assert_ok(lav_table_open(workspace, name, NULL, &table, &err), err);
    return table;
}

static LavRows *start(LavTable *table) {
    LavRows *rows;
    LavError *err;
    ck_assert_ok(lav_table_read(table, &rows, &err), err);
    return rows;
}

static bool next(LavRows *rows) {
    bool found;
    LavError *err;
    ck_assert_ok(lav_rows_next(rows, &found, &err), err);
    return found;
}

/* Takes rows until they end, well or badly. */
static size_t count_rows(LavRows *rows, LavStatus *status) {
    size_t count = 0;
    for (bool found; (*status = lav_rows_next(rows, &found, NULL)) == LAV_OK && found;) count++;
    return count;
}

static const char *value(const LavRows *rows, size_t column, size_t index) {
    size_t length;
    const char *datatype, *text = lav_rows_value(rows, column, index, &length, &datatype);
    return text ? lav_format(arena, "%.*s %s", (int)length, text, datatype + strlen(LAV_XSD)) : "none";
}

static LavWorkspace *open_shop(const LavWorkspaceOptions *opts) {
    unit_write("ontologies/shop.ttl", "<urn:Book> a G:Concept ; G:hasFeature <urn:price> .\n"
                                      "<urn:price> rdfs:range xsd:integer .");
    unit_write("wrappers/books.trig", "<urn:books> a S:Wrapper ; lav:source 'books' ; lav:location '../books.csv' ;\n"
                                      "  S:hasAttribute [ lav:name 'price' ; owl:sameAs <urn:price> ] .");
    unit_write("books.csv", "price\n5\nmuch\n");
    unit_write("queries/prices.walk", "Book(price)");
    LavWorkspace *workspace;
    LavError *err;
    ck_assert_ok(lav_workspace_open(unit_path("."), opts, &workspace, &err), err);
    return workspace;
}

START_TEST(a_cell_may_hold_several_values) {
    LavTable *table = open_table(NULL, unit_write("a.json", "[{\"one\": \"x\", \"many\": [1, null, 3], \"no\": []}]"));
    LavRows *rows = start(table);
    ck_assert_uint_eq(lav_rows_width(rows), 3);
    ck_assert_str_eq(lav_rows_name(rows, 1), "many");
    ck_assert(next(rows));
    ck_assert(!lav_rows_is_list(rows, 0) && lav_rows_is_list(rows, 1) && lav_rows_is_list(rows, 2));
    ck_assert(lav_rows_count(rows, 0) == 1 && lav_rows_count(rows, 1) == 3 && lav_rows_count(rows, 2) == 0);
    ck_assert_str_eq(value(rows, 0, 0), "x string");
    ck_assert_str_eq(value(rows, 1, 1), "none");
    ck_assert_str_eq(value(rows, 1, 2), "3 integer");
    ck_assert_str_eq(value(rows, 1, 3), "none");
    ck_assert_str_eq(value(rows, 3, 0), "none");
    ck_assert_str_eq(lav_rows_datatype(rows, 1), LAV_RDF "JSON");
    ck_assert_int_eq(lav_rows_kind(rows, 2), LAV_CELL_UNBOUND);
    ck_assert(!next(rows) && !next(rows));
    ck_assert_str_eq(value(rows, 0, 0), "none");
    lav_rows_free(rows);
    lav_table_free(table);
}
END_TEST

START_TEST(a_key_that_comes_late_is_a_column_unless_the_limit_comes_first) {
    const char *path = write_repeated("a.jsonl", "", "{\"a\":1}\n", 49999, "{\"late\":2}\n");
    const char *text = table_text(NULL, path, NULL, LAV_FORMAT_CSV);
    ck_assert(lav_starts_with(text, "a,late\n1,\n") && lav_ends_with(text, "1,\n,2\n"));
    ck_assert_str_eq(table_text(NULL, path, &(LavTableOptions){.version = 1, .limit = 2}, LAV_FORMAT_CSV), "a\n1\n1\n");
}
END_TEST

START_TEST(a_pipe_can_be_read_twice_at_once) {
    int ends[2];
    ck_assert(pipe(ends) == 0 && write(ends[1], "a\n1\n2\n", 6) == 6 && close(ends[1]) == 0);
    LavTable *table = open_table(NULL, lav_format(arena, "/dev/fd/%d", ends[0]));
    close(ends[0]);
    LavRows *one = start(table), *other = start(table);
    ck_assert(next(one) && next(one) && next(other));
    ck_assert_str_eq(value(one, 0, 0), "2 string");
    ck_assert_str_eq(value(other, 0, 0), "1 string");
    lav_rows_free(one);
    lav_rows_free(other);
    lav_table_free(table);
}
END_TEST

static const char *write_blank_nodes(const char *name, const char *head, const char *each, const char *tail) {
    LavBuf text = {0};
    lav_buf_puts(&text, head);
    for (int i = 0; i < MANY / 10; i++) lav_buf_puts(&text, each);
    lav_buf_puts(&text, tail);
    return unit_write(name, lav_buf_finish(&text, arena));
}

START_TEST(rdf_files_can_be_read_in_turns_while_a_workspace_opens) {
    LavTable *tables[] = {
        open_table(NULL, write_blank_nodes("a.ttl", "", "[] <urn:p> 1 .\n", "")),
        open_table(NULL, write_blank_nodes("b.rdf", "<rdf:RDF xmlns:rdf='" LAV_RDF "'>", "<rdf:Bag/>", "</rdf:RDF>"))};
    LavRows *rows[] = {start(tables[0]), start(tables[1])};
    LavMap subjects[2] = {0};
    for (int i = 0; i < 2 * (MANY / 10); i++) {
        ck_assert(next(rows[i % 2]));
        LavStr subject = lav_str_copy(arena, rows[i % 2]->cells[0].text);
        ck_assert_ptr_null(lav_map_get(&subjects[i % 2], subject));
        lav_map_put(arena, &subjects[i % 2], subject, rows);
        if (i == 1) lav_workspace_free(open_shop(NULL));
    }
    for (int i = 0; i < 2; i++) {
        ck_assert(!next(rows[i]));
        lav_rows_free(rows[i]);
        lav_table_free(tables[i]);
    }
}
END_TEST

START_TEST(rows_may_be_freed_at_any_point) {
    LavTable *table = open_table(NULL, write_repeated("a.csv", "a\n", "x\n", MANY, ""));
    for (size_t taken = 0; taken < MANY; taken = 10 * taken + 1) {
        LavRows *rows = start(table);
        for (size_t i = 0; i < taken; i++) ck_assert(next(rows));
        lav_rows_free(rows);
    }
    lav_table_free(table);
}
END_TEST

START_TEST(a_fault_comes_after_the_rows_before_it_and_stays) {
    LavTable *table = open_table(NULL, write_repeated("a.csv", "a,b\n", "1,2\n", MANY, "1,2,3\n4,5\n"));
    LavRows *rows = start(table);
    LavStatus status;
    ck_assert_uint_eq(count_rows(rows, &status), MANY);
    ck_assert_int_eq(status, LAV_ERR_SOURCE);
    ck_assert_uint_eq(count_rows(rows, &status), 0);
    ck_assert_int_eq(status, LAV_ERR_SOURCE);
    lav_rows_free(rows);
    lav_table_free(table);
}
END_TEST

START_TEST(a_file_that_changed_since_it_was_opened_is_an_error) {
    LavTable *table = open_table(NULL, unit_write("a.csv", "a\n1\n"));
    unit_write("a.csv", "a,b\n1,2\n");
    LavRows *rows = start(table);
    LavStatus status;
    count_rows(rows, &status);
    ck_assert_int_eq(status, LAV_ERR_IO);
    lav_rows_free(rows);
    lav_table_free(table);
}
END_TEST

START_TEST(an_interruption_is_an_error) {
    LavWorkspace *workspace = open_shop(NULL);
    LavTable *table = open_table(workspace, write_repeated("a.csv", "a\n", "x\n", MANY, ""));
    LavRows *rows = start(table);
    LavStatus status;
    ck_assert(next(rows));
    lav_workspace_interrupt(workspace);
    ck_assert_uint_lt(count_rows(rows, &status), MANY / 2);
    ck_assert_int_eq(status, LAV_ERR_INTERRUPTED);
    lav_rows_free(rows);
    lav_table_free(table);
    lav_workspace_free(workspace);
}
END_TEST

typedef struct {
    pthread_t caller;
    unsigned warnings, reports, elsewhere;
    bool is_over;
} Heard;

static void hear_warning(void *context, const LavError *warning) {
    Heard *heard = context;
    heard->warnings += lav_error_line(warning) == MANY + 2 && lav_error_hint(warning);
    heard->elsewhere += !pthread_equal(heard->caller, pthread_self());
}

static void hear_progress(void *context, const char *task, uint64_t done, uint64_t total) {
    Heard *heard = context;
    heard->reports += task && done && done <= total;
    heard->is_over = !task;
    heard->elsewhere += !pthread_equal(heard->caller, pthread_self());
}

START_TEST(warnings_and_progress_come_on_the_callers_thread) {
    Heard heard = {.caller = pthread_self()};
    LavWorkspace *workspace = open_shop(&(LavWorkspaceOptions){
        .version = 1, .on_warning = hear_warning, .on_progress = hear_progress, .context = &heard});
    write_repeated("books.csv", "price\n", "12345\n", MANY, "much\n");
    ck_assert(lav_ends_with(table_text(workspace, "books", NULL, LAV_FORMAT_CSV), "12345\n\"\"\n"));
    ck_assert(heard.warnings == 1 && heard.reports > 0 && heard.is_over && !heard.elsewhere);
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(wrong_arguments_are_refused) {
    ck_assert_contains(table_text(NULL, NULL, NULL, LAV_FORMAT_CSV), "no table is given");
    ck_assert_contains(table_text(NULL, "-", &(LavTableOptions){.version = 99}, LAV_FORMAT_CSV), "version 99");
    ck_assert_contains(table_text(NULL, "wrapper:books", NULL, LAV_FORMAT_CSV), "needs a workspace");
    lav_table_free(NULL);
}
END_TEST

/* Lack of memory */

static LavStatus write_all(LavStatus status, LavRows *const *rows, LavFormat format, FILE *out, LavError **err) {
    if (status == LAV_OK) status = lav_rows_write(*rows, format, out, err);
    lav_rows_free(*rows);
    return status;
}

static LavStatus use_table(LavWorkspace *workspace, const char *name, FILE *out, LavError **err) {
    LavTable *table;
    LavRows *rows;
    LAV_TRY(lav_table_open(workspace, name, NULL, &table, err));
    LavStatus st = write_all(lav_table_columns(table, &rows, err), &rows, LAV_FORMAT_CSV, out, err);
    if (st == LAV_OK) st = write_all(lav_table_read(table, &rows, err), &rows, LAV_FORMAT_EXCEL, out, err);
    lav_table_free(table);
    return st;
}

/* The status and what was written. */
static const char *use_failing(LavWorkspace *workspace, const char *name, long nth, bool *failed, LavStatus *status) {
    char *text = NULL;
    size_t size = 0;
    LavError *err;
    FILE *out = open_memstream(&text, &size);
    lav_fail_allocation(nth);
    *status = use_table(workspace, name, out, &err);
    *failed = lav_fail_allocation(0);
    fclose(out);
    ck_assert((*status == LAV_OK) == !err);
    lav_error_free(err);
    const char *all = lav_format(arena, "%d %s", *status, text);
    free(text);
    return all;
}

static const char *const kinds[] = {"a.json", "keyed.json", "two.json", "*.csv", "a.xml",
                                    "a.nt",   "books",      "prices",   "boks"};

START_TEST(lack_of_memory_gives_an_error_or_the_whole_result) {
    LavWorkspace *workspace = open_shop(NULL);
    unit_write("a.json", "{\"rows\": [{\"a\": [1, 2.5], \"b\": {\"c\": \"007\"}}]}");
    unit_write("keyed.json", "{\"x\": {\"a\": 1}, \"y\": {\"a\": 2}}");
    unit_write("two.json", "{\"x\": [{}], \"y\": [{}]}");
    unit_write("a.csv", "a\n1\n");
    unit_write("a.xml", "<a><b c='1'><d>2</d></b></a>");
    unit_write("a.nt", "_:a <urn:b> \"c\"@en .\n");
    const char *name = strchr(kinds[_i], '.') ? unit_path(kinds[_i]) : kinds[_i];
    bool failed;
    LavStatus status;
    const char *whole = use_failing(workspace, name, 0, &failed, &status);
    long nth = 0;
    do {
        const char *text = use_failing(workspace, name, ++nth, &failed, &status);
        if (status != LAV_ERR_NOMEM || !failed) ck_assert_str_eq(text, whole);
    } while (failed);
    ck_assert_int_gt(nth, 10);
    lav_workspace_free(workspace);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("table");
    TCase *tests = unit_case(suite, "table");
    tcase_add_test(tests, a_cell_may_hold_several_values);
    tcase_add_test(tests, a_key_that_comes_late_is_a_column_unless_the_limit_comes_first);
    tcase_add_test(tests, a_pipe_can_be_read_twice_at_once);
    tcase_add_test(tests, rdf_files_can_be_read_in_turns_while_a_workspace_opens);
    tcase_add_test(tests, rows_may_be_freed_at_any_point);
    tcase_add_test(tests, a_fault_comes_after_the_rows_before_it_and_stays);
    tcase_add_test(tests, a_file_that_changed_since_it_was_opened_is_an_error);
    tcase_add_test(tests, an_interruption_is_an_error);
    tcase_add_test(tests, warnings_and_progress_come_on_the_callers_thread);
    tcase_add_test(tests, wrong_arguments_are_refused);
    tcase_add_loop_test(tests, lack_of_memory_gives_an_error_or_the_whole_result, 0, LAV_COUNT(kinds));
    add_excel_tests(suite);
    return suite;
}

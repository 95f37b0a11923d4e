/* What only a program can see of the public API. The command's golden cases cover the rest. */
#include <pthread.h>
#include <unistd.h>

#include "base/buf.h"
#include "base/file.h"
#include "unit/unit.h"

#define PREFIX "@prefix ex: <http://example.org/> .\n"
#define RELEASE(version, price_path)                                                                                   \
    PREFIX "ex:books_v" version " a S:Wrapper ; lav:source \"books\" ; lav:version \"" version "\" ;\n"                \
           "  lav:location \"" version ".csv\" ; S:hasAttribute [ lav:name \"isbn\" ; owl:sameAs ex:isbn ],\n"         \
           "  [ lav:name \"price\" ; owl:sameAs ex:price ; lav:path \"" price_path                                     \
           "\" ; lav:expr \"?value * 2\" ] .\n"

static void write_shop(void) {
    unit_write("shop/ontologies/shop.ttl", PREFIX "ex:Book a G:Concept ; G:hasFeature ex:isbn, ex:price .\n"
                                                  "ex:isbn rdfs:subClassOf sc:identifier .\n"
                                                  "ex:price rdfs:range xsd:integer .\n");
    unit_write("shop/wrappers/1.trig", RELEASE("1", "price"));
    unit_write("shop/wrappers/1.csv", "isbn,price\na,5\n");
    unit_write("shop/queries/prices.walk", "Book(isbn, price)");
    unit_write("2.trig", RELEASE("2", "cost"));
    unit_write("2.csv", "isbn,cost\na,6\n");
}

static LavWorkspace *open_shop(const LavWorkspaceOptions *opts) {
    LavWorkspace *workspace = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_open(unit_path("shop/wrappers"), opts, &workspace, &err), err);
    return workspace;
}

/* Frees the rows. */
static const char *as_csv(LavRows *rows) {
    LavError *err = NULL;
    LavStr text;
    FILE *out = fopen(unit_path("rows.csv"), "w");
    ck_assert_ok(lav_rows_write(rows, LAV_FORMAT_CSV, out, &err), err);
    fclose(out);
    lav_rows_free(rows);
    ck_assert_ok(lav_file_read(arena, unit_path("rows.csv"), &text, &err), err);
    return text.data;
}

/* Frees the query. */
static const char *answer(LavQuery *query) {
    LavRows *rows = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_query_run(query, &rows, &err), err);
    const char *text = as_csv(rows);
    lav_query_free(query);
    return text;
}

static LavQuery *prices(LavWorkspace *workspace) {
    LavQuery *query = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_query_open(workspace, "prices", NULL, &query, &err), err);
    return query;
}

START_TEST(a_failure_leaves_the_handle_null_and_needs_no_error) {
    LavWorkspace *workspace = (LavWorkspace *)arena;
    ck_assert_int_ne(lav_workspace_open(unit_path("absent"), NULL, &workspace, NULL), LAV_OK);
    ck_assert_ptr_null(workspace);
    lav_workspace_free(NULL);
    lav_rows_free(NULL);
}
END_TEST

START_TEST(success_clears_a_stale_error_pointer) {
    LavError *err = (LavError *)arena;
    ck_assert_int_eq(lav_workspace_init(unit_path("new"), &err), LAV_OK);
    ck_assert_ptr_null(err);
}
END_TEST

START_TEST(options_of_a_later_version_are_refused) {
    LavWorkspace *workspace = NULL;
    write_shop();
    ck_assert_int_eq(lav_workspace_open(unit_path("shop"), &(LavWorkspaceOptions){.version = 99}, &workspace, NULL),
                     LAV_ERR_USAGE);
}
END_TEST

START_TEST(a_broken_workspace_opens_so_that_load_can_mend_it) {
    LavRows *rows = NULL;
    LavError *err = NULL;
    write_shop();
    unit_write("shop/ontologies/more.ttl", "broken");
    LavWorkspace *workspace = open_shop(NULL);
    ck_assert_str_eq(lav_workspace_root(workspace), unit_path("shop"));
    ck_assert_int_eq(lav_workspace_check(workspace, false, &rows, NULL), LAV_ERR_SYNTAX);
    ck_assert_ptr_null(rows);

    const char *mended = unit_write("more.ttl", PREFIX "ex:Shelf a G:Concept .");
    ck_assert_ok(lav_workspace_load(workspace, &mended, 1, true, NULL, &err), err);
    ck_assert_ok(lav_workspace_check(workspace, false, &rows, &err), err);
    ck_assert_contains(as_csv(rows), "ok: 2 concepts, 2 features, 0 relations");
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(a_release_reaches_new_queries_and_leaves_prepared_ones_valid) {
    LavError *err = NULL;
    write_shop();
    LavWorkspace *workspace = open_shop(NULL);
    LavQuery *earlier = prices(workspace);
    ck_assert_ok(lav_workspace_release(workspace, unit_path("2.trig"), false, NULL, &err), err);
    ck_assert_str_eq(answer(prices(workspace)), "isbn,price\r\na,12\r\n");
    ck_assert_str_eq(answer(earlier), "isbn,price\r\na,10\r\n");
    lav_workspace_free(workspace);
}
END_TEST

static void collect_warning(void *context, const LavError *warning) {
    lav_buf_printf(context, "%s:%u\n", lav_path_base(lav_error_file(warning)), lav_error_line(warning));
}

START_TEST(warnings_reach_the_callback) {
    LavBuf heard = {0};
    LavRows *rows = NULL;
    LavError *err = NULL;
    write_shop();
    unit_write("shop/wrappers/1.csv", "isbn,price\na,5\nb,free\nc,gift\n");
    LavWorkspace *workspace = open_shop(&(LavWorkspaceOptions){.on_warning = collect_warning, .context = &heard});
    ck_assert_ok(lav_workspace_refresh(workspace, false, false, &rows, &err), err);
    ck_assert_str_eq(as_csv(rows), "wrapper,documents,read,rows,unreadable\nbooks_v1,1,1,3,2\n");
    ck_assert_str_eq(lav_buf_finish(&heard, arena), "1.csv:3\n");
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(an_interrupted_workspace_does_no_more_work) {
    write_shop();
    LavWorkspace *workspace = open_shop(NULL);
    lav_workspace_interrupt(workspace);
    ck_assert_int_eq(lav_workspace_refresh(workspace, false, false, NULL, NULL), LAV_ERR_INTERRUPTED);
    ck_assert_int_eq(lav_workspace_release(workspace, unit_path("2.trig"), false, NULL, NULL), LAV_ERR_INTERRUPTED);
    ck_assert(!lav_is_folder(unit_path("shop/wrappers/books")));
    lav_workspace_free(workspace);
}
END_TEST

/* Timeouts */

#define TEN "{ 0 1 2 3 4 5 6 7 8 9 } "
#define ENDLESS                                                                                                        \
    "{ VALUES ?a " TEN "VALUES ?b " TEN "VALUES ?c " TEN "VALUES ?d " TEN "VALUES ?e " TEN "VALUES ?f " TEN            \
    "VALUES ?g " TEN "VALUES ?h " TEN "VALUES ?i " TEN "VALUES ?j " TEN "VALUES ?k " TEN "VALUES ?l " TEN "}"

static LavStatus run_to_end(LavWorkspace *workspace, const char *text, uint32_t timeout_ms, LavError **err) {
    LavQueryOptions opts = LAV_QUERY_OPTIONS_INIT;
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    opts.timeout_ms = timeout_ms;
    LavStatus st = lav_query_new(workspace, text, NULL, &opts, &query, err);
    if (st == LAV_OK) st = lav_query_run(query, &rows, err);
    for (bool found = true; st == LAV_OK && found;) st = lav_rows_next(rows, &found, err);
    lav_rows_free(rows);
    lav_query_free(query);
    return st;
}

static const char *slow_to_plan(void) {
    LavBuf text = {0};
    lav_buf_puts(&text, "ASK { ");
    for (int i = 0; i < 1000; i++) lav_buf_printf(&text, "?s ex:price ?price%d . ", i);
    lav_buf_putc(&text, '}');
    return lav_buf_finish(&text, arena);
}

START_TEST(a_timeout_ends_any_query_and_spoils_no_other) {
    const char *const queries[] = {"SELECT * " ENDLESS, "SELECT * " ENDLESS " ORDER BY (?a * ?l)",
                                   "SELECT (COUNT(*) AS ?n) " ENDLESS, slow_to_plan(),
                                   lav_format(arena, "ASK { FILTER REGEX('%040d!%09000000d', '^(0|0){44}') }", 0, 0)};
    LavError *err = NULL;
    write_shop();
    LavWorkspace *workspace = open_shop(NULL);
    ck_assert_str_eq(answer(prices(workspace)), "isbn,price\r\na,10\r\n");
    ck_assert_int_eq(run_to_end(workspace, queries[_i], 100, &err), LAV_ERR_TIMEOUT);
    ck_assert_int_eq(lav_error_status(err), LAV_ERR_TIMEOUT);
    lav_error_free(err);
    ck_assert_ok(run_to_end(workspace, "Book(isbn, price)", 600000, &err), err);
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(a_value_that_a_timeout_cut_short_is_not_kept_as_missing) {
    write_shop();
    unit_write("shop/wrappers/1.csv", lav_format(arena, "isbn,price\na,%040d!%09000000d\n", 0, 0));
    unit_write("shop/wrappers/1.trig",
               PREFIX "ex:books a S:Wrapper ; lav:source 'books' ; lav:location '1.csv' ; S:hasAttribute\n"
                      "  [ lav:name 'isbn' ; owl:sameAs ex:isbn ], [ lav:name 'price' ; owl:sameAs ex:price ;\n"
                      "  lav:expr \"IF(REGEX(?value, '^(0|0){44}'), 1, 2)\" ] .\n");
    LavWorkspace *workspace = open_shop(NULL);
    for (int run = 0; run < 2; run++)
        ck_assert_int_eq(run_to_end(workspace, "Book(isbn, price)", 100, NULL), LAV_ERR_TIMEOUT);
    lav_workspace_free(workspace);
}
END_TEST

static bool finds_the_price(LavWorkspace *workspace) {
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    bool found = false;
    bool ok = lav_query_new(workspace, "Book(isbn, price) where ?price = 10", NULL, NULL, &query, NULL) == LAV_OK &&
              lav_query_run(query, &rows, NULL) == LAV_OK && lav_rows_next(rows, &found, NULL) == LAV_OK;
    lav_rows_free(rows);
    lav_query_free(query);
    return ok && found;
}

static void *refresh_query_and_check(void *workspace) {
    bool ok = lav_workspace_refresh(workspace, true, true, NULL, NULL) == LAV_OK && finds_the_price(workspace) &&
              lav_workspace_check(workspace, true, NULL, NULL) == LAV_OK;
    return ok ? workspace : NULL;
}

START_TEST(threads_share_a_workspace) {
    pthread_t threads[4];
    write_shop();
    LavWorkspace *workspace = open_shop(NULL);
    for (size_t i = 0; i < LAV_COUNT(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, refresh_query_and_check, workspace), 0);
    for (size_t i = 0; i < LAV_COUNT(threads); i++) {
        void *outcome = NULL;
        pthread_join(threads[i], &outcome);
        ck_assert_ptr_nonnull(outcome);
    }
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(the_nearest_name_is_suggested_only_if_it_is_near) {
    static const char *const names[] = {"query", "rewrite"};
    ck_assert_str_eq(lav_nearest_name("rewirte", names, 2), "rewrite");
    ck_assert_ptr_null(lav_nearest_name("export", names, 2));
}
END_TEST

/* Lack of memory */

typedef enum {
    DESCRIBE,
    DESCRIBE_WRAPPER,
    MAPPINGS,
    REFRESH,
    CHECK,
    RELEASE_AGAIN,
    QUERY,
    COLD_QUERY,
    REWRITE,
    EXPORT,
    CALL_COUNT
} Call;

static LavStatus use_prices(Call call, LavWorkspace *workspace, FILE *out) {
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    LAV_TRY(lav_query_open(workspace, "prices", NULL, &query, NULL));
    LavStatus st = call == REWRITE ? lav_query_rewrite(query, LAV_REWRITING_ALGEBRA, out, NULL)
                                   : lav_query_run(query, &rows, NULL);
    if (rows) st = lav_rows_write(rows, LAV_FORMAT_TABLE, out, NULL);
    lav_rows_free(rows);
    lav_query_free(query);
    return st;
}

static LavStatus make_call(Call call, LavWorkspace *workspace, const char *release, FILE *out) {
    LavRows *rows = NULL;
    LavStatus st = LAV_OK;
    switch (call) {
    case DESCRIBE: return lav_workspace_describe(workspace, NULL, out, NULL);
    case DESCRIBE_WRAPPER: return lav_workspace_describe(workspace, "ex:books_v1", out, NULL);
    case MAPPINGS: st = lav_workspace_mappings(workspace, "price", &rows, NULL); break;
    case REFRESH: st = lav_workspace_refresh(workspace, false, false, &rows, NULL); break;
    case CHECK: st = lav_workspace_check(workspace, false, &rows, NULL); break;
    case RELEASE_AGAIN: st = lav_workspace_release(workspace, release, false, &rows, NULL); break;
    case EXPORT: return lav_workspace_export(workspace, NULL, LAV_SYNTAX_NTRIPLES, out, NULL);
    default: return use_prices(call, workspace, out);
    }
    if (st == LAV_OK) st = lav_rows_write(rows, LAV_FORMAT_CSV, out, NULL);
    lav_rows_free(rows);
    return st;
}

/* What the call wrote, or NULL if it ran out of memory. */
static const char *call_failing(Call call, LavWorkspace *workspace, long nth, bool *failed) {
    char *text = NULL;
    size_t size = 0;
    const char *release = unit_path("2.trig");
    FILE *out = open_memstream(&text, &size);
    if (call == COLD_QUERY) unlink(unit_path("shop/.lavish/cache/snapshots.db"));
    lav_fail_allocation(nth);
    LavStatus st = make_call(call, workspace, release, out);
    *failed = lav_fail_allocation(0);
    fclose(out);
    ck_assert_msg(st == LAV_OK || st == LAV_ERR_NOMEM, "allocation %ld gave status %d", nth, st);
    const char *written = st == LAV_OK ? lav_strdup(arena, text) : NULL;
    free(text);
    return written;
}

START_TEST(lack_of_memory_gives_an_error_or_the_whole_result) {
    bool failed;
    write_shop();
    LavWorkspace *workspace = open_shop(NULL);
    call_failing(RELEASE_AGAIN, workspace, 0, &failed); /* two releases, so that queries merge */
    call_failing((Call)_i, workspace, 0, &failed);      /* from now on it finds the same state every time */
    const char *whole = call_failing((Call)_i, workspace, 0, &failed);
    ck_assert_pstr_ne(whole, NULL);
    long nth = 0;
    do {
        const char *text = call_failing((Call)_i, workspace, ++nth, &failed);
        if (text || !failed) ck_assert_pstr_eq(text, whole);
    } while (failed);
    ck_assert_int_gt(nth, 1);
    lav_workspace_free(workspace);
}
END_TEST

/* Before each call, a workspace that was opened under other links has the snapshots spelt for those. */
START_TEST(lack_of_memory_while_links_change_gives_an_error_or_the_whole_result) {
    enum { STEP = 3 };
    Call call = _i ? CHECK : QUERY;
    bool failed;
    write_shop();
    unit_write("shop/ontologies/trust.ttl", PREFIX "ex:price lav:prefer ( 'sale' ) .");
    unit_write("shop/wrappers/sale.csv", "isbn,price\nb,3\nc,4\n");
    unit_write(
        "shop/wrappers/sale.trig", PREFIX
        "ex:sale a S:Wrapper ; lav:location 'sale.csv' ; S:hasAttribute"
        "[ lav:name 'isbn' ; owl:sameAs ex:isbn ; lav:localId true ], [ lav:name 'price' ; owl:sameAs ex:price ] .");
    unit_write("shop/links/a.ttl", "<urn:lavish:id:Book/a> owl:sameAs <urn:lavish:id:Book/sale:b> .\n");
    LavWorkspace *before = open_shop(NULL), *after = open_shop(NULL);
    const char *old = answer(prices(before));
    unit_write("shop/links/a.ttl", "<urn:lavish:id:Book/a> owl:sameAs <urn:lavish:id:Book/sale:c> .\n");
    const char *whole = call_failing(call, after, 0, &failed);
    ck_assert_pstr_ne(whole, NULL);
    ck_assert_ptr_nonnull(strstr(old, "a,3"));
    long nth = 1;
    do {
        ck_assert_str_eq(answer(prices(before)), old);
        const char *text = call_failing(call, after, nth += STEP, &failed);
        if (text || !failed) ck_assert_pstr_eq(text, whole);
    } while (failed);
    lav_workspace_free(before);
    lav_workspace_free(after);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("api");
    TCase *tests = unit_case(suite, "api");
    tcase_add_test(tests, a_failure_leaves_the_handle_null_and_needs_no_error);
    tcase_add_test(tests, success_clears_a_stale_error_pointer);
    tcase_add_test(tests, options_of_a_later_version_are_refused);
    tcase_add_test(tests, a_broken_workspace_opens_so_that_load_can_mend_it);
    tcase_add_test(tests, a_release_reaches_new_queries_and_leaves_prepared_ones_valid);
    tcase_add_test(tests, warnings_reach_the_callback);
    tcase_add_test(tests, an_interrupted_workspace_does_no_more_work);
    tcase_add_loop_test(tests, a_timeout_ends_any_query_and_spoils_no_other, 0, 5);
    tcase_add_test(tests, a_value_that_a_timeout_cut_short_is_not_kept_as_missing);
    tcase_add_test(tests, threads_share_a_workspace);
    tcase_add_test(tests, the_nearest_name_is_suggested_only_if_it_is_near);
    tcase_add_loop_test(tests, lack_of_memory_gives_an_error_or_the_whole_result, 0, CALL_COUNT);
    tcase_add_loop_test(tests, lack_of_memory_while_links_change_gives_an_error_or_the_whole_result, 0, 2);
    return suite;
}

#include <stdio.h>

#include "base/file.h"
#include "source/duckdb/appender.h"
#include "source/duckdb/rows.h"
#include "source/duckdb/wide.h"
#include "unit/unit.h"

#define NINES "99999999999999999999999999999999999999"

static bool read_wide(const char *text, unsigned width, unsigned scale, DuckHugeint *out) {
    LavNumeral numeral;
    ck_assert(lav_numeral_read(lav_str(text), &numeral));
    return lav_wide_read(&numeral, width, scale, out);
}

START_TEST(wide_numbers_keep_every_digit) {
    static const struct {
        const char *text;
        unsigned scale;
    } numbers[] = {{"0", 0}, {"-0.001", 3}, {"-18446744073709551616", 0}, {NINES, 0}, {"-0." NINES, 38}};
    char room[LAV_NUMBER_ROOM];
    DuckHugeint units;
    for (size_t i = 0; i < LAV_COUNT(numbers); i++) {
        ck_assert(read_wide(numbers[i].text, LAV_WIDE_DIGITS, numbers[i].scale, &units));
        ck_assert_str_eq(lav_str_copy(arena, lav_wide_write(units, numbers[i].scale, room)).data, numbers[i].text);
    }
    ck_assert(!read_wide("0.125", 9, 2, &units));
    ck_assert(!read_wide("100", 4, 2, &units));
}
END_TEST

static LavDuckConnection *connect_with(const char *sql) {
    LavError *err = NULL;
    DuckDatabase *database;
    LavDuckConnection *connection;
    ck_assert_ok(lav_duck_open(arena, (LavDuckSettings){0}, &database, &err), err);
    ck_assert_ok(lav_duck_connect(arena, database, NULL, &connection, &err), err);
    ck_assert_ok(lav_duck_exec(connection, sql, NULL, &err), err);
    return connection;
}

static const struct {
    const char *column;
    LavType type;
    const char *texts[6];
} kinds[] = {
    {"BIGINT", LAV_TYPE_INTEGER, {"0", "-9223372036854775808", "9223372036854775807"}},
    {"DECIMAL(4,2)", LAV_TYPE_DECIMAL, {"0.07", "-99.99", "12"}},
    {"DECIMAL(18,9)", LAV_TYPE_DECIMAL, {"0.1", "-123456789.123456789", "999999.999999999"}},
    {"DECIMAL(38,0)", LAV_TYPE_INTEGER, {"-1", "9223372036854775808", NINES}},
    {"DECIMAL(38,30)", LAV_TYPE_DECIMAL, {"7", "-0.25", "0.000000000000000000000000000001"}},
    {"DOUBLE", LAV_TYPE_DOUBLE, {"NaN", "-0", "0", "-INF", "5E-324"}},
    {"VARCHAR", LAV_TYPE_STRING, {"twelve bytes", "thirteen byte", "é"}},
};

/* Over several chunks, and with NULLs between. */
START_TEST(values_come_back_in_their_native_form) {
    enum { ROWS = 5000, PERIOD = LAV_COUNT(kinds[0].texts) };
    LavError *err = NULL;
    LavValue values[PERIOD] = {0};
    LavDuckAppender *appender;
    LavDuckRows *rows;
    const LavValue *row;
    for (size_t i = 0; kinds[_i].texts[i]; i++)
        ck_assert(
            lav_native_read(arena, lav_str(kinds[_i].texts[i]), lav_datatype_of(kinds[_i].type), NULL, 0, &values[i]));
    LavDuckConnection *connection = connect_with(lav_format(arena, "CREATE TEMP TABLE t (c %s)", kinds[_i].column));
    ck_assert_ok(lav_duck_appender(arena, connection, "temp", "t", &appender, &err), err);
    for (size_t i = 0; i < ROWS; i++) ck_assert_ok(lav_duck_append(appender, &values[i % PERIOD], &err), err);
    ck_assert_ok(lav_duck_flush(appender, &err), err);
    ck_assert_ok(lav_duck_select(arena, connection, "FROM t", 1, &rows, &err), err);
    size_t same = 0;
    for (size_t i = 0; lav_duck_next(rows, &row, &err) == LAV_OK && row; i++)
        same += row->kind == values[i % PERIOD].kind && lav_value_compare(*row, values[i % PERIOD]) == 0;
    ck_assert_uint_eq(same, ROWS);
}
END_TEST

START_TEST(a_value_is_never_rounded_to_fit) {
    LavError *err = NULL;
    LavDuckAppender *appender;
    LavDuckConnection *connection = connect_with("CREATE TEMP TABLE t (c DECIMAL(4,2))");
    ck_assert_ok(lav_duck_appender(arena, connection, "temp", "t", &appender, &err), err);
    ck_assert_int_ne(lav_duck_append(appender, &(LavValue){LAV_VALUE_REAL, .real = 0.125}, NULL), LAV_OK);
    ck_assert_int_ne(lav_duck_append(appender, &(LavValue){LAV_VALUE_INTEGER, .integer = 100}, NULL), LAV_OK);
}
END_TEST

START_TEST(a_failure_after_many_rows_is_no_end) {
    static const char sql[] = "SELECT CASE WHEN i < 900000 THEN i ELSE error('gone') END FROM range(1000000) t(i)";
    LavError *err = NULL;
    LavDuckRows *rows;
    const LavValue *row;
    size_t count = 0;
    ck_assert_ok(lav_duck_select(arena, connect_with("SET threads = 1"), sql, 1, &rows, &err), err);
    while (lav_duck_next(rows, &row, &err) == LAV_OK && row) count++;
    ck_assert_uint_gt(count, 0);
    ck_assert_contains(unit_errors(err), "gone");
}
END_TEST

START_TEST(no_extension_is_fetched_for_a_query) {
    LavError *err = NULL;
    ck_assert_int_eq(lav_duck_exec(connect_with("SELECT 1"), "FROM sqlite_scan('a', 'b')", NULL, &err), LAV_ERR_ENGINE);
    ck_assert_contains(unit_errors(err), "is not in the catalog");
}
END_TEST

START_TEST(the_unsound_optimizers_are_off) {
    static const char sql[] = "SELECT current_setting('disabled_optimizers')";
    static const char *const names[] = {"join_filter_pushdown", "common_subplan", "window_self_join",
                                        "top_n_window_elimination"};
    LavError *err = NULL;
    LavDuckRows *rows;
    const LavValue *row;
    ck_assert_ok(lav_duck_select(arena, connect_with("SELECT 1"), sql, 1, &rows, &err), err);
    ck_assert_ok(lav_duck_next(rows, &row, &err), err);
    for (size_t i = 0; i < LAV_COUNT(names); i++) ck_assert_contains(lav_str_copy(arena, row->bytes).data, names[i]);
}
END_TEST

/* Lack of memory */

static void write_books(void) {
    LavBuf rows = {0};
    lav_buf_puts(&rows, "isbn,price\nx,n/a\n");
    for (int i = 0; i < 2000; i++) lav_buf_printf(&rows, "%d,%d.5\n", i, i % 3);
    unit_write("shop/wrappers/books.csv", lav_buf_finish(&rows, arena));
    unit_write("shop/ontologies/shop.ttl", "@prefix : <urn:x:> . :Book a G:Concept ; G:hasFeature :isbn, :price ."
                                           ":isbn rdfs:subClassOf sc:identifier . :price rdfs:range xsd:decimal .");
    unit_write("shop/wrappers/books.trig",
               "@prefix : <urn:x:> . :books a S:Wrapper ; lav:location 'books.csv' ; S:hasAttribute"
               "[ lav:name 'isbn' ; owl:sameAs :isbn ], [ lav:name 'price' ; owl:sameAs :price ] .");
}

static void forget_copies(void) {
    LavTexts paths = {0};
    ck_assert_int_eq(lav_list_files(arena, unit_path("shop/.lavish/cache/duckdb"), &paths, NULL), LAV_OK);
    LAV_EACH (path, paths) ck_assert_int_eq(remove(path), 0);
}

/* Whether the allocation failed. */
static bool sum_failing(LavWorkspace *workspace, long nth) {
    LavQueryOptions options = LAV_QUERY_OPTIONS_INIT;
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    char text[64] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    options.engine.kind = LAV_ENGINE_DUCKDB;
    LavStatus st = lav_query_new(workspace, "SELECT (SUM(?p) AS ?s) { ?b :price ?p }", NULL, &options, &query, NULL);
    lav_fail_allocation(nth);
    if (st == LAV_OK) st = lav_query_run(query, &rows, NULL);
    if (st == LAV_OK) st = lav_rows_write(rows, LAV_FORMAT_CSV, out, NULL);
    bool failed = lav_fail_allocation(0);
    lav_rows_free(rows);
    lav_query_free(query);
    fclose(out);
    ck_assert_msg(st == LAV_OK || (failed && st == LAV_ERR_NOMEM), "allocation %ld gave status %d", nth, st);
    if (st == LAV_OK) ck_assert_str_eq(text, "s\r\n2999\r\n");
    return failed;
}

/* With copies and without, from the cache and from files. Making one is slow, so LAV_STEP=1 is not the default. */
START_TEST(lack_of_memory_gives_an_error_or_the_whole_answer) {
    LavError *err = NULL;
    LavWorkspace *workspace;
    bool is_cold = _i & 1;
    const char *given = getenv("LAV_STEP");
    long step = given ? strtol(given, NULL, 10) : is_cold ? 23 : 3, nth = 1;
    setenv("LAVISH_IN_PLACE_BYTES", _i & 2 ? "0" : "1000000", true);
    write_books();
    ck_assert_ok(lav_workspace_open(unit_path("shop"), NULL, &workspace, &err), err);
    sum_failing(workspace, 0);
    do {
        if (is_cold) forget_copies();
    } while (sum_failing(workspace, nth += step));
    ck_assert_int_gt(nth, 100);
    lav_workspace_free(workspace);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("duckdb");
    tcase_add_test(unit_case(suite, "wide"), wide_numbers_keep_every_digit);
    if (!getenv("LAVISH_DUCKDB")) {
        puts("DuckDB's own cases are skipped: LAVISH_DUCKDB is not set");
        return suite;
    }
    TCase *engine = unit_case(suite, "engine");
    tcase_add_loop_test(engine, values_come_back_in_their_native_form, 0, LAV_COUNT(kinds));
    tcase_add_test(engine, a_value_is_never_rounded_to_fit);
    tcase_add_test(engine, a_failure_after_many_rows_is_no_end);
    tcase_add_test(engine, no_extension_is_fetched_for_a_query);
    tcase_add_test(engine, the_unsound_optimizers_are_off);
    tcase_add_loop_test(engine, lack_of_memory_gives_an_error_or_the_whole_answer, 0, 4);
    return suite;
}

#include <sqlite3.h>
#include <unistd.h>

#include "unit/source/reading.h"

#define PEOPLE "CREATE TABLE people (id INTEGER, \"Full Name\" TEXT); INSERT INTO people VALUES (1, 'Ann'), (2, NULL);"

static sqlite3 *connection(const char *name, const char *sql) {
    sqlite3 *db = NULL;
    ck_assert_int_eq(sqlite3_open(unit_path(name), &db), SQLITE_OK);
    ck_assert_msg(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
    return db;
}

static LavDocument locate(const char *location) {
    LavDocuments documents = {0};
    LavError *err = NULL;
    ck_assert_ok(lav_source_locate(arena, location, unit_path("."), LAV_NOWHERE, &documents, &err), err);
    return documents.items[0];
}

static LavDocument database(const char *sql) {
    sqlite3_close(connection("a.db", sql));
    return locate("sqlite:a.db");
}

START_TEST(records_are_a_table_a_view_or_a_query) {
    LavDocument db = database(PEOPLE "CREATE VIEW \"select \"\"1\"\"\" AS SELECT id + 1 AS id FROM people");
    ck_assert_str_eq(rows(db, "People", "full name & ID & age?"), "Ann|1|;-|2|;");
    ck_assert_str_eq(rows(db, "select \"1\"", "id"), "2;3;");
    ck_assert_str_eq(rows(db, " -- all\n/**/select max(id) AS n FROM people; -- done\n;", "n"), "2;");
    ck_assert_str_eq(rows(db, "WITH t(n) AS (VALUES (7)) SELECT * FROM t", "n"), "7;");
    ck_assert_str_eq(lines(db, "people", "id"), "1;2;");
    ck_assert_contains(rows(db, NULL, "id"), "a.db has 2 tables");
}
END_TEST

START_TEST(the_content_tells_a_database_and_its_only_table_needs_no_name) {
    sqlite3_close(connection("people.csv", PEOPLE));
    ck_assert_str_eq(rows(locate("people.csv"), NULL, "id"), "1;2;");
    unit_write("text.db", "id,name\n1,Ann\n");
    ck_assert_contains(rows(locate("sqlite:text.db"), "t", "id"), "cannot read it as a SQLite database");
}
END_TEST

START_TEST(values_have_their_natural_lexical_forms) {
    LavDocument db =
        database("CREATE TABLE t (i BIGINT, r REAL, d DECIMAL(9,2), b BOOLEAN, t TIMESTAMP, x BLOB, s TEXT);"
                 "INSERT INTO t VALUES (9007199254740993, 0.1 + 0.2, 1e-7, 1, '2009-10-10 12:12:22',"
                 "x'00fF', ' 007 '), ('n/a', 9e999, 2, 0, 'last Monday or so', x'', '')");
    ck_assert_str_eq(rows(db, "t", "i & r & d & b & t & x & s"),
                     "9007199254740993|0.30000000000000004|0.0000001|true|2009-10-10T12:12:22|00FF| 007 ;"
                     "n/a|INF|2|false|last Monday or so|-|-;");
    ck_assert_contains(rows(db, "SELECT CAST(x'ff' AS TEXT) AS s", "s"), "a.db:1: error: the text is not valid UTF-8");
}
END_TEST

START_TEST(a_type_is_the_declared_one_or_else_that_of_the_values) {
    LavDocument db = database("CREATE TABLE t (a varchar(5), b date, c, d, e); INSERT INTO t VALUES (1, NULL, 1, 1, 1),"
                              "(2, NULL, 2, 2.5, 'x')");
    static const char *const expected[] = {"#string", "#date", "#integer", "#double", "#string"};
    LavSelection wanted = selection("t", "a & b & c & d & e");
    LavField fields[LAV_COUNT(expected)];
    LavProbe probe;
    LavError *err = NULL;
    ck_assert_ok(lav_source_describe(arena, &db, &wanted, NULL, &probe, fields, &err), err);
    for (size_t i = 0; i < LAV_COUNT(expected); i++)
        ck_assert_str_eq(strchr(lav_natural_datatype(fields[i].naturals), '#'), expected[i]);
}
END_TEST

START_TEST(only_one_select_runs) {
    LavDocument db = database(PEOPLE);
    ck_assert_contains(rows(db, "SELECT * FROM people; DROP TABLE people", "id"), "more than one statement");
    ck_assert_contains(rows(db, "WITH t AS (SELECT 1) DELETE FROM people RETURNING id", "id"), "would change");
    ck_assert_contains(rows(db, "SELECT ?1 AS id", "id"), "has a parameter");
    ck_assert_contains(rows(db, "SELECT id FORM people", "id"), "syntax error");
    ck_assert_contains(rows(db, "SELECT id, 1 AS id FROM people", "id"), "2 columns are named \"id\"");
    ck_assert_str_eq(fit(db, "DELETE FROM people", "id"), "no path");
    ck_assert_str_eq(fit(db, "PRAGMA user_version", "user_version"), "no path");
    ck_assert_str_eq(rows(db, "people", "id"), "1;2;");
}
END_TEST

START_TEST(what_is_gone_does_not_fit_and_is_never_read_as_nothing) {
    LavDocument db = database(PEOPLE);
    ck_assert_str_eq(fit(db, "people", "id & name"), "10");
    ck_assert_str_eq(unread(db, "people", "id & name"), "Full Name;");
    ck_assert_str_eq(fit(db, "staff", "id"), "no path");
    ck_assert_str_eq(unread(db, "staff", "id"), "people;");
    ck_assert_str_eq(fit(db, "SELECT * FROM people WHERE 0", "id"), "no records");
    ck_assert_str_eq(fit(db, "SELECT \"nmae\" AS name FROM people", "name"), "no path");
    ck_assert_contains(rows(db, "SELECT \"nmae\" AS name FROM people", "name"), "has no column \"nmae\"");
    ck_assert_contains(rows(db, "people", "name"), "no column \"name\"");
}
END_TEST

START_TEST(a_change_in_the_log_changes_the_stamp_and_reading_does_not) {
    LavDocument closed = database("PRAGMA journal_mode = WAL;" PEOPLE);
    ck_assert_str_eq(rows(closed, "people", "id"), "1;2;");
    ck_assert_uint_eq(locate("sqlite:a.db").stamp, closed.stamp);
    sqlite3 *writer = connection("a.db", "INSERT INTO people VALUES (3, 'Cy')");
    LavDocument open = locate("sqlite:a.db");
    ck_assert_uint_ne(open.stamp, closed.stamp);
    ck_assert_str_eq(rows(open, "people", "id"), "1;2;3;");
    ck_assert_uint_eq(locate("sqlite:a.db").stamp, open.stamp);
    sqlite3_close(writer);
    ck_assert_str_eq(rows(open, "people", "id"), "1;2;3;");
}
END_TEST

static void meddle(sqlite3_context *context, int count, sqlite3_value **values) {
    sqlite3 *writer;
    (void)count, (void)values;
    sqlite3_open_v2(unit_path("a.db"), &writer, SQLITE_OPEN_READWRITE, "unix-none"); /* which heeds no lock */
    const char *sql = "PRAGMA locking_mode = EXCLUSIVE; INSERT INTO people VALUES (3, zeroblob(9000))";
    sqlite3_result_int(context, sqlite3_exec(writer, sql, NULL, NULL, NULL));
    sqlite3_close(writer);
}

static int add_meddle(sqlite3 *db, char **message, const sqlite3_api_routines *api) {
    (void)message, (void)api;
    return sqlite3_create_function(db, "meddle", 0, SQLITE_UTF8, NULL, meddle, NULL, NULL);
}

START_TEST(a_change_that_no_lock_kept_out_is_an_error) {
    LavDocument db = database(_i ? "PRAGMA journal_mode = WAL;" PEOPLE : PEOPLE);
    sqlite3_auto_extension((void (*)(void))add_meddle);
    const char *read = rows(db, "SELECT meddle() AS id FROM people WHERE id = 1", "id");
    sqlite3_reset_auto_extension();
    ck_assert_contains(read, "changed while it was being read");
}
END_TEST

START_TEST(no_cut_of_a_database_passes_for_whole) {
    for (off_t size = (off_t)database("PRAGMA page_size = 512;" PEOPLE).size - 1; size > 1; size -= 73) {
        ck_assert_int_eq(truncate(unit_path("a.db"), size), 0);
        ck_assert_contains(rows(locate("sqlite:a.db"), "people", "id"), "a.db: error: ");
    }
}
END_TEST

START_TEST(an_interrupt_stops_an_endless_query) {
    LavDocument db = database(PEOPLE);
    LavSelection wanted =
        selection("WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT max(n) FROM t", "n");
    LavMonitor monitor = {.interrupted = true};
    LavProbe probe;
    ck_assert_int_eq(lav_source_probe(arena, &db, &wanted, false, &monitor, &probe, NULL), LAV_ERR_INTERRUPTED);
}
END_TEST

START_TEST(any_allocation_may_fail) {
    LavDocument db =
        database("CREATE TABLE t (a, b TIMESTAMP); INSERT INTO t VALUES (1.5, '2020-01-01 10:00:00'), (x'01', 1)");
    LavSelection wanted = selection("t", "a & b");
    bool failed = true;
    for (long nth = 1; failed; nth++) {
        LavArena *scratch = lav_arena_new();
        LavField fields[2];
        LavProbe probe;
        lav_fail_allocation(nth);
        LavStatus status = lav_source_describe(scratch, &db, &wanted, NULL, &probe, fields, NULL);
        failed = lav_fail_allocation(0);
        ck_assert_msg(status == (failed ? LAV_ERR_NOMEM : LAV_OK), "allocation %ld: status %d", nth, status);
        lav_arena_free(scratch);
    }
}
END_TEST

void add_sqlite_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "sqlite");
    tcase_add_test(tests, records_are_a_table_a_view_or_a_query);
    tcase_add_test(tests, the_content_tells_a_database_and_its_only_table_needs_no_name);
    tcase_add_test(tests, values_have_their_natural_lexical_forms);
    tcase_add_test(tests, a_type_is_the_declared_one_or_else_that_of_the_values);
    tcase_add_test(tests, only_one_select_runs);
    tcase_add_test(tests, what_is_gone_does_not_fit_and_is_never_read_as_nothing);
    tcase_add_test(tests, a_change_in_the_log_changes_the_stamp_and_reading_does_not);
    tcase_add_loop_test(tests, a_change_that_no_lock_kept_out_is_an_error, 0, 2);
    tcase_add_test(tests, no_cut_of_a_database_passes_for_whole);
    tcase_add_test(tests, an_interrupt_stops_an_endless_query);
    tcase_add_test(tests, any_allocation_may_fail);
}

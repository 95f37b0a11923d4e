#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "unit/load/load.h"

#define DATABASE ".lavish/cache/snapshots.db"
#define MANY_ROWS "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100000) SELECT i FROM n"

static void change(LavCache *cache, const char *sql) {
    LavError *err = NULL;
    ck_assert_ok(lav_cache_write(cache, &err), err);
    run_sql(cache, sql);
    ck_assert_ok(lav_cache_read(cache, &err), err);
}

static void change_once(const char *sql) {
    LavCache *cache = open_cache(NULL);
    change(cache, sql);
    lav_cache_close(cache);
}

static const char *select_once(const char *sql) {
    LavCache *cache = open_cache(NULL);
    const char *rows = select_rows(cache, sql);
    lav_cache_close(cache);
    return rows;
}

START_TEST(it_keeps_what_is_committed_and_hides_from_git) {
    LavError *err = NULL;
    LavCache *cache = open_cache(NULL);
    ck_assert_ok(lav_cache_write(cache, &err), err);
    run_sql(cache, "CREATE TABLE t(x); INSERT INTO t VALUES (1)");
    ck_assert_ok(lav_cache_commit(cache, &err), err);
    ck_assert(lav_cache_is_writer(cache));
    run_sql(cache, "INSERT INTO t VALUES (2)");
    lav_cache_close(cache);
    ck_assert_str_eq(select_once("SELECT x FROM t"), "1\n");

    LavStr ignore;
    ck_assert_ok(lav_file_read(arena, unit_path(".lavish/.gitignore"), &ignore, &err), err);
    ck_assert_str_eq(ignore.data, "*\n");
}

START_TEST(a_reader_sees_one_state_and_is_not_held_up) {
    LavError *err = NULL;
    change_once("CREATE TABLE t(x); INSERT INTO t VALUES (1)");
    LavCache *writer = open_cache(NULL);
    ck_assert_ok(lav_cache_write(writer, &err), err);
    run_sql(writer, "UPDATE t SET x = 2");
    LavCache *reader = open_cache(NULL);
    ck_assert_ok(lav_cache_read(writer, &err), err);
    ck_assert_str_eq(select_rows(reader, "SELECT x FROM t"), "1\n");

    change(reader, "UPDATE t SET x = x + 1");
    ck_assert_str_eq(select_rows(reader, "SELECT x FROM t"), "3\n");
    ck_assert_str_eq(select_rows(writer, "SELECT x FROM t"), "2\n");
    lav_cache_close(reader);
    lav_cache_close(writer);
}

START_TEST(reading_writes_nothing) {
    static const char *const files[] = {DATABASE, DATABASE "-wal", ".lavish/cache", ".lavish"};
    change_once("CREATE TABLE t(x)");
    for (size_t i = 0; i < LAV_COUNT(files); i++)
        ck_assert_int_eq(utimensat(AT_FDCWD, unit_path(files[i]), (struct timespec[2]){{0}}, 0), 0);
    select_once("SELECT * FROM t");
    for (size_t i = 0; i < LAV_COUNT(files); i++) {
        struct stat info;
        ck_assert_int_eq(stat(unit_path(files[i]), &info), 0);
        ck_assert_msg(info.st_mtime == 0, "%s was written", files[i]);
    }
}

static void interrupt(void *monitor, const char *task, uint64_t done, uint64_t total) {
    (void)task, (void)done, (void)total;
    ((LavMonitor *)monitor)->interrupted = true;
}

START_TEST(waiting_for_the_writer_shows_progress_and_can_be_interrupted) {
    LavError *err = NULL;
    LavMonitor monitor = {.on_progress = interrupt, .context = &monitor};
    LavCache *first = open_cache(NULL), *second = open_cache(&monitor);
    ck_assert_ok(lav_cache_write(first, &err), err);
    ck_assert_ok(lav_cache_commit(first, &err), err);
    ck_assert_int_eq(lav_cache_write(second, NULL), LAV_ERR_INTERRUPTED);
    ck_assert(!lav_cache_is_writer(second));
    lav_cache_close(first);
    monitor.interrupted = false;
    change(second, "CREATE TABLE t(x)");
    lav_cache_close(second);
}

START_TEST(a_long_statement_shows_progress_and_can_be_interrupted) {
    LavMonitor monitor = {.on_progress = interrupt, .context = &monitor};
    LavCache *cache = open_cache(&monitor);
    ck_assert_int_eq(lav_db_exec(lav_cache_db(cache), MANY_ROWS, NULL), LAV_ERR_INTERRUPTED);
    lav_cache_close(cache);
}

START_TEST(a_failed_change_leaves_the_rest_of_the_transaction) {
    LavError *err = NULL;
    LavCache *cache = open_cache(NULL);
    ck_assert_ok(lav_cache_write(cache, &err), err);
    run_sql(cache, "CREATE TABLE kept(x)");
    ck_assert_ok(lav_cache_begin_change(cache, &err), err);
    run_sql(cache, "CREATE TABLE undone(x)");
    ck_assert_int_eq(lav_cache_end_change(cache, LAV_ERR_SOURCE, NULL), LAV_ERR_SOURCE);
    ck_assert_str_eq(select_rows(cache, "SELECT name FROM sqlite_schema"), "kept\n");
    lav_cache_close(cache);
}

START_TEST(a_damaged_or_foreign_file_is_made_again) {
    change_once("CREATE TABLE t AS " MANY_ROWS);
    if (_i == 0) unit_write(DATABASE, "This is not a database, though it is long enough to be taken for one.");
    if (_i == 1) ck_assert_int_eq(truncate(unit_path(DATABASE), 20000), 0);
    if (_i == 2) ck_assert_int_eq(truncate(unit_path(DATABASE), 0), 0);
    if (_i == 3) change_once("PRAGMA user_version = 9999");
    ck_assert_str_eq(select_once("SELECT name FROM sqlite_schema"), "");
    change_once("CREATE TABLE t(x)");
}

START_TEST(damage_met_later_says_what_to_delete) {
    change_once("CREATE TABLE t AS " MANY_ROWS);
    int fd = open(unit_path(DATABASE), O_WRONLY);
    ck_assert_int_eq(pwrite(fd, "garbage!", 8, 1 << 16), 8);
    close(fd);
    LavError *err = NULL;
    LavCache *cache = open_cache(NULL);
    ck_assert_int_eq(lav_db_exec(lav_cache_db(cache), "SELECT sum(i) FROM t", &err), LAV_ERR_ENGINE);
    const char *text = unit_errors(err);
    ck_assert_contains(text, "snapshots.db: error: the cache is damaged");
    ck_assert_contains(text, "hint: Delete the folder");
    lav_cache_close(cache);
}

static const char *cache_path(void) {
    LavCache *cache = open_cache(NULL);
    const char *path = lav_strdup(arena, lav_cache_path(cache));
    lav_cache_close(cache);
    return path;
}

/* A file in the way stops root too, as permissions would not. */
START_TEST(a_workspace_that_cannot_be_written_caches_elsewhere) {
    const char *blocked = unit_write(".lavish", "");
    setenv("TMPDIR", unit_path("."), 1);
    setenv("HOME", unit_path("home"), 1);
    setenv("XDG_CACHE_HOME", unit_path("xdg"), 1);
    ck_assert_contains(cache_path(), unit_path("xdg/lavish/"));
    unsetenv("XDG_CACHE_HOME");
    ck_assert_contains(cache_path(), unit_path("home/.cache/lavish/"));
    setenv("HOME", blocked, 1);
    const char *private = unit_path(lav_format(arena, "./lavish-%lu", (unsigned long)geteuid()));
    ck_assert_contains(cache_path(), private);

    LavError *err = NULL;
    LavCache *cache;
    ck_assert_int_eq(chmod(private, 0777), 0);
    ck_assert_int_eq(lav_cache_open(unit_path("."), NULL, &cache, &err), LAV_ERR_IO);
    ck_assert_contains(unit_errors(err), "XDG_CACHE_HOME");
}

START_TEST(a_scratch_cache_leaves_nothing_behind) {
    LavError *err = NULL;
    LavCache *cache;
    setenv("TMPDIR", unit_path("."), 1);
    ck_assert_ok(lav_cache_open_scratch(NULL, &cache, &err), err);
    const char *folder = lav_path_folder(arena, lav_cache_path(cache));
    change(cache, "CREATE TABLE t AS " MANY_ROWS);
    sqlite3 *second;
    ck_assert_ok(lav_cache_connect(cache, &second, &err), err);
    ck_assert_ok(lav_db_exec(second, "SELECT max(i) FROM t", &err), err);
    sqlite3_close(second);
    ck_assert(lav_is_folder(folder));
    lav_cache_close(cache);
    ck_assert(!lav_is_folder(folder));
}

static void count_to_twenty(void) {
    for (int i = 0; i < 20; i++) change_once("CREATE TABLE IF NOT EXISTS t(x); INSERT INTO t SELECT count(*) FROM t");
}

START_TEST(processes_create_and_change_it_at_once) {
    if (_i) unit_write(DATABASE, "This is not a database, so each of them will want to make it again.");
    pid_t processes[4];
    for (size_t i = 0; i < LAV_COUNT(processes); i++) processes[i] = start_process(count_to_twenty);
    for (size_t i = 0; i < LAV_COUNT(processes); i++) assert_process_succeeds(processes[i]);
    ck_assert_str_eq(select_once("SELECT count(DISTINCT x), max(x) FROM t"), "80|79\n");
}

static void die_while_writing(void) {
    LavError *err = NULL;
    LavCache *cache = open_cache(NULL);
    ck_assert_ok(lav_cache_write(cache, &err), err);
    run_sql(cache, "CREATE TABLE t AS SELECT 1 AS x");
    ck_assert_ok(lav_cache_commit(cache, &err), err);
    run_sql(cache, "INSERT INTO t " MANY_ROWS);
    sqlite3_db_cacheflush(lav_cache_db(cache));
    raise(SIGKILL);
}

START_TEST(a_killed_writer_leaves_its_last_commit) {
    ck_assert_int_gt(waitpid(start_process(die_while_writing), NULL, 0), 0);
    change_once("INSERT INTO t VALUES (2)");
    ck_assert_str_eq(select_once("SELECT x FROM t"), "1\n2\n");
}

void add_cache_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "cache");
    tcase_add_test(tests, it_keeps_what_is_committed_and_hides_from_git);
    tcase_add_test(tests, a_reader_sees_one_state_and_is_not_held_up);
    tcase_add_test(tests, reading_writes_nothing);
    tcase_add_test(tests, waiting_for_the_writer_shows_progress_and_can_be_interrupted);
    tcase_add_test(tests, a_long_statement_shows_progress_and_can_be_interrupted);
    tcase_add_test(tests, a_failed_change_leaves_the_rest_of_the_transaction);
    tcase_add_loop_test(tests, a_damaged_or_foreign_file_is_made_again, 0, 4);
    tcase_add_test(tests, damage_met_later_says_what_to_delete);
    tcase_add_test(tests, a_workspace_that_cannot_be_written_caches_elsewhere);
    tcase_add_test(tests, a_scratch_cache_leaves_nothing_behind);
    tcase_add_loop_test(tests, processes_create_and_change_it_at_once, 0, 2);
    tcase_add_test(tests, a_killed_writer_leaves_its_last_commit);
}

#include "unit/load/load.h"

#include <sys/wait.h>
#include <unistd.h>

LavCache *open_cache(const LavMonitor *monitor) {
    LavError *err = NULL;
    LavCache *cache;
    ck_assert_ok(lav_cache_open(unit_path("."), monitor, &cache, &err), err);
    return cache;
}

void run_sql(LavCache *cache, const char *sql) {
    LavError *err = NULL;
    ck_assert_ok(lav_db_exec(lav_cache_db(cache), sql, &err), err);
}

static int add_row(void *text, int count, char **values, char **names) {
    (void)names;
    for (int i = 0; i < count; i++)
        lav_buf_printf(text, "%s%c", values[i] ? values[i] : "-", i + 1 < count ? '|' : '\n');
    return 0;
}

const char *select_rows(LavCache *cache, const char *sql) {
    LavBuf text = {0};
    sqlite3 *db = lav_cache_db(cache);
    if (sqlite3_exec(db, sql, add_row, &text, NULL) != SQLITE_OK) ck_abort_msg("%s: %s", sql, sqlite3_errmsg(db));
    return lav_buf_finish(&text, arena);
}

pid_t start_process(void (*work)(void)) {
    pid_t process = check_fork();
    ck_assert_int_ge(process, 0);
    if (process) return process;
    work();
    _exit(EXIT_SUCCESS);
}

void assert_process_succeeds(pid_t process) {
    int status;
    ck_assert_int_eq(waitpid(process, &status, 0), process);
    ck_assert_int_eq(status, 0);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("load");
    add_cache_tests(suite);
    add_pipe_tests(suite);
    add_value_tests(suite);
    add_spelling_tests(suite);
    add_text_tests(suite);
    add_row_tests(suite);
    add_release_tests(suite);
    add_stream_tests(suite);
    add_snapshot_tests(suite);
    return suite;
}

#include "engine/load/pipe.h"
#include "unit/load/load.h"

typedef struct {
    int64_t rows; /* negative: without end */
    size_t text_length;
    bool fails;
} Numbers;

static LavValue integer(int64_t number) {
    return (LavValue){.kind = LAV_VALUE_INTEGER, .integer = number};
}

/* Every number goes to the first target, and every thousandth to the second. */
static LavStatus send_numbers(void *context, LavPipe *pipe, LavError **err) {
    static char text[1 << 20];
    const Numbers *numbers = context;
    for (int64_t i = 0; i != numbers->rows; i++) {
        memset(text, 'a' + (int)(i % 26), numbers->text_length);
        LavValue row[] = {integer(i), {.kind = LAV_VALUE_TEXT, .bytes = {text, numbers->text_length}}};
        LAV_TRY(lav_pipe_send(pipe, 0, row));
        if (i % 1000 == 0) LAV_TRY(lav_pipe_send(pipe, 1, row));
        lav_pipe_progress(pipe, (uint64_t)i);
    }
    return numbers->fails ? lav_fail(err, LAV_ERR_SOURCE, LAV_NOWHERE, NULL, "out of numbers") : LAV_OK;
}

static LavCache *with_tables(const LavMonitor *monitor, const char *constraint) {
    LavError *err = NULL;
    LavCache *cache = open_cache(monitor);
    ck_assert_ok(lav_cache_write(cache, &err), err);
    run_sql(cache, lav_format(arena, "CREATE TABLE bulk(n %s, t); CREATE TABLE [a\"side](n)", constraint));
    return cache;
}

static LavStatus pipe_numbers(LavCache *cache, Numbers numbers, LavError **err) {
    LavPipeTarget targets[] = {{"bulk", 2}, {"a\"side", 1}};
    LavPipeJob job = {targets, LAV_COUNT(targets), "counting", 0, send_numbers, .context = &numbers};
    return lav_pipe_run(cache, &job, err);
}

START_TEST(rows_arrive_in_order_at_their_targets) {
    LavError *err = NULL;
    LavCache *cache = with_tables(NULL, "");
    ck_assert_ok(pipe_numbers(cache, (Numbers){.rows = 100000, .text_length = 1}, &err), err);
    ck_assert_str_eq(select_rows(cache, "SELECT count(*) FROM bulk WHERE n = rowid - 1 AND t = char(97 + n % 26)"),
                     "100000\n");
    ck_assert_str_eq(select_rows(cache, "SELECT count(*), max(n) FROM [a\"side]"), "100|99000\n");
    lav_cache_close(cache);
}

START_TEST(a_row_may_be_larger_than_a_batch) {
    LavError *err = NULL;
    LavCache *cache = with_tables(NULL, "");
    ck_assert_ok(pipe_numbers(cache, (Numbers){.rows = 5, .text_length = 1000000}, &err), err);
    ck_assert_str_eq(select_rows(cache, "SELECT sum(length(t)), max(substr(t, -1)) FROM bulk"), "5000000|e\n");
    lav_cache_close(cache);
}

static LavStatus send_every_kind(void *context, LavPipe *pipe, LavError **err) {
    (void)context, (void)err;
    LavValue values[] = {
        {.kind = LAV_VALUE_NULL}, integer(INT64_MIN),       {.kind = LAV_VALUE_REAL, .real = 0.5},
        {.kind = LAV_VALUE_TEXT}, {.kind = LAV_VALUE_BLOB}, {.kind = LAV_VALUE_BLOB, .bytes = LAV_STR("\0a")}};
    for (size_t i = 0; i < LAV_COUNT(values); i++) LAV_TRY(lav_pipe_send(pipe, 0, &values[i]));
    return LAV_OK;
}

START_TEST(values_keep_their_kind) {
    LavError *err = NULL;
    LavCache *cache = with_tables(NULL, "");
    LavPipeJob job = {.targets = &(LavPipeTarget){"a\"side", 1}, .target_count = 1, .produce = send_every_kind};
    ck_assert_ok(lav_pipe_run(cache, &job, &err), err);
    ck_assert_str_eq(select_rows(cache, "SELECT quote(n) FROM [a\"side]"),
                     "NULL\n-9223372036854775808\n0.5\n''\nX''\nX'0061'\n");
    lav_cache_close(cache);
}

START_TEST(the_producers_error_is_returned) {
    LavError *err = NULL;
    LavCache *cache = with_tables(NULL, "");
    ck_assert_int_eq(pipe_numbers(cache, (Numbers){.rows = 10000, .fails = true}, &err), LAV_ERR_SOURCE);
    ck_assert_str_eq(unit_errors(err), "error: out of numbers\n");
    lav_cache_close(cache);
}

START_TEST(a_failed_insert_stops_the_producer) {
    LavError *err = NULL;
    LavCache *cache = with_tables(NULL, "CHECK (n < 50000)");
    ck_assert_int_eq(pipe_numbers(cache, (Numbers){.rows = -1}, &err), LAV_ERR_ENGINE);
    ck_assert_contains(unit_errors(err), "CHECK constraint failed");
    lav_cache_close(cache);
}

static void interrupt_later(void *monitor, const char *task, uint64_t done, uint64_t total) {
    (void)total;
    ck_assert_str_eq(task, "counting");
    if (done > 50000) ((LavMonitor *)monitor)->interrupted = true;
}

START_TEST(an_interrupt_stops_both_sides) {
    LavError *err = NULL;
    LavMonitor monitor = {.on_progress = interrupt_later, .context = &monitor};
    LavCache *cache = with_tables(&monitor, "");
    ck_assert_int_eq(pipe_numbers(cache, (Numbers){.rows = -1}, &err), LAV_ERR_INTERRUPTED);
    ck_assert_str_eq(unit_errors(err), "error: interrupted\n");
    lav_cache_close(cache);
}

void add_pipe_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "pipe");
    tcase_add_test(tests, rows_arrive_in_order_at_their_targets);
    tcase_add_test(tests, a_row_may_be_larger_than_a_batch);
    tcase_add_test(tests, values_keep_their_kind);
    tcase_add_test(tests, the_producers_error_is_returned);
    tcase_add_test(tests, a_failed_insert_stops_the_producer);
    tcase_add_test(tests, an_interrupt_stops_both_sides);
}

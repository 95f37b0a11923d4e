#include <signal.h>
#include <sys/wait.h>

#include "unit/load/workspace.h"

/* A table of ids from `first` on. */
static const char *players(int first, int count) {
    LavBuf text = {0};
    lav_buf_puts(&text, "id,name\n");
    for (int i = first; i < first + count; i++) lav_buf_printf(&text, "%d,Player %d\n", i, i);
    return lav_buf_finish(&text, arena);
}

static void add_three_documents(void) {
    unit_write("a.csv", players(10, 2));
    unit_write("b.csv", players(20, 2));
    unit_write("c.csv", players(30, 1));
    add_wrapper("w", "*.csv", "", ID NAME);
}

/* Everything in the cache, as text. */
static const char *dump(LavCache *cache) {
    LavBuf text = {0};
    char *names = lav_strdup(arena, select_rows(cache, "SELECT name FROM sqlite_schema WHERE type = 'table'")), *rest;
    for (char *name = strtok_r(names, "\n", &rest); name; name = strtok_r(NULL, "\n", &rest))
        lav_buf_printf(&text, "%s\n%s", name, select_rows(cache, lav_format(arena, "SELECT * FROM [%s]", name)));
    return lav_buf_finish(&text, arena);
}

static LavStatus update_all(LavCache *cache, const LavModel *model, bool force, LavError **err) {
    LavSnapshot *snapshots = LAV_NEW_ARRAY(arena, LavSnapshot, model->wrappers.count);
    return lav_snapshots_update(arena, cache, model, model->wrappers, NULL, force, snapshots, err);
}

START_TEST(a_warm_update_only_reads) {
    add_three_documents();
    LavSnapshot cold = load("w"), warm = load("w");
    ck_assert_uint_eq(cold.documents_read, 3);
    ck_assert_uint_eq(warm.documents_read, 0);
    ck_assert_uint_eq(warm.documents, 3);
    ck_assert_uint_eq(warm.facts.rows, 5);
    ck_assert_uint_eq(warm.facts.generation, cold.facts.generation);

    LavError *err = NULL;
    const LavModel *model = read_model();
    LavCache *cache = open_cache(NULL);
    ck_assert_ok(update_all(cache, model, false, &err), err);
    ck_assert_ok(lav_snapshots_sweep(cache, model, &err), err);
    ck_assert(!lav_cache_is_writer(cache));
    lav_cache_close(cache);
}

START_TEST(only_documents_that_changed_are_touched) {
    add_three_documents();
    uint64_t before = load("w").facts.generation;
    unit_write("b.csv", players(25, 3));
    unit_write("d.csv", players(40, 1));
    LavSnapshot changed = load("w");
    ck_assert_uint_eq(changed.documents_read, 2);
    ck_assert_uint_ne(changed.facts.generation, before);
    ck_assert_str_eq(load_rows("w", "id"), "10\n11\n30\n25\n26\n27\n40\n");

    ck_assert_int_eq(remove(unit_path("b.csv")), 0);
    LavSnapshot vanished = load("w");
    ck_assert_uint_eq(vanished.documents_read, 0);
    ck_assert_uint_ne(vanished.facts.generation, changed.facts.generation);
    unit_write("d.csv", players(45, 2));
    ck_assert_str_eq(load_rows("w", "id"), "10\n11\n30\n45\n46\n");
    unit_write("a.csv", "");
    ck_assert_str_eq(load_rows("w", "id"), "30\n45\n46\n");
}

START_TEST(a_document_without_rows_leaves_the_generation) {
    add_three_documents();
    uint64_t before = load("w").facts.generation;
    unit_write("empty.csv", players(0, 0));
    ck_assert_uint_eq(load("w").facts.generation, before);
    ck_assert_int_eq(remove(unit_path("empty.csv")), 0);
    ck_assert_uint_eq(load("w").facts.generation, before);
}

START_TEST(a_changed_wrapper_is_read_again) {
    add_three_documents();
    load("w");
    add_wrapper("w", "*.csv", "lav:filter '?id > 20'", ID MAPS("tag", "lav:path 'name'"));
    ck_assert_uint_eq(load("w").documents_read, 3);
    ck_assert_str_eq(load_rows("w", "tag"), "Player 21\nPlayer 30\n");
}

START_TEST(force_reads_everything) {
    add_three_documents();
    load("w");
    LavError *err = NULL;
    LavSnapshot snapshot;
    const LavModel *model = read_model();
    LavCache *cache = open_cache(NULL);
    ck_assert_ok(lav_snapshots_update(arena, cache, model, model->wrappers, NULL, true, &snapshot, &err), err);
    ck_assert_uint_eq(snapshot.documents_read, 3);
    ck_assert_uint_eq(snapshot.facts.rows, 5);
    lav_cache_close(cache);
}

START_TEST(a_wrapper_that_is_swept_and_comes_back_has_a_new_generation) {
    add_three_documents();
    add_wrapper("other", "a.csv", "", ID);
    uint64_t before = load("w").facts.generation;
    load("other");
    ck_assert_int_eq(remove(unit_path("wrappers/w.trig")), 0);

    LavError *err = NULL;
    LavCache *cache = open_cache(NULL);
    ck_assert_ok(lav_snapshots_sweep(cache, read_model(), &err), err);
    ck_assert_ok(lav_cache_read(cache, &err), err);
    ck_assert_ptr_null(strstr(dump(cache), "b.csv"));
    ck_assert_ptr_null(strstr(dump(cache), "Player"));
    lav_cache_close(cache);

    ck_assert_uint_eq(load("other").documents_read, 0);
    add_wrapper("w", "*.csv", "", ID NAME);
    ck_assert_uint_gt(load("w").facts.generation, before);
}

START_TEST(a_truncated_document_leaves_every_snapshot_as_it_was) {
    add_three_documents();
    unit_write("z.json", "[{\"id\": 1}]");
    add_wrapper("z", "z.json", "", ID);
    LavError *err = NULL;
    const LavModel *model = read_model();
    LavCache *cache = open_cache(NULL);
    ck_assert_ok(update_all(cache, model, false, &err), err);
    const char *before = dump(cache);

    unit_write("a.csv", players(100, 20000));
    unit_write("z.json", "[{\"id\": 1},\n {\"id\": 2},\n {\"id");
    ck_assert_int_eq(update_all(cache, model, false, &err), LAV_ERR_SOURCE);
    ck_assert_contains(unit_errors(err), "z.json:3: error:");
    ck_assert_str_eq(dump(cache), before);
    lav_cache_close(cache);
}

static void interrupt_loading(void *monitor, const char *task, uint64_t done, uint64_t total) {
    (void)total;
    if (lav_same_text(task, "loading w") && done) ((LavMonitor *)monitor)->interrupted = true;
}

START_TEST(an_interrupt_leaves_the_snapshots_as_they_were) {
    add_three_documents();
    load("w");
    unit_write("a.csv", players(100, 50000));
    LavMonitor monitor = {.on_progress = interrupt_loading, .context = &monitor};
    LavCache *cache = open_cache(&monitor);
    const char *before = dump(cache);
    ck_assert_int_eq(update_all(cache, read_model(), false, NULL), LAV_ERR_INTERRUPTED);
    monitor.interrupted = false;
    ck_assert_str_eq(dump(cache), before);
    lav_cache_close(cache);
}

static void die_loading(void *context, const char *task, uint64_t done, uint64_t total) {
    (void)context;
    if (lav_same_text(task, "loading w") && done > total / 2) raise(SIGKILL);
}

static void load_and_die(void) {
    LavMonitor monitor = {.on_progress = die_loading};
    LavCache *cache = open_cache(&monitor);
    run_sql(cache, "PRAGMA cache_size = 4"); /* so that unfinished work reaches the disk */
    update_all(cache, read_model(), false, NULL);
}

START_TEST(a_load_that_was_killed_is_done_again) {
    add_three_documents();
    load("w");
    unit_write("a.csv", players(100, 50000));
    int status;
    ck_assert_int_gt(waitpid(start_process(load_and_die), &status, 0), 0);
    ck_assert(WIFSIGNALED(status));
    LavSnapshot snapshot = load("w");
    ck_assert_uint_eq(snapshot.documents_read, 1);
    ck_assert_uint_eq(snapshot.facts.rows, 50003);
}

/* Whatever the others do, the table is what the update said it is. */
static void query_and_refresh(void) {
    const LavModel *model = read_model();
    for (int i = 0; i < 12; i++) {
        LavError *err = NULL;
        LavSnapshot snapshot;
        LavCache *cache = open_cache(NULL);
        ck_assert_ok(lav_snapshots_update(arena, cache, model, model->wrappers, NULL, i % 3 == 2, &snapshot, &err),
                     err);
        ck_assert_ok(lav_cache_read(cache, &err), err);
        ck_assert_uint_eq(snapshot.facts.rows, 5003);
        const char *sql = lav_format(arena, "SELECT count(*), count(DISTINCT id) FROM [%s]", snapshot.wrapper->table);
        ck_assert_str_eq(select_rows(cache, sql), "5003|5003\n");
        lav_cache_close(cache);
    }
}

START_TEST(processes_query_and_refresh_at_once) {
    add_three_documents();
    unit_write("a.csv", players(100, 5000));
    pid_t processes[3];
    for (size_t i = 0; i < LAV_COUNT(processes); i++) processes[i] = start_process(query_and_refresh);
    for (size_t i = 0; i < LAV_COUNT(processes); i++) assert_process_succeeds(processes[i]);
}

/* Fails each allocation of an update in turn, each time starting from the committed state. */
static void fail_each_allocation(const LavModel *model, LavStatus expected) {
    const char *outcome = NULL;
    LavTexts survivors = {0};
    for (long nth = 1; !outcome; nth++) {
        LavArena *results = lav_arena_new();
        LavError *err = NULL;
        LavSnapshot snapshots[2];
        LavCache *cache = NULL;
        lav_fail_allocation(nth);
        LavStatus st = lav_cache_open(model->root, NULL, &cache, &err);
        if (st == LAV_OK)
            st = lav_snapshots_update(results, cache, model, model->wrappers, NULL, false, snapshots, &err);
        bool failed = lav_fail_allocation(0);
        ck_assert_msg(st == expected || (failed && st == LAV_ERR_NOMEM), "%ld: %s", nth, unit_errors(err));
        ck_assert((st == LAV_OK) == !err);
        if (st == expected) {
            const char *rows =
                select_rows(cache, lav_format(arena, "SELECT * FROM [%s]", model->wrappers.items[0]->table));
            LAV_PUSH(arena, &survivors, rows);
            if (!failed) outcome = rows;
        }
        lav_error_free(err);
        lav_cache_close(cache);
        lav_arena_free(results);
    }
    LAV_EACH (rows, survivors) ck_assert_str_eq(rows, outcome);
}

START_TEST(any_allocation_may_fail) {
    unit_write("a.json", "[{\"id\": 1}]");
    add_wrapper("w1", "*.json", "lav:missing '-' ; lav:when 'STRLEN(?_file) > 1' ; lav:filter '?id > 0'",
                ID MAPS("tag", "lav:optional true ; lav:recode ('a' 'A') ; lav:expr 'CONCAT(?value, ?id)'")
                    MAPS("goals", "lav:optional true ; lav:expr '?value * 2'") MAPS("match", "lav:expr '1'")
                        MAPS("city", "lav:expr '2'") MAPS("street", "lav:expr '3'"));
    add_wrapper("w2", "*.json", "", ID NAME);
    const LavModel *model = read_model();
    load("w1");
    unit_write("b.json",
               "[{\"id\": 2, \"tag\": [\"a\", \"-\", \"c\"], \"goals\": [\"x\", \"1,234\", \"0,25\", \"1.5\"]}]");
    fail_each_allocation(model, LAV_OK);
    load("w1");
    load("w2");
    fail_each_allocation(model, LAV_OK);
    unit_write("c.json", "[{\"other\": 1}]");
    fail_each_allocation(model, LAV_ERR_DRIFT);
}

START_TEST(any_allocation_for_a_stream_may_fail) {
    unit_write("s", "{\"id\": 1, \"at\": 1}\nbad\n{\"id\": 2, \"at\": 2, \"name\": \"Bo\"}\n{\"id\": 3}\n{");
    add_wrapper("w1", "s", "lav:time 'at' ; lav:window '1h' ; lav:when 'YEAR(?_time) > 1'", ID);
    add_wrapper("w2", "s", "lav:stream true", ID NAME);
    fail_each_allocation(read_model(), LAV_OK);
    load("w1");
    unit_write("s", "id,at\n1,1\nid,at,name\n2,2,Bo\nat,name\n3,Cy\n");
    fail_each_allocation(read_model(), LAV_ERR_DRIFT);
}

void add_snapshot_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "snapshots");
    tcase_add_test(tests, a_warm_update_only_reads);
    tcase_add_test(tests, only_documents_that_changed_are_touched);
    tcase_add_test(tests, a_document_without_rows_leaves_the_generation);
    tcase_add_test(tests, a_changed_wrapper_is_read_again);
    tcase_add_test(tests, force_reads_everything);
    tcase_add_test(tests, a_wrapper_that_is_swept_and_comes_back_has_a_new_generation);
    tcase_add_test(tests, a_truncated_document_leaves_every_snapshot_as_it_was);
    tcase_add_test(tests, an_interrupt_leaves_the_snapshots_as_they_were);
    tcase_add_test(tests, a_load_that_was_killed_is_done_again);
    tcase_add_test(tests, processes_query_and_refresh_at_once);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, any_allocation_for_a_stream_may_fail);
}

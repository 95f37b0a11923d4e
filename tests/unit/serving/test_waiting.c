/* Queries beside a writer, and beside each other. */
#include <pthread.h>
#include <sys/stat.h>

#include "engine/load/cache.h"
#include "unit/serving/serving.h"

#define PRICES "Book(price) order by ?price"
#define NOTES "SELECT ?note { ?book <urn:note> ?note }"
#define EARLIER "!the answer is from the rows as they were before a refresh that is under way"

static Manner eagerly(void) {
    Manner manner = USUALLY;
    manner.handle.never_waits = true;
    return manner;
}

static LavCache *open_cache(void) {
    LavCache *cache;
    LavError *err = NULL;
    ck_assert_ok(lav_cache_open(unit_path("."), NULL, &cache, &err), err);
    return cache;
}

static LavCache *start_writer(void) {
    LavCache *cache = open_cache();
    ck_assert_int_eq(lav_cache_write(cache, NULL), LAV_OK);
    return cache;
}

static int64_t count_in_cache(const char *pattern) {
    int64_t count;
    LavCache *cache = open_cache();
    const char *sql = lav_format(arena, "SELECT count(*) FROM sqlite_schema WHERE name GLOB '%s'", pattern);
    ck_assert_int_eq(lav_db_number(lav_cache_db(cache), sql, &count, NULL), LAV_OK);
    lav_cache_close(cache);
    return count;
}

static void refresh(LavWorkspace *shop) {
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_refresh(shop, false, false, NULL, &err), err);
}

static void write_notes(const char *note) {
    unit_write("wrappers/notes.trig", PREFIX "ex:notes a S:Wrapper ; lav:location 'notes.nt' .");
    unit_write("wrappers/notes.nt", lav_format(arena, "<urn:a> <urn:note> \"%s\" .\n", note));
}

START_TEST(beside_a_writer_the_earlier_rows_answer_with_a_warning) {
    write_shop();
    LavWorkspace *shop = open_shop();
    ask(shop, PRICES);
    LavCache *writer = start_writer();
    ck_assert_str_eq(ask_so(shop, PRICES, eagerly()), "6 30 200 ");
    unit_write("wrappers/2.csv", "isbn,cost\na,7\n");
    for (int i = 0; i < 3; i++) ck_assert_str_eq(ask_so(shop, PRICES, eagerly()), "6 30 200 " EARLIER);
    lav_cache_close(writer); /* without a commit, so that the notes stay */
    ck_assert_str_eq(ask_so(shop, PRICES, eagerly()), "7 30 200 ");
    lav_workspace_free(shop);
}
END_TEST

static void stop_when_waiting(void *context, const char *task, uint64_t done, uint64_t total) {
    (void)done, (void)total;
    if (task && strstr(task, "waiting")) lav_workspace_interrupt(*(LavWorkspace **)context);
}

static bool waits(bool never_waits) {
    LavWorkspace *shop;
    LavQuery *query;
    LavRows *rows;
    LavWorkspaceOptions opts = LAV_WORKSPACE_OPTIONS_INIT;
    opts.never_waits = never_waits;
    opts.on_progress = stop_when_waiting;
    opts.context = (void *)&shop;
    ck_assert_int_eq(lav_workspace_open(unit_path("."), &opts, &shop, NULL), LAV_OK);
    ck_assert_int_eq(lav_query_new(shop, PRICES, NULL, NULL, &query, NULL), LAV_OK);
    LavStatus st = lav_query_run(query, &rows, NULL);
    lav_rows_free(rows);
    lav_query_free(query);
    lav_workspace_free(shop);
    return st == LAV_ERR_INTERRUPTED;
}

START_TEST(small_sources_that_the_cache_lacks_are_read_beside_a_writer) {
    write_shop();
    if (_i) write_notes("new");
    LavWorkspace *shop = open_shop();
    LavCache *writer = start_writer();
    for (int i = 0; i < 2; i++) ck_assert_str_eq(ask_so(shop, PRICES, eagerly()), "6 30 200 ");
    unit_write("wrappers/2.csv", "isbn,cost\na,7\n");
    ck_assert_str_eq(ask_so(shop, PRICES, eagerly()), "7 30 200 ");
    lav_cache_close(writer);
    ck_assert_int_eq(count_in_cache("*"), 0);
    lav_workspace_free(shop);
}
END_TEST

START_TEST(a_refresh_leaves_a_served_cache_its_rdf_tables) {
    write_shop();
    write_notes("old");
    LavWorkspace *shop = open_shop();
    for (int i = 0; i < 2; i++) ck_assert_str_eq(ask_so(shop, NOTES, eagerly()), "old ");
    write_notes("new");
    refresh(shop);
    LavCache *writer = start_writer();
    unit_write("wrappers/notes.nt", "");
    ck_assert_str_eq(ask_so(shop, NOTES, eagerly()), "new " EARLIER);
    lav_cache_close(writer);
    lav_workspace_free(shop);
}
END_TEST

START_TEST(a_query_of_large_sources_waits_if_there_is_no_whole_earlier_state) {
    write_shop();
    unit_write("wrappers/1-long.csv", lav_format(arena, "isbn,price,blurb\ne,,%05000000d\n", 0));
    LavCache *writer = start_writer();
    ck_assert(waits(true));
    lav_cache_close(writer);
    ck_assert(!waits(true));

    writer = start_writer();
    unit_write("wrappers/2.csv", "isbn,cost\na,7\n");
    ck_assert(!waits(true));
    ck_assert(waits(false));
    unit_write("wrappers/2.trig",
               PREFIX "ex:books_v2 a S:Wrapper ; lav:source 'books' ; lav:version '2' ;"
                      "  lav:location '2.csv' ; S:hasAttribute [ lav:name 'isbn' ; owl:sameAs ex:isbn ],"
                      "  [ lav:name 'cost' ; owl:sameAs ex:price ; lav:expr '?value * 2' ] .");
    ck_assert(waits(true));
    lav_cache_close(writer);
}
END_TEST

START_TEST(a_query_does_without_the_merge_or_index_that_it_cannot_make) {
    static const char by_price[] = "Book(isbn, price) where ?price = 30";
    LavBuf many = {0};
    lav_buf_puts(&many, "isbn,price\n");
    for (int i = 0; i < 3000; i++) lav_buf_printf(&many, "x%d,%d\n", i, 1000 + i);
    write_shop();
    unit_write("wrappers/1-many.csv", lav_buf_finish(&many, arena));
    LavWorkspace *shop = open_shop();
    refresh(shop);

    LavCache *writer = start_writer();
    ck_assert_str_eq(ask_so(shop, by_price, eagerly()), "b,30 ");
    lav_cache_close(writer);
    ck_assert_int_eq(count_in_cache("merged:*"), 0);

    ask(shop, "Book(isbn, price)");
    writer = start_writer();
    lav_cache_announce_deriving(writer);
    ck_assert_str_eq(ask_so(shop, by_price, eagerly()), "b,30 ");
    lav_cache_close(writer);
    ck_assert_int_eq(count_in_cache("* by *"), 0);

    ck_assert_str_eq(ask_so(shop, by_price, eagerly()), "b,30 ");
    ck_assert_int_eq(count_in_cache("* by *"), 1);
    lav_workspace_free(shop);
}
END_TEST

typedef struct {
    LavWorkspace *shop;
    const char *heard;
} Bystander;

static void ask_while_merging(void *context, const char *task, uint64_t done, uint64_t total) {
    Bystander *bystander = context;
    (void)done, (void)total;
    if (task && strstr(task, "merging") && !bystander->heard)
        bystander->heard = ask_so(bystander->shop, PRICES, eagerly());
}

START_TEST(a_served_cache_gets_new_rows_and_their_merge_at_once) {
    write_shop();
    Bystander bystander = {.shop = open_shop()};
    for (int i = 0; i < 2; i++) ask_so(bystander.shop, PRICES, eagerly());
    unit_write("wrappers/2.csv", "isbn,cost\na,7\na,8\n");
    LavWorkspace *command;
    LavWorkspaceOptions opts = {.on_progress = ask_while_merging, .context = &bystander};
    ck_assert_int_eq(lav_workspace_open(unit_path("."), &opts, &command, NULL), LAV_OK);
    refresh(command);
    ck_assert_pstr_eq(bystander.heard, "6 30 200 " EARLIER);
    ck_assert_int_eq(count_in_cache("merged:*"), 2);
    ck_assert_str_eq(ask_so(bystander.shop, PRICES, eagerly()), "7 8 30 200 ");
    lav_workspace_free(command);
    lav_workspace_free(bystander.shop);
}
END_TEST

static void replace_while_loading(void *is_replaced, const char *task, uint64_t done, uint64_t total) {
    (void)done, (void)total;
    if (!task || !strstr(task, "loading") || *(bool *)is_replaced) return;
    *(bool *)is_replaced = rename(unit_path("next.csv"), unit_path("wrappers/2.csv")) == 0;
}

START_TEST(a_file_that_is_replaced_while_a_server_loads_it_is_read_again) {
    LavBuf more_than_a_pipe_holds = {0};
    lav_buf_puts(&more_than_a_pipe_holds, "isbn,cost\n");
    for (int i = 0; i < 8000; i++) lav_buf_printf(&more_than_a_pipe_holds, "%01000d,1\n", i);
    write_shop();
    LavWorkspace *shop = open_shop(), *handle;
    ask(shop, PRICES);
    unit_write("wrappers/2.csv", lav_buf_finish(&more_than_a_pipe_holds, arena));
    unit_write("next.csv", "isbn,cost\na,7\n");
    bool is_replaced = false;
    LavWorkspaceOptions opts = eagerly().handle;
    opts.on_progress = replace_while_loading;
    opts.context = &is_replaced;
    LavQuery *query;
    LavRows *rows;
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_share(shop, &opts, &handle, &err), err);
    ck_assert_ok(lav_query_new(handle, PRICES, NULL, NULL, &query, &err), err);
    ck_assert_ok(lav_query_run(query, &rows, &err), err);
    ck_assert(is_replaced);
    lav_rows_free(rows);
    lav_query_free(query);
    lav_workspace_free(handle);
    lav_workspace_free(shop);
}
END_TEST

START_TEST(the_log_is_emptied_once_a_long_reader_is_gone) {
    write_shop();
    LavWorkspace *shop = open_shop();
    for (int i = 0; i < 2; i++) ask_so(shop, PRICES, eagerly());
    LavCache *reader = open_cache(), *writer = start_writer();
    const char *log = lav_format(arena, "%s-wal", lav_cache_path(writer));
    ck_assert_int_eq(lav_db_exec(lav_cache_db(writer), "CREATE TABLE t AS SELECT zeroblob(17000000)", NULL), LAV_OK);
    ck_assert_int_eq(lav_cache_read(writer, NULL), LAV_OK);
    lav_cache_close(writer);
    lav_cache_close(reader);
    lav_cache_close(start_writer());
    struct stat info;
    ck_assert_int_eq(stat(log, &info), 0);
    ck_assert_int_eq(info.st_size, 0);
    lav_workspace_free(shop);
}
END_TEST

typedef struct {
    LavWorkspace *shop;
    atomic_int *least; /* of the numbers that are on disk by now */
    atomic_bool *is_over;
    pthread_t thread;
    LavBuf wrong;
} Client;

/* Both rows have one number. An answer without a warning is no older than its query. */
static bool is_right(const char *reply, int least) {
    char *rest;
    long first = strtol(reply, &rest, 10), second = strtol(rest, &rest, 10);
    return first && first == second && (lav_same_text(rest, " " EARLIER) || (first >= least && !rest[1]));
}

static void *keep_asking(void *context) {
    Client *client = context;
    do {
        int least = *client->least;
        LavBuf reply = {0};
        LavStatus st = request(client->shop, "SELECT ?p { ?b ex:price ?p FILTER (?p >= 1000) }", eagerly(), &reply);
        bool is_torn = st == LAV_ERR_IO && strstr(lav_buf_str(&reply).data, "changed while");
        if (!is_torn && !is_right(lav_buf_str(&reply).data, least)) lav_buf_add(&client->wrong, lav_buf_str(&reply));
        lav_buf_free(&reply);
    } while (!*client->is_over);
    lav_workspace_free(client->shop);
    return NULL;
}

START_TEST(threads_get_whole_answers_while_a_file_keeps_changing) {
    atomic_int least = 1000;
    atomic_bool is_over = false;
    Client clients[6];
    write_shop();
    unit_write("wrappers/2.csv", "isbn,cost\na,1000\nb,1000\n");
    LavWorkspace *shop = open_shop();
    for (size_t i = 0; i < LAV_COUNT(clients); i++) {
        clients[i] = (Client){.least = &least, .is_over = &is_over};
        ck_assert_int_eq(lav_workspace_share(shop, NULL, &clients[i].shop, NULL), LAV_OK);
        ck_assert_int_eq(pthread_create(&clients[i].thread, NULL, keep_asking, &clients[i]), 0);
    }
    for (int number = 1001; number < 1006; number++) {
        refresh(shop);
        unit_write("wrappers/2.csv", lav_format(arena, "isbn,cost\na,%d\nb,%d\n", number, number));
        least = number;
    }
    lav_workspace_free(shop);
    is_over = true;
    for (size_t i = 0; i < LAV_COUNT(clients); i++) {
        pthread_join(clients[i].thread, NULL);
        ck_assert_str_eq(lav_buf_finish(&clients[i].wrong, arena), "");
    }
}
END_TEST

void add_waiting_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "waiting");
    tcase_add_test(tests, beside_a_writer_the_earlier_rows_answer_with_a_warning);
    tcase_add_loop_test(tests, small_sources_that_the_cache_lacks_are_read_beside_a_writer, 0, 2);
    tcase_add_test(tests, a_refresh_leaves_a_served_cache_its_rdf_tables);
    tcase_add_test(tests, a_query_of_large_sources_waits_if_there_is_no_whole_earlier_state);
    tcase_add_test(tests, a_query_does_without_the_merge_or_index_that_it_cannot_make);
    tcase_add_test(tests, a_served_cache_gets_new_rows_and_their_merge_at_once);
    tcase_add_test(tests, a_file_that_is_replaced_while_a_server_loads_it_is_read_again);
    tcase_add_test(tests, the_log_is_emptied_once_a_long_reader_is_gone);
    tcase_add_test(tests, threads_get_whole_answers_while_a_file_keeps_changing);
}

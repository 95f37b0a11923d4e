#include <arpa/inet.h>
#include <pthread.h>
#include <unistd.h>

#include "base/clock.h"
#include "engine/trino/cluster.h"
#include "unit/unit.h"

/* Locations */

static const char *origin_of(const char *url) {
    LavTrinoLocation at;
    const char *fault = lav_trino_location_read(arena, url, &at);
    return fault ? fault : lav_format(arena, "%s%s", at.origin, at.is_loopback ? " here" : "");
}

START_TEST(a_location_has_a_scheme_and_a_port) {
    ck_assert_str_eq(origin_of("trino://h"), "http://h:8080");
    ck_assert_str_eq(origin_of("TRINO://h/?ssl=TRUE"), "https://h:443");
    ck_assert_str_eq(origin_of("trino://h:443/a"), "https://h:443");
    ck_assert_str_eq(origin_of("trino://h:443?SSL=false"), "http://h:443");
    ck_assert_str_eq(origin_of("trino://[::1]"), "http://[::1]:8080 here");
    ck_assert_str_eq(origin_of("trino://a@127.0.0.9:1"), "http://127.0.0.9:1 here");
    ck_assert_str_eq(origin_of("trino://localhost@127.0.0.1.example"), "http://127.0.0.1.example:8080");
    ck_assert_contains(origin_of("trino://"), "no host");
    ck_assert_contains(origin_of("trino://h:65536"), "malformed");
    ck_assert_contains(origin_of("trino://:word@h"), "no user");
}
END_TEST

START_TEST(its_parts_are_decoded) {
    LavTrinoLocation at;
    ck_assert_ptr_null(lav_trino_location_read(arena, "trino://a%40b:p:@%2f@h/c%2Fd/%00%/?maxQueryLength=7", &at));
    ck_assert_str_eq(at.user, "a@b");
    ck_assert_str_eq(at.password, "p:@/");
    ck_assert_uint_eq(at.path.count, 2);
    ck_assert_str_eq(at.path.items[0], "c/d");
    ck_assert_str_eq(at.path.items[1], "%00%");
    ck_assert_uint_eq(at.longest_statement, 7);
}
END_TEST

/* A coordinator that gives every statement the same row, on its second page */

#define COLUMN(name, type, arguments)                                                                                  \
    "{\"name\":\"" name "\",\"type\":\"" type "\",\"typeSignature\":{\"rawType\":\"" type                              \
    "\",\"arguments\":[" arguments "]}}"
#define COLUMNS                                                                                                        \
    COLUMN("a", "varbinary", "") "," COLUMN("b", "row", "{\"value\":{\"typeSignature\":{\"rawType\":\"date\"}}}")

static void answer(int client) {
    char request[4096] = "";
    for (size_t length = 0; !strstr(request, "\r\n\r\n");) {
        ssize_t count = read(client, request + length, sizeof request - 1 - length);
        if (count <= 0) return;
        length += (size_t)count;
    }
    const char *body = lav_starts_with(request, "POST") ? "{\"id\":\"q\",\"nextUri\":\"/next\",\"columns\":[" COLUMNS
                                                          "]}"
                                                        : "{\"id\":\"q\",\"data\":[[\"AP8=\",null]]}";
    int length = snprintf(request, sizeof request,
                          "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n%s", strlen(body), body);
    send(client, request, (size_t)length, MSG_NOSIGNAL);
    while (read(client, request, sizeof request) > 0) continue;
}

typedef struct {
    int listener;
    pthread_t thread;
    const char *url;
} Coordinator;

static void *serve(void *object) {
    for (int client; (client = accept(((Coordinator *)object)->listener, NULL, NULL)) >= 0; close(client))
        answer(client);
    return NULL;
}

static void start(Coordinator *coordinator) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    coordinator->listener = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(bind(coordinator->listener, (struct sockaddr *)&address, sizeof address), 0);
    ck_assert_int_eq(listen(coordinator->listener, SOMAXCONN), 0);
    ck_assert_int_eq(getsockname(coordinator->listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    coordinator->url = lav_format(arena, "trino://ann:word@127.0.0.1:%d/a/b/c", ntohs(address.sin_port));
    ck_assert_int_eq(pthread_create(&coordinator->thread, NULL, serve, coordinator), 0);
}

static void stop(Coordinator *coordinator) {
    shutdown(coordinator->listener, SHUT_RDWR);
    pthread_join(coordinator->thread, NULL);
    close(coordinator->listener);
}

static LavFetchJob job_in(LavArena *own, const char *url) {
    static LavFieldPath field = {.path = "a"};
    static LavSelection selection = {.fields = {&field, 1, 1}};
    static LavRemote remote = {.method = "GET", .timeout = LAV_HOUR};
    static LavOutlook outlook = {.selection = &selection, .remote = &remote, .is_served = true};
    return (LavFetchJob){.arena = own,
                         .scheme = LAV_SCHEME_TRINO,
                         .location.text = url,
                         .shown = "trino://there",
                         .remote = &remote,
                         .outlooks = {&outlook, 1, 1},
                         .secrets.arena = own,
                         .hosts = lav_hosts_new(own)};
}

/* What is shipped */

typedef struct {
    LavCursor cursor;
    unsigned calls;
} OneRow;

static LavStatus next_row(LavCursor *cursor, const LavValue **row, LavError **err) {
    static const LavValue values[] = {{LAV_VALUE_TEXT, .bytes = {"it's\0", 5}}, {LAV_VALUE_INTEGER, .integer = -7}};
    (void)err;
    *row = ((OneRow *)cursor)->calls++ ? NULL : values;
    return LAV_OK;
}

static LavStatus ship(LavCluster *cluster, const char **spelling, LavError **err) {
    static LavStoredColumn columns[] = {{"t", {.domain.kind = LAV_DOMAIN_TEXT}},
                                        {"unwanted", {.domain.kind = LAV_DOMAIN_REAL}},
                                        {"n", {.domain.kind = LAV_DOMAIN_INTEGER}}};
    LavShipment shipment = {&(LavStoredTable){.columns = {columns, 3, 3}}, (bool[]){true, false, true},
                            &(OneRow){.cursor.next = next_row}.cursor};
    return lav_cluster_receive(&cluster->base.backend, &shipment, spelling, err);
}

START_TEST(a_table_is_in_a_statement_once_and_only_if_it_is_read) {
    LavCluster cluster = {.arena = arena, .longest_statement = 400};
    const char *name, *again;
    ck_assert_int_eq(ship(&cluster, &name, NULL), LAV_OK);
    ck_assert_int_eq(ship(&cluster, &again, NULL), LAV_OK);
    ck_assert_str_eq(name, again);
    ck_assert_str_eq(lav_cluster_statement(arena, &cluster, "SELECT 1"), "SELECT 1");
    const char *sql =
        lav_cluster_statement(arena, &cluster, lav_format(arena, "WITH w AS (TABLE %s) TABLE %s", name, name));
    ck_assert_contains(
        sql, "json_parse('[\"it''s\\u0000\"]') AS ARRAY(VARCHAR)), CAST(json_parse('[-7]') AS ARRAY(BIGINT))");
    ck_assert_contains(sql, "AS t (c0, c1)), w AS (TABLE");
    ck_assert_ptr_null(strstr(strstr(sql, "UNNEST") + 1, "UNNEST"));

    cluster = (LavCluster){.arena = arena, .longest_statement = 100};
    ck_assert_int_eq(ship(&cluster, &name, NULL), LAV_OK);
    ck_assert_ptr_null(name);
}
END_TEST

/* Lack of memory */

static LavStatus fetch(LavArena *own, const char *url, LavError **err) {
    LavFetchJob job = job_in(own, url);
    job.outlooks.items = &(LavOutlook){&(LavSelection){0}, job.remote, .is_served = true};
    LAV_TRY(lav_arena_status(own, err));
    LAV_TRY(lav_copy_new(own, NULL, job.shown, &job.copy, err));
    return lav_fetch(&job, err);
}

static LavStatus read_only_row(LavCursor *rows, LavError **err) {
    const LavValue *row;
    LAV_TRY(rows->next(rows, &row, err));
    ck_assert(lav_str_equal(row[0].bytes, LAV_STR("\0\xFF")) && row[1].kind == LAV_VALUE_NULL);
    LAV_TRY(rows->next(rows, &row, err));
    ck_assert_ptr_null(row);
    return LAV_OK;
}

static LavStatus run_plan(LavArena *own, const char *url, LavError **err) {
    static LavDomain domains[] = {{.kind = LAV_DOMAIN_BYTES}, {.kind = LAV_DOMAIN_NULL}};
    LavCluster *cluster = LAV_NEW(own, LavCluster);
    LavFetchJob job = job_in(own, url);
    const LavServerTable *table = NULL;
    LavSurveyed *source = &(LavSurveyed){.job = &job, .tables = &table};
    const char *name;
    LavCursor *rows;
    LAV_TRY(lav_arena_status(own, err));
    *cluster = (LavCluster){.arena = own, .job = job, .longest_statement = 400};
    LAV_TRY(lav_trino_connect(own, &cluster->job, &cluster->session, err));
    if (!(cluster->running = lav_inner_arena(own))) return lav_fail_nomem(err);
    LAV_TRY(lav_cluster_survey(&cluster->base, (LavSurveyList){&source, 1, 1}, err));
    ck_assert_str_eq(table->from, "\"a\".\"b\".\"c\"");
    LAV_TRY(ship(cluster, &name, err));
    LAV_TRY(lav_cluster_run(&cluster->base.backend, name, (LavDomains){domains, 2, 2}, &rows, err));
    return read_only_row(rows, err);
}

START_TEST(any_allocation_may_fail) {
    Coordinator coordinator;
    start(&coordinator);
    bool has_failed = true;
    for (long nth = 1; has_failed; nth++) {
        LavArena *own = lav_arena_new();
        LavError *err = NULL;
        lav_fail_allocation(nth);
        LavStatus st = (_i ? run_plan : fetch)(own, coordinator.url, &err);
        lav_arena_free(own);
        has_failed = lav_fail_allocation(0);
        ck_assert_msg(st == LAV_OK || (has_failed && st == LAV_ERR_NOMEM), "%ld: %s", nth, lav_error_message(err));
        lav_error_free(err);
    }
    stop(&coordinator);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("trino");
    TCase *tests = unit_case(suite, "trino");
    tcase_add_test(tests, a_location_has_a_scheme_and_a_port);
    tcase_add_test(tests, its_parts_are_decoded);
    tcase_add_test(tests, a_table_is_in_a_statement_once_and_only_if_it_is_read);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
    return suite;
}

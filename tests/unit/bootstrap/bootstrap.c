#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

#include "align/words.h"
#include "base/file.h"
#include "evolve/bootstrap/tally.h"
#include "unit/unit.h"

/* Words */

static const struct {
    const char *table, *concept;
} concepts[] = {{"order_lines", "OrderLine"},
                {"STOP_TIMES", "StopTime"},
                {"categories", "Category"},
                {"addresses", "Address"},
                {"status", "Status"},
                {"people", "Person"},
                {"HTTPLogs", "HttpLog"},
                {"userIDs", "UserId"},
                {"movies", "Movie"},
                {"series", "Series"},
                {"boxes", "Box"},
                {"gtfs", "Gtfs"},
                {"iris", "Iris"},
                {"chassis", "Chassis"},
                {"taxis", "Taxi"},
                {"diabetes", "Diabetes"},
                {"athletes", "Athlete"},
                {"Clients été", "ClientsÉté"},
                {"ÉLÈVES", "Élève"}};

START_TEST(concepts_are_named_in_the_singular) {
    LavTexts words = lav_words_singular(arena, lav_words(arena, concepts[_i].table));
    ck_assert_str_eq(lav_words_camel(arena, words, true), concepts[_i].concept);
}
END_TEST

/* Types */

static const struct {
    const char *values[4];
    LavType type;
    const char *date_format;
} columns[] = {
    {{"1", "-2", "12.0"}, LAV_TYPE_INTEGER, NULL},
    {{"1", "007"}, LAV_TYPE_STRING, NULL},
    {{"1", "2.5", "1e-7"}, LAV_TYPE_DECIMAL, NULL},
    {{"1.5", "INF"}, LAV_TYPE_DOUBLE, NULL},
    {{"7E1", "1E5"}, LAV_TYPE_STRING, NULL},
    {{"7E1", "15"}, LAV_TYPE_DECIMAL, NULL},
    {{"1.5", "2,5"}, LAV_TYPE_STRING, NULL},
    {{"1,234", "2,345"}, LAV_TYPE_STRING, NULL},
    {{"1,234", "1,234,567"}, LAV_TYPE_INTEGER, NULL},
    {{"true", "false"}, LAV_TYPE_BOOLEAN, NULL},
    {{"20200301"}, LAV_TYPE_INTEGER, NULL},
    {{"03/04/2020", "05/06/2020"}, LAV_TYPE_STRING, NULL},
    {{"2020/01/02", "03/04/2020"}, LAV_TYPE_STRING, NULL},
    {{"03/04/2020", "04/25/2020"}, LAV_TYPE_DATE, "%m/%d/%Y"},
    {{"25/04/2020", "04/25/2020"}, LAV_TYPE_STRING, NULL},
    {{"4/25/45"}, LAV_TYPE_STRING, NULL},
    {{"2020-01-01", "25.4.2020 10:00"}, LAV_TYPE_DATE_TIME, "%d.%m.%Y %H:%M"},
};

START_TEST(a_type_loses_nothing) {
    LavTally tally = {0};
    for (const char *const *value = columns[_i].values; *value; value++)
        lav_tally_add(arena, arena, &tally, lav_str(*value), &(LavField){0}, false);
    LavVerdict verdict = lav_tally_verdict(arena, &tally, lav_words(arena, "x"));
    ck_assert_int_eq(verdict.type, columns[_i].type);
    ck_assert_pstr_eq(verdict.date_formats.count ? verdict.date_formats.items[0] : NULL, columns[_i].date_format);
}
END_TEST

/* The whole */

static LavWorkspace *open_shop(void) {
    LavWorkspace *workspace;
    LavError *err = NULL;
    unit_write("shop/customers.csv", "id,name,joined\n1,Ann,25/03/2020\n2,Bob,\n");
    unit_write("shop/orders-1.json", "[{\"id\": 1, \"buyer_id\": 2, \"lines\": [{\"line\": 1}, {\"line\": 2}]}]");
    unit_write("shop/orders-2.json", "[{\"id\": 5, \"buyer_id\": 2}]");
    unit_write("shop/empty.csv", "");
    unit_write("shop/lands.csv", "title,iso\nPeru,PE\nChad,TD\n");
    unit_write("shop/ports.json", "[{\"portno\": 1, \"land\": \"PE\", \"latlng\": [1, 2]}, {\"land\": \"TD\"}]");
    unit_write("shop/books.xml",
               "<all><book code='b1'><by role='x'>A</by><by role='y'>B</by></book><book code='b2'/></all>");
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open(unit_path("shop/staff.db"), &db), SQLITE_OK);
    ck_assert_int_eq(
        sqlite3_exec(
            db, "CREATE TABLE clerks (n PRIMARY KEY, boss REFERENCES clerks); INSERT INTO clerks VALUES ('a', 'a')",
            NULL, NULL, NULL),
        SQLITE_OK);
    sqlite3_close(db);
    ck_assert_ok(lav_workspace_init(unit_path("."), &err), err);
    ck_assert_ok(lav_workspace_open(unit_path("."), NULL, &workspace, &err), err);
    return workspace;
}

static LavStatus bootstrap(LavWorkspace *workspace, LavWrapOptions opts, long failing, bool *failed) {
    const char *location = unit_path("shop");
    opts.bootstrap = true;
    lav_fail_allocation(failing);
    LavStatus st = lav_workspace_wrap(workspace, &location, 1, &opts, NULL, NULL);
    *failed = lav_fail_allocation(0);
    return st;
}

/* Empty if there is none. */
static const char *take_file(const char *name) {
    LavStr text = LAV_STR("");
    if (lav_is_file(unit_path(name))) ck_assert_int_eq(lav_file_read(arena, unit_path(name), &text, NULL), LAV_OK);
    unlink(unit_path(name));
    return text.data;
}

static const char *take_files(void) {
    return lav_format(arena, "%s%s", take_file("ontologies/shop.ttl"), take_file("wrappers/shop/1.trig"));
}

static bool agree(void *context, const char *question, const char *reason) {
    ck_assert_contains(reason, "buyer_id");
    *(const char **)context = lav_strdup(arena, question);
    return true;
}

START_TEST(a_doubt_is_commented_out_unless_it_is_confirmed) {
    LavWorkspace *workspace = open_shop();
    LavWrapOptions opts = LAV_WRAP_OPTIONS_INIT;
    const char *question = NULL;
    bool failed;
    ck_assert_int_eq(bootstrap(workspace, opts, 0, &failed), LAV_OK);
    ck_assert_contains(take_files(), "\n    # shop:buyer shop:Customer ;");
    opts.confirm = agree, opts.context = (void *)&question;
    ck_assert_int_eq(bootstrap(workspace, opts, 0, &failed), LAV_OK);
    ck_assert_pstr_eq(question, "buyer_id of Order refers to Customer.");
    ck_assert_contains(take_files(), "\n    shop:buyer shop:Customer ;");
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(lack_of_memory_leaves_all_or_nothing) {
    const char *every = getenv("LAV_EVERY_ALLOCATION");
    LavWorkspace *workspace = open_shop();
    LavWrapOptions opts = LAV_WRAP_OPTIONS_INIT;
    bool failed;
    ck_assert_int_eq(bootstrap(workspace, opts, 0, &failed), LAV_OK);
    const char *whole = take_files();
    long nth = 0;
    do {
        nth += every ? 1 : 1 + nth / 40;
        LavStatus st = bootstrap(workspace, opts, nth, &failed);
        ck_assert_msg(st == LAV_OK || st == LAV_ERR_NOMEM, "allocation %ld gave status %d", nth, st);
        ck_assert_msg(strcmp(take_files(), st == LAV_OK ? whole : "") == 0, "allocation %ld left other files", nth);
    } while (failed);
    ck_assert_int_gt(nth, 1);
    lav_workspace_free(workspace);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("bootstrap");
    TCase *tests = unit_case(suite, "bootstrap");
    tcase_add_loop_test(tests, concepts_are_named_in_the_singular, 0, LAV_COUNT(concepts));
    tcase_add_loop_test(tests, a_type_loses_nothing, 0, LAV_COUNT(columns));
    tcase_add_test(tests, a_doubt_is_commented_out_unless_it_is_confirmed);
    tcase_add_test(tests, lack_of_memory_leaves_all_or_nothing);
    return suite;
}

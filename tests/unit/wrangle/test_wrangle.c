#include <unistd.h>

#include "base/buf.h"
#include "base/file.h"
#include "unit/unit.h"
#include "wrangle/vocabulary.h"

static void write_sources(void) {
    unit_write("ontologies/empty.ttl", "");
    unit_write("north.csv", "id,name,price,maker\n1,Copper kettle,24 GBP,Brill\n2,Oak spoon,3 GBP,Holt\n"
                            "3,Iron skillet,31 GBP,Bril\n4,Glass jug,,Holt\n");
    unit_write("south.csv", "name,price,maker\nOak spoon,3,Holt\nGlass jug,9,Holt\nSteel whisk,6,Brill\n");
    unit_write("makers.csv", "maker,country\nBrill,Wales\nHolt,Norway\n");
    unit_write("known.csv", "name,price\nOak spoon,3\n");
}

static LavStatus add_rows(LavBuf *out, LavStatus status, LavRows *const *rows) {
    for (bool found; status == LAV_OK && (status = lav_rows_next(*rows, &found, NULL)) == LAV_OK && found;) {
        for (size_t i = 0; i < lav_rows_width(*rows); i++) {
            LavStr text = {0};
            text.data = lav_rows_text(*rows, i, &text.length);
            lav_buf_add(out, text);
            lav_buf_putc(out, i + 1 < lav_rows_width(*rows) ? ',' : '\n');
        }
    }
    lav_rows_free(*rows);
    return status == LAV_OK && out->failed ? LAV_ERR_NOMEM : status;
}

static LavStatus give_hints(LavWrangle *wrangle) {
    static const struct {
        LavHintKind kind;
        const char *text;
    } hints[] = {{LAV_HINT_TARGET, "name, price, maker, country"},
                 {LAV_HINT_SOURCE, "north.csv"},
                 {LAV_HINT_SOURCE, "south.csv"},
                 {LAV_HINT_SOURCE, "makers.csv"},
                 {LAV_HINT_REFERENCE, "known_makers=makers.csv"},
                 {LAV_HINT_EXAMPLES, "known.csv"},
                 {LAV_HINT_PRIORITY, "relevance is more important than accuracy of price"}};
    for (size_t i = 0; i < LAV_COUNT(hints); i++)
        LAV_TRY(lav_wrangle_hint(wrangle, hints[i].kind, hints[i].text, NULL));
    return lav_wrangle_run(wrangle, false, NULL);
}

static LavStatus use(LavWrangle *wrangle, LavBuf *out) {
    LavFeedback feedback = {
        .version = 1, .kind = LAV_FEEDBACK_CORRECTED, .row = "north:1", .column = "price", .value = "25"};
    LavRows *rows;
    LAV_TRY(give_hints(wrangle));
    LAV_TRY(lav_wrangle_feedback(wrangle, &feedback, NULL));
    LAV_TRY(lav_wrangle_run(wrangle, false, NULL));
    for (LavWrangled what = 0; what < LAV_WRANGLED_TRACE; what++)
        LAV_TRY(add_rows(out, lav_wrangle_rows(wrangle, what, &rows, NULL), &rows));
    LAV_TRY(add_rows(out, lav_wrangle_explain(wrangle, "north:4", NULL, &rows, NULL), &rows));
    return add_rows(out, lav_wrangle_ask(wrangle, "alike(_, Record, _, _, _)", &rows, NULL), &rows);
}

/* In the current folder, and from nothing. */
static LavStatus wrangle_all(LavBuf *out) {
    static const LavWrangleOptions creating = {.version = 1, .creates = true};
    LavWorkspace *workspace = NULL;
    LavWrangle *wrangle = NULL;
    unlink("wrangles/wrangled/hints.dl");
    LavStatus st = lav_workspace_open(".", NULL, &workspace, NULL);
    if (st == LAV_OK) st = lav_wrangle_open(workspace, NULL, &creating, &wrangle, NULL);
    if (st == LAV_OK) st = use(wrangle, out);
    lav_wrangle_free(wrangle);
    lav_workspace_free(workspace);
    return st;
}

START_TEST(lack_of_memory_gives_an_error_or_the_same_result) {
    LavBuf whole = {0};
    long nth = 0;
    write_sources();
    ck_assert_int_eq(chdir(unit_path(".")), 0);
    ck_assert_int_eq(wrangle_all(&whole), LAV_OK);
    ck_assert_contains(lav_buf_str(&whole).data, "north:1,Copper kettle,25,Brill,Wales\n");
    for (bool failed = true; failed;) {
        LavBuf text = {0};
        lav_fail_allocation(nth += 1 + nth / 100);
        LavStatus st = wrangle_all(&text);
        failed = lav_fail_allocation(0);
        bool is_whole = lav_str_equal(lav_buf_str(&text), lav_buf_str(&whole));
        ck_assert_msg(st == LAV_OK ? is_whole : failed && st == LAV_ERR_NOMEM, "at %ld: status %d", nth, st);
        lav_buf_free(&text);
    }
    ck_assert_int_gt(nth, 1000);
    lav_buf_free(&whole);
}
END_TEST

START_TEST(feedback_on_a_value_that_has_changed_is_refused) {
    LavWorkspace *workspace;
    LavWrangle *wrangle;
    LavError *err;
    LavFeedback feedback = {
        .version = 1, .kind = LAV_FEEDBACK_WRONG, .row = "north:1", .column = "name", .was = "Tin kettle"};
    write_sources();
    ck_assert_int_eq(chdir(unit_path(".")), 0);
    ck_assert_ok(lav_workspace_open(".", NULL, &workspace, &err), err);
    ck_assert_ok(lav_wrangle_open(workspace, "goods", &(LavWrangleOptions){1, true}, &wrangle, &err), err);
    ck_assert_int_eq(give_hints(wrangle), LAV_OK);
    ck_assert_int_eq(lav_wrangle_feedback(wrangle, &feedback, &err), LAV_ERR_CONFLICT);
    ck_assert_contains(unit_errors(err), "name of north:1 is no longer \"Tin kettle\"");
    lav_wrangle_free(wrangle);
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(the_manual_has_every_relation) {
    LavStr manual;
    LavError *err = NULL;
    ck_assert_ok(lav_file_read(arena, lav_path_join(arena, unit_root(), "docs/transducers.md"), &manual, &err), err);
    for (const LavBuiltInRelation *it = lav_built_in_relations; it->name; it++)
        ck_assert_contains(manual.data, lav_format(arena, "`%s(%s)`", it->name, it->arguments));
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("wrangle");
    TCase *tests = unit_case(suite, "wrangle");
    tcase_set_timeout(tests, 300);
    tcase_add_test(tests, lack_of_memory_gives_an_error_or_the_same_result);
    tcase_add_test(tests, feedback_on_a_value_that_has_changed_is_refused);
    tcase_add_test(tests, the_manual_has_every_relation);
    return suite;
}

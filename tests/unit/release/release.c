#include <stdio.h>

#include "base/file.h"
#include "engine/format/report.h"
#include "evolve/release/answers.h"
#include "unit/unit.h"

#define PREFIX "@prefix ex: <http://example.org/> .\n"

/* Answers */

/* Spaces are between the rows, and each letter is a cell. "_" is a blank node, and "-" unbound. */
static void gather(LavPile *pile, LavWhen when, const char *letters, size_t width) {
    static const char *const names[] = {"a", "b", "c"};
    LavReport *report = lav_report_new(names, width);
    LavRows *rows;
    LavError *err = NULL;
    uint64_t count = 0;
    for (const char *at = letters; *at; at++) {
        LavTerm blank = {LAV_TYPE_BLANK, .text = lav_str(at)}, term = lav_string((LavStr){at, 1});
        if (*at != ' ') lav_report_term(report, *at == '_' ? blank : *at == '-' ? (LavTerm){0} : term);
    }
    ck_assert_ok(lav_report_finish(report, LAV_OK, &rows, &err), err);
    ck_assert_ok(lav_answer_gather(pile, when, rows, &count, &err), err);
    ck_assert_uint_eq(count, (strlen(letters) + 1) / (width + 1));
    lav_rows_free(rows);
}

static const struct {
    size_t width;
    const char *before, *after, *changes;
} answers[] = {
    {2, "ax by", "by ax", "+0 -0 ~0"},
    {2, "ax by", "az cy", "+1 -1 ~1"},
    {2, "ax ay", "ax az", "+1 -1 ~0"}, /* it takes both columns to tell the rows apart */
    {3, "ax1 ay1 bx1", "ax2 ay1 by1", "+1 -1 ~1"},
    {2, "ax ax ax", "ax", "+0 -2 ~0"},
    {1, "1", "2", "+0 -0 ~1"},
    {2, "a- b1", "a1 b-", "+0 -0 ~2"},
    {2, "_x _y", "_y _x _x", "+1 -0 ~0"},
    {1, "", "a b", "+2 -0 ~0"},
};

START_TEST(answers_are_compared_as_multisets) {
    LavPiles *piles;
    LavPile *pile;
    LavRowChanges rows;
    LavError *err = NULL;
    ck_assert_ok(lav_piles_open(arena, NULL, &piles, &err), err);
    ck_assert_ok(lav_pile_new(piles, &pile, &err), err);
    gather(pile, LAV_BEFORE, answers[_i].before, answers[_i].width);
    gather(pile, LAV_AFTER, answers[_i].after, answers[_i].width);
    ck_assert_ok(lav_answers_compare(pile, answers[_i].width, &rows, &err), err);
    ck_assert_str_eq(lav_format(arena, "+%d -%d ~%d", (int)rows.added, (int)rows.removed, (int)rows.changed),
                     answers[_i].changes);
}
END_TEST

START_TEST(texts_of_any_length_are_unpacked_as_they_were) {
    static const size_t lengths[] = {0, 1, 127, 128, 16383, 16384, 70000};
    const char *zeros = lav_alloc(arena, 70000, 1);
    LavBuf packed = {0};
    for (size_t i = 0; i < LAV_COUNT(lengths); i++) lav_pack_text(&packed, (LavStr){zeros, lengths[i]});
    LavStr rest = lav_buf_str(&packed);
    for (size_t i = 0; i < LAV_COUNT(lengths); i++) ck_assert_uint_eq(lav_unpack_text(&rest).length, lengths[i]);
    ck_assert_uint_eq(rest.length, 0);
    lav_buf_free(&packed);
}
END_TEST

/* Releases */

/* The first release has been read, and then its file has changed in place, keys and all. */
static LavWorkspace *open_changed_shop(const LavWorkspaceOptions *opts) {
    LavWorkspace *workspace;
    LavError *err = NULL;
    unit_write("shop/ontologies/shop.ttl", PREFIX "ex:Book a G:Concept ; G:hasFeature ex:isbn, ex:title ."
                                                  "ex:isbn rdfs:subClassOf sc:identifier .");
    unit_write("shop/queries/titles.walk", "Book(isbn, title)");
    unit_write("shop/wrappers/1.trig", PREFIX
               "ex:v1 a S:Wrapper ; lav:source 'books' ; lav:location '../../books.csv' ;"
               "S:hasAttribute [ lav:name 'isbn' ; owl:sameAs ex:isbn ], [ lav:name 'title' ; owl:sameAs ex:title ] .");
    unit_write("2.trig", PREFIX
               "ex:v2 a S:Wrapper ; lav:source 'books' ; lav:version '2' ; lav:location 'books.csv' ;"
               "S:hasAttribute [ lav:name 'isbn' ; owl:sameAs ex:isbn ], [ lav:name 'name' ; owl:sameAs ex:title ] .");
    unit_write("books.csv", "isbn,title\na,Emma\nb,Dracula\n");
    ck_assert_ok(lav_workspace_open(unit_path("shop"), opts, &workspace, &err), err);
    ck_assert_ok(lav_workspace_refresh(workspace, false, false, NULL, &err), err);
    unit_write("books.csv", "isbn,name,pages\nx-a,Emma,1\nx-b,Dracula,2\n");
    return workspace;
}

static bool agree(void *context, const char *wrapper, uint64_t rows) {
    (void)context;
    return strcmp(wrapper, "v1") == 0 && rows == 2;
}

static const LavReleaseOptions freezing = {.version = 1, .wants_freeze = agree};

static LavStatus write_reports(LavWorkspace *workspace, const char *file, FILE *out) {
    LavRelease *release;
    LAV_TRY(lav_release_try(workspace, file, &freezing, &release, NULL));
    LavStatus st = lav_release_write(release, LAV_FORMAT_TABLE, out, NULL);
    if (st == LAV_OK) st = lav_release_write(release, LAV_FORMAT_JSON, out, NULL);
    lav_release_free(release);
    return st;
}

static LavStatus write_diff(LavWorkspace *workspace, const char *source, FILE *out) {
    LavRows *rows;
    LAV_TRY(lav_workspace_diff(workspace, source, NULL, NULL, &rows, NULL));
    LavStatus st = lav_rows_write(rows, LAV_FORMAT_CSV, out, NULL);
    lav_rows_free(rows);
    return st;
}

typedef LavStatus Call(LavWorkspace *workspace, const char *operand, FILE *out);

/* What the call wrote, or NULL if it ran out of memory. */
static const char *call_failing(Call *call, LavWorkspace *workspace, const char *operand, long nth, bool *failed) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    lav_fail_allocation(nth);
    LavStatus st = call(workspace, operand, out);
    *failed = lav_fail_allocation(0);
    fclose(out);
    ck_assert_msg(st == LAV_OK || st == LAV_ERR_NOMEM, "allocation %ld gave status %d", nth, st);
    const char *written = st == LAV_OK ? lav_strdup(arena, text) : NULL;
    free(text);
    return written;
}

static void sweep(Call *call, LavWorkspace *workspace, const char *operand, long step, const char *part) {
    bool failed;
    const char *whole = call_failing(call, workspace, operand, 0, &failed);
    ck_assert_contains(whole, part);
    for (long nth = 1; nth == 1 || failed; nth += step) {
        const char *text = call_failing(call, workspace, operand, nth, &failed);
        if (text || !failed) ck_assert_msg(lav_same_text(text, whole), "allocation %ld gave: %.2000s", nth, text);
    }
}

START_TEST(lack_of_memory_gives_an_error_or_the_whole_report) {
    enum { STEP = 23 };
    LavError *err = NULL;
    LavWorkspace *workspace = open_changed_shop(NULL);
    sweep(write_reports, workspace, unit_path("2.trig"), STEP, "v1 would be frozen");
    ck_assert_ok(lav_workspace_release(workspace, unit_path("2.trig"), false, NULL, &err), err);
    sweep(write_diff, workspace, "books", 1, "renamed,ex:title,title,name,true,absorbed");
    lav_workspace_free(workspace);
}
END_TEST

/* A refusal is written too, so that lack of memory can't turn it into a report. */
static LavStatus try_text(LavWorkspace *workspace, const char *text, FILE *out) {
    LavRelease *release;
    LavStatus st = lav_release_try(workspace, NULL, &(LavReleaseOptions){.version = 2, .text = text}, &release, NULL);
    if (st == LAV_ERR_DENIED) return fputs("denied", out), LAV_OK;
    if (st == LAV_OK) st = lav_release_write(release, LAV_FORMAT_JSON, out, NULL);
    lav_release_free(release);
    return st;
}

static const char *second_release(const char *location) {
    return lav_format(arena,
                      PREFIX "ex:v2 a S:Wrapper ; lav:source 'books' ; lav:version '2' ; lav:location '%s' ;"
                             "S:hasAttribute [ lav:name 'isbn' ; owl:sameAs ex:isbn ] .",
                      location);
}

START_TEST(lack_of_memory_lets_no_stranger_out) {
    enum { STEP = 7, LONG_STEP = 61 };
    LavWorkspace *shop = open_changed_shop(NULL), *workspace;
    ck_assert_int_eq(
        lav_workspace_share(shop, &(LavWorkspaceOptions){.version = 3, .confined = true}, &workspace, NULL), LAV_OK);
    sweep(try_text, workspace, second_release("../books.csv"), LONG_STEP, "\"overwrites\": false");
    sweep(try_text, workspace, second_release("../book*.csv"), STEP, "denied");

    const char *file = unit_path("2.trig"), *query = unit_write("outside.walk", "Book(title)");
    LavWrapOptions bootstrap = {.version = 1, .bootstrap = true};
    ck_assert_int_eq(lav_workspace_release(workspace, file, false, NULL, NULL), LAV_ERR_DENIED);
    ck_assert_int_eq(lav_workspace_load(workspace, &file, 1, false, NULL, NULL), LAV_ERR_DENIED);
    ck_assert_int_eq(lav_workspace_import(workspace, &file, 1, NULL, NULL, NULL), LAV_ERR_DENIED);
    ck_assert_int_eq(lav_workspace_wrap(workspace, &file, 1, &bootstrap, NULL, NULL), LAV_ERR_DENIED);
    ck_assert_int_eq(lav_table_open(workspace, unit_path("books.csv"), NULL, &(LavTable *){NULL}, NULL),
                     LAV_ERR_DENIED);
    ck_assert_int_eq(lav_query_open(workspace, query, NULL, &(LavQuery *){NULL}, NULL), LAV_ERR_IO);
    lav_workspace_free(workspace);
    lav_workspace_free(shop);
}
END_TEST

START_TEST(the_file_that_was_tried_is_the_one_registered) {
    LavRelease *release;
    LavStr copy;
    LavError *err = NULL;
    LavWorkspace *workspace = open_changed_shop(NULL);
    ck_assert_ok(lav_release_try(workspace, unit_path("2.trig"), NULL, &release, &err), err);
    unit_write("2.trig", "half an edit");
    ck_assert_ok(lav_release_register(release, &err), err);
    ck_assert_ok(lav_file_read(arena, unit_path("shop/wrappers/books/2.trig"), &copy, &err), err);
    ck_assert_contains(copy.data, "ex:v2 lav:ignores (\n    \"pages\"\n) .\n");
    lav_release_free(release);
    lav_workspace_free(workspace);
}
END_TEST

typedef struct {
    LavWorkspace *workspace;
    long countdown;
} Interrupter;

static void interrupt_in_time(void *context, const char *task, uint64_t done, uint64_t total) {
    Interrupter *interrupter = context;
    (void)task, (void)done, (void)total;
    if (interrupter->workspace && --interrupter->countdown == 0) lav_workspace_interrupt(interrupter->workspace);
}

START_TEST(an_interrupted_release_leaves_the_old_state_or_the_new) {
    Interrupter interrupter = {0};
    LavWorkspaceOptions opts = {.on_progress = interrupt_in_time, .context = &interrupter};
    LavStatus st = LAV_ERR_INTERRUPTED;
    long step = 0;
    lav_workspace_free(open_changed_shop(NULL));
    while (st == LAV_ERR_INTERRUPTED) {
        LavRelease *release;
        LavTexts files = {0};
        interrupter.countdown = ++step;
        ck_assert_int_eq(lav_workspace_open(unit_path("shop"), &opts, &interrupter.workspace, NULL), LAV_OK);
        st = lav_release_try(interrupter.workspace, unit_path("2.trig"), &freezing, &release, NULL);
        if (st == LAV_OK) st = lav_release_register(release, NULL);
        lav_release_free(release);
        lav_workspace_free(interrupter.workspace);
        ck_assert_int_eq(lav_list_files(arena, unit_path("shop/wrappers"), &files, NULL), LAV_OK);
        ck_assert_uint_eq(files.count, st == LAV_OK ? 4 : 1); /* the frozen rows, the new wrapper and its baseline */
    }
    ck_assert_int_eq(st, LAV_OK);
    ck_assert_int_gt(step, 5);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("release");
    TCase *tests = unit_case(suite, "release");
    tcase_add_loop_test(tests, answers_are_compared_as_multisets, 0, LAV_COUNT(answers));
    tcase_add_test(tests, texts_of_any_length_are_unpacked_as_they_were);
    tcase_add_test(tests, lack_of_memory_gives_an_error_or_the_whole_report);
    tcase_add_test(tests, the_file_that_was_tried_is_the_one_registered);
    tcase_add_test(tests, lack_of_memory_lets_no_stranger_out);
    tcase_add_test(tests, an_interrupted_release_leaves_the_old_state_or_the_new);
    return suite;
}

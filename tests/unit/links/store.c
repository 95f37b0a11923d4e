/* What only a program can do to the links of a workspace: crash, fail, and keep them open. */
#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "links/link.h"
#include "unit/links/links.h"

#define PREFIX "@prefix ex: <http://example.org/> .\n"
#define WRAPPER(name, phone)                                                                                           \
    "ex:" name " a S:Wrapper ; lav:source \"" name "\" ; lav:location \"" name ".csv\" ; S:hasAttribute\n"             \
    "  [ lav:name \"id\" ; owl:sameAs ex:id ; lav:localId true ], [ lav:name \"name\" ; owl:sameAs ex:name ],\n"       \
    "  [ lav:name \"phone\" " phone " ] .\n"
#define SHOP(id) "urn:lavish:id:Shop/" id
#define PROPOSAL(left, right) "[] a lav:Link ; lav:left <" left "> ; lav:right <" right "> ; lav:score 0.9 .\n"

static const char *const first_pair[] = {SHOP("a:1"), SHOP("b:2")}, *const second_pair[] = {SHOP("a:2"), SHOP("b:1")};

/* The renames of files in links/ that are left before one fails, or ends the process. Negative for no such thing. */
static int renames_left = -1;
static bool crashes;
enum { CRASHED = 42 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): it stands in for the C library's */
int rename(const char *from, const char *to) {
    if (!strstr(to, "/links/") || renames_left < 0 || renames_left-- > 0) return renameat(AT_FDCWD, from, AT_FDCWD, to);
    if (crashes) _exit(CRASHED);
    errno = ENOSPC;
    return -1;
}

static void write_links(void) {
    unit_write("links/proposed.ttl", PROPOSAL(SHOP("a:2"), SHOP("b:1")));
    unit_write("links/rejected.ttl",
               "<" SHOP("a:1") "> owl:differentFrom <" SHOP("b:2") "> . " PROPOSAL(SHOP("a:1"), SHOP("b:2")));
    unlink(unit_path("links/accepted.ttl"));
    unlink(unit_path("links/attributes.ttl"));
}

static LavWorkspace *open_shops(void) {
    LavWorkspace *workspace = NULL;
    LavError *err = NULL;
    unit_write("ontologies/shops.ttl", PREFIX "ex:Shop a G:Concept ; G:hasFeature ex:id, ex:name, ex:phone .\n"
                                              "ex:id rdfs:subClassOf sc:identifier .\n");
    unit_write("wrappers/all.trig", PREFIX WRAPPER("a", "; owl:sameAs ex:phone") WRAPPER("b", ""));
    unit_write("wrappers/a.csv",
               "id,name,phone\n1,Copper Kettle,555-0112\n2,Salty Anchor,555-0172\n3,Juniper,555-0160\n");
    unit_write("wrappers/b.csv",
               "id,name,phone\n1,Salty Anchor,555-0172\n2,Copper Kettle,555-0112\n3,Juniper,555-0160\n");
    write_links();
    ck_assert_ok(lav_workspace_open(unit_path("."), NULL, &workspace, &err), err);
    return workspace;
}

static LavLinks *open_links(LavWorkspace *workspace) {
    LavLinks *links = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_links_open(workspace, &links, &err), err);
    return links;
}

/* Frees the rows. */
static const char *column(LavRows *rows, size_t index) {
    LavBuf text = {0};
    for (bool found; lav_rows_next(rows, &found, NULL) == LAV_OK && found;) {
        size_t length;
        const char *cell = lav_rows_text(rows, index, &length);
        lav_buf_printf(&text, "%s%.*s", text.length ? " " : "", (int)length, cell ? cell : "");
    }
    lav_rows_free(rows);
    return lav_buf_finish(&text, arena);
}

enum { ID, STATE, SCORE, FLAG = 10 };

static const char *listed(LavLinks *links, size_t index) {
    LavRows *rows = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_links_list(links, &(LavLinkOptions){.version = 1, .state = LAV_LINK_ANY_STATE}, &rows, &err), err);
    return column(rows, index);
}

static const char *all_files(void) {
    LavTexts paths = {0};
    LavBuf all = {0};
    ck_assert_int_eq(lav_list_files(arena, unit_path("links"), &paths, NULL), LAV_OK);
    LAV_EACH (path, paths) {
        LavStr text;
        ck_assert_int_eq(lav_file_read(arena, path, &text, NULL), LAV_OK);
        lav_buf_printf(&all, "%s\n%s", lav_path_base(path), text.data);
    }
    return lav_buf_finish(&all, arena);
}

/* A reversal, a proposal and an attribute, so that every file changes. */
static LavStatus accept_three(LavLinks *links) {
    const char *names[] = {first_pair[0], first_pair[1], second_pair[0], second_pair[1], "b.phone", "ex:phone"};
    return lav_links_decide(links, LAV_LINK_ACCEPTED, names, LAV_COUNT(names), NULL, NULL);
}

static bool crashes_after(LavLinks *links, int renames) {
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        renames_left = renames;
        crashes = true;
        _exit((int)accept_three(links));
    }
    waitpid(child, &status, 0);
    ck_assert(WIFEXITED(status) && (WEXITSTATUS(status) == CRASHED || WEXITSTATUS(status) == LAV_OK));
    return WEXITSTATUS(status) == CRASHED;
}

START_TEST(a_crash_between_files_loses_no_link_and_contradicts_none) {
    LavWorkspace *workspace = open_shops();
    LavLinks *links = open_links(workspace);
    listed(links, ID); /* so that no child needs the cache */
    int renames = 0;
    for (; crashes_after(links, renames); renames++) {
        ck_assert_contains(listed(links, SCORE), "0.900 0.900");
        ck_assert_str_eq(listed(links, FLAG), "");
        ck_assert_int_eq(accept_three(links), LAV_OK);
        ck_assert_str_eq(listed(links, STATE), "accepted accepted accepted");
        write_links();
    }
    ck_assert_int_eq(renames, 5);
    lav_links_free(links);
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(a_failed_write_leaves_every_file_as_it_was) {
    LavWorkspace *workspace = open_shops();
    LavLinks *links = open_links(workspace);
    const char *before = all_files();
    renames_left = _i;
    ck_assert_int_eq(accept_three(links), LAV_ERR_IO);
    ck_assert_str_eq(all_files(), before);
    ck_assert_str_eq(listed(links, STATE), "rejected proposed");
    lav_links_free(links);
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(a_handle_sees_what_another_decides) {
    LavWorkspace *workspace = open_shops();
    LavLinks *one = open_links(workspace), *other = open_links(workspace);
    ck_assert_str_eq(listed(one, STATE), "rejected proposed");
    ck_assert_int_eq(lav_links_decide(other, LAV_LINK_ACCEPTED, first_pair, 2, NULL, NULL), LAV_OK);
    ck_assert_int_eq(lav_links_decide(one, LAV_LINK_REJECTED, second_pair, 2, NULL, NULL), LAV_OK);
    ck_assert_str_eq(listed(one, STATE), "accepted rejected");
    ck_assert_str_eq(listed(other, STATE), "accepted rejected");
    lav_links_free(one);
    lav_links_free(other);
    lav_workspace_free(workspace);
}
END_TEST

static const char *count_shops(LavWorkspace *workspace) {
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_query_new(workspace, "SELECT (COUNT(*) AS ?n) { ?s a ex:Shop }", NULL, NULL, &query, &err), err);
    ck_assert_ok(lav_query_run(query, &rows, &err), err);
    const char *count = column(rows, 0);
    lav_query_free(query);
    return count;
}

START_TEST(an_open_workspace_follows_each_decision) {
    LavWorkspace *workspace = open_shops();
    LavLinks *links = open_links(workspace);
    ck_assert_str_eq(count_shops(workspace), "6");
    ck_assert_int_eq(lav_links_decide_all(links, LAV_LINK_ACCEPTED, NULL, NULL, NULL), LAV_OK);
    ck_assert_str_eq(count_shops(workspace), "5");
    ck_assert_int_eq(lav_links_decide(links, LAV_LINK_REJECTED, second_pair, 2, NULL, NULL), LAV_OK);
    ck_assert_str_eq(count_shops(workspace), "6");
    lav_links_free(links);
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(senseless_arguments_change_nothing) {
    LavWorkspace *workspace = open_shops();
    LavLinks *links = open_links(workspace);
    const char *before = all_files();
    ck_assert_int_eq(lav_links_decide(links, LAV_LINK_ACCEPTED, NULL, 0, NULL, NULL), LAV_OK);
    ck_assert_int_eq(lav_links_decide(links, LAV_LINK_PROPOSED, first_pair, 2, NULL, NULL), LAV_ERR_USAGE);
    ck_assert_int_eq(lav_links_decide(links, LAV_LINK_ACCEPTED, first_pair, 1, NULL, NULL), LAV_ERR_USAGE);
    const LavLinkOptions wrong[] = {{.version = 2}, {.version = 1, .above = NAN}, {.version = 1, .below = -1}};
    for (size_t i = 0; i < LAV_COUNT(wrong); i++)
        ck_assert_int_eq(lav_links_decide_all(links, LAV_LINK_ACCEPTED, &wrong[i], NULL, NULL), LAV_ERR_USAGE);
    ck_assert_str_eq(all_files(), before);
    lav_links_free(links);
    lav_workspace_free(workspace);
}
END_TEST

/* Lack of memory */

typedef enum { LIST, DESCRIBE, ACCEPT, PROPOSE, REVIEW, RELATE, CALL_COUNT } Call;

static const char *rejected_id;

static LavStatus review(LavWorkspace *workspace, LavLinks **links, FILE *out) {
    const char *id = rejected_id;
    LAV_TRY(lav_links_reopen(workspace, links, NULL));
    LAV_TRY(lav_links_list_json(*links, NULL, 0, 1, out, NULL, NULL));
    LAV_TRY(lav_links_reopen(workspace, links, NULL));
    LAV_TRY(lav_links_describe_json(*links, id, out, NULL));
    return lav_links_decide_if(*links, LAV_LINK_REJECTED, LAV_LINK_PROPOSED, &id, 1, NULL, NULL);
}

static LavStatus relate(LavWorkspace *workspace, FILE *out) {
    LavTableMap *map;
    LAV_TRY(lav_relate_wrappers(workspace, false, &(LavRelateOptions){.version = 1, .no_store = true}, &map, NULL));
    LavStatus st = lav_table_map_write_json(map, out, NULL);
    lav_table_map_free(map);
    return st;
}

static LavStatus make_call(Call call, LavWorkspace *workspace, FILE *out) {
    LavLinks *links = NULL;
    LavRows *rows = NULL;
    LavStatus st = lav_links_open(workspace, &links, NULL);
    if (st == LAV_OK && call == LIST) st = lav_links_list(links, NULL, &rows, NULL);
    if (st == LAV_OK && call == DESCRIBE) st = lav_links_describe(links, first_pair, 2, out, NULL);
    if (st == LAV_OK && call == ACCEPT) st = lav_links_decide(links, LAV_LINK_ACCEPTED, first_pair, 2, NULL, NULL);
    if (st == LAV_OK && call == PROPOSE) st = lav_links_propose(links, NULL, NULL, NULL);
    if (st == LAV_OK && call == REVIEW) st = review(workspace, &links, out);
    if (st == LAV_OK && call == RELATE) st = relate(workspace, out);
    if (rows) st = lav_rows_write(rows, LAV_FORMAT_CSV, out, NULL);
    lav_rows_free(rows);
    lav_links_free(links);
    return st;
}

/* What it printed and what the files then hold; NULL if it ran out of memory. */
static const char *call_failing(Call call, LavWorkspace *workspace, long nth, bool *failed) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    write_links();
    lav_fail_allocation(nth);
    LavStatus st = make_call(call, workspace, out);
    *failed = lav_fail_allocation(0);
    fclose(out);
    ck_assert_msg(st == LAV_OK || st == LAV_ERR_NOMEM, "allocation %ld gave status %d", nth, st);
    const char *result = st == LAV_OK ? lav_format(arena, "%s%s", text, all_files()) : NULL;
    free(text);
    return result;
}

/* Most allocations are the catalog's and the engine's, which have tests of their own, so a sample will do. */
START_TEST(lack_of_memory_gives_an_error_or_the_whole_result) {
    const char *every = getenv("LAV_EVERY_ALLOCATION");
    LavWorkspace *workspace = open_shops();
    bool failed;
    rejected_id = lav_link_new(arena, (LavEnds){.left = first_pair[0], .right = first_pair[1]})->id;
    const char *whole = call_failing((Call)_i, workspace, 0, &failed);
    ck_assert_pstr_ne(whole, NULL);
    long nth = 0;
    do {
        nth += every ? 1 : 1 + nth / 6;
        const char *result = call_failing((Call)_i, workspace, nth, &failed);
        if (result || !failed) ck_assert_pstr_eq(result, whole);
    } while (failed);
    ck_assert_int_gt(nth, 1);
    lav_workspace_free(workspace);
}
END_TEST

void add_store_cases(Suite *suite) {
    TCase *store = unit_case(suite, "store");
    tcase_add_test(store, a_crash_between_files_loses_no_link_and_contradicts_none);
    tcase_add_loop_test(store, a_failed_write_leaves_every_file_as_it_was, 0, 5);
    tcase_add_test(store, a_handle_sees_what_another_decides);
    tcase_add_test(store, an_open_workspace_follows_each_decision);
    tcase_add_test(store, senseless_arguments_change_nothing);
    tcase_add_loop_test(store, lack_of_memory_gives_an_error_or_the_whole_result, 0, CALL_COUNT);
}

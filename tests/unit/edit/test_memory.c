/* Failing any one allocation gives LAV_ERR_NOMEM or the whole result. */
#include <unistd.h>

#include "lavish/outline.h"
#include "unit/edit/edit.h"

#define WALK "# All.\nPREFIX x: <urn:x:>\nA(a) -r?-> A as b\nwhere ?a != 'x'\n"

static LavStatus outline_graph(LavWorkspace *workspace, FILE *out, LavError **err) {
    return lav_workspace_outline(workspace, LAV_OUTLINE_GRAPH, NULL, out, err);
}

static LavStatus outline_sources(LavWorkspace *workspace, FILE *out, LavError **err) {
    LAV_TRY(lav_workspace_outline(workspace, LAV_OUTLINE_SOURCES, NULL, out, err));
    return lav_workspace_outline(workspace, LAV_OUTLINE_WRAPPER, ":w", out, err);
}

static LavStatus outline_walk(LavWorkspace *workspace, FILE *out, LavError **err) {
    LavQuery *query;
    LAV_TRY(lav_query_new(workspace, WALK, NULL, NULL, &query, err));
    LavStatus st = lav_query_outline(query, out, err);
    lav_query_free(query);
    return st;
}

static LavStatus keep_query(LavWorkspace *workspace, FILE *out, LavError **err) {
    LavSavedQuery *query;
    LAV_TRY(lav_workspace_save_query(workspace, "new", "A(a)", NULL, NULL, err));
    LAV_TRY(lav_workspace_saved_queries(workspace, &query, err));
    fprintf(out, "%s %s %s", query->name, query->text, query->revision);
    lav_saved_query_free(query);
    return lav_workspace_delete_query(workspace, "new", NULL, err);
}

static LavStatus edit(LavWorkspace *workspace, const LavEdit *edits, size_t count, FILE *out, LavError **err) {
    LavEditOptions opts = LAV_EDIT_OPTIONS_INIT;
    opts.dry_run = true;
    return lav_workspace_edit(workspace, edits, count, &opts, out, NULL, err);
}

static LavStatus add(LavWorkspace *workspace, FILE *out, LavError **err) {
    static const LavEdit edits[] = {ADD(CONCEPT, "C", .label = "c"),
                                    ADD(RELATION, "s", OF("C"), .target = "A", .key = LAV_KEY_JOINED),
                                    ADD(FEATURE, "c", OF("C"), .datatype = "date", .key = LAV_KEY_JOINED)};
    return edit(workspace, edits, LAV_COUNT(edits), out, err);
}

static LavStatus rename_and_remove(LavWorkspace *workspace, FILE *out, LavError **err) {
    static const LavEdit edits[] = {CHANGE(FEATURE, "a", .rename = "c"), REMOVE(CONCEPT, "B", )};
    return edit(workspace, edits, LAV_COUNT(edits), out, err);
}

static LavStatus (*const calls[])(LavWorkspace *, FILE *, LavError **) = {
    outline_graph, outline_sources, outline_walk, keep_query, add, rename_and_remove};

/* What the call wrote, or NULL if it ran out of memory. */
static const char *call_failing(int call, LavWorkspace *workspace, long nth, bool *failed) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    LavError *err = NULL;
    unlink(unit_path("queries/new.walk"));
    lav_fail_allocation(nth);
    LavStatus st = calls[call](workspace, out, &err);
    *failed = lav_fail_allocation(0);
    fclose(out);
    if (st != LAV_OK && st != LAV_ERR_NOMEM) ck_abort_msg("allocation %ld: %s", nth, unit_errors(err));
    lav_error_free(err);
    const char *written = st == LAV_OK ? lav_strdup(arena, text) : NULL;
    free(text);
    return written;
}

START_TEST(lack_of_memory_gives_an_error_or_the_whole_result) {
    unit_write("ontologies/g.ttl", PREFIX ":A a G:Concept ; G:hasFeature :a ; :r :A ; owl:hasKey ( :a ) .\n"
                                          ":B a G:Concept ; G:hasFeature :b ; owl:hasKey ( :b ) .\n");
    unit_write("wrappers/w.trig", PREFIX ":w a S:Wrapper ; lav:source 's' ; lav:location 'a.csv' ;\n"
                                         "S:hasAttribute [ lav:name 'a' ; lav:split ',' ; owl:sameAs :a ] .\n");
    unit_write("queries/old.walk", "A(a)");
    LavWorkspace *workspace = open_scratch();
    bool failed;
    const char *whole = call_failing(_i, workspace, 0, &failed);
    ck_assert_pstr_ne(whole, NULL);
    long nth = 0;
    do {
        const char *text = call_failing(_i, workspace, ++nth, &failed);
        if (text || !failed) ck_assert_pstr_eq(text, whole);
    } while (failed);
    ck_assert_int_gt(nth, 1);
    lav_workspace_free(workspace);
}
END_TEST

void add_memory_tests(Suite *suite) {
    tcase_add_loop_test(unit_case(suite, "memory"), lack_of_memory_gives_an_error_or_the_whole_result, 0,
                        LAV_COUNT(calls));
}

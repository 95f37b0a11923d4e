/* Failing any one allocation gives LAV_ERR_NOMEM or the whole result. */
#include <unistd.h>

#include "api/workspace.h"
#include "catalog/edit/editor.h"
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

static LavStatus edit_whole(LavWorkspace *workspace, FILE *out, LavError **err) {
    LavEditOptions opts = LAV_EDIT_OPTIONS_INIT;
    opts.dry_run = true;
    return lav_workspace_edit(workspace, &(LavEdit)ADD(CONCEPT, "C", ), 1, &opts, out, NULL, err);
}

/* Without reading and validating the catalog each time. */
static LavStatus edit_text(LavWorkspace *workspace, FILE *out, LavError **err) {
    static const LavEdit edits[] = {ADD(FEATURE, "c", OF("B"), .datatype = "date", .key = LAV_KEY_JOINED, .label = "c"),
                                    CHANGE(FEATURE, "a", .rename = "d"), REMOVE(CONCEPT, "B", )};
    const LavCatalog *catalog;
    LavEditor *editor;
    LAV_TRY(lav_workspace_catalog(workspace, &catalog, err));
    LavArena *memory = lav_arena_new();
    LavStatus st = memory ? lav_editor_new(memory, catalog, NULL, &editor, err) : lav_fail_nomem(err);
    for (size_t i = 0; st == LAV_OK && i < LAV_COUNT(edits); i++) st = lav_editor_apply(editor, &edits[i]);
    if (st == LAV_OK) fputs(editor->ontologies.items[0]->file->text.data, out);
    lav_arena_free(memory);
    return st;
}

/* The long ones, much of which the catalog's own tests cover, fail only at every so many allocations, unless
 * LAV_EVERY_ALLOCATION is set. */
static const struct {
    LavStatus (*make)(LavWorkspace *workspace, FILE *out, LavError **err);
    long stride;
} calls[] = {{outline_graph, 1}, {outline_sources, 1}, {outline_walk, 1},
             {keep_query, 7},    {edit_whole, 7},      {edit_text, 3}};

/* What the call wrote, or NULL if it ran out of memory. */
static const char *call_failing(int call, LavWorkspace *workspace, long nth, bool *failed) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    LavError *err = NULL;
    unlink(unit_path("queries/new.walk"));
    lav_fail_allocation(nth);
    LavStatus st = calls[call].make(workspace, out, &err);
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
    long nth = 0, stride = getenv("LAV_EVERY_ALLOCATION") ? 1 : calls[_i].stride;
    do {
        const char *text = call_failing(_i, workspace, nth += stride, &failed);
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

#include "unit/unit.h"

static LavWorkspace *open_pets(void) {
    LavWorkspace *workspace = NULL;
    LavError *err = NULL;
    unit_write("ontologies/pets.ttl", "@prefix ex: <http://example.org/> .\n"
                                      "ex:Pet a G:Concept ; G:hasFeature ex:id, ex:name ; ex:chases ex:Pet .\n"
                                      "ex:Dog a G:Concept ; rdfs:subClassOf ex:Pet ; rdfs:comment \"Barks.\" .\n"
                                      "ex:id rdfs:subClassOf sc:identifier .\n");
    unit_write("wrappers/vet.trig", "@prefix ex: <http://example.org/> .\n"
                                    "ex:vet_v1 a S:Wrapper ; lav:source \"vet\" ;\n"
                                    "  S:hasAttribute [ lav:name \"nr\" ; owl:sameAs ex:id ], [ lav:name \"x\" ] .\n");
    ck_assert_ok(lav_workspace_open(unit_path("."), NULL, &workspace, &err), err);
    ck_assert_ok(lav_workspace_validate(workspace, &err), err);
    return workspace;
}

/* NULL if it ran out of memory. */
static const char *draw_failing(LavWorkspace *workspace, const char *name, LavDrawFormat format, long nth,
                                bool *failed) {
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    lav_fail_allocation(nth);
    LavStatus st = lav_workspace_draw(workspace, name, &(LavDrawOptions){.version = 1, .format = format}, out, NULL);
    *failed = lav_fail_allocation(0);
    fclose(out);
    ck_assert_msg(st == LAV_OK || (st == LAV_ERR_NOMEM && !size), "allocation %ld gave status %d", nth, st);
    const char *drawn = st == LAV_OK ? lav_strdup(arena, text) : NULL;
    free(text);
    return drawn;
}

static const char *const names[] = {NULL, "Dog", "vet", "vet_v1"};

START_TEST(lack_of_memory_gives_an_error_or_the_whole_drawing) {
    LavWorkspace *workspace = open_pets();
    const char *name = names[_i / 2];
    bool failed;
    const char *whole = draw_failing(workspace, name, (LavDrawFormat)(_i % 2), 0, &failed);
    ck_assert_contains(whole, ">Pet<");
    long nth = 0;
    do {
        const char *text = draw_failing(workspace, name, (LavDrawFormat)(_i % 2), ++nth, &failed);
        if (text || !failed) ck_assert_pstr_eq(text, whole);
    } while (failed);
    ck_assert_int_gt(nth, 10);
    lav_workspace_free(workspace);
}
END_TEST

START_TEST(unknown_options_are_refused) {
    LavWorkspace *workspace = open_pets();
    const LavDrawOptions wrong[] = {{.version = 2}, {.version = 1, .format = LAV_DRAW_DOT + 1}};
    for (size_t i = 0; i < LAV_COUNT(wrong); i++)
        ck_assert_int_eq(lav_workspace_draw(workspace, NULL, &wrong[i], stdout, NULL), LAV_ERR_USAGE);
    lav_workspace_free(workspace);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("draw");
    TCase *tests = unit_case(suite, "draw");
    tcase_add_loop_test(tests, lack_of_memory_gives_an_error_or_the_whole_drawing, 0, 2 * LAV_COUNT(names));
    tcase_add_test(tests, unknown_options_are_refused);
    return suite;
}

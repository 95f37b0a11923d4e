/* Making a workspace, and copying files into it. The workspace is ws/, and the user's files are in in/. */
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "catalog/install.h"
#include "unit/catalog/describe.h"

#define ONTOLOGY PREFIX "ex:A a G:Concept ; G:hasFeature ex:id ; owl:hasKey ( ex:id ) .\n"
#define ATTRIBUTE "S:hasAttribute [ lav:name 'id' ; owl:sameAs ex:id ] .\n"
#define WRAPPER(name, settings) PREFIX "ex:" name " a S:Wrapper ; " settings " ; " ATTRIBUTE
#define V1 WRAPPER("v1", "lav:source 's'")
#define FILES(...) .files = (const char *[]){__VA_ARGS__}, .count = LAV_COUNT(((const char *[]){__VA_ARGS__}))

static void make_workspace(void) {
    unit_write("ws/ontologies/a.ttl", ONTOLOGY);
}

static LavStatus try_install(LavInstall request, LavInstalled *out, LavError **err) {
    const char **paths = LAV_NEW_ARRAY(arena, const char *, request.count);
    for (size_t i = 0; i < request.count; i++) paths[i] = unit_path(request.files[i]);
    request.files = paths;
    return lav_catalog_install(arena, unit_path("ws"), &request, NULL, out, err);
}

/* For each file, its place, "=" if it is unchanged, and its wrappers. */
static const char *install(LavInstall request) {
    LavError *err = NULL;
    LavInstalled *out = LAV_NEW_ARRAY(arena, LavInstalled, request.count);
    ck_assert_ok(try_install(request, out, &err), err);
    LavBuf text = {0};
    for (size_t i = 0; i < request.count; i++) {
        lav_buf_printf(&text, "%s%s", lav_path_relative(arena, unit_path("ws"), out[i].to),
                       out[i].unchanged ? " =" : "");
        LAV_EACH (wrapper, out[i].wrappers) lav_buf_printf(&text, " %s", wrapper->id.name);
        lav_buf_putc(&text, ';');
    }
    return lav_buf_finish(&text, arena);
}

/* The errors of an install that must fail and leave no trace. */
static const char *refusal(LavInstall request) {
    LavError *err = NULL;
    const char *before = tree_of("ws");
    ck_assert_int_ne(try_install(request, LAV_NEW_ARRAY(arena, LavInstalled, request.count), &err), LAV_OK);
    ck_assert_str_eq(tree_of("ws"), before);
    return unit_errors(err);
}

START_TEST(a_new_workspace_is_valid_and_empty) {
    ck_assert_int_eq(lav_catalog_init(unit_path("new/ws"), NULL), LAV_OK);
    ck_assert_str_eq(complaints("new/ws"), "");
    ck_assert_str_eq(describe_model(open_model("new/ws")), "");
    ck_assert(lav_is_file(unit_path("new/ws/wrappers/.gitkeep")) && lav_is_file(unit_path("new/ws/queries/.gitkeep")));
}
END_TEST

START_TEST(the_starter_example_is_valid) {
    ck_assert_int_eq(lav_catalog_init(unit_path("new"), NULL), LAV_OK);
    char *example = lav_strdup(arena, strstr(read_text("new/ontologies/starter.ttl"), "# @prefix"));
    for (char *c = example; *c; c++)
        if (*c == '#') *c = ' ';
    unit_write("new/ontologies/starter.ttl", example);
    ck_assert_contains(describe_global_graph(open_model("new")), "Player -playsFor-> Team");
}
END_TEST

START_TEST(init_overwrites_nothing) {
    unit_write("ws/wrappers/.gitkeep", "mine");
    unit_write("ws/queries/a.walk", "A(id)");
    const char *before = tree_of("ws");
    ck_assert_int_eq(lav_catalog_init(unit_path("ws"), NULL), LAV_OK);
    ck_assert_str_eq(tree_of("ws"), before);
    ck_assert_int_eq(lav_catalog_init(unit_path("ws/queries/a.walk"), NULL), LAV_ERR_IO);
}
END_TEST

START_TEST(files_are_validated_together_and_copied_as_they_are) {
    const char *wrapper = "\xEF\xBB\xBF# Kept.\r\n" PREFIX "ex:w a S:Wrapper ; lav:source 's' ; lav:version '2.1' ;\t"
                          "S:hasAttribute [ lav:name 'b' ; owl:sameAs ex:b ] . # So is this.";
    const char *ontology = PREFIX "ex:B a G:Concept ; G:hasFeature ex:b . # And this.\n";
    unit_write("in/w.ttl", wrapper);
    unit_write("in/b.txt", ontology);
    ck_assert_contains(refusal((LavInstall){FILES("in/w.ttl")}),
                       "in/w.ttl:2: error: the global graph has no feature ex:b");
    ck_assert_str_eq(install((LavInstall){FILES("in/w.ttl", "in/b.txt")}), "wrappers/s/2.1.trig w;ontologies/b.ttl;");
    ck_assert_str_eq(read_text("ws/wrappers/s/2.1.trig"), wrapper);
    ck_assert_str_eq(read_text("ws/ontologies/b.ttl"), ontology);
    ck_assert_str_eq(describe_releases(open_model("ws")), "s #0 \"2.1\" w(b)\n");
}
END_TEST

static const struct {
    const char *written, *copied;
} locations[] = {
    {"'a.csv'", "\"../../../in/a.csv\""},
    {"'''./daily/*.csv''', '../b \"1\".csv'", "\"../../../in/daily/*.csv\", \"../../../b \\\"1\\\".csv\""},
    {"'../ws/wrappers/s/a.csv'", "\"a.csv\""},
    {"'a.csv'^^xsd:string", "\"../../../in/a.csv\"^^xsd:string"},
    {"'${DATA:-data}/a.csv'", "\"${DATA:-../../../in/data}/a.csv\""},
    {"'${DATA:-}a.csv'", "\"${DATA:-../../../in/}a.csv\""},
    {"'data/${YEAR}.csv'", "\"../../../in/data/${YEAR}.csv\""},
    {"'sqlite:a.db'", "\"sqlite:../../../in/a.db\""},
    {"'/data/a.csv', '${DATA}/a.csv', '${DATA:-}/a.csv'", "'/data/a.csv', '${DATA}/a.csv', '${DATA:-}/a.csv'"},
    {"'https://example.org/a.csv'", "'https://example.org/a.csv'"},
};

START_TEST(only_relative_locations_are_rewritten) {
#define LOCATED "# lav:location 'a.csv'\n" WRAPPER("w", "lav:source 's' ; lav:missing 'a.csv' ; lav:location %s")
    unit_write("in/w.trig", lav_format(arena, LOCATED, locations[_i].written));
    ck_assert_str_eq(install((LavInstall){FILES("in/w.trig")}), "wrappers/s/1.trig w;");
    ck_assert_str_eq(read_text("ws/wrappers/s/1.trig"), lav_format(arena, LOCATED, locations[_i].copied));
    ck_assert_str_eq(install((LavInstall){FILES("in/w.trig")}), "wrappers/s/1.trig = w;");
}
END_TEST

START_TEST(a_copy_finds_its_documents_past_links_and_odd_names) {
    const char *document = unit_write("in [1]*/a.csv", "id\n1\n");
    unit_write("in [1]*/w.trig", WRAPPER("w", "lav:location '*.csv'"));
    unit_write("far/far/away/README", "");
    ck_assert_int_eq(symlink(unit_path("far/far/away"), unit_path("ws/wrappers")), 0);
    install((LavInstall){FILES("in [1]*/w.trig")});
    const LavWrapper *wrapper = open_model("ws")->wrappers.items[0];
    LavDocuments found = {0};
    LavError *err = NULL;
    ck_assert_ok(lav_source_locate(arena, wrapper->locations.items[0].text, wrapper->folder, LAV_NOWHERE, &found, &err),
                 err);
    ck_assert_uint_eq(found.count, 1);
    ck_assert_str_eq(found.items[0].location, document);
}
END_TEST

START_TEST(what_the_workspace_has_is_not_copied_again) {
    unit_write("ws/wrappers/by-hand.trig", V1);
    unit_write("in/copy.trig", V1);
    unit_write("in/copy.ttl", ONTOLOGY);
    const char *before = tree_of("ws");
    ck_assert_str_eq(install((LavInstall){FILES("ws/wrappers/by-hand.trig", "in/copy.ttl", "in/copy.trig")}),
                     "wrappers/by-hand.trig = v1;ontologies/a.ttl =;wrappers/by-hand.trig = v1;");
    ck_assert_str_eq(tree_of("ws"), before);
}
END_TEST

START_TEST(a_different_file_is_replaced_only_on_request) {
    unit_write("ws/wrappers/by-hand.trig", V1);
    unit_write("in/w.trig", V1 "# Edited.");
    unit_write("in/a.ttl", ONTOLOGY "# Edited.");
    const char *errors = refusal((LavInstall){FILES("in/w.trig", "in/a.ttl")});
    ck_assert_contains(errors, "in/w.trig: error: the workspace already has a different wrappers/by-hand.trig");
    ck_assert_contains(errors, "different ontologies/a.ttl\nhint: Rename this file, or use --force");
    ck_assert_str_eq(install((LavInstall){FILES("in/w.trig", "in/a.ttl"), .replace = true}),
                     "wrappers/by-hand.trig v1;ontologies/a.ttl;");
    ck_assert_str_eq(read_text("ws/wrappers/by-hand.trig"), V1 "# Edited.");
}
END_TEST

START_TEST(a_replacement_may_mend_a_file_but_not_break_another) {
    unit_write("ws/wrappers/s/1.trig", "broken");
    unit_write("in/w.trig", V1);
    ck_assert_str_eq(install((LavInstall){FILES("in/w.trig"), .replace = true}), "wrappers/s/1.trig v1;");
    unit_write("in/a.ttl", PREFIX "ex:A a G:Concept .");
    ck_assert_contains(refusal((LavInstall){FILES("in/a.ttl"), .replace = true}),
                       "ws/wrappers/s/1.trig:1: error: the global graph has no feature ex:id");
}
END_TEST

START_TEST(a_new_version_needs_a_new_iri) {
    unit_write("ws/wrappers/s/1.trig", V1);
    unit_write("in/w.trig", WRAPPER("v1", "lav:source 's' ; lav:version '2'"));
    ck_assert_contains(refusal((LavInstall){FILES("in/w.trig"), .replace = true}),
                       "in/w.trig:1: error: the wrapper ex:v1 is also declared at wrappers/s/1.trig:1");
}
END_TEST

START_TEST(a_release_may_come_in_several_files) {
    unit_write("in/a.trig", V1);
    unit_write("in/b.trig", WRAPPER("b", "lav:source 's'"));
    unit_write("in/c.trig", WRAPPER("c", "") "ex:s S:hasWrapper ex:c .");
    ck_assert_str_eq(install((LavInstall){FILES("in/a.trig", "in/b.trig", "in/a.trig")}),
                     "wrappers/s/1.trig v1;wrappers/s/1-b.trig b;wrappers/s/1.trig = v1;");
    ck_assert_str_eq(install((LavInstall){FILES("in/c.trig"), .replace = true}), "wrappers/s/1-c.trig c;");
    ck_assert_uint_eq(open_model("ws")->wrappers.count, 3);
}
END_TEST

START_TEST(names_stay_visible_and_inside_the_workspace) {
    unit_write("in/w.trig", WRAPPER("w", "lav:source '../up' ; lav:version '.1/2'"));
    ck_assert_str_eq(install((LavInstall){FILES("in/w.trig")}), "wrappers/_._up/_1_2.trig w;");
    ck_assert_uint_eq(open_model("ws")->wrappers.count, 1);
}
END_TEST

START_TEST(one_bad_file_keeps_all_out) {
    unit_write("in/good.trig", V1);
    unit_write("in/broken.trig", PREFIX "\nex:w a");
    unit_write("in/empty.trig", "\n");
    unit_write("in/b.ttl", PREFIX "ex:B a G:Concept .");
    unit_write("in/other/b.ttl", PREFIX "ex:C a G:Concept .");
    ck_assert_contains(refusal((LavInstall){FILES("in/good.trig", "in/broken.trig")}),
                       "in/broken.trig:2: error: broken Turtle");
    ck_assert_contains(refusal((LavInstall){FILES("in/good.trig", "in/empty.trig")}),
                       "in/empty.trig: error: this file is empty");
    ck_assert_contains(refusal((LavInstall){FILES("in/good.trig", "in/absent.trig")}),
                       "in/absent.trig: error: cannot find it");
    ck_assert_contains(refusal((LavInstall){FILES("in/good.trig", "in/other")}), "in/other: error: cannot read it");
    ck_assert_contains(refusal((LavInstall){FILES("in/b.ttl", "in/other/b.ttl")}),
                       "would be copied to ontologies/b.ttl");
    ck_assert_contains(refusal((LavInstall){FILES("in/b.ttl"), .wrappers_only = true}),
                       "this file declares no wrapper");
}
END_TEST

START_TEST(a_failed_write_undoes_the_earlier_ones) {
    unit_write("ws/wrappers/t", "in the way of a folder");
    unit_write("in/a.ttl", ONTOLOGY "# Edited.");
    unit_write("in/s.trig", V1);
    unit_write("in/t.trig", WRAPPER("t", "lav:source 't'"));
    ck_assert_contains(refusal((LavInstall){FILES("in/s.trig", "in/t.trig", "in/a.ttl"), .replace = true}),
                       "ws/wrappers/t: error: cannot make the folder");
}
END_TEST

static LavStatus veto(void *context, const LavModel *model, LavWrappers added, LavError **err) {
    (void)context;
    return lav_fail(err, LAV_ERR_DRIFT, LAV_NOWHERE, NULL, "%zu of %zu, in %s", added.count, model->wrappers.count,
                    lav_path_base(added.items[0]->folder));
}

START_TEST(the_caller_has_the_last_word) {
    unit_write("ws/wrappers/s/1.trig", V1);
    unit_write("in/w.trig", WRAPPER("w", "lav:location 'a.csv'"));
    ck_assert_str_eq(refusal((LavInstall){FILES("in/w.trig"), .verify = veto}), "error: 1 of 2, in in\n");
}
END_TEST

START_TEST(simultaneous_installs_lose_nothing) {
    enum { PROCESSES = 6 };
    for (int i = 0; i < PROCESSES; i++) {
        const char *file = lav_format(arena, "in/%d.trig", i);
        unit_write(file, lav_format(arena, WRAPPER("w%d", "lav:source 's'"), i));
        LavInstalled out;
        if (check_fork() == 0) _exit((int)try_install((LavInstall){FILES(file)}, &out, NULL));
    }
    for (int status; wait(&status) > 0;) ck_assert_int_eq(status, 0);
    ck_assert_uint_eq(open_model("ws")->wrappers.count, PROCESSES);
}
END_TEST

void add_install_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "install");
    tcase_add_checked_fixture(tests, make_workspace, NULL);
    tcase_add_test(tests, a_new_workspace_is_valid_and_empty);
    tcase_add_test(tests, the_starter_example_is_valid);
    tcase_add_test(tests, init_overwrites_nothing);
    tcase_add_test(tests, files_are_validated_together_and_copied_as_they_are);
    tcase_add_loop_test(tests, only_relative_locations_are_rewritten, 0, LAV_COUNT(locations));
    tcase_add_test(tests, a_copy_finds_its_documents_past_links_and_odd_names);
    tcase_add_test(tests, what_the_workspace_has_is_not_copied_again);
    tcase_add_test(tests, a_different_file_is_replaced_only_on_request);
    tcase_add_test(tests, a_replacement_may_mend_a_file_but_not_break_another);
    tcase_add_test(tests, a_new_version_needs_a_new_iri);
    tcase_add_test(tests, a_release_may_come_in_several_files);
    tcase_add_test(tests, names_stay_visible_and_inside_the_workspace);
    tcase_add_test(tests, one_bad_file_keeps_all_out);
    tcase_add_test(tests, a_failed_write_undoes_the_earlier_ones);
    tcase_add_test(tests, the_caller_has_the_last_word);
    tcase_add_test(tests, simultaneous_installs_lose_nothing);
}

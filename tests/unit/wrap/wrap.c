#include "evolve/wrap/wrap.h"
#include "base/file.h"
#include "evolve/wrap/steps.h"
#include "unit/unit.h"

#define PREFIX "@prefix ex: <http://example.org/> .\n"

START_TEST(a_path_has_the_names_on_its_way) {
    static const struct {
        LavPathLanguage language;
        const char *path, *names;
    } cases[] = {
        {LAV_PATHS_JSON, "a.b[*].c", "a b c "},        {LAV_PATHS_JSON, "^.x['y.z'][?@.k=='].'].w", "x y.z w "},
        {LAV_PATHS_JSON, "$.rates.*.~", "rates "},     {LAV_PATHS_JSON, "a['", "a "},
        {LAV_PATHS_XML, "../team[2]/@id", "team id "}, {LAV_PATHS_COLUMNS, "Province/State", "Province/State "}};
    for (size_t i = 0; i < LAV_COUNT(cases); i++) {
        LavBuf names = {0};
        LAV_EACH (name, lav_path_names(arena, cases[i].language, cases[i].path)) lav_buf_printf(&names, "%s ", name);
        ck_assert_str_eq(lav_buf_finish(&names, arena), cases[i].names);
    }
}

static const char *version_after(const char *newest) {
    const LavWrapper *wrapper = &(LavWrapper){.source = &(LavSource){.name = "s"}, .version = newest};
    return lav_next_version(arena, &(LavModel){.wrappers = {&wrapper, newest != NULL, 0}}, "s");
}

START_TEST(the_next_version_sorts_after_the_newest) {
    ck_assert_str_eq(version_after(NULL), "1");
    ck_assert_str_eq(version_after("9"), "10");
    ck_assert_str_eq(version_after("v1.8.09"), "v1.8.10");
    ck_assert_str_eq(version_after("beta"), "beta.1");
    ck_assert_str_eq(version_after("2999-01-31"), "2999-01-31.1");
    ck_assert_int_gt(strcmp(version_after("2020-01-31"), "2024"), 0);
}

/* A unit, a coding, a split and a list, in twelve records. */
static void write_releases(void) {
    LavBuf old = {0}, new = {0};
    lav_buf_puts(&old, "id,name,size,side\n");
    for (int i = 0; i < 12; i++) {
        lav_buf_printf(&old, "%d,a%d b%d,%d,%s\n", 17 * i, i * i, 3 * i, 150 + 7 * i, i % 3 ? "left" : "right");
        lav_buf_printf(&new, "{\"k\": \"P-%d\", \"n\": [\"a%d\", \"b%d\"], \"m\": %d0, \"side\": \"%s\"}\n", 17 * i,
                       i * i, 3 * i, 150 + 7 * i, i % 3 ? "L" : "R");
    }
    unit_write("1.csv", lav_buf_finish(&old, arena));
    unit_write("2.jsonl", lav_buf_finish(&new, arena));
    unit_write("ontologies/o.ttl", PREFIX "ex:T a G:Concept ; G:hasFeature ex:id, ex:name, ex:size, ex:side ."
                                          "ex:id rdfs:subClassOf sc:identifier . ex:size rdfs:range xsd:integer .");
    unit_write("wrappers/1.trig",
               PREFIX "ex:w a S:Wrapper ; lav:source 's' ; lav:location '../1.csv' ; S:hasAttribute"
                      "[ lav:name 'id' ; owl:sameAs ex:id ], [ lav:name 'name' ; owl:sameAs ex:name ],"
                      "[ lav:name 'size' ; owl:sameAs ex:size ], [ lav:name 'side' ; owl:sameAs ex:side ] .");
}

static LavStatus wrap(LavWorkspace *workspace, const char *location, const LavWrapOptions *opts, char **text,
                      LavError **err) {
    size_t length;
    FILE *out = open_memstream(text, &length);
    ck_assert_ptr_nonnull(out);
    LavStatus st = lav_workspace_wrap(workspace, &location, 1, opts, out, err);
    fclose(out);
    return st;
}

/* Gives the whole draft. The steps grow, since there are thousands of allocations and the later ones are alike. */
static const char *sweep(const LavWorkspaceOptions *access, const char *location, const LavWrapOptions *opts) {
    LavWorkspace *workspace;
    LavError *err = NULL;
    char *text;
    write_releases();
    ck_assert_int_eq(lav_workspace_open(unit_path("."), access, &workspace, NULL), LAV_OK);
    ck_assert_ok(wrap(workspace, location, opts, &text, &err), err);
    const char *whole = lav_strdup(arena, text);
    free(text);
    bool failed = true;
    for (long nth = 1; failed; nth += 1 + nth / 60) {
        lav_fail_allocation(nth);
        LavStatus st = wrap(workspace, location, opts, &text, &err);
        failed = lav_fail_allocation(0);
        ck_assert_msg(st == LAV_OK ? strcmp(text, whole) == 0 : failed && st == LAV_ERR_NOMEM, "%ld: %.2000s%s", nth,
                      text, unit_errors(err));
        lav_error_free(err);
        free(text);
    }
    lav_workspace_free(workspace);
    return whole;
}

START_TEST(lack_of_memory_gives_no_other_draft) {
    const char *whole = sweep(NULL, unit_path("2.jsonl"), &(LavWrapOptions){.version = 1, .source = "s"});
    ck_assert_contains(whole, "?value / 10");
    ck_assert_contains(whole, "STRAFTER(?value, '-')");
    ck_assert_contains(whole, "CONCAT(");
}

START_TEST(lack_of_memory_gives_no_other_mapping) {
    const LavChosenAttribute choices[] = {{"side", .feature = "http://example.org/name"}, {"name", .feature = NULL}};
    const char *concept = "http://example.org/T";
    const LavChosenMapping mapping = {"w_2", choices, LAV_COUNT(choices), &concept, .concept_count = 1};
    LavWrapOptions opts = {.version = 2, .source = "s", .as_json = true, .mappings = &mapping, .mapping_count = 1};
    const char *whole = sweep(&(LavWorkspaceOptions){.version = 3, .confined = true}, "2.json?", &opts);
    ck_assert_contains(whole, "\"gone\": [\"http://example.org/side\"]");
    ck_assert_contains(whole, "lav:ignores \\\"n");
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("wrap");
    TCase *tests = unit_case(suite, "drafts");
    tcase_add_test(tests, a_path_has_the_names_on_its_way);
    tcase_add_test(tests, the_next_version_sorts_after_the_newest);
    tcase_add_test(tests, lack_of_memory_gives_no_other_draft);
    tcase_add_test(tests, lack_of_memory_gives_no_other_mapping);
    return suite;
}

/* The model that is kept in the cache. */
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "catalog/links/linking.h"
#include "unit/catalog/cases.h"
#include "unit/catalog/describe.h"

#define IMAGE ".lavish/cache/model"
#define ONTOLOGY "sc:A a G:Concept ; G:hasFeature sc:id ; owl:hasKey ( sc:id ) ."
#define WRAPPER(name, settings, steps)                                                                                 \
    "sc:" name " a S:Wrapper ; " settings " S:hasAttribute [ lav:name 'id' ; owl:sameAs sc:id " steps " ] ."

typedef struct {
    const LavModel *model;
    bool is_recalled;
    const char *warnings;
} Opened;

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

static void add_warning(void *text, const LavError *warning) {
    lav_buf_printf(text, "%s:%u: %s %s\n", lav_error_file(warning), lav_error_line(warning), lav_error_message(warning),
                   lav_or_empty(lav_error_hint(warning)));
}

/* Without a model if it has faults. */
static Opened open_at(const char *folder) {
    LavBuf warnings = {0};
    LavCatalog *catalog;
    LavMonitor monitor = {.on_warning = add_warning, .context = &warnings};
    lav_catalog_open_for_model(unit_path(folder), &monitor, &catalog, NULL);
    lav_arena_own(arena, catalog, free_catalog);
    return (Opened){catalog ? lav_catalog_model(catalog) : NULL, catalog && lav_catalog_is_bare(catalog),
                    lav_buf_finish(&warnings, arena)};
}

/* Gives the model as it is recalled after that. */
static Opened assert_built_anew(void) {
    Opened built = open_at("."), recalled = open_at(".");
    ck_assert(built.model && !built.is_recalled && recalled.is_recalled);
    ck_assert_str_eq(describe_model(recalled.model), describe_model(built.model));
    ck_assert_str_eq(recalled.warnings, built.warnings);
    return recalled;
}

static void start_with(const char *wrapper) {
    unit_write(".lavish/cache/other", "");
    unit_write("ontologies/a.ttl", ONTOLOGY);
    unit_write("wrappers/w.trig", wrapper);
}

START_TEST(each_valid_case_is_recalled_as_it_was_built) {
    Cases cases = read_cases(_i);
    LAV_EACH (one, cases) {
        set_up_case(one);
        unit_write(".lavish/cache/other", "");
        ck_assert_msg(assert_built_anew().model, "%s", one.name);
        remove_tree(".lavish");
    }
}
END_TEST

START_TEST(it_follows_the_catalogs_files) {
    start_with(WRAPPER("w", "", ""));
    assert_built_anew();
    unit_write("wrappers/data.csv", "id\n1\n");
    ck_assert(open_at(".").is_recalled);
    unit_write("wrappers/w.trig", WRAPPER("v", "", ""));
    ck_assert_str_eq(assert_built_anew().model->wrappers.items[0]->id.name, "v");
    unit_write("wrappers/more/x.trig", WRAPPER("x", "", ""));
    ck_assert_uint_eq(assert_built_anew().model->wrappers.count, 2);
    remove_tree("wrappers/more");
    ck_assert_uint_eq(assert_built_anew().model->wrappers.count, 1);
    unit_write("ontologies/a.ttl", "broken");
    ck_assert_ptr_null(open_at(".").model);
}
END_TEST

START_TEST(it_follows_a_link_that_comes_to_lead_to_a_folder) {
    start_with(WRAPPER("w", "", ""));
    ck_assert_int_eq(symlink(unit_path("elsewhere"), unit_path("wrappers/more")), 0);
    assert_built_anew();
    unit_write("elsewhere/x.trig", WRAPPER("x", "", ""));
    ck_assert_uint_eq(assert_built_anew().model->wrappers.count, 2);
}
END_TEST

static const char *recoded(Opened opened) {
    const LavAttribute *attribute = opened.model->wrappers.items[0]->attributes.items[0];
    const LavRecoding *pair = lav_map_get(&attribute->recodings, LAV_STR("a"));
    return lav_str_copy(arena, pair->to).data;
}

START_TEST(it_follows_a_file_of_recodings) {
    start_with(WRAPPER("w", "", "; lav:recode '../codes.csv'"));
    const char *codes = unit_write("codes.csv", "from,to\na,b\n");
    ck_assert_str_eq(recoded(assert_built_anew()), "b");
    unit_write("codes.csv", "from,to\na,c\n");
    ck_assert_str_eq(recoded(assert_built_anew()), "c");
    unlink(codes);
    ck_assert_ptr_null(open_at(".").model);
}
END_TEST

static const char *least_of(Opened opened, const char *iri) {
    return lav_cluster_of(&opened.model->linking->clusters, lav_str(iri));
}

START_TEST(it_follows_the_links) {
    start_with(WRAPPER("w", "", ""));
    unit_write("links/a.ttl", "<urn:lavish:id:A/3> owl:sameAs <urn:lavish:id:A/2> .");
    ck_assert_str_eq(least_of(assert_built_anew(), "urn:lavish:id:A/3"), "urn:lavish:id:A/2");
    unit_write("links/a.ttl", "<urn:lavish:id:A/3> owl:sameAs <urn:lavish:id:A/1> .");
    ck_assert_str_eq(least_of(assert_built_anew(), "urn:lavish:id:A/3"), "urn:lavish:id:A/1");
    unlink(unit_path(".lavish/cache/links"));
    ck_assert_str_eq(least_of(assert_built_anew(), "urn:lavish:id:A/3"), "urn:lavish:id:A/1");
}
END_TEST

START_TEST(its_warnings_follow_the_environment) {
    start_with("sc:w a S:Wrapper ; lav:location '${KEPT_NAME:-one}.ttl' .");
    unit_write("wrappers/one.ttl", "");
    unit_write("wrappers/two.ttl", "");
    ck_assert_contains(assert_built_anew().warnings, "two.ttl:0: this file is not read");
    setenv("KEPT_NAME", "two", true);
    Opened opened = assert_built_anew();
    unsetenv("KEPT_NAME");
    ck_assert_contains(opened.warnings, "one.ttl:0: this file is not read");
}
END_TEST

START_TEST(a_damaged_one_is_made_again) {
    LavStr image;
    start_with(WRAPPER("w", "", ""));
    assert_built_anew();
    ck_assert_int_eq(lav_file_read(arena, unit_path(IMAGE), &image, NULL), LAV_OK);
    for (size_t at = 0; at < image.length; at += 1 + at) {
        char *copy = lav_memdup(arena, image.data, image.length);
        copy[at] ^= 1;
        ck_assert_int_eq(lav_file_replace(unit_path(IMAGE), (LavStr){copy, image.length}, NULL), LAV_OK);
        assert_built_anew();
        ck_assert_int_eq(truncate(unit_path(IMAGE), (off_t)at), 0);
        assert_built_anew();
    }
}
END_TEST

START_TEST(one_that_another_may_have_written_is_not_used) {
    start_with(WRAPPER("w", "", ""));
    assert_built_anew();
    chmod(unit_path(IMAGE), 0620);
    assert_built_anew();

    /* As a clone in the same place would be, with the very same files. */
    ck_assert_int_eq(rename(unit_path("ontologies"), unit_path("before")), 0);
    ck_assert_int_eq(mkdir(unit_path("ontologies"), 0700), 0);
    ck_assert_int_eq(symlink(unit_path("before/a.ttl"), unit_path("ontologies/a.ttl")), 0);
    assert_built_anew();
}
END_TEST

START_TEST(only_a_large_catalog_starts_a_cache) {
    enum { MANY = 100 };
    start_with(WRAPPER("w", "", ""));
    remove_tree(".lavish");
    ck_assert(open_at(".").model && !lav_is_folder(unit_path(".lavish")));
    for (int i = 0; i < MANY; i++)
        unit_write(lav_format(arena, "wrappers/%d.trig", i), lav_format(arena, WRAPPER("w%d", "", ""), i));
    assert_built_anew();
}
END_TEST

/* While it is kept, and while it is recalled. What is then in the cache must be whole. */
START_TEST(each_allocation_may_fail) {
    start_with(WRAPPER("w", "", "; lav:recode ( 1 2 ) ; lav:expr '?value + 1'"));
    unit_write("wrappers/stray.ttl", "");
    const Opened expected = assert_built_anew();
    const char *root = unit_path("."), *image = unit_path(IMAGE), *described = describe_model(expected.model);
    bool has_failed = true;
    for (long nth = 1; has_failed; nth++) {
        LavCatalog *catalog;
        if (_i) unlink(image);
        lav_fail_allocation(nth);
        LavStatus st = lav_catalog_open_for_model(root, NULL, &catalog, NULL);
        has_failed = lav_fail_allocation(0);
        ck_assert(st == LAV_OK || (st == LAV_ERR_NOMEM && has_failed));
        if (catalog) ck_assert_str_eq(describe_model(lav_catalog_model(catalog)), described);
        lav_catalog_free(catalog);
        Opened after = open_at(".");
        ck_assert_str_eq(describe_model(after.model), described);
        ck_assert_str_eq(after.warnings, expected.warnings);
    }
}
END_TEST

void add_kept_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "kept");
    tcase_add_loop_test(tests, each_valid_case_is_recalled_as_it_was_built, 0, VALID_CASE_FILES);
    tcase_add_test(tests, it_follows_the_catalogs_files);
    tcase_add_test(tests, it_follows_a_link_that_comes_to_lead_to_a_folder);
    tcase_add_test(tests, it_follows_a_file_of_recodings);
    tcase_add_test(tests, it_follows_the_links);
    tcase_add_test(tests, its_warnings_follow_the_environment);
    tcase_add_test(tests, a_damaged_one_is_made_again);
    tcase_add_test(tests, one_that_another_may_have_written_is_not_used);
    tcase_add_test(tests, only_a_large_catalog_starts_a_cache);
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, 2);
}

/* Each allocation fails in turn. The outcome is then LAV_ERR_NOMEM, or all that it would have been. */
#include "catalog/export.h"
#include "catalog/install.h"
#include "unit/catalog/cases.h"
#include "unit/catalog/describe.h"

/* Fails the `nth` allocation, and gives the outcome as text, or NULL for LAV_ERR_NOMEM. */
typedef const char *Attempt(long nth);

static bool has_failed;

/* Ends the part of an attempt in which an allocation may fail. */
static bool ran_out(LavStatus status, LavError *err) {
    has_failed = lav_fail_allocation(0);
    ck_assert((status == LAV_OK) == !err);
    for (const LavError *e = err; e; e = lav_error_next(e)) {
        if (lav_error_status(e) != LAV_ERR_NOMEM) continue;
        lav_error_free(err);
        return true;
    }
    return false;
}

static void fail_allocations(Attempt *attempt, long first, long step) {
    const char *expected = attempt(0);
    ck_assert_ptr_nonnull(expected);
    long nth = first;
    do {
        const char *outcome = attempt(nth);
        ck_assert_msg(outcome ? lav_same_text(outcome, expected) : has_failed, "%ld: %.3000s", nth,
                      outcome ? outcome : "");
        nth += step;
    } while (has_failed);
    ck_assert_int_gt(nth, first + step);
}

static const char *attempt_open(long nth) {
    const char *root = unit_path(".");
    LavError *err = NULL;
    LavCatalog *catalog;
    lav_fail_allocation(nth);
    LavStatus status = lav_catalog_open(root, NULL, &catalog, &err);
    if (ran_out(status, err)) return NULL;
    const char *outcome = catalog ? describe_model(lav_catalog_model(catalog)) : unit_errors(err);
    lav_catalog_free(catalog);
    return outcome;
}

/* The cases have most of their allocations in common, so each takes a share. */
START_TEST(opening_survives) {
    enum { SHARES = 7 };
    Cases cases = read_cases(_i);
    LAV_EACH (one, cases) {
        set_up_case(one);
        fail_allocations(attempt_open, 1 + (long)one_index % SHARES, SHARES);
    }
}
END_TEST

#define ONTOLOGY "sc:A a G:Concept ; G:hasFeature sc:id ; owl:hasKey ( sc:id ) ."
#define ATTRIBUTE "S:hasAttribute [ lav:name 'id' ; owl:sameAs sc:id ; lav:recode ( 1 2 ) ; lav:expr '?value + 1' ] ."
#define RELEASE "sc:v1 a S:Wrapper ; lav:source 's' ; lav:filter '?id > 0' ; " ATTRIBUTE

static const char *attempt_install(long nth) {
    const char *files[] = {unit_path("in/a.ttl"), unit_path("in/w.trig")}, *root = unit_path("ws");
    const char *before = tree_of("ws");
    LavInstall install = {.files = files, .count = LAV_COUNT(files), .replace = true};
    LavInstalled out[LAV_COUNT(files)];
    LavArena *own = lav_arena_new();
    LavError *err = NULL;
    lav_fail_allocation(nth);
    LavStatus status = lav_catalog_install(own, root, &install, NULL, out, &err);
    lav_arena_free(own);
    if (ran_out(status, err)) {
        ck_assert_str_eq(tree_of("ws"), before);
        return NULL;
    }
    ck_assert_ok(status, err);
    const char *after = tree_of("ws");
    remove_tree("ws/wrappers/s/1-w.trig");
    unit_write("ws/ontologies/a.ttl", ONTOLOGY);
    return after;
}

START_TEST(installing_survives_and_leaves_no_trace) {
    unit_write("ws/ontologies/a.ttl", ONTOLOGY);
    unit_write("ws/wrappers/s/1.trig", RELEASE);
    unit_write("in/a.ttl", ONTOLOGY " # Edited.");
    unit_write("in/w.trig", "sc:w a S:Wrapper ; lav:source 's' ; lav:location '../a.csv', 'b.csv' ; " ATTRIBUTE);
    fail_allocations(attempt_install, 1, 1);
}
END_TEST

static const char *attempt_init(long nth) {
    const char *root = unit_path("ws");
    LavError *err = NULL;
    remove_tree("ws");
    lav_fail_allocation(nth);
    LavStatus status = lav_catalog_init(root, &err);
    return ran_out(status, err) ? NULL : tree_of("ws");
}

START_TEST(init_survives) {
    fail_allocations(attempt_init, 1, 1);
}
END_TEST

static const char *attempt_export(long nth) {
    const LavCatalog *catalog = open_catalog(".");
    FILE *out = fopen(unit_path("export"), "we");
    LavError *err = NULL;
    lav_fail_allocation(nth);
    LavStatus status = lav_catalog_export(catalog, NULL, LAV_SYNTAX_TRIG, out, &err);
    fclose(out);
    return ran_out(status, err) ? NULL : read_text("export");
}

START_TEST(exporting_survives) {
    unit_write("ontologies/a.ttl", ONTOLOGY " _:a sc:p _:b . _:b sc:p _:a .");
    unit_write("wrappers/w.trig", RELEASE);
    fail_allocations(attempt_export, 1, 1);
}
END_TEST

void add_memory_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "memory");
    tcase_add_loop_test(tests, opening_survives, 0, CASE_FILES);
    tcase_add_test(tests, installing_survives_and_leaves_no_trace);
    tcase_add_test(tests, init_survives);
    tcase_add_test(tests, exporting_survives);
}

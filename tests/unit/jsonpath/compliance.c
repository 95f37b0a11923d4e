/* The JSONPath Compliance Test Suite. */
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "source/json/path.h"
#include "unit/jsonpath/nodes.h"

static const LavJsonValue *part(const LavJsonValue *object, const char *key) {
    return lav_json_member(object, lav_str(key));
}

/* Each returns what went wrong, or NULL. */
static const char *try_invalid(LavStr selector) {
    LavStatus parsed =
        lav_json_path_parse(arena, selector, LAV_JSON_RECORDS_PATH, LAV_NOWHERE, &(LavJsonPath){0}, NULL);
    LavSelection as_records = {.records = selector.data}, as_attribute = {0};
    LAV_PUSH(arena, &as_attribute.fields, (LavFieldPath){.path = selector.data});
    bool refused = parsed == LAV_ERR_SYNTAX && lav_source_validate(&as_records, "t.json", NULL) == LAV_ERR_SYNTAX &&
                   lav_source_validate(&as_attribute, "t.json", NULL) == LAV_ERR_SYNTAX;
    return refused ? NULL : "it was accepted";
}

static const char *try_valid(const LavJsonValue *test, const char *selector) {
    Sample sample = sample_of(text_of(part(test, "document")));
    const char *got = nodes_in(sample, selector), *records = rows(sample.tight, selector, "@");
    if (strstr(records, "error: ")) return records;
    if (part(test, "result")) return lav_same_text(got, text_of(part(test, "result"))) ? NULL : got;
    for (const LavJsonValue *allowed = part(test, "results")->first; allowed; allowed = allowed->next)
        if (lav_same_text(got, text_of(allowed))) return NULL;
    return got;
}

/* By the text alone, since the cases themselves are read with the parser that is under test. */
static size_t count_cases(const char *path) {
    LavStr text = {0};
    ck_assert_int_eq(lav_file_read(arena, path, &text, NULL), LAV_OK);
    size_t count = 0;
    for (const char *at = text.data; (at = strstr(at, "\"selector\":")); at++) count++;
    ck_assert_uint_gt(count, 0);
    return count;
}

START_TEST(every_case_of_the_compliance_suite_passes) {
    const char *path = unit_shared("data/jsonpath-cts/cts.json");
    if (access(path, R_OK) != 0) {
        printf("skipped the JSONPath compliance suite: there is no %s\n", path);
        fflush(stdout);
        return;
    }
    LavDocuments found = {0};
    ck_assert_int_eq(lav_source_locate(arena, path, "/", LAV_NOWHERE, &found, NULL), LAV_OK);
    size_t valid = 0, invalid = 0, failed = 0;
    for (const LavJsonValue *test = part(tree_of(found.items[0]), "tests")->first; test; test = test->next) {
        LavStr selector = part(test, "selector")->text;
        bool is_invalid = part(test, "invalid_selector");
        const char *fault = is_invalid ? try_invalid(selector) : try_valid(test, selector.data);
        if (fault) printf("%s: %s: %s\n", part(test, "name")->text.data, selector.data, fault);
        ++*(fault ? &failed : is_invalid ? &invalid : &valid);
    }
    printf("JSONPath compliance: %zu valid and %zu invalid selectors pass, %zu fail\n", valid, invalid, failed);
    fflush(stdout);
    ck_assert_uint_eq(failed, 0);
    ck_assert_uint_eq(valid + invalid, count_cases(path));
}
END_TEST

void add_compliance_tests(Suite *suite) {
    tcase_add_test(unit_case(suite, "compliance"), every_case_of_the_compliance_suite_passes);
}
